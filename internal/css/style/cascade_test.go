package style_test

import (
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

const markup = `<div id=parent><b id=before></b><p id=it class="a b"></p><b id=after></b></div>`

// open returns a document with a style sheet and the markup above, in a window of 800 by 600.
func open(t *testing.T, sheet string) (*dom.Document, *style.Engine) {
	t.Helper()
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	check(t, w.Document.AppendChild(root))
	check(t, root.SetInnerHTML("<style id=sheet>"+sheet+"</style>"+markup))
	return w.Document, w.View.Styles
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A sheetCase gives the computed value of a property of the element #it.
type sheetCase struct{ name, sheet, property, want string }

func testSheets(t *testing.T, cases []sheetCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			document, engine := open(t, c.sheet)
			if got := engine.Compute(document.ElementByID("it")).Resolved(c.property); got != c.want {
				t.Errorf("%s\n%s is %q, want %q", c.sheet, c.property, got, c.want)
			}
		})
	}
}

func TestCascadeOrder(t *testing.T) {
	testSheets(t, []sheetCase{
		{"the later rule", "p { order: 1 } p { order: 2 }", "order", "2"},
		{"a class over types", ".a { order: 1 } html div p { order: 2 }", "order", "1"},
		{"an id over classes", "#it { order: 1 } .a.b.a.b { order: 2 }", "order", "1"},
		{"classes in any order", ".b { order: 1 } .a { order: 2 }", "order", "2"},
		{"the matching selector of a list", "#none, p { order: 1 } .a { order: 2 }", "order", "2"},
		{":is counts its highest", ":is(#none, p) { order: 1 } .a { order: 2 }", "order", "1"},
		{":where counts nothing", "p { order: 1 } :where(#it) { order: 2 }", "order", "1"},
		{"importance over specificity", "p { order: 1 !important } #it { order: 2 }", "order", "1"},
		{"a longhand after its shorthand", "p { margin: 1px; margin-top: 2px }", "margin-top", "2px"},
		{"a shorthand after its longhand", "p { margin-top: 2px; margin: 1px }", "margin-top", "1px"},
		{"an important longhand", "p { margin-top: 2px !important; margin: 1px }", "margin-top", "2px"},
		{"the browser's sheet", "", "margin-top", "16px"},
		{"any rule over the browser's", "@layer a { * { margin: 0 } }", "margin-top", "0px"},
	})
}

func TestLayers(t *testing.T) {
	testSheets(t, []sheetCase{
		{"no layer wins", "p { order: 1 } @layer a { #it { order: 2 } }", "order", "1"},
		{"the later layer", "@layer a { #it { order: 1 } } @layer b { p { order: 2 } }", "order", "2"},
		{"declared order", "@layer b, a; @layer a { p { order: 1 } } @layer b { p { order: 2 } }", "order", "1"},
		{"a layer over its parts", "@layer a { p { order: 1 } } @layer a.b { p { order: 2 } }", "order", "1"},
		{"unnamed layers differ", "@layer { #it { order: 1 } } @layer { p { order: 2 } }", "order", "2"},
		{"importance reverses", "@layer a { p { order: 1 !important } } #it { order: 2 !important }", "order", "1"},
	})
}

func TestStyleAttributeInTheCascade(t *testing.T) {
	for _, c := range []struct{ sheet, inline, want string }{
		{"#it { order: 1 }", "order: 2", "2"},
		{"p { order: 1 !important }", "order: 2", "1"},
		{"@layer a { #it { order: 1 !important } }", "order: 2 !important", "2"},
	} {
		document, engine := open(t, c.sheet)
		it := document.ElementByID("it")
		it.SetAttr("style", c.inline)
		if got := engine.Compute(it).Text("order"); got != c.want {
			t.Errorf("%q with style=%q gives %s, want %s", c.sheet, c.inline, got, c.want)
		}
	}
}

