package user

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/locator"
)

// A search is a chain of selectors that has been followed up to its last.
type search struct {
	scopes   []*dom.Node // the elements and documents to look in
	selector dom.Selector
	visited  []*dom.Document
	deadEnd  string // the host that nothing matches, if there is one
}

// search follows the hosts of an action's selector. Like each of them, it reaches into shadow trees.
func (u *User) search(action input.Action) search {
	top := u.root.top.Document
	selectors, err := locator.Parse(action.Selector)
	if err != nil {
		return search{} // it matches nothing
	}
	s := search{scopes: []*dom.Node{top.Node}, selector: selectors[0], visited: []*dom.Document{top}}
	for i, selector := range selectors[1:] {
		var scopes []*dom.Node
		for host := range s.matches {
			if content := windowOf(host.Document()).frame.Content(host); content != nil {
				host = content.Node
				s.visited = append(s.visited, content)
			}
			scopes = append(scopes, host)
		}
		s.scopes = scopes
		s.selector = selector
		if len(scopes) == 0 {
			s.deadEnd = locator.Join(locator.Split(action.Selector)[:i+1])
			break
		}
	}
	return s
}

// matches yields each element that the search names.
func (s search) matches(yield func(*dom.Node) bool) {
	seen := map[*dom.Node]bool{} // one host may be inside another
	for _, scope := range s.scopes {
		for n := range scope.ShadowIncluding() {
			if n == scope || !n.IsElement() || !s.selector.Matches(n, scope) || seen[n] {
				continue
			}
			seen[n] = true
			if !yield(n) {
				return
			}
		}
	}
}

func (s search) first() *dom.Node { return dom.Find(s.matches, (*dom.Node).IsElement) }

// window returns that of an element that was found, or else the first in which the search has looked, or nil.
func (s search) window(found *dom.Node) *window {
	switch {
	case found != nil:
		return windowOf(found.Document())
	case len(s.scopes) > 0:
		return windowOf(s.scopes[0].Document())
	}
	return nil
}

// toMatch routes a step to the agent of the element that an action names.
func (u *User) toMatch(action input.Action) func(*seat) *seat {
	return func(*seat) *seat {
		s := u.search(action)
		return s.window(s.first()).seatIfAny()
	}
}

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
	central bool // the mouse is at the middle of the window, and not of the element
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
	missed  bool   // the mouse has gone through the element that was meant
}

// reach returns the element that an action names.
func (s *seat) reach(action input.Action) target {
	search := s.user.search(action)
	e := search.first()
	t := target{spot: spot{window: search.window(e), element: e}}
	switch {
	case search.deadEnd != "":
		t.problem = fmt.Sprintf("no element matches %q", search.deadEnd)
	case e == nil:
		t.problem = "no element matches the selector"
	default:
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
	if (verb == input.Click || verb == input.Type) && inDisabledControl(p.element) {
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
	if t.missed {
		const format = "the input %q went to %s, since its element is inert or has pointer-events: none"
		s.Loop.Gap("input", fmt.Sprintf(format, action, t.element.Describe()))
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

// aim is [seat.reach] for the mouse, which goes through an element that is inert or has pointer-events: none, and
// into an iframe.
//
// NOT MODELLED: an element that covers another.
func (s *seat) aim(action input.Action) target {
	t := s.reach(action)
	if t.problem != "" {
		return t
	}
	for _, p := range t.path() {
		if !takesPointer(p.element) && (p != t.spot || s.canUpdate(p.window)) {
			hit := dom.Find(slices.Values(lineage(p.element)), takesPointer)
			p.element = cmp.Or(hit, elements.Blocker(p.Document), p.Document.DocumentElement())
			return target{spot: p, missed: true}
		}
	}
	for w := t.inside(t.element); w != nil; w = t.inside(t.element) {
		root := w.Document.DocumentElement()
		if root == nil {
			break
		}
		t.spot = spot{window: w, element: root, central: true}
		if s.canUpdate(w) {
			size := w.view.Styles.Viewport()
			t.element = cmp.Or(w.view.PeekAt(size.Width/2, size.Height/2), root)
		}
	}
	return t
}

// toAim routes a step to the agent that the mouse would hit.
func toAim(action input.Action) func(*seat) *seat {
	return func(by *seat) *seat { return by.aim(action).seatIfAny() }
}

func takesPointer(e *dom.Node) bool {
	s := style.Of(elements.DrawnBy(e))
	return s != nil && s.PointerEvents != keyword.None && !elements.Inert(e)
}

// inDisabledControl reports whether e is a disabled control, or inside one. A fieldset disables only its controls.
func inDisabledControl(e *dom.Node) bool {
	return slices.ContainsFunc(lineage(e), func(n *dom.Node) bool { return !n.Is("fieldset") && elements.Disabled(n) })
}
