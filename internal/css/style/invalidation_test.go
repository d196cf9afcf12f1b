package style_test

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

func TestChangesReachTheirElements(t *testing.T) {
	mark := func(e *dom.Node) { e.SetAttr("class", "on") }
	remove := (*dom.Node).Remove
	for _, c := range []struct {
		name, sheet, target string
		change              func(*dom.Node)
	}{
		{"its class", ".on { order: 1 }", "it", mark},
		{"an ancestor's", ".on p { order: 1 }", "parent", mark},
		{"a neighbour's", ".on + p { order: 1 }", "before", mark},
		{"an earlier sibling's", ".on ~ p { order: 1 }", "before", mark},
		{"a later sibling's", "p:has(+ .on) { order: 1 }", "after", mark},
		{"a custom property", ".on { --n: 1 } p { order: var(--n) }", "parent", mark},
		{"explicit inheritance", ".on { order: 1 } p { order: inherit }", "parent", mark},
		{"becoming first", "p:first-child { order: 1 }", "before", remove},
		{"becoming last", "p:last-child { order: 1 }", "after", remove},
		{"counting from the end", "p:nth-last-child(1) { order: 1 }", "after", remove},
		{"its style attribute", "", "it", func(e *dom.Node) { e.SetAttr("style", "order: 1") }},
		{"the sheet's text", "", "sheet", func(e *dom.Node) { e.SetTextContent("p { order: 1 }") }},
	} {
		t.Run(c.name, func(t *testing.T) {
			document, engine := open(t, c.sheet)
			it := document.ElementByID("it")
			before := engine.Compute(it).Text("order")
			c.change(document.ElementByID(c.target))
			if after := engine.Compute(it).Text("order"); before != "0" || after != "1" {
				t.Errorf("order went from %s to %s, want from 0 to 1", before, after)
			}
		})
	}
}

func TestChangeRestylesNoOtherElement(t *testing.T) {
	document, engine := open(t, ".on { order: 1 }")
	engine.Update()
	var computed []string
	engine.Animate = func(e *dom.Node, c style.Change) *style.Computed {
		computed = append(computed, e.Attr("id"))
		return c.Base
	}
	document.ElementByID("it").SetAttr("class", "on")
	engine.Update()
	engine.Update()
	if !slices.Equal(computed, []string{"it"}) {
		t.Errorf("computed the styles of %q, want only that of the changed element, once", computed)
	}
}

func TestViewportChangeRestyles(t *testing.T) {
	document, engine := open(t, "@media (width < 500px) { p { top: 10vw } }")
	engine.Update()
	engine.SetViewport(style.Viewport{Width: 400, Height: 600})
	if got := engine.Compute(document.ElementByID("it")).Text("top"); got != "40px" {
		t.Errorf("top is %s, want 40px", got)
	}
}
