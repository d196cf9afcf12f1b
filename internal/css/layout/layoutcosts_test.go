package layout_test

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

// shown returns a window that has shown some markup.
func shown(t *testing.T, markup string) *window.Window {
	t.Helper()
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	check(t, w.Document.AppendChild(root))
	check(t, root.SetInnerHTML(markup))
	check(t, w.Agent.Run())
	return w
}

// A step changes the element #x.
type step func(x *dom.Node)

func styled(text string) step  { return func(x *dom.Node) { x.SetAttr("style", text) } }
func written(text string) step { return func(x *dom.Node) { x.SetTextContent(text) } }

func TestWhatLayoutCounts(t *testing.T) {
	rows := strings.Repeat("<p>row</p>", 100)
	table := "<table><tr><td id=x>a<td>b" + strings.Repeat("<tr><td>a<td>b", 49) + "</table>"
	prose := strings.Repeat("word ", 200)
	addSpan := func(x *dom.Node) {
		span := x.Document().CreateElement("span")
		span.SetTextContent("more")
		check(t, x.AppendChild(span))
	}
	// The viewport, html and body are three boxes, of which the first two have one child each.
	for _, c := range []struct {
		name, sheet, markup string
		steps               []step // only the last is counted
		kind                cost.Kind
		want                int
	}{
		{"a text passes its siblings", "", "<p id=x>a</p>" + rows, []step{written("b")}, cost.LayoutSibling, 103},
		{
			"but not beyond a layout root", "#x { contain: strict }", "<p id=x>a</p>" + rows,
			[]step{written("b")}, cost.LayoutSibling, 0,
		},
		{
			"which a fixed size does not make", "#x { overflow: auto; width: 9px; height: 9px }",
			"<p id=x>a</p>" + rows, []step{written("b")}, cost.LayoutBox, 4,
		},
		{"a width reaches all", "", "<div id=x>" + rows, []step{styled("width: 99px")}, cost.LayoutBox, 104},
		{"a height does not", "", "<div id=x>" + rows, []step{styled("height: 99px")}, cost.LayoutBox, 4},
		{
			"nor a width a child of fixed size", "p { width: 50px }", "<div id=x>" + rows,
			[]step{styled("width: 99px")}, cost.LayoutBox, 4,
		},
		{
			"an earlier width is forgotten", "", "<div id=x>" + rows,
			[]step{styled("width: 99px"), styled("")}, cost.LayoutBox, 104,
		},
		{
			"a positioned box moves alone", "body { position: relative } #x { position: absolute }",
			"<p id=x>a</p>" + rows, []step{styled("top: 5px")}, cost.LayoutSibling, 0,
		},
		{
			"display builds again", "", "<div id=x>" + rows,
			[]step{styled("display: none"), styled("")}, cost.BuiltBox, 201,
		},
		{
			"content-visibility does not", "", "<div id=x>" + rows,
			[]step{styled("content-visibility: hidden"), styled("")}, cost.BuiltBox, 0,
		},
		{"what is hidden is free", "", "<div hidden><p id=x>a</div>", []step{written("b")}, cost.LayoutPass, 0},
		{
			"an automatic table moves its columns", "table { width: 700px }", table,
			[]step{written("wider")}, cost.LayoutParagraph, 100,
		},
		{
			"a fixed one keeps them", "table { width: 700px; table-layout: fixed }", table,
			[]step{written("wider")}, cost.LayoutParagraph, 1,
		},
		{
			"flex items are all placed", "body { display: flex; flex-direction: column }", "<p id=x>a</p>" + rows,
			[]step{written("b")}, cost.LayoutItem, 101,
		},
		{"a new text is all shaped", "", "<p id=x>" + prose, []step{written(prose + "!")}, cost.ShapedCharacter, 1001},
		{
			"an edited one in part", "", "<p id=x>" + prose,
			[]step{func(x *dom.Node) { x.FirstChild().AppendData("more") }}, cost.ShapedCharacter, 4,
		},
		{"a short one only once", "", "<p id=x>a</p>" + rows, []step{written("row")}, cost.LayoutText, 0},
		{"a width shapes nothing", "", "<p id=x>" + prose, []step{styled("width: 1px")}, cost.LayoutText, 0},
		{"but breaks each line", "", "<p id=x>" + prose, []step{styled("width: 1px")}, cost.LayoutLine, 200},
		{"earlier lines are kept", "p { width: 1px }", "<p id=x>" + prose, []step{addSpan}, cost.LayoutLine, 2},
		{"a size of font is new once", "", "<p id=x>a", []step{styled("font-size: 9px")}, cost.FontSize, 1},
		{
			"a textarea's height leaves its lines", "#x { display: block }", "<textarea id=x>" + prose,
			[]step{styled("height: 99px")}, cost.LayoutLine, 0,
		},
		{
			"a shape is laid out alone", "", "<svg><rect id=x /><rect /></svg>",
			[]step{func(x *dom.Node) { x.SetAttr("rx", "1") }}, cost.LayoutShape, 1,
		},
	} {
		w := shown(t, "<style>"+c.sheet+"</style><body>"+c.markup)
		counts := &w.Agent.Loop.Meter.Counts
		var before int64
		for _, step := range c.steps {
			before = counts[c.kind]
			step(w.Document.ElementByID("x"))
			w.View.Force(true)
		}
		if got := int(counts[c.kind] - before); got != c.want {
			t.Errorf("%s: counted %d, want %d", c.name, got, c.want)
		}
	}
}

func TestFocusForcesLayoutOnlyIfItMoves(t *testing.T) {
	w := shown(t, "<input id=x>")
	x := w.Document.ElementByID("x")
	counts := &w.Agent.Loop.Meter.Counts
	before := counts[cost.LayoutPass]
	for _, width := range []string{"width: 1px", "width: 2px"} {
		x.SetAttr("style", width)
		elements.FocusInPlace(w.Host(), x)
	}
	if got := counts[cost.LayoutPass] - before; got != 1 {
		t.Errorf("%d layouts, want 1", got)
	}
}

func TestWatchingABarePageChangesNoCount(t *testing.T) {
	run := func(watch bool) [cost.Kinds]int64 {
		w := shown(t, "<div id=x><p>one</p></div>")
		for _, markup := range []string{"<p>two</p>", "<p>three</p><p>four</p>", "<table><td>five"} {
			if watch {
				w.View.Watch(func(*box.Box, bool) {})
				w.View.Painted()
			}
			check(t, w.Document.ElementByID("x").SetInnerHTML(markup))
			check(t, w.Agent.Run())
		}
		return w.Agent.Loop.Meter.Counts
	}
	if watched, alone := run(true), run(false); watched != alone {
		t.Errorf("watched, the counts are\n%v, and alone\n%v", watched, alone)
	}
}
