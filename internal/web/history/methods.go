package history

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A Result is the promises for a navigation that a script has asked for.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigationresult
type Result struct{ Committed, Finished ecma.Promise }

// Refusal returns the result of a navigation that cannot start.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-api-early-error-result
func (n *Navigation) Refusal(reason ecma.Value) Result {
	rejected := ecma.Rejected(n.scripts, reason)
	return Result{rejected, rejected}
}

// Navigate goes to an absolute URL. behavior is "auto", "push" or "replace". state is serialized, or nil.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-navigation-navigate
func (n *Navigation) Navigate(url, behavior string, state any, info ecma.Value) Result {
	if strings.HasPrefix(url, "javascript:") {
		return n.Refusal(dom.Errorf("NotSupportedError", "navigate() cannot go to a javascript: URL"))
	}
	handling := Push
	if behavior == "replace" || behavior == "auto" && url == n.window.Document.URL {
		handling = Replace
	}
	return n.start(url, handling, state, info)
}

// Reload loads the current entry again. With a nil state, that keeps its own.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-navigation-reload
func (n *Navigation) Reload(state any, info ecma.Value) Result {
	if state == nil && n.Enabled() {
		state = n.Current.State
	}
	return n.start(n.window.Document.URL, Reload, state, info)
}

func (n *Navigation) start(url string, handling Handling, state any, info ecma.Value) Result {
	if n.window.Discarded() {
		return n.Refusal(dom.Errorf("InvalidStateError", "the document is not active"))
	}
	a := newAttempt()
	a.state = state
	n.upcoming = a
	result := n.track(a, info)
	n.history.leave(url, handling)
	if n.upcoming == a && n.Enabled() {
		result = n.Refusal(dom.Errorf("AbortError", "the navigation did not start"))
	}
	n.upcoming = nil
	return result
}

// TraverseTo goes to the entry that has a key, in a later task.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#performing-a-navigation-api-traversal
func (n *Navigation) TraverseTo(key string, info ecma.Value) Result {
	at := slices.IndexFunc(n.Entries(), func(e *Entry) bool { return e.Key == key })
	if at < 0 {
		return n.Refusal(dom.Errorf("InvalidStateError", "there is no such entry"))
	}
	if n.entries[at] == n.Current {
		return Result{n.scripts.Resolved(n.Current), n.scripts.Resolved(n.Current)}
	}
	if a := n.traversalTo(key); a != nil {
		return a.result()
	}
	a := newAttempt()
	a.key = key
	n.traversals = append(n.traversals, a)
	result := n.track(a, info)
	queueTraversalTask(n.window, func() {
		n.history.traverse(n.history.distanceTo(key))
		if slices.Contains(n.traversals, a) {
			n.scripts.Run(func() { a.reject(dom.Errorf("AbortError", "the entry has gone, or is the current one")) })
			n.forgetTraversal(a)
		}
	})
	return result
}

func (n *Navigation) traversalTo(key string) *attempt {
	if at := slices.IndexFunc(n.traversals, func(a *attempt) bool { return a.key == key }); at >= 0 {
		return n.traversals[at]
	}
	return nil
}

func (n *Navigation) forgetTraversal(a *attempt) {
	n.traversals = slices.DeleteFunc(n.traversals, func(other *attempt) bool { return other == a })
}

// distanceTo returns the shortest traversal of the session that makes an entry current, or 0.
func (h *History) distanceTo(key string) int {
	s := h.session
	for i, passed := range s.steps {
		if i < s.taken && passed.from.key == key {
			return i - s.taken
		}
		if i >= s.taken && passed.to.key == key {
			return i + 1 - s.taken
		}
	}
	return 0
}

// track gives an attempt its promises.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-api-method-tracker
func (n *Navigation) track(a *attempt, info ecma.Value) Result {
	a.info = n.scripts.Keep(a.signal, info)
	a.results = append(a.results, n.newPromises(a.signal))
	a.tracked = true
	return a.result()
}

// promises are a [Result] that is kept.
type promises struct{ committed, finished ecma.Ref }

func (n *Navigation) newPromises(owner any) promises {
	p := promises{n.scripts.Keep(owner, n.scripts.NewPromise()), n.scripts.Keep(owner, n.scripts.NewPromise())}
	p.get().Finished.MarkHandled()
	return p
}

func (p promises) get() Result {
	return Result{p.committed.Value().(ecma.Promise), p.finished.Value().(ecma.Promise)}
}

func (a *attempt) result() Result { return a.results[0].get() }

func (a *attempt) reject(reason ecma.Value) {
	for _, p := range a.results {
		p.get().Committed.Reject(reason)
		p.get().Finished.Reject(reason)
	}
}
