// Package custom implements custom elements: their registry, upgrades and reactions.
//
// Time never moves here. Reactions run just before the DOM call that caused
// them returns to its caller; see [Reactions.Scope].
package custom

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// A Callback is the name of a lifecycle callback.
type Callback string

// The callbacks, with their arguments.
const (
	Connected        Callback = "connectedCallback"
	Disconnected     Callback = "disconnectedCallback"
	ConnectedMove    Callback = "connectedMoveCallback"
	Adopted          Callback = "adoptedCallback"          // the old and the new document
	AttributeChanged Callback = "attributeChangedCallback" // the name, the old and new value, and the namespace
	FormAssociated   Callback = "formAssociatedCallback"   // the form
	FormReset        Callback = "formResetCallback"
	FormDisabled     Callback = "formDisabledCallback" // whether it is disabled
	// FormStateRestore is never called, since no page is restored.
	FormStateRestore Callback = "formStateRestoreCallback"
)

// A Definition says how elements of one name behave.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-definition
type Definition struct {
	Name     string
	Local    string // of its elements: Name, or that of the built-in element that it extends
	Observed []string
	// Callbacks get nil for an argument that is null.
	Callbacks map[Callback]func(e *dom.Node, args ...any)

	FormAssociated, NoInternals, NoShadow bool

	// Construct runs the constructor, and passes check its result, or nil if that is no node.
	// It reports an exception from either, and returns whether there was none.
	Construct func(check func(result *dom.Node) error) bool
	// Report reports an exception on the constructor's behalf.
	Report func(error)

	stack []*dom.Node // the elements being upgraded; nil marks one whose super() has been called
}

// https://dom.spec.whatwg.org/#concept-element-custom-element-state
type stage uint8

const (
	undefined stage = iota
	upgrading
	defined
	failed
	standIn // failed, and made in the place of an element whose constructor threw
)

type state struct {
	stage      stage
	definition *Definition // nil unless it is upgrading or defined
	reactions  eventloop.Ring[func()]

	// What a form-associated element was last told.
	form     *dom.Node
	disabled bool
}

var states dom.Key[state]

// definitionOf returns the definition of an element that is custom, or nil.
func definitionOf(e *dom.Node) *Definition {
	if s := states.Peek(e); s != nil && s.stage == defined {
		return s.definition
	}
	return nil
}

// IsCustom reports whether e has been constructed by a definition, and so has reactions.
func IsCustom(e *dom.Node) bool { return definitionOf(e) != nil }

// IsStandIn reports whether e was made in the place of an element whose constructor threw. It is an unknown element.
func IsStandIn(e *dom.Node) bool {
	s := states.Peek(e)
	return s != nil && s.stage == standIn
}

// A Registry holds the definitions of one window. It must be passed each change to that window's documents.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#customelementregistry
type Registry struct {
	*Reactions
	document    *dom.Document
	definitions map[string]*Definition
	parsing     int // how many elements the parser is in the middle of creating
}

// NewRegistry returns an empty registry for a document.
func (r *Reactions) NewRegistry(document *dom.Document) *Registry {
	return &Registry{Reactions: r, document: document, definitions: map[string]*Definition{}}
}

// Lookup returns the definition for an element, or nil.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#look-up-a-custom-element-definition
func (r *Registry) Lookup(e *dom.Node) *Definition {
	if len(r.definitions) == 0 || e.Document() != r.document {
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
	r.hasControls = r.hasControls || d.FormAssociated
	r.definitions[d.Name] = d
	for e := range r.document.ShadowIncluding() {
		if r.Lookup(e) == d {
			r.tryUpgrade(e)
		}
	}
}

// Upgrade upgrades the elements of a subtree that have a definition.
func (r *Registry) Upgrade(root *dom.Node) {
	for e := range root.ShadowIncluding() {
		r.tryUpgrade(e)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-try-upgrade
func (r *Registry) tryUpgrade(e *dom.Node) {
	if d := r.Lookup(e); d != nil && states.Of(e).stage == undefined {
		r.enqueue(e, func() { r.upgrade(e, d) })
	}
}

// CheckShadow returns an error if an element's definition allows it no shadow root.
func (r *Registry) CheckShadow(e *dom.Node) error {
	if d := r.Lookup(e); d != nil && d.NoShadow {
		return dom.Errorf("NotSupportedError", "the definition of %s disables shadow roots", d.Name)
	}
	return nil
}

// AttachInternals returns an element's internals, the first time that it is asked.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-attachinternals
func (r *Registry) AttachInternals(e *dom.Node) (*elements.Internals, error) {
	d := states.Of(e).definition
	switch {
	case d == nil || e.IsValue() != "":
		return nil, dom.Errorf("NotSupportedError", "only an autonomous custom element has internals")
	case d.NoInternals:
		return nil, dom.Errorf("NotSupportedError", "the definition of %s disables internals", d.Name)
	}
	return elements.AttachInternals(e)
}
