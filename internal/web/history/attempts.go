package history

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Request is a navigation other than a traversal, as its navigate event tells of it.
type Request struct {
	URL      string
	Handling Handling
	Link     *dom.Node // that is being followed, if any
	ByUser   bool
	State    any // that of pushState or replaceState, and nil for any other
}

// An attempt is a navigation from when it is asked for until it has succeeded or failed.
type attempt struct {
	signal  *abort.Signal // which keeps the references here, but for the transition
	state   any           // for its entry
	key     string        // of the entry that traverseTo() wants
	tracked bool          // a method of the navigation object has asked for it
	info    ecma.Ref      // nil unless it is tracked
	results []promises    // of that method, and of its transition

	kind         string
	event        *dom.Event
	destination  ecma.Ref
	transition   ecma.Ref
	canIntercept bool
	interception *Interception
	handlers     []ecma.Ref
	committing   bool // the entry is about to change on its behalf
	committed    bool
	scrolled     bool
	focused      *dom.Node // when it committed
}

func newAttempt() *attempt { return &attempt{signal: &abort.Signal{}} }

// A NavigationDestination is where a navigation leads.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigationdestination
type NavigationDestination struct {
	ecma.Object
	URL          string
	Entry        *Entry // nil unless it is a traversal
	SameDocument bool
	State        any // serialized
}

// InterfaceName is that of its IDL.
func (*NavigationDestination) InterfaceName() string { return "NavigationDestination" }

// Announce fires the navigate event for a request. It reports whether the caller is to go on with the navigation, which
// a listener has neither cancelled nor intercepted.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#fire-a-push/replace/reload-navigate-event
func (h *History) Announce(q Request) bool {
	n := h.navigation
	if !n.Enabled() || h.entry.document != h.document { // a traversal that leaves has been announced
		return true
	}
	a := cmp.Or(n.upcoming, newAttempt())
	if q.URL == h.window.Document.URL && q.Handling == Push && q.State == nil && !a.tracked {
		q.Handling = Replace
	}
	isFragment := q.State == nil && q.Handling != Reload && h.IsFragment(q.URL)
	a.kind = q.Handling.String()
	a.canIntercept = CanRewrite(h.window.Document.URL, q.URL)
	to := &NavigationDestination{URL: q.URL, SameDocument: isFragment || q.State != nil, State: a.state}
	if !a.tracked && (isFragment || q.Handling == Reload) {
		a.state = n.Current.State
	}
	switch {
	case !n.dispatch(a, to, q):
		return false
	case a.interception == nil:
		return true
	case q.Handling == Reload:
		n.arrive(a.kind)
	default:
		h.Update(q.URL, q.State, q.Handling)
	}
	return false
}

// announceTraversal reports whether the traversal to an entry is to go on.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#fire-a-traverse-navigate-event
func (n *Navigation) announceTraversal(place *entry) bool {
	if !n.Enabled() || !CanRewrite(n.window.Document.URL, place.url) {
		return true
	}
	e := n.entryFor(place)
	a := cmp.Or(n.traversalTo(e.Key), newAttempt())
	a.kind = traverse
	a.canIntercept = e.SameDocument
	to := &NavigationDestination{URL: e.URL, Entry: e, SameDocument: e.SameDocument, State: e.State}
	return n.dispatch(a, to, Request{})
}

// dispatch makes an attempt the ongoing one, and reports whether it still is after its event.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#inner-navigate-event-firing-algorithm
func (n *Navigation) dispatch(a *attempt, to *NavigationDestination, q Request) bool {
	n.scripts.Run(func() {
		n.upcoming = nil
		n.traversals = append(n.traversals, a) // to keep it while the listeners of those that it aborts run
		for n.ongoing != nil {
			n.fail(n.ongoing, dom.Errorf("AbortError", "Navigation was aborted"))
		}
		n.forgetTraversal(a)
		n.ongoing = a
		n.scripts.Adopt(to)
		a.destination = n.scripts.Keep(a.signal, to)
	})
	a.event = &dom.Event{Type: "navigate", Interface: "NavigateEvent", Fields: n.fieldsOf(a, to, q)}
	a.event.Cancelable = a.kind != traverse || to.SameDocument && n.window.Parent == nil
	if !n.window.Fire(n, a.event) && n.ongoing == a {
		n.scripts.Run(func() { n.fail(a, dom.Errorf("AbortError", "Navigation was aborted")) })
	}
	if n.ongoing != a || !n.Enabled() {
		return false
	}
	a.committing = to.SameDocument || a.interception != nil
	return true
}

