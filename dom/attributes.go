package dom

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

// An Attr is an attribute of an element.
//
// https://dom.spec.whatwg.org/#concept-attribute
type Attr struct {
	Name
	Value string

	node *Node // made on demand: few scripts ask for attribute nodes
}

// Attrs returns the attributes in order. The slice must not be modified.
func (n *Node) Attrs() []Attr { return n.attrs }

// Attr returns the value of the attribute with that local name and no namespace, or "".
func (n *Node) Attr(local string) string {
	if i := n.IndexAttrNS("", local); i >= 0 {
		return n.attrs[i].Value
	}
	return ""
}

// HasAttr reports whether there is an attribute with that local name and no namespace.
func (n *Node) HasAttr(local string) bool { return n.IndexAttrNS("", local) >= 0 }

// IndexAttrNS returns the index in [Node.Attrs] of an attribute, or -1.
func (n *Node) IndexAttrNS(namespace, local string) int {
	for i := range n.attrs {
		if a := &n.attrs[i]; a.Local == local && a.Namespace == namespace {
			return i
		}
	}
	return -1
}

// SetAttr sets the attribute with a valid local name and no namespace.
func (n *Node) SetAttr(local, value string) { n.SetAttrNS(Name{Local: local}, value) }

// SetAttrNS sets the attribute with a valid name.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-set-value
func (n *Node) SetAttrNS(name Name, value string) {
	n.changeAttr(name, value, func(i int) {
		if i < 0 {
			n.attrs = append(n.attrs, Attr{Name: name, Value: value})
		} else {
			n.attrs[i].Value = value
		}
	})
}

// RemoveAttr removes the attribute with that local name and no namespace, if there is one.
func (n *Node) RemoveAttr(local string) { n.RemoveAttrAt(n.IndexAttrNS("", local)) }

// RemoveAttrAt removes the attribute at an index, unless that is negative.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-remove
func (n *Node) RemoveAttrAt(i int) {
	if i >= 0 {
		n.changeAttr(n.attrs[i].Name, "", func(i int) {
			n.attrs[i].releaseNode()
			n.attrs = slices.Delete(n.attrs, i, i+1)
		})
	}
}

// changeAttr makes a change that leaves the named attribute with a value, or none. It passes on its index.
//
// https://dom.spec.whatwg.org/#handle-attribute-changes
func (n *Node) changeAttr(name Name, value string, change func(index int)) {
	c := Change{Kind: Attributes, Target: n, Attribute: name, Absent: true}
	i := n.IndexAttrNS(name.Namespace, name.Local)
	if i >= 0 {
		c.OldValue = n.attrs[i].Value
		c.Absent = false
	}
	var slots slotWatch
	if name == (Name{Local: "name"}) && n.Is("slot") {
		slots = n.watchSlots(n, value)
	}
	change(i)
	if name == (Name{Local: "id"}) && n.connected {
		n.doc.indexID(c.OldValue, n, false)
		n.doc.indexID(n.Attr("id"), n, true)
	}
	n.doc.changed(c)
	slots.signalChanges()
	if name == (Name{Local: "slot"}) && n.parent != nil {
		n.signalMove(c.OldValue, value)
	}
}

// CreateAttrNode returns an attribute node that belongs to no element.
func (d *Document) CreateAttrNode(name Name) *Node {
	return &Node{kind: AttributeNode, doc: d, name: name}
}

// AttrNode returns the attribute at an index as a node, or nil if there is none.
func (n *Node) AttrNode(i int) *Node {
	if i < 0 || i >= len(n.attrs) {
		return nil
	}
	a := &n.attrs[i]
	if a.node == nil {
		a.node = &Node{kind: AttributeNode, doc: n.doc, name: a.Name, outer: n}
	}
	return a.node
}

// SetAttrNode gives the element an attribute node, and returns the one that it replaces.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-set
func (n *Node) SetAttrNode(attr *Node) (old *Node, err error) {
	if attr.outer == n {
		return attr, nil
	}
	if attr.outer != nil {
		return nil, Errorf("InUseAttributeError", "the attribute belongs to another element")
	}
	n.changeAttr(attr.name, attr.data, func(i int) {
		old = n.AttrNode(i)
		if old != nil {
			n.attrs[i].releaseNode()
		} else {
			i = len(n.attrs)
			n.attrs = append(n.attrs, Attr{})
		}
		attr.outer = n
		attr.doc = n.doc
		n.attrs[i] = Attr{attr.name, attr.data, attr}
	})
	return old, nil
}

func (a *Attr) releaseNode() {
	if a.node != nil {
		a.node.outer = nil
		a.node.data = a.Value
	}
}

// HasClass reports whether the class attribute lists class.
func (n *Node) HasClass(class string) bool {
	if n.doc.Quirks {
		return hasToken(infra.Lower(n.Attr("class")), infra.Lower(class))
	}
	return hasToken(n.Attr("class"), class)
}

func hasToken(list, token string) bool {
	if !strings.Contains(list, token) {
		return false
	}
	for t := range strings.FieldsFuncSeq(list, infra.IsSpace) {
		if t == token {
			return true
		}
	}
	return false
}
