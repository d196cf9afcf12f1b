package user

import (
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/locator"
)

// A search is what a selector has led to.
type search struct {
	*locator.Search

	volatile bool  // the outcome can change without a mutation
	err      error // of a selector that was not read from a line, and so was never checked
}

// search follows a selector from the top of the page.
func (s *seat) search(selector string) search {
	chain, err := locator.Parse(selector)
	if err != nil {
		return search{Search: &locator.Search{}, err: err}
	}
	return search{Search: chain.Search(sight{s}, s.user.root.top.Document), volatile: chain.Volatile}
}

// miss says why nothing was found.
func (s search) miss() string {
	if s.err != nil {
		return s.err.Error()
	}
	return s.Miss()
}

// window returns that of the first element found, or else the first in which the search has looked, or nil.
func (s search) window() *window {
	switch {
	case s.First() != nil:
		return windowOf(s.First().Document())
	case len(s.Scopes) > 0:
		return windowOf(s.Scopes[0].Document())
	}
	return nil
}

// toMatch routes a step to the agent of the element that an action names.
func (*User) toMatch(action input.Action) func(*seat) *seat {
	return func(by *seat) *seat { return by.search(action.Selector).window().seatIfAny() }
}

// sight is the page as it is seen from a seat. A busy agent's windows are as they were last styled.
type sight struct{ seat *seat }

func (v sight) Rendered(e *dom.Node) *style.Computed {
	return v.seat.rendered(windowOf(e.Document()), e)
}

func (v sight) Shows(e *dom.Node) bool {
	if w := windowOf(e.Document()); v.seat.canUpdate(w) {
		return w.view.Shows(e)
	}
	return style.ShowsBox(style.Of(e))
}

func (v sight) HasArea(e *dom.Node) bool {
	w := windowOf(e.Document())
	return !v.seat.canUpdate(w) || !w.view.Peek(e).Bounds().Empty()
}

func (sight) Content(e *dom.Node) *dom.Document { return windowOf(e.Document()).frame.Content(e) }
