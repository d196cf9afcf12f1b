package user

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// typingLimit is the length from which Puppeteer sets a value instead of typing it.
const typingLimit = 100

// change gives a control a value, as Puppeteer's Locator.fill does. What that takes depends on what the control holds
// by then, so later actions are held back until it is known.
func (u *User) change(action input.Action) {
	u.blocked = &wait{Action: action}
	u.add(&step{name: action.String(), route: u.toMatch(action), follows: operates, operates: true, run: func(s *seat) {
		u.last = s.Now()
		u.blocked = nil
		if t := s.reach(action); s.accepts(action, t) {
			if rest, needed := t.prepareChange(action); needed {
				u.schedule(rest)
			}
		}
		u.proceed(s.Now())
	}})
}

// prepareChange readies a control for a change, and returns the action that completes it, if one is needed.
func (p spot) prepareChange(change input.Action) (rest input.Action, needed bool) {
	e := p.element
	rest = change
	rest.Name = change.String()
	isBox := e.Is("input") && slices.Contains([]string{"checkbox", "radio"}, elements.Type(e))
	switch {
	case e.Is("select"):
		rest.Verb = input.Select
		return rest, true
	case isBox || slices.Contains([]string{"checkbox", "radio", "switch"}, e.Attr("role")):
		rest.Verb = input.Click
		return rest, (elements.Checked(e) || e.Attr("aria-checked") == "true") != (change.Text != "")
	case !elements.Editable(e) || e.Is("input") && !elements.IsTextField(e):
		rest.Verb = input.Fill
		return rest, !e.Is("input") || elements.Value(e) != change.Text
	}
	current := e.TextContent()
	if elements.IsTextField(e) {
		current = elements.Value(e)
	}
	missing, continues := strings.CutPrefix(change.Text, current)
	if utf8.RuneCountInString(change.Text) >= typingLimit || !elements.IsTextField(e) && change.Text == "" {
		rest.Verb = input.Fill
		return rest, current != change.Text
	}
	rest.Verb = input.Type
	rest.Text = missing
	if current != change.Text {
		p.makeRoom(continues)
	}
	return rest, missing != ""
}

// makeRoom puts the caret at the end of a control. Unless its text is kept, a field is emptied with no event, as by a
// script, and editable content is selected.
func (p spot) makeRoom(keepsText bool) {
	e := p.element
	end := ranges.Point{Node: e, Offset: ranges.Length(e)}
	switch {
	case elements.IsTextField(e) && keepsText:
		elements.SelectByUser(p.host, e, elements.TextSelection{Start: math.MaxInt, End: math.MaxInt})
	case elements.IsTextField(e):
		_ = elements.SetValue(p.host, e, "") // which only a file input refuses
	case keepsText:
		elements.FocusInPlace(p.host, e)
		_ = p.frame.Selection().Span(end, end) // both points are in the element
	default:
		elements.FocusInPlace(p.host, e)
		_ = p.frame.Selection().Span(ranges.Point{Node: e}, end)
	}
}
