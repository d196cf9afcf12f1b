// Package history is the session history of a page and its frames: fragment navigations, pushed states and traversal,
// and the Navigation API over them.
//
// Time never moves here. The hashchange event and traversals are later tasks.
package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/tasksources"
)

// Handling says what a navigation does to the history.
type Handling uint8

// The kinds of handling.
const (
	Push    Handling = iota // it adds an entry
	Replace                 // it replaces the current entry
	Reload                  // it loads the current entry's document again
)

const traversalSource = tasksources.DOMManipulation

// maxEntries is Chromium's.
const maxEntries = 50

// A Session is the joint history of a page and its frames. The zero value has one entry.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#tn-session-history-entries
type Session struct {
	steps []step
	taken int // how many of them lead to the current entry
	ids   int // how many have been given out
}

// A step takes one navigable from an entry to the next.
type step struct {
	history  *History
	from, to *entry
}

type entry struct {
	url      string
	state    any
	document int // equal for the entries that share one

	key, id         string // as a [Navigation] shows them
	navigationState any

	manual bool    // its scroll restoration mode
	x, y   float64 // where it was scrolled to
}

// A History is the part of a session that belongs to one navigable.
type History struct {
	session *Session
	leave   func(url string, handling Handling)

	window    *agent.Window
	viewport  Viewport
	deltas    []int // the traversals that the window has asked for
	entry     *entry
	shown     *entry // differs from entry while a traversal is on its way to the window
	document  int    // that the window shows
	documents int

	arrival    arrival
	navigation *Navigation // nil until a script of the window asks for it
}

// New returns a history that calls leave to load another document.
func (s *Session) New(leave func(url string, handling Handling)) *History {
	return &History{session: s, leave: leave, entry: &entry{}}
}

// Commit makes a window with a new document the active one.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#finalize-a-cross-document-navigation
func (h *History) Commit(w *agent.Window, viewport Viewport, handling Handling) {
	h.window = w
	h.viewport = viewport
	h.deltas = nil
	h.navigation = nil
	h.arrival = arrival{from: *cmp.Or(h.shown, h.entry), kind: handling.String()}
	if h.Reason(handling) == timeline.BackForward {
		h.arrival.kind = traverse
	}
	h.shown = h.entry
	if handling == Reload {
		h.document = h.entry.document
	} else {
		h.documents++
		h.document = h.documents
		h.Update(w.Document.URL, nil, handling)
	}
	h.arrival.to = *h.entry
}

// Reason returns how the navigable comes to the document that it is about to commit.
func (h *History) Reason(handling Handling) timeline.NavigationType {
	switch {
	case handling != Reload:
		return timeline.Navigate
	case h.entry.document != h.document:
		return timeline.BackForward
	}
	return timeline.Reload
}

// Len returns the number of entries in the joint history.
func (h *History) Len() int { return len(h.session.steps) + 1 }

// State returns the state of the current entry.
func (h *History) State() any { return h.entry.state }

// RestoresScroll reports whether coming back to the current entry scrolls to where it was.
func (h *History) RestoresScroll() bool { return !h.entry.manual }

// SetRestoresScroll sets the scroll restoration mode of the current entry.
func (h *History) SetRestoresScroll(restores bool) { h.entry.manual = !restores }

// Update adds an entry for an absolute URL, or replaces the current one. Only a [Navigation] gets events.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#url-and-history-update-steps
func (h *History) Update(to string, state any, handling Handling) {
	next := entry{url: to, state: state, document: h.document, manual: h.entry.manual && h.entry.document == h.document}
	next.id = h.session.newID()
	next.key = h.session.newID()
	h.window.Document.URL = to
	defer h.navigation.arrive(handling.String())
	if handling == Replace {
		next.key = cmp.Or(h.entry.key, next.key)
		*h.entry = next
		return
	}
	s := h.session
	s.steps = append(s.steps[:s.taken], step{h, h.entry, &next})
	if len(s.steps) == maxEntries {
		s.steps = slices.Delete(s.steps, 0, 1)
	}
	s.taken = len(s.steps)
	h.entry = &next
	h.noteShown()
}

// Navigate goes to an absolute URL.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
func (h *History) Navigate(to string, handling Handling) {
	from := h.window.Document.URL
	if to == from {
		handling = Replace
	}
	if !h.IsFragment(to) {
		h.leave(to, handling)
		return
	}
	h.Update(to, nil, handling)
	h.ScrollToFragment()
	h.arrive(from)
}

// IsFragment reports whether going to a URL would stay in the document.
func (h *History) IsFragment(to string) bool {
	document, _, hasFragment := strings.Cut(to, "#")
	current, _, _ := strings.Cut(h.window.Document.URL, "#")
	return hasFragment && document == current
}

// CanRewrite reports whether pushState may give a document at one URL another.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#can-have-its-url-rewritten
func CanRewrite(from, to string) bool {
	fixed := func(url string) string {
		scheme, rest, _ := strings.Cut(strings.TrimSuffix(url, fragmentOf(url)), "://")
		if scheme == "http" || scheme == "https" {
			rest, _, _ = strings.Cut(rest, "/")
		}
		return scheme + ":" + rest
	}
	return fixed(from) == fixed(to)
}
