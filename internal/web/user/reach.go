package user

import (
	"fmt"
	"slices"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// reach returns the element that an action names. If a user could not act on it, the run has failed.
func (u *User) reach(action input.Action) *dom.Node {
	e := u.find(action)
	if e == nil || !u.present(action) {
		return nil
	}
	// The mouse can be over a disabled control, and turn its wheel there.
	operates := action.Verb == input.Click || action.Verb == input.Type
	switch s := u.view.Rendered(drawnBy(e)); {
	case s == nil:
		u.fail(action, "the element is not rendered")
	case !s.Is(style.Visibility, "visible"):
		u.fail(action, "the element is not visible")
	case operates && inDisabledControl(e):
		u.fail(action, "the element is disabled")
	default:
		return e
	}
	return nil
}

// drawnBy returns the element whose box shows e. Options, and the areas of an image map, have none of their own here.
func drawnBy(e *dom.Node) *dom.Node {
	for (e.Is("option") || e.Is("optgroup") || e.Is("area")) && !e.HasAttr("hidden") && e.Parent().IsElement() {
		e = e.Parent()
	}
	return e
}

// present reports whether the user is at the page. If not, the run has failed.
func (u *User) present(action input.Action) bool {
	hidden := u.window.Agent.Rendering.Hidden()
	if hidden {
		u.fail(action, "the page is hidden")
	}
	return !hidden
}

// aim is [User.reach] for the mouse, which goes through an element that is inert or has pointer-events: none.
//
// NOT MODELLED: an element that covers another.
func (u *User) aim(action input.Action) *dom.Node {
	e := u.reach(action)
	if e == nil || takesPointer(e) {
		return e
	}
	hit := dom.Find(slices.Values(lineage(e)), takesPointer)
	if hit == nil {
		hit = u.window.Document.DocumentElement()
	}
	const format = "the input %q went to %s, since its element is inert or has pointer-events: none"
	u.window.Loop.Gap("input", fmt.Sprintf(format, action, hit.Describe()))
	return hit
}

func takesPointer(e *dom.Node) bool {
	s := style.Of(drawnBy(e))
	inert := slices.ContainsFunc(lineage(e), func(n *dom.Node) bool { return n.HasAttr("inert") })
	return s != nil && !s.Is(style.PointerEvents, "none") && !inert
}

// inDisabledControl reports whether e is a disabled control, or inside one. A fieldset disables only its controls.
func inDisabledControl(e *dom.Node) bool {
	return slices.ContainsFunc(lineage(e), func(n *dom.Node) bool { return !n.Is("fieldset") && elements.Disabled(n) })
}
