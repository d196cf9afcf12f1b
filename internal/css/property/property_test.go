package property

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/css/grammar"
)

// Chromium gives the same answers.
func TestSupports(t *testing.T) {
	for declaration, want := range map[string]bool{
		"display: Inline Flex":                 true,
		"display: banana":                      false,
		"display: run-in":                      false, // of a standard, but not of Chromium
		"display: -webkit-box":                 true,  // the other way round
		"display: var(--any) 1px":              true,
		"banana: inherit":                      false,
		"--x: {a; b}":                          true,
		"--x: a)":                              false,
		"width: 10":                            false,
		"width: -1px":                          false,
		"width: NaNpx":                         false,
		"width: 1px; top: 0":                   false,
		"width: calc((100% - 2rem) / -3)":      true,
		"width: calc(1px+2px)":                 false,
		"width: calc(1px + 2)":                 false,
		"z-index: 1.5":                         false,
		"margin: 0 1px 2% auto":                true,
		"margin: 0 0 0 0 0":                    false,
		"color: rgb(from red r g b)":           true,
		"color: rgba(0, 0, 0,)":                false,
		"color: #12345":                        false,
		"transition: top 1s, left 2s linear":   true,
		"transition: top 1s,":                  false,
		"transform: translate(1px 2px)":        false,
		"grid-template-columns: [a] 1fr [b c]": true,
		"animation-name: banana":               true,
	} {
		name, value, _ := strings.Cut(declaration, ": ")
		if got := Supports(name, value); got != want {
			t.Errorf("%s: got %v", declaration, got)
		}
	}
}

func TestHostileValuesEnd(t *testing.T) {
	if Supports("width", strings.Repeat("calc(", 100_000)) {
		t.Error("endless nesting is valid")
	}
	if !Supports("background", strings.Repeat("0 0, ", 100_000)+"red") {
		t.Error("a long list is not valid")
	}
}

func TestEveryGrammarIsRead(t *testing.T) {
	wrong, _ := grammar.ParseValue("@")
	for p := range All() {
		if Lookup(p.Name) == nil {
			t.Errorf("%s is out of order", p.Name)
		}
		if p.Syntax != "<any-value>" && matches(p.Syntax, wrong) {
			t.Errorf("%s takes anything", p.Name)
		}
	}
	for _, d := range definitions {
		if resolve(d.name) == nil {
			t.Errorf("<%s> is out of order", d.name)
		}
	}
}
