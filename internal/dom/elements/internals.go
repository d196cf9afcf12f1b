package elements

import (
	"errors"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/markup"
)

// A Custom is what other elements know of one that has a definition.
type Custom struct {
	Defined bool   // whether its constructor has succeeded
	Reset   func() // tells a form-associated element that its form is being reset

	formAssociated bool
	internals      *Internals
}

var customs dom.Key[Custom]

// CustomOf returns what is known of an element.
func CustomOf(e *dom.Node) *Custom { return customs.Of(e) }

// Customize says whether an element's definition makes it a form control.
func Customize(e *dom.Node, formAssociated bool) {
	if c := customs.Of(e); c.formAssociated != formAssociated && e.IsValue() == "" {
		c.formAssociated = formAssociated
		live.Reconsider(e)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#form-associated-custom-element
func isCustomControl(e *dom.Node) bool {
	c := customs.Peek(e)
	return c != nil && c.formAssociated
}

// CustomName returns the name of the definition that would make e a custom element, or "".
func CustomName(e *dom.Node) string {
	switch {
	case !e.IsHTML():
		return ""
	case markup.IsCustomName(e.Name().Local):
		return e.Name().Local
	}
	return e.IsValue()
}

// Internals are what a custom element alone may say of itself.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals
type Internals struct {
	Element *dom.Node

	states   map[string]bool
	entries  []Entry
	named    bool // whether the entries have names of their own, and do not take the element's
	validity Validity
	message  string
	anchor   *dom.Node
}

// AttachInternals gives an element its internals, once.
func AttachInternals(e *dom.Node) (*Internals, error) {
	c := customs.Of(e)
	if c.internals != nil {
		return nil, dom.Errorf("NotSupportedError", "the element has had its internals")
	}
	c.internals = &Internals{Element: e, states: map[string]bool{}}
	return c.internals, nil
}

func internalsOf(e *dom.Node) *Internals {
	if c := customs.Peek(e); c != nil {
		return c.internals
	}
	return nil
}

// Control returns the element, or an error if it is not form-associated.
func (i *Internals) Control() (*dom.Node, error) {
	if !isCustomControl(i.Element) {
		return nil, dom.Errorf("NotSupportedError", "the element is not form-associated")
	}
	return i.Element, nil
}

// SetState makes :state(name) match the element, or not.
func (i *Internals) SetState(name string, on bool) {
	if on {
		i.states[name] = true
	} else {
		delete(i.states, name)
	}
	i.Element.StateChanged()
}

// SetFormValue says what the element submits: entries under their own names, or else under the element's.
func (i *Internals) SetFormValue(entries []Entry, named bool) {
	i.entries = entries
	i.named = named
}

// SetValidity says which constraints the element fails. The anchor, which may be nil, takes the focus in a report.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-elementinternals-setvalidity
func (i *Internals) SetValidity(validity Validity, message string, anchor *dom.Node) error {
	if validity != 0 && message == "" {
		return errors.New("a control that is not valid needs a message")
	}
	if anchor != nil && !i.Element.ShadowContains(anchor) {
		return dom.Errorf("NotFoundError", "the anchor is not inside the element")
	}
	i.validity = validity
	i.message = normalizeNewlines(message)
	i.anchor = anchor
	i.Element.StateChanged()
	return nil
}

// hiddenRoots marks the shadow roots that are not available to internals.
var hiddenRoots dom.Key[struct{}]

// ShadowRoot returns the element's shadow root, or nil if a script attached that before the element was upgraded.
func (i *Internals) ShadowRoot() *dom.Node {
	if root := i.Element.ShadowRoot(); root != nil && hiddenRoots.Peek(root) == nil {
		return root
	}
	return nil
}

// AttachShadow is [dom.Node.AttachShadow] for a script.
func AttachShadow(e *dom.Node, options dom.ShadowOptions) (*dom.Node, error) {
	isNew := e.ShadowRoot() == nil
	root, err := e.AttachShadow(options)
	if err == nil && isNew && customs.Peek(e) == nil && CustomName(e) != "" {
		hiddenRoots.Of(root)
	}
	return root, err
}
