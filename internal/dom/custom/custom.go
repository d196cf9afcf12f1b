// Package custom implements custom elements: their registry, upgrades and reactions.
//
// Time never moves here. Reactions run just before the DOM call that caused
// them returns to its caller; see [Reactions.Scope].
package custom

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// A Definition says how elements of one name behave. Only the names and Construct are required.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-definition
type Definition struct {
	Name     string
	Local    string // of its elements: Name, or that of the built-in element that it extends
	Observed []string
	// Construct runs the constructor on an element, and reports whether that succeeded.
	Construct               func(e *dom.Node) bool
	Connected, Disconnected func(e *dom.Node)
	Adopted                 func(e *dom.Node, from, to *dom.Document)
	// AttributeChanged gets nil for a value that is absent.
	AttributeChanged func(e *dom.Node, name dom.Name, before, after *string)
}

type state struct {
	definition *Definition // set from when an upgrade starts
	reactions  eventloop.Ring[func()]
}

var states dom.Key[state]

// Reactions is the stack of element queues that the windows of an agent share.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions-stack
type Reactions struct {
	loop         *eventloop.Loop
	used         bool
	queues       [][]*dom.Node // the first is the backup element queue
	backupQueued bool
}

// NewReactions returns an empty stack.
func NewReactions(loop *eventloop.Loop) *Reactions {
	return &Reactions{loop: loop, queues: make([][]*dom.Node, 1)}
}

// Used reports whether any element has been defined. Until then no call has reactions.
func (r *Reactions) Used() bool { return r.used }

// A Registry holds the definitions of one window. It must be passed each change to that window's documents.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#customelementregistry
type Registry struct {
	*Reactions
	document    *dom.Document
	definitions map[string]*Definition
}

// NewRegistry returns an empty registry for a document.
func (r *Reactions) NewRegistry(document *dom.Document) *Registry {
	return &Registry{Reactions: r, document: document, definitions: map[string]*Definition{}}
}

// Lookup returns the definition for an element, or nil.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#look-up-a-custom-element-definition
func (r *Registry) Lookup(e *dom.Node) *Definition {
	if !r.used || e.Document() != r.document {
		return nil
	}
	if d := r.definitions[elements.CustomName(e)]; d != nil && d.Local == e.Name().Local {
		return d
	}
	return nil
}

// Define adds a definition whose name is valid and free, and upgrades the document's elements that have it.
func (r *Registry) Define(d *Definition) {
	r.used = true
	r.definitions[d.Name] = d
	r.Upgrade(r.document.Node)
}

// Upgrade upgrades the elements of a subtree that have a definition.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-try-upgrade
func (r *Registry) Upgrade(root *dom.Node) {
	for e := range root.ShadowIncluding() {
		r.tryUpgrade(e)
	}
}

// Adopt makes an element that its constructor has just made a custom one.
func (r *Registry) Adopt(e *dom.Node, d *Definition) {
	states.Of(e).definition = d
	elements.Upgraded.Of(e)
}

// Fail marks an element that stands in for one whose constructor threw. It is never upgraded.
func (r *Registry) Fail(e *dom.Node) { states.Of(e).definition = r.Lookup(e) }

func (r *Registry) tryUpgrade(e *dom.Node) {
	if d := r.Lookup(e); d != nil && states.Of(e).definition == nil {
		r.enqueue(e, func() { r.upgrade(e, d) })
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
func (r *Reactions) upgrade(e *dom.Node, d *Definition) {
	s := states.Of(e)
	if s.definition != nil {
		return
	}
	s.definition = d
	for _, a := range e.Attrs() {
		r.attributeChanged(e, d, a.Name, nil)
	}
	if e.IsConnected() {
		r.call(e, d.Connected)
	}
	if !d.Construct(e) {
		s.reactions = eventloop.Ring[func()]{}
	} else {
		elements.Upgraded.Of(e)
		e.StateChanged()
	}
}

func definitionOf(e *dom.Node) *Definition {
	if elements.Upgraded.Peek(e) == nil {
		return nil
	}
	return states.Of(e).definition
}

// Changed enqueues the reactions to a change.
func (r *Registry) Changed(c dom.Change) {
	switch n := c.Target; {
	case !r.used:
	case c.Kind == dom.Created && !r.loop.InCallback() && r.Lookup(n) != nil:
		// Observers see what the parser has inserted before a constructor runs.
		r.loop.Checkpoint()
		r.tryUpgrade(n)
	case c.Kind == dom.Created:
		r.tryUpgrade(n)
	case c.Kind == dom.Attributes && definitionOf(n) != nil && c.Absent:
		r.attributeChanged(n, definitionOf(n), c.Attribute, nil)
	case c.Kind == dom.Attributes && definitionOf(n) != nil:
		r.attributeChanged(n, definitionOf(n), c.Attribute, new(c.OldValue))
	case c.Kind == dom.Settled && !r.loop.InCallback():
		r.invoke(0) // the parser runs them as it inserts each element
	case c.Kind == dom.Inserted && n.IsConnected() || c.Kind == dom.Removed && c.Parent.IsConnected() ||
		c.Kind == dom.Adopted:
		for e := range n.ShadowIncluding() {
			r.moved(e, c)
		}
	}
}

func (r *Registry) moved(e *dom.Node, c dom.Change) {
	switch d := definitionOf(e); {
	case d == nil && c.Kind == dom.Inserted:
		r.tryUpgrade(e)
	case d == nil:
	case c.Kind == dom.Inserted:
		r.call(e, d.Connected)
	case c.Kind == dom.Removed:
		r.call(e, d.Disconnected)
	case d.Adopted != nil:
		from := c.Parent.Document()
		to := e.Document()
		r.enqueue(e, func() { d.Adopted(e, from, to) })
	}
}

func (r *Reactions) call(e *dom.Node, callback func(*dom.Node)) {
	if callback != nil {
		r.enqueue(e, func() { callback(e) })
	}
}

func (r *Reactions) attributeChanged(e *dom.Node, d *Definition, name dom.Name, before *string) {
	if d.AttributeChanged == nil || !slices.Contains(d.Observed, name.Local) {
		return
	}
	var after *string
	if i := e.IndexAttrNS(name.Namespace, name.Local); i >= 0 {
		after = new(e.Attrs()[i].Value)
	}
	r.enqueue(e, func() { d.AttributeChanged(e, name, before, after) })
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#enqueue-an-element-on-the-appropriate-element-queue
func (r *Reactions) enqueue(e *dom.Node, reaction func()) {
	top := len(r.queues) - 1
	states.Of(e).reactions.Push(reaction)
	r.queues[top] = append(r.queues[top], e)
	if top == 0 && !r.backupQueued {
		r.backupQueued = true
		r.loop.Enqueue(eventloop.Microtask{Name: "custom element reactions", Run: func() {
			r.invoke(0)
			r.backupQueued = false
		}})
	}
}

// Scope runs a DOM call, and then the reactions that it caused.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#cereactions
func (r *Reactions) Scope(call func()) {
	level := len(r.queues)
	r.queues = append(r.queues, nil)
	call()
	r.invoke(level)
	r.queues = r.queues[:level]
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#invoke-custom-element-reactions
func (r *Reactions) invoke(level int) {
	for len(r.queues[level]) > 0 {
		e := r.queues[level][0]
		r.queues[level] = r.queues[level][1:]
		for s := states.Of(e); s.reactions.Len() > 0; {
			r.loop.Call(s.reactions.Pop())
		}
	}
}
