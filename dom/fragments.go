package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

// Parse returns a document built from source at once. No script runs. host may be nil.
func Parse(host Host, source string) (*Document, error) { return builder{}.document(host, source) }

// ParseUnsafe is [Parse] for markup that may declare shadow roots.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsehtmlunsafe
func ParseUnsafe(host Host, source string) (*Document, error) {
	return builder{shadowRoots: true}.document(host, source)
}

// A builder makes nodes from markup that no observer can see yet.
type builder struct {
	shadowRoots bool // whether a template may declare one
}

func (b builder) document(host Host, source string) (*Document, error) {
	d := NewDocument(host)
	tree, err := markup.Parse(source, nil)
	if err != nil {
		return nil, parseError(err)
	}
	for c := range tree.ChildNodes() {
		b.build(d.Node, c)
	}
	d.Quirks = d.lacksDoctype()
	return d, nil
}

// ParseFragment returns a fragment of what source would be as the content of
// the element context. Its scripts never run.
//
// https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm
func ParseFragment(context *Node, source string) (*Node, error) {
	return builder{}.fragment(context, source)
}

func (b builder) fragment(context *Node, source string) (*Node, error) {
	local := context.name.Local
	if context.kind != ElementNode {
		local = "body"
	}
	tree, err := markup.Parse(source, &html.Node{
		Type:      html.ElementNode,
		Data:      local,
		DataAtom:  atom.Lookup([]byte(local)),
		Namespace: foreign[context.name.Namespace],
	})
	if err != nil {
		return nil, parseError(err)
	}
	fragment := context.contentOrSelf().doc.CreateFragment()
	for n := range tree.ChildNodes() {
		b.build(fragment, n)
	}
	return fragment, nil
}

// SetInnerHTML replaces the children of an element or shadow root with parsed markup.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-element-innerhtml
func (n *Node) SetInnerHTML(source string) error { return builder{}.fill(n, source) }

// SetHTMLUnsafe is [Node.SetInnerHTML] for markup that may declare shadow roots.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-element-sethtmlunsafe
func (n *Node) SetHTMLUnsafe(source string) error { return builder{shadowRoots: true}.fill(n, source) }

func (b builder) fill(n *Node, source string) error {
	context := n
	if n.Shadow() != nil {
		context = n.outer
	}
	fragment, err := b.fragment(context, source)
	if err != nil {
		return err
	}
	return n.contentOrSelf().ReplaceChildren(fragment)
}

// build appends a copy of a parsed subtree.
func (b builder) build(parent *Node, parsed *html.Node) {
	child := parent.doc.CreateParsed(parsed, nil)
	var content *Node
	if b.shadowRoots {
		content = parent.AttachDeclared(child)
	}
	if content == nil {
		parent.attach(child, nil, false)
		content = child.contentOrSelf()
	}
	for c := range parsed.ChildNodes() {
		b.build(content, c)
	}
}

// The short names that package html gives to namespaces.
var (
	namespaces = map[string]string{
		"svg":   infra.SVGNamespace,
		"math":  infra.MathMLNamespace,
		"xlink": infra.XLinkNamespace,
		"xml":   infra.XMLNamespace,
		"xmlns": infra.XMLNSNamespace,
	}
	foreign = map[string]string{infra.SVGNamespace: "svg", infra.MathMLNamespace: "math"}
)

// CreateParsed returns a new node like one that package html has parsed, without its children.
// If it is an element, prepare, which may be nil, sees it before the host does.
//
// https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
func (d *Document) CreateParsed(parsed *html.Node, prepare func(*Node)) *Node {
	switch parsed.Type {
	case html.TextNode:
		return d.CreateText(parsed.Data)
	case html.DoctypeNode:
		ids := map[string]string{}
		for _, a := range parsed.Attr {
			ids[a.Key] = a.Val
		}
		return d.CreateDoctype(parsed.Data, ids["public"], ids["system"])
	case html.ElementNode:
		name := Name{Namespace: infra.HTMLNamespace, Local: parsed.Data}
		if parsed.Namespace != "" {
			name.Namespace = namespaces[parsed.Namespace]
		}
		n := d.CreateElementNS(name)
		for _, a := range parsed.Attr {
			name := Name{namespaces[a.Namespace], a.Namespace, a.Key}
			if n.IndexAttrNS(name.Namespace, name.Local) < 0 {
				n.attrs = append(n.attrs, Attr{Name: name, Value: a.Val})
			}
		}
		if n.HasAttr("is") {
			n.SetIsValue(n.Attr("is"))
		}
		if prepare != nil {
			prepare(n)
		}
		d.changed(Change{Kind: Created, Target: n})
		return n
	default:
		return d.CreateComment(parsed.Data)
	}
}

func (d *Document) lacksDoctype() bool {
	return Find(d.Children(), func(n *Node) bool { return n.kind == DoctypeNode }) == nil
}

// parseError explains the parser's one failure, its limit on nesting.
func parseError(err error) error {
	return Errorf("NotSupportedError", "the HTML is nested too deeply (%v)", err)
}
