package bindings

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

type undefinedType struct{}

// undefined becomes undefined, where nil becomes null.
var undefined undefinedType

// A dict becomes a plain object with its members in order.
type (
	dict   []member
	member struct {
		name  string
		value any
	}
)

// A platformObject is a Go value that becomes a new object of an interface.
type platformObject interface{ interfaceName() string }

// toJS converts what a binding returns.
func (r *Realm) toJS(x any) value {
	rt := r.rt
	switch x := x.(type) {
	case nil:
		return rt.Null()
	case undefinedType:
		return rt.Undefined()
	case value:
		return x
	case bool:
		return rt.Bool(x)
	case int:
		return rt.Number(float64(x))
	case float64:
		return rt.Number(x)
	case string:
		return rt.String(x)
	case time.Duration:
		return rt.Number(milliseconds(x))
	case *dom.Node:
		if x == nil {
			return rt.Null()
		}
		return r.wrapTarget(x)
	case dom.Target:
		return r.wrapTarget(x)
	case *dom.Event:
		return r.wrapEvent(x)
	case *engine.Ref:
		if x == nil {
			return rt.Null()
		}
		return x.Value()
	case platformObject:
		return r.attach(r.interfaceNamed(x.interfaceName()).prototype, x).Value()
	case dict:
		object := rt.Object()
		for _, m := range x {
			object.Define(m.name, r.toJS(m.value), engine.Plain)
		}
		return object
	case []any:
		return list(r, x)
	case []string:
		return list(r, x)
	case error:
		return r.errorValue(x)
	}
	panic(fmt.Sprintf("bindings: no conversion for %T", x))
}

func list[T any](r *Realm, items []T) value {
	return r.rt.Array(mapped(items, func(item T) value { return r.toJS(item) })...)
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// A sortedMap is a table whose order of definition shows in a script, so it must not be a Go map's.
type sortedMap[V any] map[string]V

func (m sortedMap[V]) all() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}

// A wrapper is the object of an event target. Go holds it, since its listeners
// and properties must last while the model can still fire events at it.
type wrapper struct {
	object   *engine.Object
	pin      *engine.Ref
	handlers map[string]*handler
}

// attach makes the object that stands for native.
func (r *Realm) attach(prototype value, native any) *engine.Object {
	r.agent.Work(cost.Wrapper, 1)
	var object *engine.Object
	if form, _ := native.(node); form.Is("form") {
		object = r.rt.NewExotic(prototype, native, r.formProperties(form))
	} else {
		object = r.rt.NewObject(prototype, native)
	}
	if target, ok := native.(dom.Target); ok {
		w := &wrapper{object: object, pin: object.Value().Ref()}
		target.Events().Wrapper = w
		if node, ok := native.(*dom.Node); ok {
			r.nodes.all = append(r.nodes.all, node)
		}
	}
	return object
}

// targetInterfaces name the interface of each of the model's event targets. Each returns "" for the others.
var targetInterfaces []func(dom.Target) string

func targetIs[T dom.Target](name string) {
	targetInterfaces = append(targetInterfaces, func(t dom.Target) string {
		if _, ok := t.(T); ok {
			return name
		}
		return ""
	})
}

func (r *Realm) wrapperOf(target dom.Target) *wrapper {
	if w, ok := target.Events().Wrapper.(*wrapper); ok {
		return w
	}
	r.attach(r.interfaceNamed(interfaceOfTarget(target)).prototype, target)
	return target.Events().Wrapper.(*wrapper)
}

func interfaceOfTarget(target dom.Target) (name string) {
	switch target := target.(type) {
	case *dom.Node:
		return nodeInterface(target)
	case platformObject:
		return target.interfaceName()
	}
	for i := 0; name == ""; i++ {
		name = targetInterfaces[i](target)
	}
	return name
}

func (r *Realm) wrapTarget(target dom.Target) value {
	if w := r.wrapperOf(target); w != r.global {
		return w.object.Value()
	}
	return r.rt.Global()
}

// nullable returns s, or null if it is empty.
func nullable(s string) any {
	if s == "" {
		return nil
	}
	return s
}

// orEmpty converts v to a string, with null and undefined as "".
func orEmpty(v value) string {
	if v.IsNullish() {
		return ""
	}
	return v.String()
}

// nullAsEmpty converts v to a string, with null as "".
//
// https://webidl.spec.whatwg.org/#LegacyNullToEmptyString
func nullAsEmpty(v value) string {
	if v.IsNull() {
		return ""
	}
	return v.String()
}

// stringOr converts an optional argument.
func stringOr(v value, otherwise string) string {
	if v.IsUndefined() {
		return otherwise
	}
	return v.String()
}

// option returns a member of a dictionary argument, or undefined.
func option(dictionary value, name string) value {
	if dictionary.IsNullish() {
		return dictionary.Context().Undefined()
	}
	if !dictionary.IsObject() {
		dictionary.Context().ThrowTypeError("the argument is not a dictionary")
	}
	return dictionary.Get(name)
}

// sequence converts an iterable argument. undefined gives nil.
func sequence[T any](v value, convert func(value) T) []T {
	if v.IsUndefined() {
		return nil
	}
	items := []T{}
	v.Each(func(item value) { items = append(items, convert(item)) })
	return items
}

func itself(v value) value { return v }

// enumeration converts a string that must be one of those allowed. undefined gives the first.
func enumeration[T ~string](v value, allowed ...T) T {
	s := T(stringOr(v, string(allowed[0])))
	if !slices.Contains(allowed, s) {
		v.Context().ThrowTypeError(fmt.Sprintf("%q is not one of %q", s, allowed))
	}
	return s
}

// finite converts a Web IDL double.
func finite(v value) float64 {
	f := v.Float()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		v.Context().ThrowTypeError("the number is not finite")
	}
	return f
}

// delay converts whole milliseconds that must not be negative. undefined gives 0.
//
// https://webidl.spec.whatwg.org/#EnforceRange
func delay(v value) time.Duration {
	if v.IsUndefined() {
		return 0
	}
	ms := math.Trunc(finite(v))
	if ms < 0 || ms >= 1<<53 {
		v.Context().ThrowTypeError("the delay is out of range")
	}
	return time.Duration(min(ms, 1<<42)) * time.Millisecond
}

// milliseconds rounds to a binary fraction, as Chromium's times are, so that a script's sums and differences of them
// are exact.
func milliseconds(d time.Duration) float64 {
	const steps = 1 << 26
	return math.Round(float64(d)/float64(time.Millisecond)*steps) / steps
}

// resolve converts a URL argument. One that is not valid throws a SyntaxError.
func (r *Realm) resolve(v value) string {
	url, err := fetch.Resolve(r.baseURL(), v.String())
	if err != nil {
		r.throw("SyntaxError", err.Error())
	}
	return url
}
