package custom

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// Changed enqueues the reactions to a change.
func (r *Registry) Changed(c *dom.Change) {
	switch n := c.Target; {
	case !r.used:
		return
	case c.Kind == dom.Created:
		r.tryUpgrade(n)
	case c.Kind == dom.Attributes && definitionOf(n) != nil && c.Absent:
		r.attributeChanged(n, c.Attribute, nil)
	case c.Kind == dom.Attributes && definitionOf(n) != nil:
		r.attributeChanged(n, c.Attribute, c.OldValue)
	case c.Kind == dom.Removed && c.Moving:
		return
	case c.Kind == dom.Inserted && n.IsConnected(), c.Kind == dom.Removed && c.Parent.IsConnected(),
		c.Kind == dom.Adopted:
		for e := range n.ShadowIncluding() {
			r.moved(e, c)
		}
	}
	if r.hasControls {
		r.updateControls(c)
	}
}

func (r *Registry) moved(e *dom.Node, c *dom.Change) {
	switch d := definitionOf(e); {
	case d == nil && c.Kind == dom.Inserted && !c.Moving:
		r.tryUpgrade(e)
	case d == nil:
	case c.Moving && d.Callbacks[ConnectedMove] != nil:
		r.call(e, ConnectedMove)
	case c.Moving:
		r.call(e, Disconnected)
		r.call(e, Connected)
	case c.Kind == dom.Inserted:
		r.call(e, Connected)
	case c.Kind == dom.Removed:
		r.call(e, Disconnected)
	default:
		r.call(e, Adopted, c.Parent, e.Document().Node)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#enqueue-a-custom-element-callback-reaction
func (r *Reactions) call(e *dom.Node, name Callback, args ...any) {
	if callback := states.Of(e).definition.Callbacks[name]; callback != nil {
		r.enqueue(e, func() { callback(e, args...) })
	}
}

func (r *Reactions) attributeChanged(e *dom.Node, name dom.Name, before any) {
	if !slices.Contains(states.Of(e).definition.Observed, name.Local) {
		return
	}
	var after, namespace any
	if i := e.IndexAttrNS(name.Namespace, name.Local); i >= 0 {
		after = e.Attrs()[i].Value
	}
	if name.Namespace != "" {
		namespace = name.Namespace
	}
	r.call(e, AttributeChanged, name.Local, before, after, namespace)
}

// updateControls looks at the form-associated elements that a change can have given another form, or disabled.
func (r *Reactions) updateControls(c *dom.Change) {
	n := c.Target
	namesForm := func(e *dom.Node) bool { return e.Is("form") && e.HasAttr("id") }
	switch name := c.Attribute.Local; {
	case c.Kind == dom.Inserted || c.Kind == dom.Removed:
		r.updateTree(n)
		// A form attribute reaches across the tree.
		if parent := cmp.Or(c.Parent, n); parent.IsConnected() && dom.Find(n.ShadowIncluding(), namesForm) != nil {
			r.updateTree(parent.Root())
		}
	case name == "form" || name == "disabled":
		r.updateTree(n)
	case name == "id" && n.Is("form"):
		r.updateTree(n.Root())
	}
}

func (r *Reactions) updateTree(root *dom.Node) {
	for e := range root.ShadowIncluding() {
		if d := definitionOf(e); d != nil && d.FormAssociated {
			r.updateControl(e)
		}
	}
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#reset-the-form-owner
func (r *Reactions) updateControl(e *dom.Node) {
	s := states.Of(e)
	if form := elements.Form(e); form != s.form {
		s.form = form
		r.call(e, FormAssociated, form)
	}
	if disabled := elements.Disabled(e); disabled != s.disabled {
		s.disabled = disabled
		r.call(e, FormDisabled, disabled)
	}
}
