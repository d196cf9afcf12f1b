package webidl_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/trace"
)

// host lets scripts run, and drops their promise jobs.
type host struct{ engine.Host }

func (host) Work(cost.Kind, int)                                {}
func (host) Progress(int, int) bool                             { return true }
func (host) QueueJob(*engine.Context, string, *trace.Site, any) {}
func (host) TrackRejection(_, _ engine.Value, _ bool)           {}

// A platform has shapes, of which circles are one kind.
type platform struct {
	realm *webidl.Realm
	rt    *engine.Context
}

type shape struct {
	name  string
	round bool
}

func (p *platform) Convert(x any) engine.Value {
	if err, ok := x.(error); ok {
		return p.rt.NewError("RangeError", err.Error())
	}
	return p.Attach(p.realm.Interface("Shape").Prototype, x).Value()
}

func (p *platform) Attach(prototype engine.Value, native any) *engine.Object {
	return p.rt.NewObject(prototype, native)
}

func (p *platform) NewPrototype(string) engine.Value      { return p.rt.Object() }
func (p *platform) Relevant(*engine.Object) *webidl.Realm { return p.realm }

func (p *platform) Operate(steps func(engine.Call) engine.Value, c engine.Call) engine.Value {
	return steps(c)
}

func shapes() *webidl.Set {
	s := &webidl.Set{}
	s.Declare("Scope", webidl.Everywhere).Global = true
	s.Declare("Shape", webidl.Everywhere)
	s.Declare("Circle : Shape", webidl.InWindow).Accepts = func(native any) bool { return native.(*shape).round }
	s.Extend("Shape Circle", func(i *webidl.Interface) {
		webidl.Class[*shape]{Interface: i}.Constructor(1, func(a engine.Call) *shape {
			return &shape{a.Arg(0).String(), i.Name == "Circle"}
		})
	})
	s.Extend("Shape", func(i *webidl.Interface) {
		c := webidl.Class[*shape]{Interface: i}
		c.Constants(webidl.Numbered(3, "TRIANGLE SQUARE"))
		c.Attribute("name",
			func(s *shape) any { return s.name },
			func(s *shape, v engine.Value) { s.name = v.String() },
		)
		c.Same("shadow", func(*shape) any { return &shape{name: "shadow"} }, nil)
		c.Action("touch", 1, func(*shape, engine.Call) {})
		c.PairIterable(func(s *shape) [][2]any { return [][2]any{{"name", s.name}} })
	})
	s.Extend("Circle", func(i *webidl.Interface) {
		webidl.Class[*shape]{Interface: i}.Fixed(webidl.Dict{{Name: "corners", Value: 0}})
	})
	return s
}

func newPlatform(t *testing.T, kind webidl.Exposure) *platform {
	runtime := engine.NewRuntime(host{}, &engine.Budget{Limit: 64 << 20})
	t.Cleanup(runtime.Close)
	p := &platform{rt: runtime.NewContext(1)}
	p.realm = webidl.NewRealm(p.rt, shapes(), p)
	p.realm.Install("Scope", kind)
	return p
}

func (p *platform) eval(script string) engine.Value {
	return p.rt.Run(engine.Source{URL: "test", Text: script})
}

// outcome returns what f gives as text, or the name of what it throws.
func (p *platform) outcome(f func() any) (text string) {
	if thrown, threw := p.rt.Try(func() { text = fmt.Sprint(f()) }); threw {
		return thrown.Get("name").String()
	}
	return text
}

