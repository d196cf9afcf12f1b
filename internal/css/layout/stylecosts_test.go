package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
	"github.com/loopsim/loopsim/trace"
)

// An edit changes the element #list, which has ten rows that each hold a span.
type edit func(list *dom.Node)

func openList(t *testing.T, sheet string) (*window.Window, *dom.Node) {
	w := open(t, sheet)
	check(t, w.Document.Body().SetInnerHTML("<div id=list>"+strings.Repeat("<p class=row><span></span></p>", 10)))
	w.View.Force(false)
	return w, w.Document.ElementByID("list")
}

func attribute(name, value string) edit { return func(e *dom.Node) { e.SetAttr(name, value) } }

func TestWorkOfARestyle(t *testing.T) {
	mark := attribute("class", "on")
	markFirst := func(list *dom.Node) { list.FirstChild().SetAttr("class", "row on") }
	prepend := func(list *dom.Node) { _ = list.InsertBefore(list.Document().CreateElement("b"), list.FirstChild()) }
	add := func(list *dom.Node) { _ = list.AppendChild(list.Document().CreateElement("b")) }
	addRule := func(list *dom.Node) {
		sheet := list.Document().CreateElement("style")
		sheet.SetTextContent("span { top: 0 }")
		_ = list.Document().DocumentElement().FirstChild().AppendChild(sheet)
	}
	for _, c := range []struct {
		name, sheet string
		edit        edit
		kind        cost.Kind
		want        int
	}{
		{"a class in no rule", ".other * { top: 0 }", mark, cost.StylePass, 0},
		{"a class of its own", ".on { top: 0 }", mark, cost.Style, 1},
		{"some descendants", ".on span { top: 0 }", mark, cost.Style, 10},
		{"the search for them", ".on .none { top: 0 }", mark, cost.InvalidationStep, 20},
		{"all descendants", ".on * { top: 0 }", mark, cost.Style, 21},
		{"an attribute", "[data-x=a] .row { top: 0 }", attribute("data-x", "b"), cost.Style, 10},
		{"the next sibling", ".on + .row { top: 0 }", markFirst, cost.Style, 1},
		{"later siblings", ".on ~ .row { top: 0 }", markFirst, cost.Style, 9},
		{"an anchor", "body:has(.on) { top: 0 }", markFirst, cost.Style, 1},
		{"all in an anchor", "#list:has(.on) * { top: 0 }", markFirst, cost.Style, 21},
		{"new positions", ".row:nth-child(odd) { top: 0 }", prepend, cost.Style, 11},
		{"the same positions", ".row:nth-child(odd) { top: 0 }", add, cost.Style, 1},
		{"positions in another list", "ul > :nth-child(odd) { top: 0 }", add, cost.Style, 1},
		{"a new neighbour of anything", "#list > * + * { top: 0 }", prepend, cost.Style, 22},
		{"an inherited property", "", attribute("style", "cursor: move"), cost.Style, 21},
		{"an independent one", "", attribute("style", "pointer-events: none"), cost.InheritedStyle, 20},
		{"a variable", "span { top: var(--x) }", attribute("style", "--x: 1px"), cost.InheritedStyle, 10},
		{"its one substitution", "span { top: var(--x) }", attribute("style", "--x: 1px"), cost.Substitution, 1},
		{"inert", "", attribute("inert", ""), cost.Style, 21},
		{"hidden rows", ".row { display: none } .on * { top: 0 }", mark, cost.Style, 11},
		{"skipped contents", ".row { content-visibility: hidden } .on * { top: 0 }", mark, cost.Style, 11},
		{"pseudo-elements", `.on span::before { content: "" }`, mark, cost.FirstStyle, 10},
		{"a new sheet's elements", ".row { top: 0 }", addRule, cost.Style, 10},
		{"its rules", ".row { top: 0 }", addRule, cost.IndexedRule, 1},
		{"its text", ".row { top: 0 }", addRule, cost.SheetByte, 15},
	} {
		w, list := openList(t, c.sheet)
		counts := &w.Agent.Loop.Meter.Counts
		before := counts[c.kind]
		c.edit(list)
		w.View.Force(false)
		if got := int(counts[c.kind] - before); got != c.want {
			t.Errorf("%s: counted %d, want %d", c.name, got, c.want)
		}
	}
}

func TestRulesForOtherAncestorsAndValuesAreNotCompared(t *testing.T) {
	compared := func(rules int) uint64 {
		var sheet strings.Builder
		for i := range rules {
			fmt.Fprintf(&sheet, `.c%d span, [class="%d"] { top: 0 }`, i, i)
		}
		w, _ := openList(t, sheet.String())
		return w.Document.Compared()
	}
	if few, many := compared(1), compared(500); many != few {
		t.Errorf("compared %d compounds with many rules, and %d with one", many, few)
	}
}

func TestHiddenElementsAreFreeWithoutSheets(t *testing.T) {
	for _, computes := range []bool{false, true} {
		w := windowtest.New(agent.Options{})
		root := w.Document.CreateElement("html")
		check(t, w.Document.AppendChild(root))
		check(t, root.SetInnerHTML(`<div hidden><p></p></div><div style="display: none"><p></p></div>`))
		if computes {
			w.View.Boxes()
		}
		check(t, w.Agent.Run())
		if got := w.Agent.Loop.Meter.Counts[cost.Style]; got != 5 {
			t.Errorf("with styles computed %v: counted %d, want html, head, body and two divs", computes, got)
		}
	}
}

func TestRestyleNamesItsCause(t *testing.T) {
	w, list := openList(t, "\n.wide * { top: 0 }")
	check(t, list.SetInnerHTML(strings.Repeat("<p></p>", 200)))
	w.View.Force(false)
	w.Agent.Loop.Meter.Prices = cost.Default()
	var got trace.Style
	w.Agent.Loop.Trace = func(e trace.Event) {
		if restyle, ok := e.Data.(trace.Style); ok {
			got = restyle
		}
	}
	list.SetAttr("class", "wide")
	w.View.Force(false)
	if got.Elements != 201 || len(got.Causes) == 0 {
		t.Fatalf("got %+v, want 201 elements and a cause", got)
	}
	cause := got.Causes[0]
	if cause.Change != `class "wide" on DIV#list` || cause.Selector != ".wide *" || cause.RuleSite.Line != 2 {
		t.Errorf("the largest cause is %+v", cause)
	}
}
