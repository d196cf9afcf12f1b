package dom

import (
	"slices"

	"github.com/loopsim/loopsim/internal/infra"
)

// A Document is a document node, with what its nodes share.
//
// https://dom.spec.whatwg.org/#concept-document
type Document struct {
	*Node
	URL    string
	XML    bool   // whether names keep their case
	Quirks bool   // whether the source had no doctype
	Window Target // ends each event's path; nil for a document that is not shown
	// Language is that of the elements that no lang attribute covers, or "".
	Language string
	// BeforeRemoval, if set, is called before a connected node, or all its children, are removed. It may run scripts.
	BeforeRemoval func(n *Node, childrenOnly bool)

	host     Host
	version  uint64
	watchers []func(*Change)
	spare    *Change // for the next change, so that none is allocated
	searched uint64
	compared uint64
	recalled uint64 // counts the searches that cost less the second time
	lacks    []*lack
	matching *matchContext             // nil outside [Document.Matching]
	ids      map[string]map[*Node]bool // connected elements by id
	firsts   map[string]firstWithID    // for ids that several have
	inert    *Document                 // owns the contents of templates
}

// NewDocument returns an empty HTML document. host may be nil.
func NewDocument(host Host) *Document {
	if host == nil {
		host = noHost{}
	}
	d := &Document{URL: "about:blank", host: host, ids: map[string]map[*Node]bool{}, firsts: map[string]firstWithID{}}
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

// Searched returns how many nodes queries have looked at, which is what they cost.
func (d *Document) Searched() uint64 { return d.searched }

// Watch passes each change to the document's nodes to watcher, before the host hears of it.
// The watcher must change no node.
func (d *Document) Watch(watcher func(*Change)) { d.watchers = append(d.watchers, watcher) }

func (d *Document) changed(change Change) {
	c := d.lend()
	*c = change
	d.announce(c)
}

func (d *Document) announce(c *Change) {
	d.version++
	if len(d.lacks) > 0 {
		d.lacks = slices.DeleteFunc(d.lacks, func(l *lack) bool { return !l.outlasts(c) })
	}
	for _, watcher := range d.watchers {
		watcher(c)
	}
	d.host.Changed(c)
	*c = Change{}
	d.spare = c
}

// lend returns room for a change. The host may make further ones while it is told of that.
func (d *Document) lend() *Change {
	c := d.spare
	d.spare = nil
	if c == nil {
		c = new(Change)
	}
	return c
}

// CreateElement returns a new HTML element. The name must be valid and in lower case.
func (d *Document) CreateElement(local string) *Node {
	return d.CreateElementNS(Name{Namespace: infra.HTMLNamespace, Local: local})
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

// SetPrefix gives a new element a namespace prefix.
func (n *Node) SetPrefix(prefix string) { n.name.Prefix = prefix }

var isValues Key[string]

// IsValue returns the name that a built-in element was given to be customized by, or "".
//
// https://dom.spec.whatwg.org/#concept-element-is-value
func (n *Node) IsValue() string {
	if is := isValues.Peek(n); is != nil {
		return *is
	}
	return ""
}

// HasIsValue reports whether the element was given such a name, even an empty one.
func (n *Node) HasIsValue() bool { return isValues.Peek(n) != nil }

// SetIsValue gives a new element that name.
func (n *Node) SetIsValue(name string) { *isValues.Of(n) = name }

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

// CreateCDATA returns a new CDATA section.
func (d *Document) CreateCDATA(data string) *Node {
	return &Node{kind: TextNode, doc: d, name: Name{Local: "#cdata-section"}, data: data}
}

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
	if first := n.doc.firsts[id]; first.root == n && n.connected {
		return first.element
	}
	found := Find(n.Descendants(), func(e *Node) bool { return e.kind == ElementNode && e.Attr("id") == id })
	if n.connected && found != nil {
		n.doc.firsts[id] = firstWithID{n, found}
	}
	return found
}

// A firstWithID is the result of a search, which holds until an element with the id comes, goes or moves.
type firstWithID struct{ root, element *Node }

// CountID returns how many connected elements have an id, in shadow trees too.
func (d *Document) CountID(id string) int { return len(d.ids[id]) }

func (d *Document) indexID(id string, element *Node, present bool) {
	delete(d.firsts, id)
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
