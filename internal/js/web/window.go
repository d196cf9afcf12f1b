package web

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/tasksources"
)

type idleDeadline struct{ tasksources.IdleDeadline }

func (idleDeadline) InterfaceName() string { return "IdleDeadline" }

func declareWindow(s *webidl.Set) {
	// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
	declare(s, "Window : EventTarget", webidl.InWindow, func(c class[global]) {
		window := c.rt.Global()
		c.Prototype.SetPrototype(c.rt.NewObject(c.Prototype.Prototype(), namedElements{c.Realm}).Value())
		window.Define("window", window, engine.Enumerable)
		window.Define("top", window, engine.Enumerable)
		window.DefineAccessor("document", c.Operation("get document", 0, func(call) any {
			return c.global.Document.Node
		}), c.rt.Undefined(), engine.Enumerable)
		for _, m := range (dict{
			{"parent", window},
			{"frames", window},
			{"length", 0},
			{"opener", nil},
			{"frameElement", nil},
			{"closed", false},
		}) {
			window.Define(m.Name, c.ToJS(m.Value), engine.Plain)
		}
		for _, name := range []string{"name", "status"} {
			text := ""
			c.Attribute(name, func(global) any { return text }, func(_ global, v value) { text = v.String() })
		}
		c.replaceable("event", c.currentEvent)
		c.handlers(globalHandlers + windowHandlers)
		c.Action("focus", 0, func(global, call) {}) // the one window always has it
		c.Action("blur", 0, func(global, call) {})
		for name, answer := range (sortedMap[any]{"alert": webidl.Undefined, "confirm": false, "prompt": nil}).all() {
			c.Method(name, 0, func(_ global, a call) any {
				c.loop.Gap("dialog", name+"("+webidl.StringOr(a.Arg(0), "")+") was dismissed at once")
				return answer
			})
		}

		defineCallbackList(c, "requestAnimationFrame", "cancelAnimationFrame", c.window.Rendering.CancelAnimationFrame,
			func(_ call, run func(any)) int {
				return c.window.Rendering.RequestAnimationFrame(func(t time.Duration) { run(c.timestamp(t)) })
			})
		defineCallbackList(c, "requestIdleCallback", "cancelIdleCallback", c.window.CancelIdleCallback,
			func(a call, run func(any)) int {
				timeout := time.Duration(webidl.Option(a.Arg(1), "timeout").Uint()) * time.Millisecond
				return c.window.RequestIdleCallback(func(d tasksources.IdleDeadline) { run(idleDeadline{d}) }, timeout)
			})
	})

	// https://w3c.github.io/requestidlecallback/#the-idledeadline-interface
	declare(s, "IdleDeadline", webidl.InWindow, func(c class[idleDeadline]) {
		c.Get("didTimeout", func(d idleDeadline) any { return d.DidTimeout })
		c.Method("timeRemaining", 0, func(d idleDeadline, _ call) any {
			return d.TimeRemaining().Truncate(clockResolution)
		})
	})
}

// defineCallbackList defines a pair of operations that request and cancel a callback with one argument.
func defineCallbackList(
	c class[global], requestName, cancelName string, cancel func(int), request func(a call, run func(any)) int,
) {
	held := map[int]*engine.Ref{}
	c.Method(requestName, 1, func(_ global, a call) any {
		var handle int
		callback := c.Callable(a.Arg(0))
		handle = request(a, func(argument any) {
			ref := held[handle]
			delete(held, handle)
			c.answering(handle).invokeOnce(requestName, ref, argument)
		})
		held[handle] = callback.Ref()
		return c.requested(requestName, handle)
	})
	c.Action(cancelName, 1, func(_ global, a call) {
		handle := a.Arg(0).Uint()
		cancel(handle)
		held[handle].Release()
		delete(held, handle)
	})
}

// namedElements makes each element with an id a property of the window.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
type namedElements struct{ r *Realm }

func (namedElements) Keys(value) []string { return nil }

func (n namedElements) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	element := n.r.global.Document.ElementByID(key.String())
	if element == nil {
		element = n.r.namedInDocument(key.String())
	}
	if element == nil {
		n.r.noteIfMissing("Window", key.String())
	}
	if element == nil || key.Index < 0 && !visible(self, key.String()) {
		return value{}, 0, false
	}
	return n.r.ToJS(element), engine.Writable | engine.Configurable, true
}

// namedInDocument returns the first form or image with a name.
func (r *Realm) namedInDocument(name string) *dom.Node {
	// Every read of a global that does not exist comes here, so the list is kept.
	d := r.global.Document
	named := live.Elements(d.Node, func(e *dom.Node) bool { return (e.Is("form") || e.Is("img")) && e.Attr("name") != "" }, "name")
	return dom.Find(live.Shared(d.Node, "named", named).All(), func(e *dom.Node) bool { return e.Attr("name") == name })
}
