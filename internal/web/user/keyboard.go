package user

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// typeInto focuses an element and presses a key for each character.
func (u *User) typeInto(action input.Action) {
	var field *window // nil once the action has failed
	focus := &step{name: action.String() + " (focus)", route: u.toMatch(action), operates: true}
	focus.run = func(s *seat) { field = s.focusField(action) }
	u.add(focus)
	wanted := func(s *seat) bool {
		if field != nil && !field.frame.Active() {
			field = nil
			s.fail(action, "its frame's document was gone before all the text was typed")
		}
		return field != nil
	}
	// Input that came before the action has no say in where its keys go.
	follows := func(earlier *step) bool { return earlier.operates && earlier.number >= focus.number }
	for i, character := range []rune(action.Text) {
		if i > 0 {
			u.last = eventloop.Add(u.last, KeyInterval)
		}
		u.press("press "+string(character), keys.For(character), follows, wanted)
	}
}

// focusField returns the window of the element that it has focused, or nil if the run has failed.
func (s *seat) focusField(action input.Action) *window {
	t := s.reach(action)
	if !s.accepts(action, t) {
		return nil
	}
	for _, p := range t.path() {
		if !elements.CanFocus(p.element) {
			s.fail(action, "the element cannot have focus")
			return nil
		}
	}
	hadFocus := elements.Focused(t.Document) == t.element
	if !hadFocus && elements.IsTextField(t.element) {
		elements.MoveCaretToEnd(t.element)
	}
	if !hadFocus || s.focused() != t.window {
		elements.FocusInPlace(t.host, t.element)
	}
	return t.window
}

func (u *User) pressKey(action input.Action) {
	key, err := keys.Parse(action.Text)
	if err != nil {
		u.root.fail(action, err.Error())
		return
	}
	u.press(action.String(), key, operates, func(s *seat) bool { return s.present(action) })
}

// focused returns the window that keys go to, as far as the agent knows.
func (s *seat) focused() *window {
	return cmp.Or(windowOf(s.top.frame.KnownFocus()), s.user.root.top)
}

// keyStep returns a step that goes to the focused frame. Once it is on its way, it follows only the moves of the focus
// that came before it, which are those that its agent has heard of. A later click elsewhere does not draw it away.
func (u *User) keyStep(name string, follows func(*step) bool) *step {
	st := &step{name: name, follows: follows, operates: true}
	st.route = func(by *seat) *seat {
		if st.state == coming {
			return windowOf(u.root.top.frame.FocusedDocument()).seatIfAny()
		}
		return by.focused().seat
	}
	return st
}

// https://w3c.github.io/uievents/#events-keyboard-event-order
func (u *User) press(name string, k keys.Key, follows func(*step) bool, wanted func(*seat) bool) {
	var interaction int
	var accepted bool
	down := u.keyStep(name+" (down)", follows)
	down.run = func(s *seat) {
		if !wanted(s) {
			return
		}
		interaction = u.newInteraction()
		if k.Value != "Escape" {
			elements.NoteActivation(s.focused().Document, false)
		}
		accepted = s.focused().keyEvent("keydown", k, k.KeyCode, interaction)
		// A listener may have moved the focus to another frame.
		if w := s.focused(); accepted && w.seat == s {
			w.act(k, interaction)
		}
	}
	u.add(down)
	up := u.keyStep(name+" (up)", follows)
	up.run = func(s *seat) {
		if interaction == 0 {
			return
		}
		w := s.focused()
		if w.keyEvent("keyup", k, k.KeyCode, s.interactionOfRelease(down, interaction)) && accepted && k.Value == " " {
			w.activate(k)
		}
	}
	u.add(up)
}

// interactionOfRelease keeps an interaction to one agent: a key that went down in another is part of none here.
func (s *seat) interactionOfRelease(down *step, interaction int) int {
	if down.seat != s {
		return 0
	}
	return interaction
}

