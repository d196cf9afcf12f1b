// Package history is the session history of one document: fragment
// navigations, pushed states and traversal. Leaving the document is not modelled.
//
// Time never moves here. The hashchange event and traversals are later tasks.
package history

import (
	"net/url"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

type entry struct {
	url   string
	state any
}

// A History is a list of entries for the document of one agent.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history-entries
type History struct {
	window  *agent.Window
	entries []entry
	current int
}

// New returns a history whose one entry is the document's URL, and makes links use it.
func New(w *agent.Window) *History {
	h := &History{window: w, entries: []entry{{url: w.Document.URL}}}
	elements.PageOf(w.Document).Navigate = func(ref string) {
		switch to, err := fetch.Resolve(BaseURL(w.Document), ref); {
		case err != nil:
		case w.Agent.Profile().Rules.LinksFollowedLater:
			w.QueueTask(tasksources.DOMManipulation, "follow the link", func() { h.Navigate(to, false) })
		default:
			h.Navigate(to, false)
		}
	}
	return h
}

// BaseURL returns what a document's relative URLs are resolved against.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url
func BaseURL(d *dom.Document) string {
	if head := d.Head(); head != nil {
		base := dom.Find(head.Children(), func(n *dom.Node) bool { return n.Is("base") && n.HasAttr("href") })
		if base != nil {
			if resolved, err := fetch.Resolve(d.URL, base.Attr("href")); err == nil {
				return resolved
			}
		}
	}
	return d.URL
}

// Len returns the number of entries.
func (h *History) Len() int { return len(h.entries) }

// State returns the state of the current entry.
func (h *History) State() any { return h.entries[h.current].state }

// Push adds an entry for an absolute URL, or replaces the current one. No event is fired.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#url-and-history-update-steps
func (h *History) Push(to string, state any, replace bool) {
	if !replace {
		h.current++
		h.entries = append(h.entries[:h.current], entry{})
	}
	h.entries[h.current] = entry{to, state}
	h.window.Document.URL = to
}

// Navigate goes to an absolute URL.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
func (h *History) Navigate(to string, replace bool) {
	from := h.window.Document.URL
	document, _, hasFragment := strings.Cut(to, "#")
	if current, _, _ := strings.Cut(from, "#"); hasFragment && document == current {
		h.Push(to, nil, replace || to == from)
		h.arrive(from)
	} else if !strings.HasPrefix(to, "javascript:") {
		h.window.Loop.Gap("navigation", "the page would leave for "+fetch.Short(to)+"; it goes on instead")
	}
}

// Go traverses by delta entries in a later task.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#traverse-the-history-by-a-delta
func (h *History) Go(delta int) {
	h.window.QueueTask(tasksources.DOMManipulation, "history traversal", func() {
		to := h.current + delta
		from := h.window.Document.URL
		if delta != 0 && to >= 0 && to < len(h.entries) {
			h.current = to
			h.window.Document.URL = h.entries[to].url
			h.arrive(from)
		}
	})
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
func (h *History) arrive(from string) {
	w := h.window
	to := w.Document.URL
	_, before, _ := strings.Cut(from, "#")
	_, fragment, _ := strings.Cut(to, "#")
	id, _ := url.PathUnescape(fragment)
	elements.PageOf(w.Document).Target = w.Document.ElementByID(id)
	w.Fire(w.Global, &dom.Event{
		Type:      "popstate",
		Interface: "PopStateEvent",
		Fields:    map[string]any{"state": h.State()},
	})
	if fragment != before {
		w.QueueTask(tasksources.DOMManipulation, "hashchange", func() {
			w.Fire(w.Global, &dom.Event{
				Type:      "hashchange",
				Interface: "HashChangeEvent",
				Fields:    map[string]any{"oldURL": from, "newURL": to},
			})
		})
	}
}
