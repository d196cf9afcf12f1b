package dom

import "strings"

// A Document is a document node, with what its nodes share.
//
// https://dom.spec.whatwg.org/#concept-document
type Document struct {
	*Node
	URL    string
	XML    bool   // whether names keep their case
	Quirks bool   // whether the source had no doctype
	Window Target // ends each event's path; nil for a document that is not shown

	host     Host
	version  uint64
	listed   map[string]bool // the attributes that live lists read; nil until there is a list of descendants
	searched uint64
	ids      map[string]map[*Node]bool // connected elements by id
	inert    *Document                 // owns the contents of templates
}

// NewDocument returns an empty HTML document. host may be nil.
func NewDocument(host Host) *Document {
	if host == nil {
		host = noHost{}
	}
	d := &Document{URL: "about:blank", host: host, ids: map[string]map[*Node]bool{}}
	d.Node = &Node{kind: DocumentNode, connected: true, doc: d}
	return d
}

// Host returns the host that the document was made with.
func (d *Document) Host() Host { return d.host }

// FullyActive reports whether a window shows the document. One that it has stopped showing never comes back.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#fully-active
func (d *Document) FullyActive() bool { return d.Window != nil }

// Version returns a number that grows with each change to a node of the document.
func (d *Document) Version() uint64 { return d.version }

// Searched returns how many nodes queries and live lists have looked at, which is what they cost.
func (d *Document) Searched() uint64 { return d.searched }

func (d *Document) changed(c Change) {
	d.version++
	d.outdateLists(c)
	d.host.Changed(c)
}

// CreateElement returns a new HTML element. The name must be valid and in lower case.
func (d *Document) CreateElement(local string) *Node {
	return d.CreateElementNS(Name{Namespace: HTML, Local: local})
}

// CreateElementNS returns a new element with a valid name.
//
// https://dom.spec.whatwg.org/#concept-create-element
func (d *Document) CreateElementNS(name Name) *Node {
	n := &Node{kind: ElementNode, doc: d, name: name}
	if n.Is("template") {
		n.inner = &Node{kind: FragmentNode, doc: d.templateOwner(), outer: n}
	}
	return n
}

// https://html.spec.whatwg.org/multipage/scripting.html#appropriate-template-contents-owner-document
func (d *Document) templateOwner() *Document {
	if d.inert == nil {
		d.inert = NewDocument(d.host)
		d.inert.inert = d.inert
	}
	return d.inert
}

// Content returns the contents of a template element, or nil.
func (n *Node) Content() *Node {
	if !n.Is("template") {
		return nil
	}
	return n.inner
}

// CreateText returns a new text node.
func (d *Document) CreateText(data string) *Node { return &Node{kind: TextNode, doc: d, data: data} }

// CreateComment returns a new comment.
func (d *Document) CreateComment(data string) *Node {
	return &Node{kind: CommentNode, doc: d, data: data}
}

// CreateProcessingInstruction returns a new processing instruction.
func (d *Document) CreateProcessingInstruction(target, data string) *Node {
	return &Node{kind: ProcessingInstructionNode, doc: d, name: Name{Local: target}, data: data}
}

// CreateFragment returns a new, empty fragment.
func (d *Document) CreateFragment() *Node { return &Node{kind: FragmentNode, doc: d} }

// CreateDoctype returns a new doctype. Its identifiers are its attributes "public" and "system".
func (d *Document) CreateDoctype(name, public, system string) *Node {
	return &Node{kind: DoctypeNode, doc: d, name: Name{Local: name}, attrs: []Attr{
		{Name: Name{Local: "public"}, Value: public}, {Name: Name{Local: "system"}, Value: system},
	}}
}

// DocumentElement returns the root element, or nil.
func (d *Document) DocumentElement() *Node { return Find(d.Children(), (*Node).IsElement) }

// Head returns the head element, or nil.
func (d *Document) Head() *Node { return d.section(func(n *Node) bool { return n.Is("head") }) }

// Body returns the body element, or nil.
func (d *Document) Body() *Node {
	return d.section(func(n *Node) bool { return n.Is("body") || n.Is("frameset") })
}

func (d *Document) section(match func(*Node) bool) *Node {
	if root := d.DocumentElement(); root.Is("html") {
		return Find(root.Children(), match)
	}
	return nil
}

// ElementByID returns the first descendant with the given id, or nil.
//
// https://dom.spec.whatwg.org/#dom-nonelementparentnode-getelementbyid
func (n *Node) ElementByID(id string) *Node {
	if id == "" {
		return nil
	}
	if known := n.doc.ids[id]; n.connected && len(known) < 2 {
		for only := range known {
			if only != n && n.Contains(only) {
				return only
			}
		}
		return nil
	}
	return Find(n.Descendants(), func(e *Node) bool { return e.kind == ElementNode && e.Attr("id") == id })
}

func (d *Document) indexID(id string, element *Node, present bool) {
	switch known := d.ids[id]; {
	case id == "":
	case present && known == nil:
		d.ids[id] = map[*Node]bool{element: true}
	case present:
		known[element] = true
	case len(known) == 1:
		delete(d.ids, id)
	default:
		delete(known, element)
	}
}

// CheckElementName returns an error unless name is a valid element local name.
//
// https://dom.spec.whatwg.org/#valid-element-local-name
func CheckElementName(name string) error {
	letter := func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
	if name != "" && letter(rune(name[0])) {
		return checkName(name, "")
	}
	for i, r := range name {
		later := i > 0 && (letter(r) || r == '-' || r == '.' || r >= '0' && r <= '9')
		if r != ':' && r != '_' && r < 0x80 && !later {
			return invalidName(name)
		}
	}
	return checkName(name, "")
}

// CheckAttributeName returns an error unless name is a valid attribute local name.
//
// https://dom.spec.whatwg.org/#valid-attribute-local-name
func CheckAttributeName(name string) error { return checkName(name, "=") }

func checkName(name, alsoForbidden string) error {
	if name == "" || strings.ContainsAny(name, Whitespace+"\x00/>") || strings.ContainsAny(name, alsoForbidden) {
		return invalidName(name)
	}
	return nil
}

func invalidName(name string) error {
	return Errorf("InvalidCharacterError", "%q is not a valid name", name)
}

// ParseName splits a qualified name, checking its local part with check.
//
// https://dom.spec.whatwg.org/#validate-and-extract
func ParseName(namespace, qualified string, check func(string) error) (Name, error) {
	name := Name{Namespace: namespace, Local: qualified}
	if prefix, local, ok := strings.Cut(qualified, ":"); ok {
		if err := checkName(prefix, ""); err != nil {
			return name, err
		}
		name.Prefix = prefix
		name.Local = local
	}
	if err := check(name.Local); err != nil {
		return name, err
	}
	declares := qualified == "xmlns" || name.Prefix == "xmlns"
	if name.Prefix != "" && namespace == "" || name.Prefix == "xml" && namespace != XML ||
		declares != (namespace == XMLNS) {
		return name, Errorf("NamespaceError", "%q does not fit the namespace %q", qualified, namespace)
	}
	return name, nil
}
