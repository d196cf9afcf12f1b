package elements

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
)

func isSection(n *dom.Node) bool { return isOneOf(n, "thead", "tbody", "tfoot") }

// Rows returns a live list of the rows of a table, or of one of its sections.
//
// https://html.spec.whatwg.org/multipage/tables.html#dom-table-rows
func Rows(owner *dom.Node) *live.Collection {
	enters := func(n *dom.Node) bool { return n.Parent() == owner && owner.Is("table") && isSection(n) }
	isRow := func(n *dom.Node) bool { return n.Is("tr") }
	return live.Shared(owner, "rows", live.ElementsWithin(owner, enters, isRow).Ranked(sectionRank))
}

// sectionRank puts the rows of a table's heads first, and those of its feet last.
func sectionRank(row *dom.Node) int {
	switch {
	case row.Parent().Is("thead"):
		return -1
	case row.Parent().Is("tfoot"):
		return 1
	}
	return 0
}

// Cells returns a live list of a row's cells.
func Cells(row *dom.Node) *live.Collection {
	return live.Shared(row, "cells", live.Children(row, func(n *dom.Node) bool { return isOneOf(n, "td", "th") }))
}

// Bodies returns a live list of a table's tbody elements.
func Bodies(table *dom.Node) *live.Collection {
	return live.Shared(table, "bodies", live.Children(table, func(n *dom.Node) bool { return n.Is("tbody") }))
}

// TableOf returns the table that a row belongs to, or nil.
func TableOf(row *dom.Node) *dom.Node {
	parent := row.Parent()
	if parent != nil && isSection(parent) {
		parent = parent.Parent()
	}
	if !parent.Is("table") {
		return nil
	}
	return parent
}

// InsertPart adds a row or a cell to its owner's list at an index, where -1 is the end.
//
// https://html.spec.whatwg.org/multipage/tables.html#dom-table-insertrow
func InsertPart(owner *dom.Node, parts *live.Collection, tag string, index int) (*dom.Node, error) {
	findEnds(owner, parts, index)
	if index < -1 || index > parts.Len() {
		return nil, errPartIndex
	}
	part := owner.Document().CreateElement(tag)
	before := parts.Item(index)
	if neighbour := cmp.Or(before, parts.Item(parts.Len()-1)); neighbour != nil {
		return part, neighbour.Parent().InsertBefore(part, before)
	}
	if !owner.Is("table") {
		return part, owner.AppendChild(part)
	}
	if bodies := Bodies(owner); bodies.Len() > 0 {
		return part, bodies.Item(bodies.Len() - 1).AppendChild(part)
	}
	body := owner.Document().CreateElement("tbody")
	return part, cmp.Or(body.AppendChild(part), owner.AppendChild(body))
}

// findEnds spares a table the count of its rows if an index is at either end, where Chromium goes straight to the row.
// A section and a row count their parts each time.
func findEnds(owner *dom.Node, parts *live.Collection, index int) {
	if owner.Is("table") && index <= 0 {
		parts.Prefetch()
	}
}

var errPartIndex = dom.Errorf("IndexSizeError", "the index is out of range")

// DeletePart removes the row or cell at an index, where -1 is the last.
//
// https://html.spec.whatwg.org/multipage/tables.html#dom-table-deleterow
func DeletePart(owner *dom.Node, parts *live.Collection, index int) error {
	findEnds(owner, parts, index)
	if index < -1 || index >= parts.Len() {
		return errPartIndex
	}
	if index == -1 {
		index = parts.Len() - 1
	}
	if part := parts.Item(index); part != nil {
		part.Remove()
	}
	return nil
}

// TablePart returns a table's caption, thead or tfoot, or nil.
func TablePart(table *dom.Node, tag string) *dom.Node { return firstChild(table, tag) }

// SetTablePart replaces a table's caption, thead or tfoot. part may be nil.
//
// https://html.spec.whatwg.org/multipage/tables.html#dom-table-thead
func SetTablePart(table *dom.Node, tag string, part *dom.Node) error {
	if part != nil && !part.Is(tag) {
		return dom.Errorf("HierarchyRequestError", "the element is not a %s", tag)
	}
	if old := TablePart(table, tag); old != nil {
		old.Remove()
	}
	if part == nil {
		return nil
	}
	follows := func(n *dom.Node) bool {
		return tag == "caption" || tag == "thead" && n.IsElement() && !isOneOf(n, "caption", "colgroup")
	}
	return table.InsertBefore(part, dom.Find(table.Children(), follows))
}

// CreateBody adds a tbody after a table's last.
//
// https://html.spec.whatwg.org/multipage/tables.html#dom-table-createtbody
func CreateBody(table *dom.Node) (*dom.Node, error) {
	var before *dom.Node
	for body := range Bodies(table).All() {
		before = body.NextSibling()
	}
	body := table.Document().CreateElement("tbody")
	return body, table.InsertBefore(body, before)
}
