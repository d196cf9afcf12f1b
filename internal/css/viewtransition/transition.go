// Package viewtransition runs view transitions within a document.
//
// Nothing is painted, so a capture is only a name, and its price is that of a layer. What a page can observe is
// modelled: the frames that are held back, the promises, and the animations of the pseudo-elements.
//
// https://drafts.csswg.org/css-view-transitions-2/
package viewtransition

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// A Stage is where the transitions of one document take place.
type Stage struct {
	Active *Transition // or nil

	window   layout.Window
	view     *layout.View
	animator *animation.Animator
	updates  []*Transition // the update callback queue
}

// NewStage adds view transitions to the view of a window.
func NewStage(w layout.Window, view *layout.View, animator *animation.Animator) *Stage {
	return &Stage{window: w, view: view, animator: animator}
}

// https://drafts.csswg.org/css-view-transitions-1/#viewtransition-phase
type phase uint8

const (
	pendingCapture phase = iota
	updateCallbackCalled
	animating
	done
)

// A Transition is one change from an old state of the document to a new one.
type Transition struct {
	ecma.Object
	UpdateCallbackDone, Ready, Finished ecma.Slot[ecma.Promise]
	Root                                *dom.Node

	stage   *Stage
	phase   phase
	update  func() ecma.Promise
	types   []string
	waits   int      // promises that keep it from finishing
	kept    ecma.Ref // until it has finished
	timeout eventloop.Alarm

	viewport style.Viewport
	captures []*capture
}

// updateTimeout is how long Chromium waits for an update, while the page stands still.
const updateTimeout = 4 * time.Second

// Start begins a transition, and skips the one that is active. update calls the page's callback.
//
// https://drafts.csswg.org/css-view-transitions-1/#dom-document-startviewtransition
func (s *Stage) Start(realm ecma.Realm, types []string, hidden bool, update func() ecma.Promise) *Transition {
	t := &Transition{stage: s, Root: s.window.Document.DocumentElement(), types: types, update: update}
	realm.Adopt(t)
	t.kept = realm.Keep(nil, t)
	t.UpdateCallbackDone.Set(t, realm.NewPromise())
	t.Ready.Set(t, realm.NewPromise())
	t.Finished.Set(t, realm.NewPromise())
	if hidden || t.Root == nil {
		t.skip(invalidState("Document hidden"))
		return t
	}
	if s.Active != nil {
		s.Active.skip(dom.Errorf("AbortError", "Transition was skipped. New ViewTransition started"))
	}
	s.Active = t
	t.Root.StateChanged()
	s.window.Rendering.Need(rendering.ViewTransitions)
	return t
}

func invalidState(why string) error {
	return dom.Errorf("InvalidStateError", "Transition was aborted because of invalid state. %s", why)
}

// Hide skips the active transition, since the document will have no frames.
//
// https://drafts.csswg.org/css-view-transitions-1/#page-visibility-change-steps
func (s *Stage) Hide() {
	if t := s.Active; t != nil {
		t.Realm.Run(func() { t.skip(invalidState("Document hidden")) })
	}
}

// Stop withdraws the wait for an update, once the document is gone.
func (s *Stage) Stop() {
	if s.Active != nil {
		s.window.Loop.CancelAlarm(&s.Active.timeout)
	}
}

// InState reports whether an element matches :active-view-transition, or :active-view-transition-type() with one type.
func (s *Stage) InState(e *dom.Node, state string) bool {
	if s.Active == nil || e != s.Active.Root {
		return false
	}
	name, isTyped := strings.CutPrefix(state, "active-view-transition-type ")
	return state == "active-view-transition" || isTyped && slices.Contains(s.Active.types, name)
}

// PerformOperations is the step of a frame.
//
// https://drafts.csswg.org/css-view-transitions-1/#perform-pending-transition-operations
func (s *Stage) PerformOperations() {
	switch t := s.Active; {
	case t == nil:
	case t.phase == pendingCapture:
		t.Realm.Run(s.flushUpdates)
		if t.phase == pendingCapture {
			t.Realm.Run(t.setUp)
		}
	case t.phase == animating:
		t.Realm.Run(t.handleFrame)
	}
}

// https://drafts.csswg.org/css-view-transitions-1/#setup-view-transition
func (t *Transition) setUp() {
	if err := t.captureOldState(); err != nil {
		t.skip(err)
		return
	}
	t.stage.window.Rendering.Suppress(true)
	t.scheduleUpdate()
}

// https://drafts.csswg.org/css-view-transitions-1/#schedule-the-update-callback
func (t *Transition) scheduleUpdate() {
	s := t.stage
	if !slices.Contains(s.updates, t) {
		s.updates = append(s.updates, t)
		s.window.QueueTask(tasksources.DOMManipulation, "view transition update", func() {
			t.Realm.Run(s.flushUpdates)
		})
	}
}

