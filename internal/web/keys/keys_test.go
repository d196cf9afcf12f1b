package keys_test

import (
	"fmt"
	"testing"

	"github.com/loopsim/loopsim/internal/web/keys"
)

func TestParse(t *testing.T) {
	for name, want := range map[string]string{
		"?":                "? Slash 191, 0 held",
		"(":                "( Digit9 57, 0 held",
		"space":            "  Space 32, 0 held",
		"ctrl++":           "Control++ Equal 187, 1 held",
		"Shift+Control+Z":  "Control+Shift+z KeyZ 90, 2 held",
		"Shift+Shift+Home": "Shift+Home Home 36, 1 held",
		"f12":              "F12 F12 123, 0 held",
	} {
		k, err := keys.Parse(name)
		got := fmt.Sprintf("%s %s %d, %d held", k.Chord(), k.Code, k.KeyCode, len(k.Held))
		if got != want || err != nil {
			t.Errorf("%s is %q (%v), want %q", name, got, err, want)
		}
	}
	for _, name := range []string{"", "F13", "Shift+", "a+b"} {
		if _, err := keys.Parse(name); err == nil {
			t.Errorf("%q is a key", name)
		}
	}
}

func TestAModifierIsDownUntilItsRelease(t *testing.T) {
	if k, _ := keys.Parse("Shift"); !k.Shift || k.Released().Shift {
		t.Errorf("got %+v", k)
	}
}
