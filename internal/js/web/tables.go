package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://html.spec.whatwg.org/multipage/tables.html
func declareTables(s *webidl.Set) {
	// parts defines a list of a table's parts, with the methods that add and delete one.
	parts := func(interfaces, name, noun, tag string, isPart func(owner, e node) bool) {
		extend(s, interfaces, func(c class[node]) {
			all := func(owner node) *live.Collection {
				isSection := func(e node) bool { return e.Is("thead") || e.Is("tbody") || e.Is("tfoot") }
				return live.Shared(owner, name, live.ElementsWithin(owner, isSection, func(e node) bool {
					return isPart(owner, e)
				}))
			}
			at := func(owner node, v value, extra int) node {
				index := v.Int()
				if index < -1 || index >= all(owner).Len()+extra {
					c.throw("IndexSizeError", "the index is out of range")
				}
				if v.IsUndefined() || index == -1 {
					index = max(all(owner).Len()-1+extra, 0)
				}
				return all(owner).Item(index)
			}
			c.Same(name, func(owner node) any { return &htmlCollection{nodeList{r: c.Realm, nodes: all(owner)}} }, nil)
			c.Method("insert"+noun, 0, func(owner node, a call) any {
				part := owner.Document().CreateElement(tag)
				parent := owner
				before := at(owner, a.Arg(0), 1)
				if neighbour := cmp.Or(before, at(owner, c.ToJS(-1), 0)); neighbour != nil {
					parent = neighbour.Parent()
				} else if owner.Is("table") {
					parent = live.ByTagName(owner, "tbody").Item(0)
					if parent == nil {
						parent = owner.Document().CreateElement("tbody")
						c.Check(owner.AppendChild(parent))
					}
				}
				c.Check(parent.InsertBefore(part, before))
				return part
			})
			c.Action("delete"+noun, 1, func(owner node, a call) {
				if part := at(owner, a.Arg(0), 0); part != nil {
					part.Remove()
				}
			})
		})
	}
	parts("HTMLTableElement HTMLTableSectionElement", "rows", "Row", "tr", func(owner, e node) bool {
		return e.Is("tr") && (e.Parent() == owner || e.Parent().Parent() == owner)
	})
	parts("HTMLTableRowElement", "cells", "Cell", "td", func(owner, e node) bool {
		return e.Parent() == owner && (e.Is("td") || e.Is("th"))
	})
	child := func(e node, tag string) node { return dom.Find(e.Children(), func(n node) bool { return n.Is(tag) }) }
	extend(s, "HTMLTableElement", func(c class[node]) {
		c.Same("tBodies", func(e node) any {
			return &htmlCollection{nodeList{r: c.Realm, nodes: live.Children(e, func(n node) bool {
				return n.Is("tbody")
			})}}
		}, nil)
		for name, tag := range (sortedMap[string]{"caption": "caption", "tHead": "thead", "tFoot": "tfoot"}).all() {
			c.Get(name, func(e node) any { return child(e, tag) })
			c.Method("create"+strings.ToUpper(name[:1])+name[1:], 0, func(e node, _ call) any {
				if child(e, tag) == nil {
					before := dom.Find(e.Children(), func(n node) bool {
						return tag == "caption" ||
							tag == "thead" && n.IsElement() && !n.Is("caption") && !n.Is("colgroup")
					})
					c.Check(e.InsertBefore(e.Document().CreateElement(tag), before))
				}
				return child(e, tag)
			})
		}
		c.Method("createTBody", 0, func(e node, _ call) any {
			var before node
			for n := range e.Children() {
				if n.Is("tbody") {
					before = n.NextSibling()
				}
			}
			body := e.Document().CreateElement("tbody")
			c.Check(e.InsertBefore(body, before))
			return body
		})
	})
	index := func(interfaceName, name, list string, owner func(node) node) {
		extend(s, interfaceName, func(c class[node]) {
			c.Get(name, func(e node) any {
				if parent := owner(e); parent != nil {
					if all, ok := c.Native(c.ToJS(parent).Get(list)).(*htmlCollection); ok {
						return slices.Index(slices.Collect(all.nodes.All()), e)
					}
				}
				return -1
			})
		})
	}
	index("HTMLTableCellElement", "cellIndex", "cells", node.Parent)
	index("HTMLTableRowElement", "sectionRowIndex", "rows", node.Parent)
	index("HTMLTableRowElement", "rowIndex", "rows", func(e node) node {
		if parent := e.Parent(); parent != nil && !parent.Is("table") {
			return parent.Parent()
		}
		return e.Parent()
	})
}
