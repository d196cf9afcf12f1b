package dom

import "slices"

// An Activation is what a click on an element does. Only Run is required.
//
// https://dom.spec.whatwg.org/#eventtarget-activation-behavior
type Activation struct {
	Before   func()       // runs before any listener, as a checkbox is ticked
	Run      func(*Event) // runs after the listeners
	Canceled func()       // runs in place of Run if a listener cancelled the click
}

type pathEntry struct {
	listeners       Target // the invocation target
	target, related Target // as its listeners see them
}

// Fire dispatches an event that the user agent made, and reports whether it was not cancelled.
//
// https://dom.spec.whatwg.org/#concept-event-fire
func Fire(host Host, target Target, e *Event) bool {
	e.Trusted = true
	if e.TimeStamp == 0 {
		e.TimeStamp = host.Now()
	}
	return Dispatch(host, target, e)
}

// Dispatch passes e along its path, and reports whether it was not cancelled.
//
// https://dom.spec.whatwg.org/#concept-event-dispatch
func Dispatch(host Host, target Target, e *Event) bool {
	e.dispatching = true
	// 6.1-6.9. The path is fixed before any listener runs.
	e.buildPath(target)
	activation := e.findActivation(host)
	if activation != nil && activation.Before != nil {
		activation.Before()
	}
	// 6.13-6.14. Capture towards the target, then bubble back.
	for _, entry := range slices.Backward(e.path) {
		e.invoke(host, entry, Capturing)
	}
	for _, entry := range e.path {
		if e.Bubbles || entry.listeners == entry.target {
			e.invoke(host, entry, Bubbling)
		}
	}
	// 7-11. Leave no trace of the dispatch, nor of a shadow tree.
	if len(e.path) > 0 {
		last := e.path[len(e.path)-1]
		e.target = last.target
		e.RelatedTarget = last.related
		if inShadowTree(last.target) || inShadowTree(last.related) {
			e.target = nil
			e.RelatedTarget = nil
		}
	}
	e.phase = NoPhase
	e.current = nil
	e.path = nil
	e.dispatching = false
	e.stopped = false
	e.stoppedImmediately = false
	// 12. Activate.
	if activation != nil && !e.canceled {
		activation.Run(e)
	} else if activation != nil && activation.Canceled != nil {
		activation.Canceled()
	}
	return !e.canceled
}

func (e *Event) buildPath(origin Target) {
	target := origin
	for at := origin; at != nil; at = e.parentOf(at, origin) {
		// Leaving the target's own shadow tree makes the host the target.
		if n := len(e.path); n > 0 && inShadowTree(target) && e.path[n-1].listeners == Target(target.(*Node).Root()) {
			target = at
		}
		related := Retarget(e.RelatedTarget, at)
		if target == related && target != e.RelatedTarget {
			break // from here on, the event would seem to move from a host to itself
		}
		e.path = append(e.path, pathEntry{at, target, related})
	}
}

// https://dom.spec.whatwg.org/#get-the-parent
func (e *Event) parentOf(t, origin Target) Target {
	n, ok := t.(*Node)
	switch {
	case !ok:
		if child, ok := t.(interface{ EventParent() Target }); ok {
			return child.EventParent()
		}
	case n.kind == DocumentNode && e.Type != "load":
		return n.doc.Window
	case n.Shadow() != nil && (e.Composed || origin.(*Node).Root() != n):
		return n.outer
	case n.AssignedSlot() != nil:
		return n.AssignedSlot()
	case n.parent != nil:
		return n.parent
	}
	return nil
}

func (e *Event) findActivation(host Host) *Activation {
	if !e.Activates || e.Type != "click" {
		return nil
	}
	for _, entry := range e.path {
		if n, _ := entry.listeners.(*Node); n.IsElement() && (e.Bubbles || entry.listeners == entry.target) {
			if activation := host.Activation(n); activation != nil {
				return activation
			}
		}
	}
	return nil
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
func (e *Event) invoke(host Host, entry pathEntry, phase Phase) {
	if e.stopped {
		return
	}
	e.target = entry.target
	e.RelatedTarget = entry.related
	e.current = entry.listeners
	e.phase = phase
	if entry.listeners == entry.target {
		e.phase = AtTarget
	}
	events := entry.listeners.Events()
	// A listener added from here on is not called; one that is removed is not called either.
	for _, l := range events.listeners() {
		if l.removed || l.Type != e.Type || l.Capture != (phase == Capturing) {
			continue
		}
		e.passive = l.Passive
		host.Call(func() {
			if l.Once {
				events.unlist(l)
				defer l.release()
			}
			l.Callback(e)
		})
		e.passive = false
		if e.stoppedImmediately {
			return
		}
	}
}

// ComposedPath returns the event's path, without the closed shadow trees that the current listener is outside of.
//
// https://dom.spec.whatwg.org/#dom-event-composedpath
func (e *Event) ComposedPath() []Target {
	current, _ := e.current.(*Node)
	var path []Target
	for _, entry := range e.path {
		if n, ok := entry.listeners.(*Node); !ok || !n.closedTo(current) {
			path = append(path, entry.listeners)
		}
	}
	return path
}

// https://dom.spec.whatwg.org/#concept-closed-shadow-hidden
func (n *Node) closedTo(other *Node) bool {
	root := n.Root()
	return root.Shadow() != nil && !root.ShadowContains(other) && (root.Shadow().Closed || root.outer.closedTo(other))
}

func inShadowTree(t Target) bool {
	n, ok := t.(*Node)
	return ok && n.Root().Shadow() != nil
}
