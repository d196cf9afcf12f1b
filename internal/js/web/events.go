package web

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/abort"
)

// An event is what an Event object stands for.
type event struct {
	*dom.Event
	object        *engine.Object
	uninitialized bool // made by createEvent, and not yet fit to dispatch
}

func (e *event) Reaches(visit func(dom.Target)) {
	visit(e.Target())
	visit(e.RelatedTarget)
}

// wrapEvent returns an event's object. It lives as long as the current scope,
// which for an event that the model fires encloses the whole dispatch.
func (r *Realm) wrapEvent(e *dom.Event) value {
	if wrapped, ok := e.Wrapper.(*event); ok {
		return wrapped.object.Value()
	}
	return r.newEvent(r.Interface(cmp.Or(e.Interface, "Event")).Prototype, e).object.Value()
}

func (r *Realm) newEvent(prototype value, e *dom.Event) *event {
	r.loop.Work(cost.Wrapper, 1)
	wrapped := &event{Event: e}
	wrapped.object = r.rt.NewObject(prototype, wrapped)
	e.Wrapper = wrapped
	wrapped.object.Finalize = func() { e.Wrapper = nil }
	// The attribute is unforgeable, so it belongs to each object.
	wrapped.object.Value().DefineAccessor("isTrusted", r.isTrustedGetter(), r.rt.Undefined(), engine.Enumerable)
	for name, field := range e.Fields {
		r.setField(wrapped, name, field)
	}
	return wrapped
}

// setField sets an attribute. The object keeps any value that is not a plain number, string or boolean.
func (r *Realm) setField(e *event, name string, field any) {
	switch field.(type) {
	case bool, int, float64, string, func() any:
		e.Fields[name] = field
		if _, kept := e.object.Slot(name); kept {
			e.object.SetSlot(name, r.ToJS(field)) // or that would hide it
		}
	default:
		e.object.SetSlot(name, r.ToJS(field))
	}
}

func (r *Realm) isTrustedGetter() value {
	type getter struct{ *engine.Ref }
	return stateOf(r, func() *getter {
		return &getter{r.Operation("get isTrusted", 0, func(a call) any {
			return webidl.As[*event](r, a.This, "Event").Trusted
		}).Ref()}
	}).Value()
}

type eventStack struct{ current any }

// currentEvent is window.event.
func (r *Realm) currentEvent() any { return r.events().current }

func (r *Realm) events() *eventStack {
	return stateOf(r, func() *eventStack { return &eventStack{webidl.Undefined} })
}

// listen runs a listener's script for an event.
//
// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
func (r *Realm) listen(e *dom.Event, function value, script func(function, this, event value)) {
	object := r.wrapEvent(e)
	stack := r.realmOf(function.Realm()).events()
	outer := stack.current
	if !e.InShadowTree() {
		stack.current = e
	}
	threw := r.callBack(describeTarget(e.CurrentTarget())+".on"+e.Type, function, func() {
		script(function, r.ToJS(e.CurrentTarget()), object)
	})
	e.ListenerThrew = e.ListenerThrew || threw
	stack.current = outer
}

// describeTarget names an event target as the long animation frames standard does, such as "BUTTON#save".
func describeTarget(target dom.Target) string {
	switch t := target.(type) {
	case *dom.Node:
		return t.Describe()
	case global:
		return "Window"
	}
	return interfaceOfTarget(target)
}

// plainTarget is what "new EventTarget" makes.
type plainTarget struct{ dom.EventTarget }

func (*plainTarget) InterfaceName() string { return "EventTarget" }

// HasPendingActivity is false, since only a script fires events at it.
func (*plainTarget) HasPendingActivity() bool { return false }