func TestClasses(t *testing.T) {
	p := newPlatform(t, webidl.InWindow)
	for script, want := range map[string]string{
		"String(globalThis) + new Circle(0)":                   "[object Scope][object Circle]",
		"Object.getPrototypeOf(Circle) === Shape":              "true",
		"[Shape.length, Circle.SQUARE, new Shape(0).TRIANGLE]": "1,4,3",
		"Object.assign(new Circle('a'), { name: 7 }).name":     "7",
		"new (class extends Shape { own = 1 })('a').own":       "1",
		"((s) => s.shadow === s.shadow)(new Shape(0))":         "true",
		"[...new Shape('a')].join('|')":                        "name,a",
		"new Shape(0).touch(1)":                                "undefined",

		"new Shape(0).touch()": "TypeError",
		"new Shape()":          "TypeError",
		"Shape(0)":             "TypeError",
		"new Scope()":          "TypeError",
		"Shape.prototype.name": "TypeError",
		"Reflect.get(Circle.prototype, 'corners', new Shape(0))": "TypeError",
	} {
		if got := p.outcome(func() any { return p.eval(script).String() }); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestExposure(t *testing.T) {
	const script = "[typeof Shape, typeof Circle, Object.keys(globalThis).length, (Shape = 1, Shape)]"
	for kind, want := range map[webidl.Exposure]string{
		webidl.InWindow: "function,function,0,1",
		webidl.InWorker: "function,undefined,0,1",
	} {
		if got := newPlatform(t, kind).eval(script).String(); got != want {
			t.Errorf("scope %d: got %s, want %s", kind, got, want)
		}
	}
}

func TestArguments(t *testing.T) {
	p := newPlatform(t, webidl.InWindow)
	type value = engine.Value
	for _, test := range []struct {
		convert func(value) any
		want    map[string]string
	}{
		{
			func(v value) any { return webidl.Delay(v) },
			map[string]string{"undefined": "0s", "'1.9'": "1ms", "-0.5": "0s", "-1": "TypeError", "NaN": "TypeError"},
		},
		{
			func(v value) any { return webidl.ClampedOr(v, 9) },
			map[string]string{"undefined": "9", "NaN": "0", "2.5": "2", "-3.5": "-4", "1 / 0": "9007199254740992"},
		},
		{
			func(v value) any { return webidl.Enumeration(v, "a", "b") },
			map[string]string{"undefined": "a", "['b']": "b", "'B'": "TypeError", "null": "TypeError"},
		},
		{
			func(v value) any { return webidl.Sequence(v, webidl.OrEmpty) },
			map[string]string{"undefined": "[]", "new Set([1, null, 2])": "[1  2]", "({ length: 0 })": "TypeError"},
		},
		{
			func(v value) any { return webidl.StringOr(webidl.Option(v, "a"), "none") },
			map[string]string{"null": "none", "({ a: null })": "null", "1": "TypeError"},
		},
		{
			func(v value) any { return webidl.WellFormed(v.String()) },
			map[string]string{`"\udc00\ud800é"`: "\uFFFD\uFFFDé", `"\ud83d\ude00"`: "😀", "Symbol()": "TypeError"},
		},
		{
			func(v value) any { return webidl.As[*shape](p.realm, v, "Shape").name },
			map[string]string{"new Circle('c')": "c", "Object.create(Shape.prototype)": "TypeError"},
		},
	} {
		for script, want := range test.want {
			if got := p.outcome(func() any { return test.convert(p.eval(script)) }); got != want {
				t.Errorf("%s: got %q, want %q", script, got, want)
			}
		}
	}
}

func TestResults(t *testing.T) {
	p := newPlatform(t, webidl.InWindow)
	for want, result := range map[string]any{
		"[null,null,null]":   []any{nil, webidl.Nullable(""), (*engine.Ref)(nil)},
		"[true,1,0.5,2.5]":   []any{true, 1, 0.5, 2500 * time.Microsecond},
		`{"b":["x"],"a":[]}`: webidl.Dict{{Name: "b", Value: []string{"x"}}, {Name: "a", Value: []string(nil)}},
		"undefined":          webidl.Undefined,
	} {
		if got := p.rt.Builtin("JSON").Invoke("stringify", p.realm.ToJS(result)).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPromiseSettlesOnce(t *testing.T) {
	p := newPlatform(t, webidl.InWindow)
	promise := p.realm.Promising(func(promise *webidl.Promise) {
		promise.ResolveWith(func() any { return p.eval("throw 'first'") })
		promise.Resolve("second")
	})
	if state, result := promise.PromiseState(); state != engine.Rejected || result.String() != "first" {
		t.Errorf("its state is %d, with %s", state, result.String())
	}
}
