package web

import (
	"time"

	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/tasksources"
)

type idleDeadline struct{ tasksources.IdleDeadline }

func (idleDeadline) InterfaceName() string { return "IdleDeadline" }

func declareWindow(s *webidl.Set) {
	// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
	declare(s, "Window", func(c class[global]) {
		c.Prototype.SetPrototype(c.r.rt.NewObject(c.Prototype.Prototype(), namedObjects{c.r}).Value())
		tag := c.r.rt.Symbol("toStringTag")
		c.Prototype.Prototype().DefineKey(tag, c.r.ToJS("WindowProperties"), engine.Configurable)
		c.Action("print", func(global, call) { c.r.loop.Gap("dialog", "print() was dismissed at once") })
		c.r.rt.Global().Define("window", c.r.rt.Global(), engine.Enumerable)
		c.Get("document", func(global) any { return c.r.window.Document.Node })
		status := ""
		c.Attribute("status", func(global) any { return status }, func(_ global, v value) { status = v.String() })
		c.replaceable("event", c.r.currentEvent)
		for name, answer := range (sortedMap[any]{"alert": webidl.Undefined, "confirm": false, "prompt": nil}).all() {
			c.Method(name, func(_ global, a call) any {
				c.r.loop.Gap("dialog", name+"("+webidl.StringOr(a.Arg(0), "")+") was dismissed at once")
				return answer
			})
		}

		defineCallbackList(c, "requestAnimationFrame", "cancelAnimationFrame", func(handle int) {
			c.r.window.Rendering.CancelAnimationFrame(handle)
		},
			func(_ call, run func(any)) int {
				return c.r.window.Rendering.RequestAnimationFrame(func(t time.Duration) { run(c.r.timestamp(t)) })
			})
		defineCallbackList(c, "requestIdleCallback", "cancelIdleCallback", func(id int) {
			c.r.window.CancelIdleCallback(id)
		},
			func(a call, run func(any)) int {
				timeout := time.Duration(a.Arg(1).Get("timeout").Uint()) * time.Millisecond
				return c.r.window.RequestIdleCallback(func(d tasksources.IdleDeadline) {
					run(idleDeadline{d})
				}, timeout)
			})
	})

	// https://w3c.github.io/requestidlecallback/#the-idledeadline-interface
	declare(s, "IdleDeadline", func(c class[idleDeadline]) {
		c.Get("didTimeout", func(d idleDeadline) any { return d.DidTimeout })
		c.Method("timeRemaining", func(d idleDeadline, _ call) any {
			return d.TimeRemaining().Truncate(clockResolution)
		})
	})
}

// defineCallbackList defines a pair of operations that request and cancel a callback with one argument.
func defineCallbackList(
	c class[global], requestName, cancelName string, cancel func(int), request func(a call, run func(any)) int,
) {
	held := map[int]*engine.Ref{}
	c.Method(requestName, func(_ global, a call) any {
		var handle int
		callback := a.Arg(0)
		handle = request(a, func(argument any) {
			ref := held[handle]
			delete(held, handle)
			c.r.answering(handle).invokeOnce(requestName, ref, argument)
		})
		held[handle] = callback.Ref()
		return c.r.requested(requestName, handle)
	})
	c.Action(cancelName, func(_ global, a call) {
		handle := a.Arg(0).Uint()
		cancel(handle)
		held[handle].Release()
		delete(held, handle)
	})
}

// namedObjects makes the window's frames, and its elements that have an id, properties of it.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
type namedObjects struct{ r *Realm }

func (namedObjects) Keys(value) []string { return nil }

func (n namedObjects) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	found := n.r.namedObject(key)
	if found == nil || key.Index < 0 && !visible(self, key.String()) {
		return value{}, 0, false
	}
	return n.r.ToJS(found), engine.Writable | engine.Configurable, true
}

func (r *Realm) namedObject(key engine.Key) any {
	name := key.String()
	if f := r.window.Child(key.Index, name); f != nil {
		return f
	}
	only, several := elements.WindowNamed(r.window.Document, name)
	if only != nil {
		return only
	}
	return r.oneOrAll(r.window.Document.Node, several)
}
