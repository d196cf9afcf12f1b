// Package keys names the keys of a US keyboard.
package keys

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Key is a key of a US keyboard, with the modifiers that are held.
//
// https://w3c.github.io/uievents-code/#key-alphanumeric-writing-system
type Key struct {
	Value, Code string
	KeyCode     int
	Text        string // what it types
	Modifiers
	Held []Key // the modifier keys that go down before it, in their order
}

// Modifiers says which modifier keys are down.
type Modifiers struct{ Shift, Control, Alt, Meta bool }

// IsShortcut reports whether a modifier is down with which a key types nothing.
func (m Modifiers) IsShortcut() bool { return m.Control || m.Alt || m.Meta }

// With returns the modifiers that are down in either.
func (m Modifiers) With(other Modifiers) Modifiers {
	return Modifiers{m.Shift || other.Shift, m.Control || other.Control, m.Alt || other.Alt, m.Meta || other.Meta}
}

// Fields returns the modifiers as an event has them.
func (m Modifiers) Fields() map[string]any {
	return map[string]any{"shiftKey": m.Shift, "ctrlKey": m.Control, "altKey": m.Alt, "metaKey": m.Meta}
}

// flag returns the field of a modifier key, or nil for any other.
func (m *Modifiers) flag(value string) *bool {
	switch value {
	case "Shift":
		return &m.Shift
	case "Control":
		return &m.Control
	case "Alt":
		return &m.Alt
	case "Meta":
		return &m.Meta
	}
	return nil
}

// IsModifier reports whether the key itself is a modifier.
func (k Key) IsModifier() bool { return k.flag(k.Value) != nil }

// Released returns the key as it comes up, when it no longer modifies.
func (k Key) Released() Key {
	if flag := k.flag(k.Value); flag != nil {
		*flag = false
	}
	return k
}

// Chord returns the key's name with its modifiers, such as "Control+Shift+z". A letter is in lower case.
func (k Key) Chord() string {
	var names []string
	for _, name := range []string{"Control", "Alt", "Meta", "Shift"} {
		if *k.flag(name) {
			names = append(names, name)
		}
	}
	if k.Text != "" {
		k.Value = strings.ToLower(k.Value)
	}
	return strings.Join(append(names, k.Value), "+")
}

type legend struct {
	name    string
	keyCode int
}

// https://w3c.github.io/uievents/#fixed-virtual-key-codes
var namedKeys = []legend{
	{"Backspace", 8}, {"Tab", 9}, {"Enter", 13}, {"Shift", 16}, {"Control", 17}, {"Alt", 18}, {"Pause", 19},
	{"CapsLock", 20}, {"Escape", 27}, {"PageUp", 33}, {"PageDown", 34}, {"End", 35}, {"Home", 36}, {"ArrowLeft", 37},
	{"ArrowUp", 38}, {"ArrowRight", 39}, {"ArrowDown", 40}, {"Insert", 45}, {"Delete", 46}, {"Meta", 91},
	{"ContextMenu", 93},
}

// https://w3c.github.io/uievents/#optionally-fixed-virtual-key-codes
var punctuation = []struct {
	characters string
	legend
}{
	{" ", legend{"Space", 32}}, {";:", legend{"Semicolon", 186}}, {"=+", legend{"Equal", 187}},
	{",<", legend{"Comma", 188}}, {"-_", legend{"Minus", 189}}, {".>", legend{"Period", 190}},
	{"/?", legend{"Slash", 191}}, {"`~", legend{"Backquote", 192}}, {"[{", legend{"BracketLeft", 219}},
	{`\|`, legend{"Backslash", 220}}, {"]}", legend{"BracketRight", 221}}, {`'"`, legend{"Quote", 222}},
}

// shiftedDigits are on the keys from 0 to 9.
const shiftedDigits = ")!@#$%^&*("

// Parse reads a key, such as "a", "Enter" or "Shift+Tab".
func Parse(name string) (Key, error) {
	var modifiers Modifiers
	var held []Key
	for {
		first, rest, _ := strings.Cut(name, "+")
		k, _ := named(first)
		if !k.IsModifier() || rest == "" {
			break
		}
		if flag := modifiers.flag(k.Value); !*flag {
			*flag = true
			k.Modifiers = modifiers
			held = append(held, k)
		}
		name = rest
	}
	k, ok := named(name)
	if !ok {
		return k, fmt.Errorf(
			"%q is not a key: use one character, or a name such as Enter, Tab, Escape or ArrowDown", name,
		)
	}
	if k.IsModifier() {
		*modifiers.flag(k.Value) = true
	}
	k.Modifiers = modifiers
	k.Held = held
	return k, nil
}

func named(name string) (k Key, ok bool) {
	if strings.EqualFold(name, "Ctrl") {
		name = "Control"
	}
	if i := slices.IndexFunc(namedKeys, func(l legend) bool { return strings.EqualFold(l.name, name) }); i >= 0 {
		k = Key{Value: namedKeys[i].name, Code: namedKeys[i].name, KeyCode: namedKeys[i].keyCode}
		if k.IsModifier() {
			k.Code += "Left"
		}
		return k, true
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(name), "F"))
	switch character, size := utf8.DecodeRuneInString(name); {
	case strings.EqualFold(name, "Space"):
		return For(' '), true
	case size > 0 && size == len(name):
		return For(character), true
	case number >= 1 && number <= 12 && unicode.IsLetter(character):
		return Key{Value: strings.ToUpper(name), Code: strings.ToUpper(name), KeyCode: 111 + number}, true
	}
	return k, false
}

// For returns the key that types a character.
func For(character rune) Key {
	if character == '\n' {
		k, _ := named("Enter")
		return k
	}
	k := Key{Value: string(character), Text: string(character)}
	upper := unicode.ToUpper(character)
	if digit := strings.IndexRune(shiftedDigits, character); digit >= 0 {
		upper = '0' + rune(digit)
	}
	switch {
	case upper >= 'A' && upper <= 'Z':
		k.Code = "Key" + string(upper)
		k.KeyCode = int(upper)
	case upper >= '0' && upper <= '9':
		k.Code = "Digit" + string(upper)
		k.KeyCode = int(upper)
	}
	for _, p := range punctuation {
		if strings.ContainsRune(p.characters, character) {
			k.Code = p.name
			k.KeyCode = p.keyCode
		}
	}
	return k
}
