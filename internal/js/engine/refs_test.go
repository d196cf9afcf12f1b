package engine

import (
	"fmt"
	"testing"
)

// tracked returns a host object, and a function that tells whether it has been freed.
func tracked(r *Context) (o *Object, freed func() bool) {
	o = r.NewObject(r.Null(), nil)
	finalized := false
	o.Finalize = func() { finalized = true }
	return o, func() bool { return finalized }
}

func TestScopesFreeTheirValues(t *testing.T) {
	r, _ := newTestRuntime(t)
	_, outerFreed := tracked(r)
	var innerFreed, thrownFreed func() bool
	r.Try(func() {
		_, innerFreed = tracked(r)
		var thrown *Object
		thrown, thrownFreed = tracked(r)
		r.Throw(thrown.Value())
	})
	want(t, "outer, inner and thrown", fmt.Sprint(outerFreed(), innerFreed(), thrownFreed()), "false true false")
	r.Release(0)
	want(t, "outer and thrown", fmt.Sprint(outerFreed(), thrownFreed()), "true true")
}

func TestHostFunctionIsAScope(t *testing.T) {
	r, _ := newTestRuntime(t)
	var droppedFreed, resultFreed func() bool
	r.Global().Set("f", r.Nameless(func(c Call) Value {
		_, droppedFreed = tracked(r)
		var result *Object
		result, resultFreed = tracked(r)
		if c.Arg(0).Bool() {
			r.Throw(result.Value())
		}
		return result.Value()
	}))
	for _, script := range []string{"var kept = f()", "try { f(true) } catch (e) { kept = e } 0"} {
		r.Run(page(script))
		want(t, script, fmt.Sprint(droppedFreed(), resultFreed()), "true false")
		r.Run(page("kept = null"))
		want(t, "the result is freed", resultFreed(), true)
	}
}

func TestTryLetsOtherPanicsPass(t *testing.T) {
	r, _ := newTestRuntime(t)
	defer func() { want(t, "the panic", recover(), any("a bug")) }()
	r.Try(func() { panic("a bug") })
}

func TestReferencesLastUntilReleased(t *testing.T) {
	r, _ := newTestRuntime(t)
	owner := r.NewObject(r.Null(), nil)
	owner.Value().Pin()
	for name, hold := range map[string]func(Value) *Ref{"Ref": Value.Ref, "Pin": Value.Pin, "Keep": owner.Keep} {
		o, freed := tracked(r)
		refs := []*Ref{hold(o.Value()), hold(o.Value()), hold(o.Value())}
		for _, i := range []int{0, 2, 1} {
			collect(r)
			want(t, name+" freed early", freed(), false)
			refs[i].Release()
			refs[i].Release()
		}
		want(t, name+" freed", freed(), true)
		want(t, "a released "+name, refs[0].Value().IsUndefined(), true)
	}
}

func TestReleaseAfterClose(t *testing.T) {
	r, _ := newTestRuntime(t)
	ref := r.Object().Ref()
	r.Close()
	ref.Release()
	want(t, "bytes still counted", r.heap.budget.used, 0)
}

func TestSlotsFreeWhatTheyReplace(t *testing.T) {
	r, _ := newTestRuntime(t)
	owner, _ := tracked(r)
	pin := owner.Value().Pin()
	first, firstFreed := tracked(r)
	second, secondFreed := tracked(r)
	owner.SetSlot("a", first.Value())
	owner.SetSlot("a", second.Value())
	r.Release(0)
	want(t, "first and second", fmt.Sprint(firstFreed(), secondFreed()), "true false")
	pin.Release()
	want(t, "second", secondFreed(), true)
}

func TestCollectFollowsEdgesAndIgnoresWeakReferences(t *testing.T) {
	for name, hold := range map[string]func(Value) *Ref{"Ref": Value.Ref, "Pin": Value.Pin} {
		r, _ := newTestRuntime(t)
		var objects []*Object
		var weak []*Ref
		for range 5 {
			o := r.NewObject(r.Null(), nil)
			objects = append(objects, o)
			weak = append(weak, hold(o.Value()))
		}
		released := func() (flags []bool) {
			for _, ref := range weak {
				flags = append(flags, ref.Released())
			}
			return flags
		}
		edge := func(from, to int) [2]*Object { return [2]*Object{objects[from], objects[to]} }
		r.Global().Set("o", objects[0].Value())
		r.Global().Set("collect", r.Nameless(func(Call) Value {
			r.Collect(weak, [][2]*Object{edge(0, 1), edge(2, 0), edge(3, 4), edge(4, 3)})
			return r.Undefined()
		}))
		r.Release(0)

		// Only the operand stack has the object.
		r.Run(page("[o, delete globalThis.o, collect()].length"))
		want(t, name, fmt.Sprint(released()), "[false false true true true]")
		collect(r)
		want(t, name+" is strong again", fmt.Sprint(released()), "[false false true true true]")
		r.Collect(weak, nil)
		want(t, name+" without edges", fmt.Sprint(released()), "[true true true true true]")
	}
}

func TestOperationsLeakNothing(t *testing.T) {
	r, host := newTestRuntime(t)
	object := func() Value { return r.ParseJSON(`{"a": ["text"]}`) }
	for name, operation := range map[string]func(){
		"properties": func() {
			v := object()
			v.Set("b", object())
			v.DefineKey(r.String("key"), object(), Plain)
			v.DefineAccessor("c", r.Nameless(nil), r.Nameless(nil), Configurable)
			v.Own(v.Keys(true)[0])
			v.Get("a").Each(func(item Value) { _ = item.Primitive().String() })
		},
		"calls":   func() { r.Builtin("Array").New(object()).Invoke("map", r.Builtin("Object")) },
		"errors":  func() { r.NewError("TypeError", "no").Get("stack") },
		"throws":  func() { r.Undefined().Get("a") },
		"buffers": func() { r.Uint8Array([]byte("bytes")).CopyBytes() },
		"exotics": func() { r.Builtin("JSON").Invoke("stringify", r.NewObject(r.Null(), letters("ab")).Value()) },
		"eval":    func() { r.Global().Invoke("eval", r.String("const f = () => { throw {} }; f()")) },
		"matches": func() { r.Builtin("RegExp").New(r.String("t")).Invoke("test", r.String("text")) },
		"promises": func() {
			r.Carry("state")
			promise, resolve, _ := r.NewPromise()
			promise.Then(func(Value, bool) {})
			resolve.Call(r.Undefined(), object())
			host.runJobs(r)
		},
	} {
		repeat := func(times int) int {
			for range times {
				r.Try(operation)
			}
			collect(r)
			return r.HeapSize()
		}
		// The engine takes memory in blocks, so one leaked value would not show.
		const times, slack = 2000, 16 << 10
		before := repeat(times)
		if growth := repeat(times) - before; growth > slack {
			t.Errorf("%s leaked %d bytes", name, growth)
		}
	}
}
