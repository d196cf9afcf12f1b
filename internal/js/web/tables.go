package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://html.spec.whatwg.org/multipage/tables.html
func declareTables(s *webidl.Set) {
	extend(s, "HTMLTableElement HTMLTableSectionElement", func(c class[node]) {
		defineTableList(c, "rows", "Row", "tr", elements.Rows)
	})
	extend(s, "HTMLTableRowElement", func(c class[node]) {
		defineTableList(c, "cells", "Cell", "td", elements.Cells)
		c.Get("rowIndex", func(e node) any { return indexAmong(e, elements.TableOf(e), elements.Rows) })
		c.Get("sectionRowIndex", func(e node) any { return indexAmong(e, e.Parent(), elements.Rows) })
	})
	extend(s, "HTMLTableCellElement", func(c class[node]) {
		c.Get("cellIndex", func(e node) any {
			return indexAmong(e, nodeIf(e.Parent().Is("tr"), e.Parent()), elements.Cells)
		})
	})
	extend(s, "HTMLTableElement", func(c class[node]) {
		c.Same("tBodies", func(e node) any { return c.r.ownedCollection(elements.Bodies(e)) }, nil)
		c.Method("createTBody", func(e node, _ call) any { return must(elements.CreateBody(e))(c.r) })
		defineTablePart(c, "caption", "Caption")
		defineTablePart(c, "tFoot", "TFoot")
		defineTablePart(c, "tHead", "THead")
	})
}

func defineTableList(c class[node], name, noun, tag string, parts func(node) *live.Collection) {
	c.Same(name, func(owner node) any { return c.r.ownedCollection(parts(owner)) }, nil)
	c.Method("insert"+noun, func(owner node, a call) any {
		return must(elements.InsertPart(owner, parts(owner), tag, a.Arg(0).Int()))(c.r)
	})
	c.Action("delete"+noun, func(owner node, a call) {
		c.r.Check(elements.DeletePart(owner, parts(owner), a.Arg(0).Int()))
	})
}

func indexAmong(e, owner node, parts func(node) *live.Collection) int {
	if owner == nil {
		return -1
	}
	return slices.Index(parts(owner).Nodes(), e)
}

func defineTablePart(c class[node], name, noun string) {
	tag := strings.ToLower(name)
	c.Attribute(name,
		func(e node) any { return elements.TablePart(e, tag) },
		func(e node, v value) { c.r.Check(elements.SetTablePart(e, tag, c.r.nodeOrNull(v))) },
	)
	c.Method("create"+noun, func(e node, _ call) any {
		if elements.TablePart(e, tag) == nil {
			c.r.Check(elements.SetTablePart(e, tag, e.Document().CreateElement(tag)))
		}
		return elements.TablePart(e, tag)
	})
	c.Action("delete"+noun, func(e node, _ call) { c.r.Check(elements.SetTablePart(e, tag, nil)) })
}
