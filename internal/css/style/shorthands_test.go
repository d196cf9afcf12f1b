package style_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/style"
)

func TestExpand(t *testing.T) {
	for _, c := range []struct{ property, value, longhands string }{
		{"inset", "1px", "top: 1px; right: 1px; bottom: 1px; left: 1px"},
		{"inset", "1px 2px", "top: 1px; right: 2px; bottom: 1px; left: 2px"},
		{"inset", "1px 2px 3px", "top: 1px; right: 2px; bottom: 3px; left: 2px"},
		{"inset", "1px 2px 3px 4px", "top: 1px; right: 2px; bottom: 3px; left: 4px"},
		{"padding", "inherit", "padding-top: inherit; padding-left: inherit"},
		{"margin-inline", "1px calc(1px + 1%)", "margin-inline-start: 1px; margin-inline-end: calc(1px + 1%)"},
		{"place-self", "safe center last baseline", "align-self: safe center; justify-self: last baseline"},
		{"white-space", "pre", "white-space-collapse: preserve; text-wrap-mode: nowrap"},
		{"list-style", "none inside", "list-style-type: none; list-style-position: inside"},
		{"container", "card / inline-size", "container-name: card; container-type: inline-size"},
		{"grid-area", "main", "grid-row-end: main; grid-column-start: main; grid-column-end: main"},
		{"grid-row", "2", "grid-row-start: 2; grid-row-end: initial"},
		{"grid", "auto-flow dense 1fr / 2fr", "grid-auto-flow: row dense; grid-template-columns: 2fr"},
		{"grid-template", `"a"1fr"b" / 5px`, `grid-template-areas: "a" "b"; grid-template-rows: 1fr auto`},
		{"gap", "1px 2px", "row-gap: 1px; column-gap: 2px"},
		{"border", "red dashed 1px", "border-left-width: 1px; border-top-style: dashed; border-right-color: red"},
		{"border-top", "solid", "border-top-style: solid; border-top-width: initial"},
		{"border-radius", "1px 2px", "border-top-left-radius: 1px; border-bottom-left-radius: 2px"},
		{"flex", "none", "flex-grow: 0; flex-shrink: 0; flex-basis: auto"},
		{"flex", "auto", "flex-grow: 1; flex-shrink: 1; flex-basis: auto"},
		{"flex", "2", "flex-grow: 2; flex-shrink: 1; flex-basis: 0%"},
		{"flex", "10px 2 3", "flex-grow: 2; flex-shrink: 3; flex-basis: 10px"},
		{"flex-flow", "wrap", "flex-direction: initial; flex-wrap: wrap"},
		{"font", "italic 700 12px / 1.5 serif", "font-size: 12px; line-height: 1.5"},
		{"font", "12px serif", "line-height: initial; font-family: serif"},
		{"background", "url(a.png) red", "background-color: red; background-image: url(a.png)"},
		{"transition", "1s top 2s, left 3s", "transition-property: top, left; transition-delay: 2s, 0s"},
		{"transition", "top 1s steps(2, end)", "transition-timing-function: steps(2, end)"},
		{"animation", "spin 1s 3 both", "animation-name: spin; animation-iteration-count: 3"},
		{"animation", "1s -2s paused x", "animation-delay: -2s; animation-play-state: paused"},
		{"animation", "stepper 1s", "animation-name: stepper; animation-timing-function: ease"},
		{"animation", "ease-away 1s ease-in", "animation-name: ease-away; animation-timing-function: ease-in"},
	} {
		got := map[string]string{}
		style.Expand(c.property, c.value, func(name, value string) { got[name] = value })
		for _, want := range style.ParseDeclarations(c.longhands) {
			if value := got[want.Property]; value != want.Value {
				t.Errorf("%s: %s sets %s to %q, want %q", c.property, c.value, want.Property, value, want.Value)
			}
		}
	}
}
