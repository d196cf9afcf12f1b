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

	inShadowTree bool
	// Going outwards, the path enters a closed shadow tree at a slot, and leaves one at its root.
	closedSlot, closedRoot bool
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
	hidesTargets := e.endsInShadowTree()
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
		if hidesTargets {
			e.target = nil
			e.RelatedTarget = nil
		}
	}
	e.phase = NoPhase
	e.current = pathEntry{}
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
	related := Retarget(e.RelatedTarget, origin)
	if origin == related && origin != e.RelatedTarget {
		return
	}
	n, ok := origin.(*Node)
	if !ok {
		for at := origin; at != nil; at = eventParent(at) {
			e.path = append(e.path, pathEntry{listeners: at, target: origin, related: related})
		}
		return
	}
	home := n
	depth := 1
	for ; home.parent != nil; home = home.parent {
		depth++
	}
	e.path = make([]pathEntry, 0, depth+1) // which is all of it, with the window, unless it crosses a shadow tree
	tree := home                           // that of n
	targetTree := home                     // that of the target
	entry := pathEntry{target: origin, related: related}
	for {
		entry.listeners = n
		entry.inShadowTree = tree.Shadow() != nil
		entry.closedRoot = entry.inShadowTree && n == tree && tree.Shadow().Closed
		e.path = append(e.path, entry)
		entry.closedSlot = false
		// https://dom.spec.whatwg.org/#get-the-parent
		switch slot := n.AssignedSlot(); {
		case slot != nil:
			tree = n.parent.inner
			n = slot
			entry.closedSlot = tree.Shadow().Closed
			entry.related = Retarget(e.RelatedTarget, n)
		case n.parent != nil:
			n = n.parent
		case entry.inShadowTree && (e.Composed || n != home):
			leavesTarget := tree == targetTree
			n = n.outer
			tree = n.Root()
			entry.related = Retarget(e.RelatedTarget, n)
			if leavesTarget && entry.related == Target(n) {
				return // from here on, the event would seem to move from a host to itself
			}
			if leavesTarget {
				entry.target = n
				targetTree = tree
			}
		case n.kind == DocumentNode && e.Type != "load" && n.doc.Window != nil:
			entry.listeners = n.doc.Window
			e.path = append(e.path, entry)
			return
		default:
			return
		}
	}
}

func eventParent(t Target) Target {
	if child, ok := t.(interface{ EventParent() Target }); ok {
		return child.EventParent()
	}
	return nil
}

func (e *Event) endsInShadowTree() bool {
	if len(e.path) == 0 {
		return false
	}
	last := e.path[len(e.path)-1]
	return inShadowTree(last.target) || inShadowTree(last.related)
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
	e.current = entry
	e.phase = phase
	if entry.listeners == entry.target {
		e.phase = AtTarget
	}
	found := e.innerInvoke(host, phase)
	if legacy := legacyType(e.Type); !found && e.Trusted && legacy != "" {
		standard := e.Type
		e.Type = legacy
		e.innerInvoke(host, phase)
		e.Type = standard
	}
}

// legacyType returns the name by which a target that does not listen for a type may still know it, or "".
func legacyType(eventType string) string {
	switch eventType {
	case "animationend":
		return "webkitAnimationEnd"
	case "animationiteration":
		return "webkitAnimationIteration"
	case "animationstart":
		return "webkitAnimationStart"
	case "transitionend":
		return "webkitTransitionEnd"
	}
	return ""
}

// A listenerWatcher is a [Host] that is told which event its next call is for.
type listenerWatcher interface{ WillCall(*Event) }

// innerInvoke reports whether the current target has a listener for the event, in either phase.
//
// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
func (e *Event) innerInvoke(host Host, phase Phase) (found bool) {
	events := e.current.listeners.Events()
	// A listener added from here on is not called; one that is removed is not called either.
	for _, l := range events.listeners() {
		if l.removed || l.Type != e.Type {
			continue
		}
		found = true
		if l.Capture != (phase == Capturing) {
			continue
		}
		e.passive = l.Passive
		if watcher, ok := host.(listenerWatcher); ok {
			watcher.WillCall(e)
		}
		host.Call(func() {
			if l.Once {
				events.unlist(l)
				defer l.release()
			}
			l.Callback(e)
		})
		e.passive = false
		if e.stoppedImmediately {
			break
		}
	}
	return found
}

// ComposedPath returns the event's path, without the closed shadow trees that the current listener is outside of.
//
// https://dom.spec.whatwg.org/#dom-event-composedpath
func (e *Event) ComposedPath() []Target {
	at := slices.Index(e.path, e.current)
	if at < 0 {
		return nil
	}
	inwards := slices.Clone(e.path[:at])
	slices.Reverse(inwards)
	path := appendVisible(nil, inwards, func(p pathEntry) (_, _ bool) { return p.closedRoot, p.closedSlot })
	slices.Reverse(path)
	path = append(path, e.current.listeners)
	outwards := e.path[at+1:]
	return appendVisible(path, outwards, func(p pathEntry) (_, _ bool) { return p.closedSlot, p.closedRoot })
}

// appendVisible follows the entries that lead away from one, and passes over the closed trees that they enter.
func appendVisible(path []Target, entries []pathEntry, gate func(pathEntry) (in, out bool)) []Target {
	hidden := 0
	for _, entry := range entries {
		in, out := gate(entry)
		if in {
			hidden++
		}
		if hidden == 0 {
			path = append(path, entry.listeners)
		}
		if out {
			hidden = max(hidden-1, 0)
		}
	}
	return path
}

func inShadowTree(t Target) bool {
	n, ok := t.(*Node)
	return ok && n.Root().Shadow() != nil
}
