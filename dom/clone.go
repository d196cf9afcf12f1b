package dom

// Clone returns a copy of node that belongs to d, with its descendants if deep.
//
// https://dom.spec.whatwg.org/#concept-node-clone
func (d *Document) Clone(node *Node, deep bool) *Node {
	var clone *Node
	switch node.kind {
	case DocumentNode:
		d = NewDocument(d.host)
		d.URL = node.doc.URL
		d.XML = node.doc.XML
		d.Quirks = node.doc.Quirks
		clone = d.Node
	case ElementNode:
		clone = d.CreateElementNS(node.name)
		if node.HasIsValue() {
			clone.SetIsValue(node.IsValue())
		}
	default:
		clone = &Node{kind: node.kind, doc: d, name: node.name, data: node.Data()}
	}
	for _, a := range node.attrs {
		clone.attrs = append(clone.attrs, Attr{Name: a.Name, Value: a.Value})
	}
	if node.kind == ElementNode {
		d.changed(Change{Kind: Created, Target: clone, Previous: node})
	}
	if root := node.ShadowRoot(); root != nil && root.Shadow().Clonable {
		clone.newShadowRoot(*root.Shadow()).cloneChildren(root)
	}
	if deep {
		clone.cloneChildren(node)
		if content := node.Content(); content != nil {
			clone.inner.cloneChildren(content)
		}
	}
	return clone
}

func (n *Node) cloneChildren(from *Node) {
	for child := range from.Children() {
		n.insert([]*Node{n.doc.Clone(child, true)}, nil)
	}
}
