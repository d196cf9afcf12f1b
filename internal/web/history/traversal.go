package history

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/tasksources"
)

// Go traverses by delta entries in a later task. A delta of 0 reloads.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#traverse-the-history-by-a-delta
func (h *History) Go(delta int) {
	if delta == 0 {
		h.leave(h.entry.url, Reload)
		return
	}
	h.deltas = append(h.deltas, delta)
	if len(h.deltas) == 1 {
		h.queueTraversal()
	}
}

// queueTraversalTask runs steps once the browser's process, which has the history, has answered.
func queueTraversalTask(w *agent.Window, steps func()) {
	service.RoundTrip(w.Global, traversalSource, tasksources.Task{Name: "history traversal", Run: steps})
}

// queueTraversal queues the first traversal that waits. The next is queued behind the events of that one.
func (h *History) queueTraversal() {
	source := h.window
	queueTraversalTask(source, func() {
		h.traverse(h.deltas[0])
		if h.window != source {
			return
		}
		h.deltas = h.deltas[1:]
		if len(h.deltas) > 0 {
			h.queueTraversal()
		}
	})
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#apply-the-traverse-history-step
func (h *History) traverse(delta int) {
	source := h.window
	for _, next := range h.session.preview(delta) {
		if next.history.window.Agent == source.Agent && !next.history.navigation.announceTraversal(next.to) {
			return
		}
	}
	for _, moved := range h.session.traverse(delta) {
		if moved.window.Agent == source.Agent {
			moved.show()
		} else {
			task := tasksources.Task{Name: "history traversal", Run: moved.show}
			source.Send(moved.window.Global, traversalSource, task)
		}
	}
}

// preview returns where a traversal would take each navigable that it moves.
func (s *Session) preview(delta int) (moves []step) {
	moved := s.traverse(delta)
	for _, h := range moved {
		moves = append(moves, step{history: h, to: h.entry})
	}
	if moved != nil {
		s.traverse(-delta)
	}
	return moves
}

// traverse takes or undoes steps, and returns the histories that have another entry for it.
func (s *Session) traverse(delta int) (moved []*History) {
	target := s.taken + delta
	for target >= 0 && target <= len(s.steps) && s.taken != target {
		var passed step
		if delta > 0 {
			passed = s.steps[s.taken]
			passed.history.entry = passed.to
			s.taken++
		} else {
			s.taken--
			passed = s.steps[s.taken]
			passed.history.entry = passed.from
		}
		if !slices.Contains(moved, passed.history) {
			moved = append(moved, passed.history)
		}
	}
	return moved
}

// show brings the navigable to its current entry.
func (h *History) show() {
	switch document := h.window.Document; {
	case h.window.Discarded():
	case h.entry.document != h.document:
		h.leave(h.entry.url, Reload)
	default:
		from := document.URL
		shown := h.entry
		h.noteShown()
		document.URL = shown.url
		indicate(document)
		intercepted := h.navigation.arrive(traverse)
		h.arrive(from)
		// https://html.spec.whatwg.org/multipage/browsing-the-web.html#restore-persisted-state
		if !shown.manual && !intercepted {
			h.viewport.ScrollTo(shown.x, shown.y)
		}
	}
}

// noteShown saves the scroll position of the entry that was shown until now.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#save-persisted-state
func (h *History) noteShown() {
	if h.shown != nil && h.shown != h.entry {
		h.shown.x, h.shown.y = h.viewport.Position()
	}
	h.shown = h.entry
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
func (h *History) arrive(from string) {
	w := h.window
	to := w.Document.URL
	state := map[string]any{"state": h.State()}
	w.Fire(w.Global, &dom.Event{Type: "popstate", Interface: "PopStateEvent", Fields: state})
	if fragmentOf(to) != fragmentOf(from) {
		w.QueueTask(tasksources.DOMManipulation, "hashchange", func() {
			urls := map[string]any{"oldURL": from, "newURL": to}
			w.Fire(w.Global, &dom.Event{Type: "hashchange", Interface: "HashChangeEvent", Fields: urls})
		})
	}
}
