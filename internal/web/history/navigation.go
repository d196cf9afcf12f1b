package history

import (
	"fmt"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Navigation is a window's view of its own history. It is made when a script first asks for it. Until then it is
// nil, and navigations cost nothing more.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-interface
type Navigation struct {
	dom.EventTarget
	// Current is nil for a blank document, which has no entries or events.
	Current    *Entry
	Activation *Activation

	history *History
	window  *agent.Window
	scripts Scripts
	entries []*Entry

	upcoming   *attempt   // what navigate() or reload() is about to start
	traversals []*attempt // those that traverseTo() has asked for
	ongoing    *attempt
	transition ecma.Ref
}

// Scripts is what a [Navigation] needs of its window's realm.
type Scripts interface {
	ecma.Realm
	// Abort aborts a signal, which keeps the reason.
	Abort(signal *abort.Signal, reason ecma.Value)
	// ErrorFields returns the attributes of an error event for an exception.
	ErrorFields(exception ecma.Value) map[string]any
	// ResetFocus gives the focus to the document's autofocus element, or else to the document.
	ResetFocus()
}

// An Entry is an entry of the history as one window sees it. To replace it makes another, with the same key.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigationhistoryentry
type Entry struct {
	dom.EventTarget
	URL          string
	Key, ID      string
	Index        int // -1 once it has been disposed of
	SameDocument bool
	State        any // serialized

	place *entry
}

// InterfaceName is that of its IDL.
func (*Entry) InterfaceName() string { return "NavigationHistoryEntry" }

// HasPendingActivity reports whether it may yet get a dispose event.
func (e *Entry) HasPendingActivity() bool { return e.Index >= 0 }

// An Activation says how the document came to be shown.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigationactivation
type Activation struct {
	From, Entry *Entry
	Type        string
}

// InterfaceName is that of its IDL.
func (*Activation) InterfaceName() string { return "NavigationActivation" }

// An arrival is what a history remembers for an [Activation].
type arrival struct {
	from, to entry
	kind     string
}

const traverse = "traverse"

// String returns the handling's name as a NavigationType.
func (h Handling) String() string { return [...]string{"push", "replace", "reload"}[h] }

// NewNavigation returns the navigation object of a window that the history shows, or has shown.
func (h *History) NewNavigation(w *agent.Window, scripts Scripts) *Navigation {
	n := &Navigation{history: h, window: w, scripts: scripts}
	if h.window != w || h.arrival.to.url == "about:blank" {
		return n
	}
	h.navigation = n
	n.update()
	n.Activation = &Activation{Entry: n.entryFor(&h.arrival.to), Type: h.arrival.kind}
	if from := &h.arrival.from; CanRewrite(from.url, w.Document.URL) {
		n.Activation.From = n.entryFor(from)
	}
	return n
}

// InterfaceName is that of its IDL.
func (*Navigation) InterfaceName() string { return "Navigation" }

// Window returns the one that it belongs to.
func (n *Navigation) Window() *agent.Window { return n.window }

// Reaches visits the signal of each navigation that is not over, which keeps that navigation's values.
func (n *Navigation) Reaches(visit func(dom.Target)) {
	for _, a := range append([]*attempt{n.upcoming, n.ongoing}, n.traversals...) {
		if a != nil {
			visit(a.signal)
		}
	}
	if a := n.Activation; a != nil {
		visit(a.Entry)
		if a.From != nil {
			visit(a.From)
		}
	}
}

// Enabled reports whether it has entries and events.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#has-entries-and-events-disabled
func (n *Navigation) Enabled() bool { return n != nil && n.Current != nil && !n.window.Discarded() }

// Entries returns those of the window's origin that lie around the current one.
func (n *Navigation) Entries() []*Entry {
	if !n.Enabled() {
		return nil
	}
	return n.entries
}

// Neighbour returns the entry that lies delta after the current one, or nil.
func (n *Navigation) Neighbour(delta int) *Entry {
	if !n.Enabled() || n.Current.Index+delta < 0 || n.Current.Index+delta >= len(n.entries) {
		return nil
	}
	return n.entries[n.Current.Index+delta]
}

// SetState replaces the state of the current entry.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-navigation-updatecurrententry
func (n *Navigation) SetState(state any) error {
	if !n.Enabled() {
		return dom.Errorf("InvalidStateError", "there is no current entry")
	}
	n.Current.setState(state)
	n.fireEntryChange(nil, n.Current)
	return nil
}

func (e *Entry) setState(state any) {
	e.State = state
	e.place.navigationState = state
}

func (n *Navigation) fireEntryChange(kind any, from *Entry) {
	n.window.Fire(n, &dom.Event{
		Type:      "currententrychange",
		Interface: "NavigationCurrentEntryChangeEvent",
		Fields:    map[string]any{"navigationType": kind, "from": from},
	})
}

// update reads the entries from the history again, and returns those that have gone.
func (n *Navigation) update() (disposed []*Entry) {
	var entries []*Entry
	for _, place := range n.history.sameOriginEntries() {
		entries = append(entries, n.entryFor(place))
		entries[len(entries)-1].place = place
	}
	for _, e := range n.entries {
		if !slices.Contains(entries, e) {
			e.Index = -1
			disposed = append(disposed, e)
		}
	}
	n.entries = entries
	for i, e := range entries {
		e.Index = i
		if e.place == n.history.shown {
			n.Current = e
		}
	}
	return disposed
}

// entryFor returns the object that the window has for an entry, or a new one that is in no list.
func (n *Navigation) entryFor(place *entry) *Entry {
	if at := slices.IndexFunc(n.entries, func(e *Entry) bool { return e.ID == place.id }); at >= 0 {
		return n.entries[at]
	}
	return &Entry{
		URL:          place.url,
		Key:          place.key,
		ID:           place.id,
		Index:        -1,
		SameDocument: place.document == n.history.document,
		State:        place.navigationState,
	}
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#getting-session-history-entries-for-the-navigation-api
func (h *History) sameOriginEntries() []*entry {
	var all []*entry
	for _, s := range h.session.steps {
		if s.history == h {
			all = append(all, s.from, s.to)
		}
	}
	all = slices.Compact(all)
	first := slices.Index(all, h.shown)
	if first < 0 {
		return []*entry{h.shown}
	}
	last := first
	for first > 0 && CanRewrite(all[first-1].url, h.shown.url) {
		first--
	}
	for last+1 < len(all) && CanRewrite(all[last+1].url, h.shown.url) {
		last++
	}
	return all[first : last+1]
}

// newID returns what stands for a random UUID.
func (s *Session) newID() string {
	s.ids++
	return fmt.Sprintf("00000000-0000-4000-9000-%012x", s.ids)
}
