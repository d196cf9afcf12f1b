package user

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// operate adds a step that acts on the control that an action names, or that its label names. If act returns why no
// user could do that, the run fails.
func (u *User) operate(action input.Action, act func(control spot) (problem string)) {
	u.add(&step{name: action.String(), route: u.toMatch(action), follows: operates, operates: true, run: func(s *seat) {
		t := s.reach(action)
		if !s.accepts(action, t) {
			return
		}
		if t.element.Is("label") {
			t.element = cmp.Or(elements.Labelled(t.element), t.element)
		}
		s.expectFrame()
		if elements.Disabled(t.element) {
			s.fail(action, "the element is disabled")
		} else if problem := act(t.spot); problem != "" {
			s.fail(action, problem)
		}
	}})
}

// selectOption picks the option that has a value or a label. As with Playwright, the focus stays where it is.
func (u *User) selectOption(action input.Action) {
	u.operate(action, func(p spot) string {
		if !p.element.Is("select") {
			return "the element is not a select"
		}
		option := dom.Find(slices.Values(elements.Options(p.element)), func(option *dom.Node) bool {
			return elements.Value(option) == action.Text || elements.OptionLabel(option) == action.Text
		})
		switch {
		case option == nil:
			return fmt.Sprintf("no option has the value or the label %q", action.Text)
		case elements.Disabled(option):
			return "the option is disabled"
		}
		elements.SetSelectedOptions(p.element, []*dom.Node{option})
		if elements.MenuIsOpen(p.element) {
			elements.CloseMenu(p.element)
		}
		p.announceValue()
		return ""
	})
}

// announceValue fires the events of a control whose value has been set for the user.
func (p spot) announceValue() {
	p.Fire(p.element, &dom.Event{Type: "input", Bubbles: true, Composed: true})
	p.Fire(p.element, &dom.Event{Type: "change", Bubbles: true})
}

// fill replaces what a control holds, as Playwright does: text is selected and then replaced in one edit with no key,
// or deleted with the Delete key, and any other value is set.
func (u *User) fill(action input.Action) {
	var isSelected bool
	u.operate(action, func(p spot) string {
		e := p.element
		isSet := elements.IsDateField(e) ||
			e.Is("input") && slices.Contains([]string{"range", "color"}, elements.Type(e))
		text := action.Text
		if isSet || elements.Type(e) == "number" {
			text = strings.TrimSpace(text)
		}
		_, isNumber := microsyntax.ValidFloat(text)
		switch {
		case isSet && !e.HasAttr("readonly"):
			return p.setValue(text)
		case !elements.Editable(e):
			return "the element takes no text"
		case elements.Type(e) == "number" && text != "" && !isNumber:
			return "the text is not a number"
		}
		isSelected = true
		p.replaceText(text)
		return ""
	})
	if action.Text == "" {
		key, _ := keys.Parse("Delete")
		u.press(action.String(), key, operates, func(*seat) bool { return isSelected })
	}
}

func (p spot) setValue(value string) (problem string) {
	elements.Focus(p.host, p.element)
	if elements.SetValue(p.host, p.element, value) != nil || !strings.EqualFold(elements.Value(p.element), value) {
		return fmt.Sprintf("%q is no value for an input of type %s", value, elements.Type(p.element))
	}
	p.announceValue()
	return ""
}

// replaceText selects all of a field or of editable content, and types over that if there is any text.
func (p spot) replaceText(text string) {
	if !elements.IsTextField(p.element) {
		elements.FocusInPlace(p.host, p.element)
		err := p.frame.Selection().Span(ranges.Point{Node: p.element}, ranges.Point{
			Node: p.element, Offset: ranges.Length(p.element),
		})
		if err == nil && text != "" {
			p.frame.Editor().Request(editing.Edit{Type: "insertText", Text: text}, p.fireEditing)
		}
		return
	}
	elements.SelectByUser(p.host, p.element, elements.TextSelection{End: math.MaxInt})
	elements.FocusInPlace(p.host, p.element)
	p.revealFocused()
	if field := p.focus(); text != "" && elements.IsTextField(field) {
		p.insert(field, "insertText", text)
	}
}

// paste focuses an element, and presses Control+V with a text on the clipboard.
func (u *User) paste(action input.Action) {
	var field *window // nil if the action has failed
	u.add(&step{name: action.String() + " (focus)", route: u.toMatch(action), operates: true, run: func(s *seat) {
		field = s.focusField(action)
		u.Clipboard.WriteText(action.Text)
	}})
	key, _ := keys.Parse("Control+v")
	u.press(action.String(), key, operates, func(*seat) bool { return field != nil })
}
