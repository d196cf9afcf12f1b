package user

import (
	"slices"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

func (w *window) seatIfAny() *seat {
	if w == nil {
		return nil
	}
	return w.seat
}

// A spot is an element of a window.
type spot struct {
	*window

	element *dom.Node
}

// path returns the iframes that lead to a spot, outermost first, and then the spot.
func (p spot) path() []spot {
	path := []spot{p}
	for w := p.window; w.parent() != nil; w = w.parent() {
		path = append(path, spot{window: w.parent(), element: w.frame.Container()})
	}
	slices.Reverse(path)
	return path
}

// A target is where an action lands. Finding it has no effect that the page can see.
type target struct {
	spot

	problem string // why no user could make the action
}

// reach returns the element that an action names.
func (s *seat) reach(action input.Action) target {
	found := s.search(action.Selector)
	t := target{spot: spot{window: found.window(), element: found.First()}}
	if t.element == nil {
		t.problem = found.miss()
	} else {
		t.problem = s.obstacle(t.spot, action.Verb)
	}
	return t
}

// obstacle returns why a user cannot act on an element, or "".
func (s *seat) obstacle(p spot, verb input.Verb) string {
	for _, part := range p.path() {
		subject := "the element"
		if part != p {
			subject = "its frame " + part.element.Describe()
		}
		switch computed := s.rendered(part.window, elements.DrawnBy(part.element)); {
		case computed == nil && (part != p || s.canUpdate(p.window)):
			return subject + " is not rendered"
		case computed != nil && computed.Visibility != keyword.Visible:
			return subject + " is not visible"
		}
	}
	// The mouse can be over a disabled control, and turn its wheel there.
	operates := slices.Contains([]input.Verb{input.Click, input.DoubleClick, input.Tap, input.Type, input.Change}, verb)
	if operates && inDisabledControl(p.element) {
		return "the element is disabled"
	}
	return ""
}

// rendered returns the style of an element that is rendered, or nil. A busy agent's is as it was last computed.
func (s *seat) rendered(w *window, e *dom.Node) *style.Computed {
	if s.canUpdate(w) {
		return w.view.Rendered(e)
	}
	if computed := style.Of(e); style.IsDisplayed(computed) {
		return computed
	}
	return nil
}

// accepts reports whether the user can act on a target. If not, the run has failed.
func (s *seat) accepts(action input.Action, t target) bool {
	if t.element != nil && !s.present(action) {
		return false
	}
	if t.problem != "" {
		s.fail(action, t.problem)
		return false
	}
	return true
}

// present reports whether the user is at the page. If not, the run has failed.
func (s *seat) present(action input.Action) bool {
	hidden := s.Rendering.Hidden()
	if hidden {
		s.fail(action, "the page is hidden")
	}
	return !hidden
}

func takesPointer(e *dom.Node) bool {
	s := style.Of(elements.DrawnBy(e))
	return s != nil && s.PointerEvents != keyword.None && !elements.Inert(e)
}

// inDisabledControl reports whether e is a disabled control, or inside one. A fieldset disables only its controls.
func inDisabledControl(e *dom.Node) bool {
	return slices.ContainsFunc(lineage(e), func(n *dom.Node) bool { return !n.Is("fieldset") && elements.Disabled(n) })
}
