package custom

import (
	"errors"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// Super returns the element that a constructor's call of super() stands for: the one being upgraded, or a new one.
//
// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
func (r *Registry) Super(d *Definition) (*dom.Node, error) {
	if len(d.stack) == 0 {
		e := r.document.CreateElement(d.Local)
		if d.Name != d.Local {
			e.SetIsValue(d.Name)
		}
		begin(e, d)
		r.complete(e)
		return e, nil
	}
	top := &d.stack[len(d.stack)-1]
	e := *top
	*top = nil
	if e == nil {
		return nil, errors.New("the element has been constructed already")
	}
	return e, nil
}

func begin(e *dom.Node, d *Definition) {
	s := states.Of(e)
	s.stage = upgrading
	s.definition = d
	elements.Customize(e, d.FormAssociated)
}

func (r *Reactions) complete(e *dom.Node) {
	s := states.Of(e)
	s.stage = defined
	elements.CustomOf(e).Defined = true
	if s.definition.FormAssociated {
		elements.CustomOf(e).Reset = func() { r.call(e, FormReset) }
		r.updateControl(e)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
func (r *Reactions) upgrade(e *dom.Node, d *Definition) {
	s := states.Of(e)
	if s.stage != undefined {
		return
	}
	begin(e, d)
	for _, a := range e.Attrs() {
		r.attributeChanged(e, a.Name, nil)
	}
	if e.IsConnected() {
		r.call(e, Connected)
	}
	if d.constructOn(e) {
		r.complete(e)
		e.StateChanged()
		return
	}
	s.stage = failed
	s.definition = nil
	s.reactions = eventloop.Ring[func()]{}
	elements.Customize(e, false)
}

func (d *Definition) constructOn(e *dom.Node) bool {
	if d.NoShadow && e.ShadowRoot() != nil {
		d.Report(dom.Errorf("NotSupportedError", "the definition of %s disables shadow roots", d.Name))
		return false
	}
	d.stack = append(d.stack, e)
	defer func() { d.stack = d.stack[:len(d.stack)-1] }()
	return d.Construct(func(result *dom.Node) error {
		if result != e {
			return errors.New("a custom element's constructor must call super() and return nothing else")
		}
		return nil
	})
}

// Create takes a new element, and returns it or what its definition's constructor makes in its place.
//
// https://dom.spec.whatwg.org/#concept-create-element
func (r *Registry) Create(plain *dom.Node) *dom.Node {
	d := r.Lookup(plain)
	if d == nil {
		return plain
	}
	if d.Name != d.Local {
		r.loop.Call(func() { r.upgrade(plain, d) })
		return plain
	}
	var made *dom.Node
	r.loop.Call(func() {
		d.Construct(func(result *dom.Node) error {
			err := checkFresh(result, plain)
			if err == nil {
				made = result
			}
			return err
		})
	})
	if made == nil {
		states.Of(plain).stage = standIn
		return plain
	}
	made.SetPrefix(plain.Name().Prefix)
	return made
}

// checkFresh returns an error unless a constructor's result is as new as a plain element.
func checkFresh(result, plain *dom.Node) error {
	switch {
	case result == nil || !result.IsHTML():
		return errors.New("a custom element's constructor must return an HTML element")
	case len(result.Attrs()) > 0 || result.FirstChild() != nil:
		return dom.Errorf("NotSupportedError", "a custom element's constructor must not add attributes or children")
	case result.Parent() != nil || result.Document() != plain.Document() || !result.Is(plain.Name().Local):
		return dom.Errorf("NotSupportedError", "a custom element's constructor must return a new element of its kind")
	}
	return nil
}

// CreateParsed is [Registry.Create] for the document's parser, which gives the element its attributes in prepare.
// It returns nil if there is no definition.
//
// https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
func (r *Registry) CreateParsed(local, is string, prepare func(*dom.Node)) (e *dom.Node) {
	if r.definitions[local] == nil && r.definitions[is] == nil {
		return nil
	}
	plain := r.document.CreateElement(local)
	if is != "" {
		plain.SetIsValue(is)
	}
	if r.Lookup(plain) == nil {
		return nil
	}
	r.parsing++
	// Observers see what the parser has inserted before a constructor runs.
	if !r.loop.InCallback() {
		r.loop.Checkpoint()
	}
	r.Scope(func() {
		e = r.Create(plain)
		prepare(e)
	})
	r.parsing--
	return e
}

// CheckMarkupInsertion returns an error while the parser creates an element, when its document cannot be written to.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#throw-on-dynamic-markup-insertion-counter
func (r *Registry) CheckMarkupInsertion() error {
	if r.parsing > 0 {
		return dom.Errorf("InvalidStateError", "the parser is creating a custom element")
	}
	return nil
}
