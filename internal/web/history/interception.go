package history

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// An Interception turns a navigation into one within the document.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigationinterceptoptions
type Interception struct {
	FocusReset, Scroll string // "manual", or else they follow the handlers
	// Call calls a handler, and returns a promise for what it gives.
	Call func(handler ecma.Value) ecma.Promise
}

// A Transition is an intercepted navigation that has not finished.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigationtransition
type Transition struct {
	ecma.Object
	Type     string
	From, To ecma.Ref

	promises promises
}

// InterfaceName is that of its IDL.
func (*Transition) InterfaceName() string { return "NavigationTransition" }

// Result returns the transition's promises.
func (t *Transition) Result() Result { return t.promises.get() }

// Transition returns that of the ongoing navigation, or nil.
func (n *Navigation) Transition() *Transition {
	if n.transition == nil {
		return nil
	}
	return n.transition.Value().(*Transition)
}

func (n *Navigation) startTransition(a *attempt, from *Entry) {
	t := &Transition{Type: a.kind}
	n.scripts.Adopt(t)
	a.transition = n.scripts.Keep(n, t)
	n.transition = a.transition
	t.From = t.Keep(from)
	t.To = t.Keep(a.destination.Value())
	t.promises = n.newPromises(t)
	t.Result().Committed.Resolve(nil)
	a.results = append(a.results, t.promises)
}

// endTransition leaves alone that of a navigation which a listener has started since.
func (n *Navigation) endTransition(a *attempt) {
	if a.transition == nil {
		return
	}
	if n.transition == a.transition {
		n.transition = nil
	}
	a.transition.Release()
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigateevent-perform-shared-checks
func (n *Navigation) attemptOf(e *dom.Event) (*attempt, error) {
	switch {
	case !e.Trusted:
		return nil, dom.Errorf("SecurityError", "the event is not trusted")
	case !n.Enabled() || e.DefaultPrevented() || n.ongoing == nil || n.ongoing.event != e:
		return nil, dom.Errorf("InvalidStateError", "the navigation is over")
	}
	return n.ongoing, nil
}

// Intercept makes the navigation of an event stay in the document, and wait for a handler, which may be nil.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-navigateevent-intercept
func (n *Navigation) Intercept(e *dom.Event, handler ecma.Value, i Interception) error {
	a, err := n.attemptOf(e)
	switch {
	case err != nil:
		return err
	case !a.canIntercept:
		return dom.Errorf("SecurityError", "this navigation cannot be intercepted")
	case !e.Dispatching():
		return dom.Errorf("InvalidStateError", "the event is no longer being dispatched")
	}
	if earlier := a.interception; earlier != nil {
		i.FocusReset = cmp.Or(i.FocusReset, earlier.FocusReset)
		i.Scroll = cmp.Or(i.Scroll, earlier.Scroll)
	}
	a.interception = &i
	if handler != nil {
		a.handlers = append(a.handlers, n.scripts.Keep(a.signal, handler))
	}
	return nil
}

// runHandlers ends the attempt when all have succeeded, or one has failed.
func (n *Navigation) runHandlers(a *attempt) {
	var handlers []ecma.Value
	for _, kept := range a.handlers {
		handlers = append(handlers, ecma.Take(kept))
	}
	var awaited []ecma.Promise
	for _, handler := range handlers {
		awaited = append(awaited, a.interception.Call(handler))
	}
	if awaited == nil {
		awaited = append(awaited, n.scripts.Resolved(nil))
	}
	left := len(awaited)
	for _, p := range awaited {
		ecma.Upon(p, nil, func() {
			left--
			if left == 0 && n.ongoing == a && n.Enabled() {
				n.succeed(a)
			}
		}, func(reason ecma.Value) {
			if n.ongoing == a && n.Enabled() {
				n.fail(a, reason)
			}
		})
	}
}

// Scroll scrolls now, as the intercepted navigation of an event would when it has finished.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-navigateevent-scroll
func (n *Navigation) Scroll(e *dom.Event) error {
	a, err := n.attemptOf(e)
	if err != nil {
		return err
	}
	if a.interception == nil || !a.committed || a.scrolled {
		return dom.Errorf("InvalidStateError", "the navigation must be intercepted, committed and not yet scrolled")
	}
	n.scroll(a)
	return nil
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#potentially-process-scroll-behavior
func (n *Navigation) scrollByDefault(a *attempt) {
	if !a.scrolled && a.interception.Scroll != "manual" {
		n.scroll(a)
	}
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#process-scroll-behavior
func (n *Navigation) scroll(a *attempt) {
	a.scrolled = true
	switch h := n.history; {
	case a.kind == Reload.String():
	case a.kind == traverse:
		if !h.entry.manual {
			h.viewport.ScrollTo(h.entry.x, h.entry.y)
		}
	case indicate(n.window.Document) == nil:
		h.viewport.ScrollTo(0, 0)
	default:
		h.ScrollToFragment()
	}
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#potentially-reset-the-focus
func (n *Navigation) resetFocus(a *attempt) {
	if a.interception.FocusReset != "manual" && elements.Focused(n.window.Document) == a.focused {
		n.scripts.ResetFocus()
	}
}
