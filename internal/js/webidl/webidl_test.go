package webidl_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/trace"
)

// host lets scripts run, and drops their promise jobs.
type host struct{ engine.Host }

func (host) Work(cost.Kind, int)                                {}
func (host) Progress(int, int) bool                             { return true }
func (host) QueueJob(*engine.Context, string, *trace.Site, any) {}
func (host) TrackRejection(_, _ engine.Value, _ bool)           {}

// A platform has events, of which progress events are one kind.
type platform struct {
	realm *webidl.Realm
	rt    *engine.Context
	gaps  []string
}

type event struct {
	name     string
	bubbles  bool
	progress bool
}

func (p *platform) Convert(x any) engine.Value {
	if err, ok := x.(error); ok {
		return p.rt.NewError("RangeError", err.Error())
	}
	return p.Attach(p.realm.Interface("Event").Prototype, x).Value()
}

func (p *platform) Attach(prototype engine.Value, native any) *engine.Object {
	return p.rt.NewObject(prototype, native)
}

func (p *platform) Made(string, engine.Value)             {}
func (p *platform) Complete(*webidl.Interface)            {}
func (p *platform) NotModelled(verb, member string)       { p.gaps = append(p.gaps, verb+" "+member) }
func (p *platform) Cost(string) func(webidl.Use)          { return nil }
func (p *platform) Relevant(*engine.Object) *webidl.Realm { return p.realm }

func (p *platform) Operate(steps func(engine.Call) engine.Value, c engine.Call) engine.Value {
	return steps(c)
}

func events() *webidl.Set {
	s := &webidl.Set{}
	for _, name := range []string{"EventTarget", "Event", "ProgressEvent", "UIEvent"} {
		s.Declare(name).Holds = func(native any) bool { return native != nil }
	}
	s.Declare("ProgressEvent").Accepts = func(native any) bool { return native.(*event).progress }
	s.Extend("Event ProgressEvent", func(i *webidl.Interface) {
		webidl.Class[*event]{Interface: i}.Constructor(func(a engine.Call) *event {
			return &event{a.Arg(0).String(), a.Arg(1).Get("bubbles").Bool(), i.Name == "ProgressEvent"}
		})
	})
	s.Extend("Event", func(i *webidl.Interface) {
		c := webidl.Class[*event]{Interface: i}
		c.Get("type", func(e *event) any { return e.name })
		c.Get("returnValue", func(*event) any { return true })
		c.Attribute("cancelBubble",
			func(e *event) any { return e.bubbles },
			func(e *event, v engine.Value) { e.bubbles = v.Bool() },
		)
		c.Same("target", func(*event) any { return &event{name: "target"} }, nil)
		c.Method("initEvent", func(_ *event, a engine.Call) any { return a.This.Context().Array(a.Args...) })
		c.PairIterable(func(e *event, i int) (any, any, bool) { return "type", e.name, i == 0 })
	})
	s.Extend("ProgressEvent", func(i *webidl.Interface) {
		webidl.Class[*event]{Interface: i}.Fixed(webidl.Dict{{Name: "total", Value: 0}})
	})
	return s
}

func newPlatform(t *testing.T, kind idl.Exposure) *platform {
	runtime := engine.NewRuntime(host{}, &engine.Budget{Limit: 64 << 20})
	t.Cleanup(runtime.Close)
	p := &platform{rt: runtime.NewContext(1)}
	p.realm = webidl.NewRealm(p.rt, events(), p)
	p.realm.Install("EventTarget", kind)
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
	p := newPlatform(t, idl.InWindow)
	for script, want := range map[string]string{
		"String(globalThis) + new ProgressEvent(0)":                       "[object EventTarget][object ProgressEvent]",
		"Object.getPrototypeOf(ProgressEvent) === Event":                  "true",
		"[Event.length, Event.AT_TARGET, new Event(0).NONE]":              "1,2,0",
		"Object.assign(new Event('a'), { cancelBubble: 7 }).cancelBubble": "true",
		"new Event('a', { bubbles: 'yes' }).cancelBubble":                 "true",
		"new (class extends Event { own = 1 })('a').own":                  "1",
		"((e) => e.target === e.target)(new Event(0))":                    "true",
		"[...new Event('a')].join('|')":                                   "type,a",
		"JSON.stringify(new Event(0).initEvent(1))":                       `["1",false,false]`,
		"JSON.stringify(new Event(0).initEvent(1, 2, 0, 4))":              `["1",true,false]`,

		"new Event(0).initEvent()": "TypeError",
		"new Event()":              "TypeError",
		"new Event(0, 1)":          "TypeError",
		"Event(0)":                 "TypeError",
		"Event.prototype.type":     "TypeError",
		"Reflect.get(ProgressEvent.prototype, 'total', new Event(0))": "TypeError",
	} {
		if got := p.outcome(func() any { return p.eval(script).String() }); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestWhatTheIDLHasAndTheStepsLackIsNotSilent(t *testing.T) {
	p := newPlatform(t, idl.InWindow)
	p.eval("new Event(0).returnValue = false; try { new UIEvent(0) } catch {}")
	if got := fmt.Sprint(p.gaps); got != "[set Event.returnValue constructed UIEvent]" {
		t.Error(got)
	}
}

func TestExposure(t *testing.T) {
	const script = "[typeof Event, typeof UIEvent, Object.keys(globalThis).length, (Event = 1, Event)]"
	for kind, want := range map[idl.Exposure]string{
		idl.InWindow: "function,function,0,1",
		idl.InWorker: "function,undefined,0,1",
	} {
		if got := newPlatform(t, kind).eval(script).String(); got != want {
			t.Errorf("scope %d: got %s, want %s", kind, got, want)
		}
	}
}

func TestResults(t *testing.T) {
	p := newPlatform(t, idl.InWindow)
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
	p := newPlatform(t, idl.InWindow)
	promise := p.realm.Promising(func(promise *webidl.Promise) {
		promise.ResolveWith(func() any { return p.eval("throw 'first'") })
		promise.Resolve("second")
	})
	if state, result := promise.PromiseState(); state != engine.Rejected || result.String() != "first" {
		t.Errorf("its state is %d, with %s", state, result.String())
	}
}
