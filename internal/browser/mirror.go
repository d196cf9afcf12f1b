package browser

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/locator"
)

// A mirror is a snapshot as a DOM of the model's, so that a selector means in Chrome just what it means there.
// It is the [elements.Host] of its documents and the [locator.Page] of its searches.
type mirror struct {
	elements.Scripts // nil, since none is run

	originals map[*dom.Node]*Node
	contents  map[*dom.Node]*dom.Document
}

// A search is the outcome of a selector in Chrome.
type search struct {
	*locator.Search

	first *Node // or nil
}

var pseudoClass = lazy.Regexp(`:([a-z-]+(?:\((?:ltr|rtl)\))?)`)

func (t *Tab) search(selector string) (search, error) {
	chain, err := locator.Parse(selector)
	if err != nil {
		return search{}, err
	}
	w := wanted{Styles: chain.Volatile}
	for _, match := range pseudoClass().FindAllStringSubmatch(selector, -1) {
		w.States = append(w.States, match[1])
	}
	root, err := t.snapshot(w)
	if err != nil {
		return search{}, err
	}
	return searchIn(root, chain), nil
}

func searchIn(root *Node, chain *locator.Chain) search {
	m := &mirror{originals: map[*dom.Node]*Node{}, contents: map[*dom.Node]*dom.Document{}}
	found := chain.Search(m, m.document(root))
	return search{found, m.originals[found.First()]}
}

func (m *mirror) document(root *Node) *dom.Document {
	d := dom.NewDocument(m)
	d.URL = root.URL
	m.fill(d, d.Node, root)
	return d
}

func (m *mirror) fill(d *dom.Document, parent *dom.Node, original *Node) {
	for _, child := range original.Children {
		switch child.Name {
		case "#comment":
		case "#text":
			_ = parent.AppendChild(d.CreateText(child.Text))
		case "#document":
			m.contents[parent] = m.document(child)
		case "#shadow-root":
			if root, err := parent.AttachShadow(dom.ShadowOptions{}); err == nil {
				m.fill(d, root, child)
			}
		default:
			m.addElement(d, parent, child)
		}
	}
}

func (m *mirror) addElement(d *dom.Document, parent *dom.Node, original *Node) {
	e := d.CreateElementNS(dom.Name{Namespace: original.Namespace, Local: original.Name})
	m.originals[e] = original
	for _, attr := range original.Attrs {
		e.SetAttr(attr.Name, attr.Value)
	}
	_ = parent.AppendChild(e) // it was a child in Chrome
	switch {
	case e.Is("template"):
		return
	case e.Is("input"):
		elements.SetChecked(e, original.Checked)
	case e.Is("option") && original.Checked:
		elements.SetSelected(e, true)
	}
	m.fill(d, e, original)
	if original.Value != nil && *original.Value != elements.Value(e) {
		_ = elements.SetValue(m, e, *original.Value) // which only a file input refuses
	}
}

func (m *mirror) Rendered(e *dom.Node) *style.Computed {
	for around := e; around != nil; around = around.ParentOrHost() {
		if n := m.originals[around]; n != nil && n.Display == "none" {
			return nil
		}
	}
	computed := &style.Computed{}
	computed.Display = keyword.Block
	computed.Visibility = keyword.Visible
	switch m.originals[e].Display {
	case "inline":
		computed.Display = keyword.Inline
	case "contents":
		computed.Display = keyword.Contents
	}
	if visibility := m.originals[e].Visibility; visibility == "hidden" || visibility == "collapse" {
		computed.Visibility = keyword.Hidden
	}
	return computed
}

func (m *mirror) Shows(e *dom.Node) bool            { return m.originals[e].Shown }
func (m *mirror) HasArea(e *dom.Node) bool          { return m.originals[e].HasArea }
func (m *mirror) Content(e *dom.Node) *dom.Document { return m.contents[e] }

func (m *mirror) InState(e *dom.Node, state string) bool {
	if name, argument, ok := strings.Cut(state, " "); ok {
		state = name + "(" + argument + ")"
	}
	return slices.Contains(m.originals[e].States, state)
}

func (*mirror) Now() time.Duration                   { return 0 }
func (*mirror) Call(callback func())                 { callback() }
func (*mirror) Changed(*dom.Change)                  {}
func (*mirror) Activation(*dom.Node) *dom.Activation { return nil }

func (*mirror) QueueElementTask(*dom.Node, string, func()) {}
func (*mirror) QueueLateEvent(*dom.Node, string, func())   {}
