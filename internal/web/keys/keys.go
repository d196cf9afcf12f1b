// Package keys names the keys of a US keyboard.
package keys

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Key is a key of a US keyboard, with the modifiers that are held.
type Key struct {
	Value, Code string
	KeyCode     int
	Text        string // what it types
	Modifiers   map[string]any
}

var (
	namedKeys = map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "PageUp": 33,
		"PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
		"Insert": 45, "Delete": 46, "Meta": 91,
	}
	modifierFields = map[string]string{
		"shift":   "shiftKey",
		"control": "ctrlKey",
		"ctrl":    "ctrlKey",
		"alt":     "altKey",
		"meta":    "metaKey",
	}
)

// Parse reads a key, such as "a", "Enter" or "Shift+Tab".
func Parse(name string) (k Key, err error) {
	modifiers := map[string]any{}
	for {
		held, rest, _ := strings.Cut(name, "+")
		field := modifierFields[strings.ToLower(held)]
		if field == "" || rest == "" {
			break
		}
		modifiers[field] = true
		name = rest
	}
	for known, code := range namedKeys {
		if strings.EqualFold(known, name) {
			k = Key{Value: known, Code: known, KeyCode: code}
		}
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(name), "F"))
	switch character, size := utf8.DecodeRuneInString(name); {
	case k.Value != "":
	case strings.EqualFold(name, "Space"):
		k = For(' ')
	case size > 0 && size == len(name):
		k = For(character)
	case number >= 1 && number <= 12 && unicode.IsLetter(character):
		k = Key{Value: strings.ToUpper(name), Code: strings.ToUpper(name), KeyCode: 111 + number}
	default:
		return k, fmt.Errorf(
			"%q is not a key: use one character, or a name such as Enter, Tab, Escape or ArrowDown", name,
		)
	}
	k.Modifiers = modifiers
	return k, nil
}

// For returns the key that types a character.
func For(character rune) Key {
	k := Key{Value: string(character), Text: string(character)}
	switch upper := unicode.ToUpper(character); {
	case character == '\n':
		k = Key{Value: "Enter", Code: "Enter", KeyCode: namedKeys["Enter"]}
	case character == ' ':
		k.Code = "Space"
		k.KeyCode = ' '
	case upper >= 'A' && upper <= 'Z':
		k.Code = "Key" + string(upper)
		k.KeyCode = int(upper)
	case upper >= '0' && upper <= '9':
		k.Code = "Digit" + string(upper)
		k.KeyCode = int(upper)
	}
	return k
}
