package dom

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

// ShadowOptions are the settings of a shadow root.
type ShadowOptions struct {
	Closed, DelegatesFocus bool
	Clonable, Serializable bool
	ManualSlots            bool // whether slots show what [Node.Assign] gives them, whatever their names

	declarative bool // made by the parser, and not yet claimed by a script
}

var shadowOptions Key[ShadowOptions]

var shadowHosts = infra.Fields(`
	article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span`)

// AttachShadow gives an element a shadow root, and returns it.
//
// https://dom.spec.whatwg.org/#concept-attach-a-shadow-root
func (n *Node) AttachShadow(options ShadowOptions) (*Node, error) {
	if !n.IsHTML() || !markup.IsCustomName(n.name.Local) && !slices.Contains(shadowHosts, n.name.Local) {
		return nil, Errorf("NotSupportedError", "<%s> cannot have a shadow root", n.name)
	}
	if n.inner == nil {
		return n.newShadowRoot(options), nil
	}
	current := n.inner.Shadow()
	if !current.declarative || options.declarative || current.Closed != options.Closed {
		return nil, Errorf("NotSupportedError", "the element already has a shadow root")
	}
	current.declarative = false
	return n.inner, n.inner.ReplaceChildren(nil)
}

func (n *Node) newShadowRoot(options ShadowOptions) *Node {
	n.inner = &Node{kind: FragmentNode, doc: n.doc, connected: n.connected, outer: n}
	*shadowOptions.Of(n.inner) = options
	n.doc.version++
	if n.connected && n.first != nil {
		n.StateChanged() // its children are no longer shown
	}
	return n.inner
}

// AttachDeclared gives an element the shadow root that a template declares, and returns it.
// It returns nil if the template is to be an ordinary one.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead:attach-a-shadow-root
func (n *Node) AttachDeclared(template *Node) *Node {
	if !template.Is("template") {
		return nil
	}
	mode := infra.Lower(template.Attr("shadowrootmode"))
	if mode != "open" && mode != "closed" {
		return nil
	}
	root, _ := n.AttachShadow(ShadowOptions{
		Closed:         mode == "closed",
		DelegatesFocus: template.HasAttr("shadowrootdelegatesfocus"),
		Clonable:       template.HasAttr("shadowrootclonable"),
		Serializable:   template.HasAttr("shadowrootserializable"),
		ManualSlots:    infra.Lower(template.Attr("shadowrootslotassignment")) == "manual",
		declarative:    true,
	})
	return root
}

// ShadowRoot returns the element's shadow root, open or closed, or nil.
func (n *Node) ShadowRoot() *Node {
	if n.inner == nil || n.Is("template") {
		return nil
	}
	return n.inner
}

// Shadow returns the settings of a shadow root, or nil if n is not one.
func (n *Node) Shadow() *ShadowOptions {
	if n.kind != FragmentNode {
		return nil
	}
	return shadowOptions.Peek(n)
}

// ShadowIncluding yields n and its descendants in shadow-including tree order.
func (n *Node) ShadowIncluding() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	for d := n; d != nil; d = d.Following(n) {
		if !yield(d) || d.ShadowRoot() != nil && !d.inner.walk(yield) {
			return false
		}
	}
	return true
}

// ParentOrHost returns the parent, or the host of a shadow root.
func (n *Node) ParentOrHost() *Node {
	if n.Shadow() != nil {
		return n.outer
	}
	return n.parent
}

func (n *Node) shadowIncludingRoot() *Node {
	for n.ParentOrHost() != nil {
		n = n.ParentOrHost()
	}
	return n
}

// ShadowContains reports whether other is n or a shadow-including descendant of n.
func (n *Node) ShadowContains(other *Node) bool {
	for other != nil && other != n {
		other = other.ParentOrHost()
	}
	return other != nil
}

// Retarget returns what stands for a, seen from b: a, or the host that hides it.
//
// https://dom.spec.whatwg.org/#retarget
func Retarget(a, b Target) Target {
	from, _ := b.(*Node)
	for {
		node, ok := a.(*Node)
		if !ok {
			return a
		}
		root := node.Root()
		if root.Shadow() == nil || root.ShadowContains(from) {
			return a
		}
		a = root.outer
	}
}