func declareEvents(s *webidl.Set) {
	// https://dom.spec.whatwg.org/#interface-eventtarget
	declare(s, "EventTarget", func(c class[dom.Target]) {
		c.Constructor(func(call) dom.Target { return &plainTarget{} })
		c.Action("addEventListener", c.r.addEventListener)
		c.Action("removeEventListener", func(target dom.Target, a call) {
			eventType := a.Arg(0).String()
			capture := captureOption(a.Arg(2))
			target.Events().RemoveListener(target.Events().FindListener(eventType, a.Arg(1).ID(), capture))
		})
		c.Method("dispatchEvent", func(target dom.Target, a call) any {
			e := webidl.As[*event](c.r, a.Arg(0), "Event")
			if e.Dispatching() || e.uninitialized {
				c.r.throw("InvalidStateError", "the event is being dispatched, or was not initialized")
			}
			e.Trusted = false
			return dom.Dispatch(c.r.global.Host(), target, e.Event)
		})
	})

	// https://dom.spec.whatwg.org/#interface-event
	declareEventInterface(s, "Event")
	extend(s, "Event", func(c class[*event]) {
		c.Get("type", func(e *event) any { return e.Type })
		c.Get("target", func(e *event) any { return e.Target() })
		c.Get("srcElement", func(e *event) any { return e.Target() })
		c.Get("currentTarget", func(e *event) any { return e.CurrentTarget() })
		c.Get("eventPhase", func(e *event) any { return int(e.Phase()) })
		c.Get("bubbles", func(e *event) any { return e.Bubbles })
		c.Get("cancelable", func(e *event) any { return e.Cancelable })
		c.Get("composed", func(e *event) any { return e.Composed })
		c.Get("defaultPrevented", func(e *event) any { return e.DefaultPrevented() })
		c.Get("timeStamp", func(e *event) any { return c.r.timestamp(e.TimeStamp) })
		c.Method("composedPath", func(e *event, _ call) any { return webidl.List(c.r, e.ComposedPath()) })
		c.Action("stopPropagation", func(e *event, _ call) { e.StopPropagation() })
		c.Action("stopImmediatePropagation", func(e *event, _ call) { e.StopImmediatePropagation() })
		c.Action("preventDefault", func(e *event, _ call) { e.PreventDefault() })
		c.Attribute("cancelBubble", func(e *event) any { return e.PropagationStopped() }, func(e *event, v value) {
			if v.Bool() {
				e.StopPropagation()
			}
		})
		c.Attribute("returnValue", func(e *event) any { return !e.DefaultPrevented() }, func(e *event, v value) {
			if !v.Bool() {
				e.PreventDefault()
			}
		})
	})
}

func captureOption(options value) bool {
	if options.IsObject() {
		return options.Get("capture").Bool()
	}
	return options.Bool()
}

var scrollBlocking = []string{"touchstart", "touchmove", "wheel", "mousewheel"}

// https://dom.spec.whatwg.org/#dom-eventtarget-addeventlistener
func (r *Realm) addEventListener(target dom.Target, a call) {
	callback := a.Arg(1)
	options := a.Arg(2)
	l := &dom.Listener{Type: a.Arg(0).String(), Identity: callback.ID()}
	if !callback.IsObject() && !callback.IsNullish() {
		r.rt.ThrowTypeError("the listener is not an object")
	}
	// https://dom.spec.whatwg.org/#default-passive-value
	node, _ := target.(*dom.Node)
	if slices.Contains(scrollBlocking, l.Type) {
		l.Passive = target == dom.Target(r.global) ||
			node != nil && (node.Type() == dom.DocumentNode || node.Is("html") || node.Is("body"))
	}
	var signal *abort.Signal
	l.Capture = captureOption(options)
	if options.IsObject() {
		l.Once = options.Get("once").Bool()
		if passive := options.Get("passive"); !passive.IsUndefined() {
			l.Passive = passive.Bool()
		}
		signal = r.optionalSignal(options.Get("signal"))
	}
	events := target.Events()
	if callback.IsNullish() || signal.Reason() != nil || events.FindListener(l.Type, l.Identity, l.Capture) != nil {
		return
	}
	ref := r.wrapperOf(target).object.Keep(callback)
	l.Wrapper = ref
	l.Removed = ref.Release
	l.Callback = func(e *dom.Event) {
		r.listen(e, ref.Value(), func(callback, this, event value) {
			if callback.IsFunction() {
				callback.Call(this, event)
			} else {
				r.Callable(callback.Get("handleEvent")).Call(callback, event)
			}
		})
	}
	events.AddListener(l)
	if r.window != nil {
		r.window.Loader.NoteListener(l.Type)
	}
	if signal != nil {
		r.removeOnAbort(target, l, signal)
	}
	if r.process != nil {
		r.process.ListenerAdded(r.ToJS(target), l.Type)
	}
}

// removeOnAbort ties a listener to a signal, for as long as it is the target's and the target has an object.
func (r *Realm) removeOnAbort(target dom.Target, l *dom.Listener, signal *abort.Signal) {
	w := r.wrapperOf(target)
	remove := func() { w.object.Native.(dom.Target).Events().RemoveListener(l) }
	if w.signals == nil {
		w.signals = map[*dom.Listener]func(){}
	}
	if g, ok := target.(global); ok {
		w.signals[l] = signal.Watch(g, remove)
	} else {
		w.signals[l] = signal.OnAbort(remove)
	}
	release := l.Removed
	l.Removed = func() {
		release()
		w.signals[l]()
		delete(w.signals, l)
	}
}
