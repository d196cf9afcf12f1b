package dom

import (
	"slices"
	"time"
)

// Phase has the values of JavaScript's eventPhase.
type Phase uint8

// The phases of a dispatch.
const (
	NoPhase Phase = iota
	Capturing
	AtTarget
	Bubbling
)

// An Event is something that listeners are told of. Fill in the fields and pass it to [Dispatch].
//
// https://dom.spec.whatwg.org/#interface-event
type Event struct {
	Type                          string
	Bubbles, Cancelable, Composed bool
	Trusted                       bool
	TimeStamp                     time.Duration

	Interface string // such as "MouseEvent"; empty for a plain event
	// that interface's attributes, where they differ from their defaults; a func() any gives one on demand
	Fields        map[string]any
	RelatedTarget Target
	// LegacyTarget, if set, is the target that listeners see: a window's load event names the document.
	LegacyTarget Target
	// Activates marks a click that runs its target's activation behavior.
	Activates bool
	// ListenerThrew is set by a listener that has thrown an exception.
	ListenerThrew bool
	// Wrapper belongs to a script engine, for its own object.
	Wrapper any

	target  Target
	current pathEntry
	phase   Phase
	path    []pathEntry

	dispatching, stopped, stoppedImmediately, canceled, passive bool
}

// Target returns the object that the event was dispatched to, as the current listener may see it.
func (e *Event) Target() Target {
	if e.LegacyTarget != nil {
		return e.LegacyTarget
	}
	return e.target
}

// CurrentTarget returns the object whose listener is running, or nil.
func (e *Event) CurrentTarget() Target { return e.current.listeners }

// InShadowTree reports whether that object was in a shadow tree when the dispatch began.
func (e *Event) InShadowTree() bool { return e.current.inShadowTree }

// Phase returns the phase of the dispatch.
func (e *Event) Phase() Phase { return e.phase }

// Dispatching reports whether the event is being dispatched.
func (e *Event) Dispatching() bool { return e.dispatching }

// StopPropagation keeps the event from further targets.
func (e *Event) StopPropagation() { e.stopped = true }

// StopImmediatePropagation keeps the event from further listeners.
func (e *Event) StopImmediatePropagation() {
	e.stopped = true
	e.stoppedImmediately = true
}

// PropagationStopped reports whether the event will reach no further target.
func (e *Event) PropagationStopped() bool { return e.stopped }

// PreventDefault cancels the event, if it is cancelable and the listener is not passive.
func (e *Event) PreventDefault() { e.canceled = e.canceled || e.Cancelable && !e.passive }

// DefaultPrevented reports whether the event was cancelled.
func (e *Event) DefaultPrevented() bool { return e.canceled }

// Initialize prepares the event for another dispatch.
//
// https://dom.spec.whatwg.org/#concept-event-initialize
func (e *Event) Initialize(eventType string, bubbles, cancelable bool) {
	e.Type = eventType
	e.Bubbles = bubbles
	e.Cancelable = cancelable
	e.Trusted = false
	e.target = nil
	e.LegacyTarget = nil
	e.stopped = false
	e.stoppedImmediately = false
	e.canceled = false
}

// A Target is anything that has listeners. Embed [EventTarget] to make one.
// If it has a method EventParent() Target, its events go on to what that returns.
type Target interface{ Events() *EventTarget }

// A Listener is a callback for events of one type.
//
// https://dom.spec.whatwg.org/#concept-event-listener
type Listener struct {
	Type                   string
	Callback               func(*Event)
	Capture, Once, Passive bool
	// Identity, if set, tells callbacks apart, which Go cannot compare. It must be comparable.
	Identity any
	// Wrapper belongs to a script engine, for its own callback.
	Wrapper any
	// Removed, if set, is called once the listener has been removed and will not be called again.
	Removed func()

	removed bool
}

type listenerKey struct {
	eventType string
	identity  any
	capture   bool
}

// An EventTarget is a list of listeners. The zero value is empty.
//
// https://dom.spec.whatwg.org/#interface-eventtarget
type EventTarget struct {
	// Wrapper belongs to a script engine, for its own object.
	Wrapper any

	list *listenerList
}

type listenerList struct {
	// Only appended to or replaced, so that a dispatch can go on with the slice that it started with.
	all     []*Listener
	removed int
	index   map[listenerKey]*Listener // made once a search of all would be slow
}

const indexListenersFrom = 16

// Events implements [Target].
func (t *EventTarget) Events() *EventTarget { return t }

// On adds a listener with no options.
func (t *EventTarget) On(eventType string, callback func(*Event)) *Listener {
	l := &Listener{Type: eventType, Callback: callback}
	t.AddListener(l)
	return l
}

// AddListener appends l. Use [EventTarget.FindListener] first to avoid a duplicate.
//
// https://dom.spec.whatwg.org/#add-an-event-listener
func (t *EventTarget) AddListener(l *Listener) {
	if t.list == nil {
		t.list = &listenerList{}
	}
	list := t.list
	list.all = append(list.all, l)
	unindexed := list.all[len(list.all)-1:]
	if list.index == nil {
		if len(list.all) < indexListenersFrom {
			return
		}
		list.index = map[listenerKey]*Listener{}
		unindexed = list.all
	}
	for _, l := range unindexed {
		if !l.removed {
			list.index[l.key()] = l
		}
	}
}

// FindListener returns the listener with the given type, identity and phase, or nil.
func (t *EventTarget) FindListener(eventType string, identity any, capture bool) *Listener {
	key := listenerKey{eventType, identity, capture}
	if t.list != nil && t.list.index != nil {
		return t.list.index[key]
	}
	for _, l := range t.listeners() {
		if !l.removed && l.key() == key {
			return l
		}
	}
	return nil
}

// Listeners returns the listeners for a type of event, in order.
func (t *EventTarget) Listeners(eventType string) []*Listener {
	return slices.DeleteFunc(slices.Clone(t.listeners()), func(l *Listener) bool {
		return l.removed || l.Type != eventType
	})
}

// RemoveListener removes l, which may be nil. A dispatch in progress will not call it.
//
// https://dom.spec.whatwg.org/#remove-an-event-listener
func (t *EventTarget) RemoveListener(l *Listener) {
	if l != nil && !l.removed {
		t.unlist(l)
		l.release()
	}
}

// RemoveAllListeners removes every listener.
//
// https://dom.spec.whatwg.org/#remove-all-event-listeners
func (t *EventTarget) RemoveAllListeners() {
	for _, l := range t.listeners() {
		t.RemoveListener(l)
	}
}

func (t *EventTarget) unlist(l *Listener) {
	list := t.list
	l.removed = true
	delete(list.index, l.key())
	list.removed++
	if 2*list.removed > len(list.all) {
		list.all = slices.DeleteFunc(slices.Clone(list.all), func(l *Listener) bool { return l.removed })
		list.removed = 0
	}
}

func (l *Listener) release() {
	if l.Removed != nil {
		l.Removed()
	}
}

func (t *EventTarget) listeners() []*Listener {
	if t.list == nil {
		return nil
	}
	return t.list.all
}

func (l *Listener) key() listenerKey { return listenerKey{l.Type, l.Identity, l.Capture} }