func (n *Navigation) fieldsOf(a *attempt, to *NavigationDestination, q Request) map[string]any {
	from := n.window.Document.URL
	isHashChange := to.SameDocument && q.State == nil && to.URL != from &&
		strings.TrimSuffix(to.URL, fragmentOf(to.URL)) == strings.TrimSuffix(from, fragmentOf(from))
	fields := map[string]any{
		"navigationType": a.kind,
		"destination":    to,
		"canIntercept":   a.canIntercept,
		"userInitiated":  q.ByUser,
		"hashChange":     isHashChange,
		"signal":         a.signal,
	}
	if a.tracked {
		fields["info"] = func() any { return n.scripts.Realize(a.info.Value()) }
	}
	if q.Link != nil && q.Link.Document() == n.window.Document {
		fields["sourceElement"] = q.Link
		if q.Link.HasAttr("download") {
			fields["downloadRequest"] = q.Link.Attr("download")
		}
	}
	return fields
}

// arrive follows a change of the history within the document. It reports whether a listener had intercepted that.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#update-the-navigation-api-entries-for-a-same-document-navigation
func (n *Navigation) arrive(kind string) (intercepted bool) {
	if !n.Enabled() {
		return false
	}
	a := n.ongoing
	if a == nil || !a.committing {
		a = &attempt{} // it had no event
	}
	n.scripts.Run(func() {
		from := n.Current
		disposed := n.update()
		if a.committing {
			n.commit(a, from)
		}
		n.fireEntryChange(kind, from)
		if n.ongoing == a {
			n.runHandlers(a)
		}
		for _, e := range disposed {
			n.window.Fire(e, &dom.Event{Type: "dispose"})
		}
	})
	return a.interception != nil
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#commit-a-navigate-event
func (n *Navigation) commit(a *attempt, from *Entry) {
	a.committing = false
	a.committed = true
	a.focused = elements.Focused(n.window.Document)
	if a.kind != traverse {
		n.Current.setState(a.state)
	}
	if a.tracked {
		a.result().Committed.Resolve(n.Current)
	}
	if a.interception != nil {
		n.startTransition(a, from)
	}
}

// succeed ends the ongoing attempt.
func (n *Navigation) succeed(a *attempt) {
	results := a.settleable()
	n.ongoing = nil
	defer n.endTransition(a)
	if a.interception != nil {
		n.resetFocus(a)
		n.scrollByDefault(a)
	}
	if a.tracked {
		results[0].Finished.Resolve(n.Current)
	}
	n.window.Fire(n, &dom.Event{Type: "navigatesuccess"})
	if a.transition != nil {
		results[len(results)-1].Finished.Resolve(nil)
	}
}

// fail ends the ongoing attempt.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#abort-a-navigateevent
func (n *Navigation) fail(a *attempt, reason ecma.Value) {
	reason = n.scripts.Realize(reason)
	results := a.settleable()
	if a.event.Dispatching() {
		a.event.PreventDefault()
	}
	n.ongoing = nil
	defer n.endTransition(a)
	n.scripts.Abort(a.signal, reason)
	n.window.Fire(n, &dom.Event{Type: "navigateerror", Interface: "ErrorEvent", Fields: n.scripts.ErrorFields(reason)})
	for _, result := range results {
		result.Committed.Reject(reason)
		result.Finished.Reject(reason)
	}
}

// settleable returns the attempt's promises, which outlast it once it is no longer the ongoing one.
func (a *attempt) settleable() (results []Result) {
	for _, p := range a.results {
		results = append(results, p.get())
	}
	return results
}