// https://drafts.csswg.org/css-view-transitions-1/#flush-the-update-callback-queue
func (s *Stage) flushUpdates() {
	for len(s.updates) > 0 {
		t := s.updates[0]
		s.updates = s.updates[1:]
		t.callUpdate()
	}
}

// https://drafts.csswg.org/css-view-transitions-1/#call-the-update-callback
func (t *Transition) callUpdate() {
	w := t.stage.window
	if t.phase != done {
		t.phase = updateCallbackCalled
		t.timeout = eventloop.Alarm{Name: "view transition timeout", Ring: func() {
			w.QueueTask(tasksources.DOMManipulation, "view transition timeout", func() { t.Realm.Run(t.giveUp) })
		}}
		w.Loop.SetAlarm(&t.timeout, w.Loop.Now()+updateTimeout)
	}
	ecma.Upon(t.update(), t, func() {
		t.UpdateCallbackDone.Get().Resolve(nil)
		t.activate()
		t.settle()
	}, func(reason ecma.Value) {
		t.UpdateCallbackDone.Get().Reject(reason)
		if t.phase != done {
			t.clear()
			t.Ready.Get().Reject(reason)
		}
		t.Finished.Get().Reject(reason)
		t.kept.Release()
	})
}

func (t *Transition) giveUp() {
	if t.phase == updateCallbackCalled {
		t.skip(dom.Errorf("TimeoutError", "Transition was aborted because of timeout in DOM update"))
	}
}

// https://drafts.csswg.org/css-view-transitions-1/#activate-view-transition
func (t *Transition) activate() {
	if t.phase == done {
		return
	}
	t.stage.window.Loop.CancelAlarm(&t.timeout)
	t.stage.window.Rendering.Suppress(false)
	if err := t.captureNewState(); err != nil {
		t.skip(err)
		return
	}
	t.phase = animating
	t.stylePseudoElements()
	t.Ready.Get().Resolve(nil)
}

// https://drafts.csswg.org/css-view-transitions-1/#handle-transition-frame
func (t *Transition) handleFrame() {
	if t.waits == 0 && !t.hasActiveAnimations() {
		t.clear()
		t.settle()
	} else if err := t.checkCaptures(); err != nil {
		t.skip(err)
	}
}

// settle resolves Finished once both the transition and its update are over.
func (t *Transition) settle() {
	if t.phase == done && !t.UpdateCallbackDone.Get().Pending() && t.Finished.Get().Pending() {
		t.Finished.Get().Resolve(nil)
		t.kept.Release()
	}
}

// Skip ends the transition. Its update still happens.
//
// https://drafts.csswg.org/css-view-transitions-1/#dom-viewtransition-skiptransition
func (t *Transition) Skip() {
	if t.phase != done {
		t.skip(dom.Errorf("AbortError", "Transition was skipped. skipTransition() called"))
	}
}

// https://drafts.csswg.org/css-view-transitions-1/#skip-the-view-transition
func (t *Transition) skip(reason error) {
	if t.phase == pendingCapture {
		t.scheduleUpdate()
	}
	t.clear()
	// BROWSERS: Chromium settles the promises in a microtask.
	t.Realm.QueueMicrotask("view transition skipped", t, func() {
		if ready := t.Ready.Get(); ready.Pending() {
			ready.Reject(reason)
		}
		t.settle()
	})
}

// https://drafts.csswg.org/css-view-transitions-1/#clear-view-transition
func (t *Transition) clear() {
	s := t.stage
	t.phase = done
	s.window.Loop.CancelAlarm(&t.timeout)
	if s.Active == t {
		s.Active = nil
		s.window.Rendering.Suppress(false)
		t.removePseudoElements()
		t.Root.StateChanged()
	}
}

// WaitUntil keeps the transition from finishing until a promise settles.
//
// https://drafts.csswg.org/css-view-transitions-2/#dom-viewtransition-waituntil
func (t *Transition) WaitUntil(p ecma.Promise) {
	t.waits++
	settled := func() {
		t.waits--
		t.stage.window.Rendering.Need(rendering.ViewTransitions)
	}
	ecma.Upon(p, t, settled, func(ecma.Value) { settled() })
}

// Types returns those that :active-view-transition-type() matches.
func (t *Transition) Types() []string { return t.types }

// SetTypes replaces them.
func (t *Transition) SetTypes(types []string) {
	t.types = types
	if t.stage.Active == t {
		t.Root.StateChanged()
	}
	if t.phase == animating {
		t.stylePseudoElements()
	}
}
