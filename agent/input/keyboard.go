package input

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/dom/elements"
)

// A key is a key of a US keyboard, with the modifiers that are held.
type key struct {
	value, code string
	keyCode     int
	text        string // what it types
	modifiers   map[string]any
}

var (
	namedKeys = map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "PageUp": 33,
		"PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
		"Insert": 45, "Delete": 46, "Meta": 91,
	}
	modifierFields = map[string]string{"shift": "shiftKey", "control": "ctrlKey", "ctrl": "ctrlKey", "alt": "altKey", "meta": "metaKey"}
)

func parseKey(name string) (k key, err error) {
	modifiers := map[string]any{}
	for {
		held, rest, _ := strings.Cut(name, "+")
		field := modifierFields[strings.ToLower(held)]
		if field == "" || rest == "" {
			break
		}
		modifiers[field], name = true, rest
	}
	for known, code := range namedKeys {
		if strings.EqualFold(known, name) {
			k = key{value: known, code: known, keyCode: code}
		}
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(name), "F"))
	switch character, size := utf8.DecodeRuneInString(name); {
	case k.value != "":
	case strings.EqualFold(name, "Space"):
		k = keyFor(' ')
	case size > 0 && size == len(name):
		k = keyFor(character)
	case number >= 1 && number <= 12 && unicode.IsLetter(character):
		k = key{value: strings.ToUpper(name), code: strings.ToUpper(name), keyCode: 111 + number}
	default:
		return k, fmt.Errorf("%q is not a key: use one character, or a name such as Enter, Tab, Escape or ArrowDown", name)
	}
	k.modifiers = modifiers
	return k, nil
}

func keyFor(character rune) key {
	k := key{value: string(character), text: string(character)}
	switch upper := unicode.ToUpper(character); {
	case character == '\n':
		k = key{value: "Enter", code: "Enter", keyCode: namedKeys["Enter"]}
	case character == ' ':
		k.code, k.keyCode = "Space", ' '
	case upper >= 'A' && upper <= 'Z':
		k.code, k.keyCode = "Key"+string(upper), int(upper)
	case upper >= '0' && upper <= '9':
		k.code, k.keyCode = "Digit"+string(upper), int(upper)
	}
	return k
}

// typeInto focuses an element and presses a key for each character.
func (u *User) typeInto(action Action) {
	var found bool
	u.queue(action.String()+" (focus)", func() {
		field := u.reach(action)
		if found = field != nil; !found {
			return
		}
		if found = elements.Focusable(field); !found {
			u.fail(action, "the element cannot have focus")
		} else if elements.Focused(u.agent.Document) != field {
			end := len(dom.UTF16(elements.Value(field)))
			elements.Select(field, end, end)
			elements.Focus(u.agent.Host(), field)
		}
	})
	for i, character := range []rune(action.Text) {
		if i > 0 {
			u.last = core.Add(u.last, KeyInterval)
		}
		u.press("press "+string(character), keyFor(character), func() bool { return found })
	}
}

// https://w3c.github.io/uievents/#events-keyboard-event-order
func (u *User) press(name string, k key, wanted func() bool) {
	var interaction int
	var accepted bool
	u.queue(name+" (down)", func() {
		if wanted() {
			interaction = u.newInteraction()
			if accepted = u.keyEvent("keydown", k, k.keyCode, interaction); accepted {
				u.act(k, interaction)
			}
		}
	})
	u.queue(name+" (up)", func() {
		if interaction > 0 && u.keyEvent("keyup", k, k.keyCode, interaction) && accepted && k.value == " " {
			u.activate(k)
		}
	})
}

// act is the default action of a keydown event.
func (u *User) act(k key, interaction int) {
	host := u.agent.Host()
	switch shortcut := k.modifiers["ctrlKey"] != nil || k.modifiers["metaKey"] != nil; {
	case shortcut:
	case k.value == "Tab":
		elements.Tab(host, u.agent.Document, k.modifiers["shiftKey"] != nil)
	case k.value == "Backspace":
		u.edit("deleteContentBackward", "", -1, interaction)
	case k.value == "Delete":
		u.edit("deleteContentForward", "", 1, interaction)
	case k.text != "":
		if u.keyEvent("keypress", k, int([]rune(k.text)[0]), interaction) {
			u.edit("insertText", k.text, 0, interaction)
		}
	case k.value == "Enter" && u.keyEvent("keypress", k, k.keyCode, interaction):
		if field := u.focus(); !u.activate(k) && u.edit("insertLineBreak", "\n", 0, interaction) && field.Is("input") {
			elements.Commit(host, field)
			if form := elements.Form(field); form != nil {
				elements.SubmitImplicitly(host, form)
			}
		}
	}
}

func (u *User) activate(k key) bool {
	target := u.focus()
	activated := target.IsElement() && elements.ActivatedBy(target, k.value)
	if activated {
		elements.Click(u.agent.Host(), target, true)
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
			Type: eventType, Bubbles: true, Cancelable: eventType != "input", Composed: true, Interface: "InputEvent", Fields: fields,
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

func (u *User) keyEvent(eventType string, k key, keyCode, interaction int) bool {
	fields := map[string]any{"key": k.value, "code": k.code, "keyCode": keyCode, "which": keyCode}
	if maps.Copy(fields, k.modifiers); eventType == "keypress" {
		fields["charCode"] = keyCode
	}
	return u.fire(u.focus(), &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: true, Composed: true, Interface: "KeyboardEvent", Fields: fields,
	}, interaction)
}

// focus returns where keys go.
func (u *User) focus() *dom.Node {
	d := u.agent.Document
	return cmp.Or(elements.Focused(d), d.Body(), d.DocumentElement(), d.Node)
}
