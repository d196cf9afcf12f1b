package user

import (
	"cmp"
	"maps"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// typeInto focuses an element and presses a key for each character.
func (u *User) typeInto(action input.Action) {
	var found bool
	u.queue(action.String()+" (focus)", func() {
		field := u.reach(action)
		found = field != nil
		if !found {
			return
		}
		found = elements.Focusable(field)
		if !found {
			u.fail(action, "the element cannot have focus")
		} else if elements.Focused(u.window.Document) != field {
			end := len(infra.UTF16(elements.Value(field)))
			elements.Select(field, end, end)
			elements.Focus(u.host, field)
		}
	})
	for i, character := range []rune(action.Text) {
		if i > 0 {
			u.last = eventloop.Add(u.last, KeyInterval)
		}
		u.press("press "+string(character), keys.For(character), func() bool { return found })
	}
}

// https://w3c.github.io/uievents/#events-keyboard-event-order
func (u *User) press(name string, k keys.Key, wanted func() bool) {
	var interaction int
	var accepted bool
	u.queue(name+" (down)", func() {
		if wanted() {
			interaction = u.newInteraction()
			accepted = u.keyEvent("keydown", k, k.KeyCode, interaction)
			if accepted {
				u.act(k, interaction)
			}
		}
	})
	u.queue(name+" (up)", func() {
		if interaction > 0 && u.keyEvent("keyup", k, k.KeyCode, interaction) && accepted && k.Value == " " {
			u.activate(k)
		}
	})
}

// act is the default action of a keydown event.
func (u *User) act(k keys.Key, interaction int) {
	host := u.host
	switch shortcut := k.Modifiers["ctrlKey"] != nil || k.Modifiers["metaKey"] != nil; {
	case shortcut:
	case k.Value == "Tab":
		elements.Tab(host, u.window.Document, k.Modifiers["shiftKey"] != nil)
	case k.Value == "Backspace":
		u.edit("deleteContentBackward", "", -1, interaction)
	case k.Value == "Delete":
		u.edit("deleteContentForward", "", 1, interaction)
	case k.Text != "":
		if u.keyEvent("keypress", k, int([]rune(k.Text)[0]), interaction) {
			u.edit("insertText", k.Text, 0, interaction)
		}
	case k.Value == "Enter" && u.keyEvent("keypress", k, k.KeyCode, interaction):
		if field := u.focus(); !u.activate(k) && u.edit("insertLineBreak", "\n", 0, interaction) && field.Is("input") {
			elements.Commit(host, field)
			if form := elements.Form(field); form != nil {
				elements.SubmitImplicitly(host, form)
			}
		}
	}
}

func (u *User) activate(k keys.Key) bool {
	target := u.focus()
	activated := target.IsElement() && elements.ActivatedBy(target, k.Value)
	if activated {
		elements.Click(u.host, target, true)
	}
	return activated
}

// edit changes the focused field between beforeinput and input. It reports whether that was allowed.
func (u *User) edit(inputType, text string, reach, interaction int) bool {
	field := u.focus()
	fire := func(eventType string, interaction int) bool {
		fields := map[string]any{"inputType": inputType}
		if inputType == "insertText" {
			fields["data"] = text
		}
		return u.fire(field, &dom.Event{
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
	if (text != "\n" || !field.Is("input")) && elements.Edit(field, text, reach) {
		fire("input", interaction)
	}
	return true
}

func (u *User) keyEvent(eventType string, k keys.Key, keyCode, interaction int) bool {
	fields := map[string]any{"key": k.Value, "code": k.Code, "keyCode": keyCode, "which": keyCode}
	maps.Copy(fields, k.Modifiers)
	if eventType == "keypress" {
		fields["charCode"] = keyCode
	}
	return u.fire(u.focus(), &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: true, Composed: true, Interface: "KeyboardEvent", Fields: fields,
	}, interaction)
}

// focus returns where keys go.
func (u *User) focus() *dom.Node {
	d := u.window.Document
	return cmp.Or(elements.Focused(d), d.Body(), d.DocumentElement(), d.Node)
}