func TestInheritance(t *testing.T) {
	testSheets(t, []sheetCase{
		{"inherited", "div { color: red }", "color", "rgb(255, 0, 0)"},
		{"not inherited", "div { order: 1 }", "order", "0"},
		{"inherit", "div { order: 1 } p { order: inherit }", "order", "1"},
		{"initial", "div { color: red } p { color: initial }", "color", "rgb(0, 0, 0)"},
		{"initial font size", "div { font-size: 30px } p { font-size: initial }", "font-size", "16px"},
		{"initial cursor", "div { cursor: move } p { cursor: initial }", "cursor", "auto"},
		{"unset inherits", "div { color: red } p { color: unset }", "color", "rgb(255, 0, 0)"},
		{"unset resets", "p { display: unset }", "display", "inline"},
		{"revert", "p { display: flex } #it { display: revert }", "display", "block"},
		{"revert of a shorthand", "* { margin: 0 } p { margin: revert }", "margin-top", "16px"},
		{"revert with no default", "p { order: 1 } #it { order: revert }", "order", "0"},
		{"all", "p { order: 1; all: unset }", "order", "0"},
		{"a longhand after all", "p { all: initial; order: 1 }", "order", "1"},
		{"all: revert", "p { display: flex; all: revert }", "display", "block"},
		{"a length inherits in px", "div { line-height: 2em } p { font-size: 10px }", "line-height", "32px"},
		{"so does a percentage", "div { line-height: 150% } p { font-size: 10px }", "line-height", "24px"},
		{"currentcolor", "div { color: red } p { border: solid }", "border-top-color", "rgb(255, 0, 0)"},
		{"color: currentcolor", "div { color: red } p { color: currentcolor }", "color", "rgb(255, 0, 0)"},
		{"under display: none", "div { display: none; font-size: 9px }", "font-size", "9px"},
	})
}

func TestCustomProperties(t *testing.T) {
	testSheets(t, []sheetCase{
		{"inherited", "div { --n: 3 } p { order: var(--n) }", "order", "3"},
		{"defined later", "p { order: var(--n); --n: var(--m); --m: 3 }", "order", "3"},
		{"resolved where defined", "div { --m: 1; --n: var(--m) } p { --m: 2; order: var(--n) }", "order", "1"},
		{"case matters", "p { --N: 3; order: var(--n, 4) }", "order", "4"},
		{"nested fallback", "p { order: var(--a, var(--b, 5)) }", "order", "5"},
		{"missing is unset", "p { order: 1 } #it { order: var(--n) }", "order", "0"},
		{"a cycle", "p { --a: var(--b); --b: var(--a); order: var(--a, 6) }", "order", "6"},
		{"initial", "div { --n: 3 } p { --n: initial; order: var(--n, 7) }", "order", "7"},
		{"inherit", "div { --n: 3 } p { --n: inherit; order: var(--n) }", "order", "3"},
		{"unset", "div { --n: 3 } p { --n: unset; order: var(--n) }", "order", "3"},
		{"in a shorthand", "p { --m: 1px 2px; margin: var(--m) }", "margin-left", "2px"},
		{"em where it is used", "div { --w: 2em } p { font-size: 5px; top: var(--w) }", "top", "10px"},
		{"registered", "@property --n { syntax: '*'; inherits: true; initial-value: 8 }", "--n", "8"},
	})
}

func TestComputedLengths(t *testing.T) {
	testSheets(t, []sheetCase{
		{"em", "p { font-size: 10px; top: 1.5em }", "top", "15px"},
		{"em in font-size", "div { font-size: 10px } p { font-size: 2em }", "font-size", "20px"},
		{"percent in font-size", "div { font-size: 10px } p { font-size: 150% }", "font-size", "15px"},
		{"rem", "html { font-size: 10px } div { font-size: 50px } p { top: 2rem }", "top", "20px"},
		{"rem on the root", "html { font-size: 2rem }", "font-size", "32px"},
		{"vw", "p { top: 10vw }", "top", "80px"},
		{"vmin", "p { top: 10vmin }", "top", "60px"},
		{"dvh", "p { top: 50dvh }", "top", "300px"},
		{"calc", "p { top: calc(1em + 10vh / 2) }", "top", "46px"},
		{"a percentage stays", "p { top: 50% }", "top", "50%"},
		{"zero", "p { top: 0 }", "top", "0px"},
		{"capitals in a unit", "p { top: 2EM }", "top", "32px"},
		{"capitals in a keyword", "p { display: NONE }", "display", "none"},
		{"capitals in a name", "p { animation-name: Spin }", "animation-name", "Spin"},
		{"a border with no style", "p { border-width: 5px }", "border-top-width", "0px"},
		{"a border rounds down", "p { border: 2.7px solid }", "border-top-width", "2px"},
		{"but not to nothing", "p { border: .2px solid }", "border-top-width", "1px"},
		{"times are in seconds", "p { transition-delay: 250ms, 1s }", "transition-delay", "0.25s, 1s"},
	})
}