// act is the default action of a keydown event.
func (w *window) act(k keys.Key, interaction int) {
	host := w.host
	switch shortcut := k.Modifiers["ctrlKey"] != nil || k.Modifiers["metaKey"] != nil; {
	case w.useClipboard(k, interaction), w.editContent(k, interaction), shortcut:
	case k.Value == "Escape":
		elements.RequestClose(w.Document)
	case k.Value == "Tab":
		w.tab(k.Modifiers["shiftKey"] != nil)
	case k.Value == "Backspace":
		w.edit("deleteContentBackward", "", -1, interaction)
	case k.Value == "Delete":
		w.edit("deleteContentForward", "", 1, interaction)
	case k.Text != "":
		if w.keyEvent("keypress", k, int([]rune(k.Text)[0]), interaction) {
			w.edit("insertText", k.Text, 0, interaction)
		}
	case k.Value == "Enter" && w.keyEvent("keypress", k, k.KeyCode, interaction):
		if field := w.focus(); !w.activate(k) && w.edit("insertLineBreak", "\n", 0, interaction) && field.Is("input") {
			elements.Commit(host, field)
			if form := elements.Form(field); form != nil {
				elements.SubmitImplicitly(host, form)
			}
		}
	}
}

func (w *window) activate(k keys.Key) bool {
	target := w.focus()
	activated := target.IsElement() && elements.ActivatedBy(target, k.Value)
	if activated {
		elements.Click(w.host, target, true)
	}
	return activated
}

// edit changes the focused field between beforeinput and input. It reports whether that was allowed.
func (w *window) edit(inputType, text string, reach, interaction int) bool {
	field := w.focus()
	fire := func(eventType string, interaction int) bool {
		fields := map[string]any{"inputType": inputType}
		if inputType == "insertText" {
			fields["data"] = text
		}
		return w.fire(field, &dom.Event{
			Type:       eventType,
			Bubbles:    true,
			Cancelable: eventType != "input",
			Composed:   true,
			Interface:  "InputEvent",
			Fields:     fields,
		}, interaction)
	}
	if !elements.Editable(field) || !fire("beforeinput", 0) {
		return false
	}
	var changed bool
	if !elements.IsTextField(field) {
		changed = w.frame.Selection().Edit(field, text, reach)
	} else if text != "\n" || !field.Is("input") {
		changed = elements.Edit(w.host, field, text, reach)
	}
	if changed {
		fire("input", interaction)
	}
	return true
}

func (w *window) keyEvent(eventType string, k keys.Key, keyCode, interaction int) bool {
	fields := map[string]any{"key": k.Value, "code": k.Code, "keyCode": keyCode, "which": keyCode}
	maps.Copy(fields, k.Modifiers)
	if eventType == "keypress" {
		fields["charCode"] = keyCode
	}
	return w.fire(w.focus(), &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: true, Composed: true, Interface: "KeyboardEvent", Fields: fields,
	}, interaction)
}

// focus returns where keys go.
func (w *window) focus() *dom.Node {
	d := w.Document
	return cmp.Or(elements.Focused(d), d.Body(), d.DocumentElement(), d.Node)
}

// tab moves the focus to the next element in tab order or the one before, which may be in another frame.
//
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
func (w *window) tab(backwards bool) {
	s := w.seat
	from := spot{window: w, element: elements.TabStart(w.Document)}
	to := s.nextStop(from, backwards)
	for to.element == nil && to.window == from.window && from.parent() != nil {
		from = spot{window: from.parent(), element: from.frame.Container()}
		to = s.nextStop(from, backwards)
	}
	land := func() { elements.TabTo(to.host, to.Document, to.element) }
	if to.seat == s {
		land()
		return
	}
	to.frame.FocusFor(s.Agent)
	s.handOver(to.seat, "the focus moves", land)
}

// nextStop returns the stop after an element, or the first if that is nil. It has no element if it is a frame that
// has no stops, or if the window has no more.
func (s *seat) nextStop(from spot, backwards bool) spot {
	shows := func(e *dom.Node) bool {
		// A busy agent that has never computed its styles is taken to show everything.
		return !s.canUpdate(from.window) && !from.view.Styles.Started() || style.ShowsBox(s.rendered(from.window, e))
	}
	order := elements.TabOrder(from.Document, from.element, shows)
	if backwards {
		slices.Reverse(order)
	}
	rest := order[slices.Index(order, from.element)+1:]
	if len(rest) == 0 {
		return spot{window: from.window}
	}
	if inner := from.inside(rest[0]); inner != nil {
		return s.nextStop(spot{window: inner}, backwards)
	}
	return spot{window: from.window, element: rest[0]}
}
