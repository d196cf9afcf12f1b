package parser

import (
	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Factory takes the parser's steps that run the scripts of custom elements.
type Factory interface {
	// CreateParsed returns a custom element that prepare has seen, or nil if the names have no definition.
	CreateParsed(local, is string, prepare func(*dom.Node)) *dom.Node
	// Scope runs steps, and then the reactions that they have caused.
	Scope(steps func())
}

var factories dom.Key[Factory]

// SetFactory gives the parsers of a document their factory.
func SetFactory(doc *dom.Document, f Factory) { *factories.Of(doc.Node) = f }

func factoryOf(doc *dom.Document) Factory {
	if f := factories.Peek(doc.Node); f != nil {
		return *f
	}
	return noFactory{}
}

type noFactory struct{}

func (noFactory) CreateParsed(_, _ string, _ func(*dom.Node)) *dom.Node { return nil }
func (noFactory) Scope(steps func())                                    { steps() }

// https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
func (p *Parser) create(doc *dom.Document, step *parseStep) *dom.Node {
	parsed := step.parsed
	locate := func(element *dom.Node) {
		if step.tag != nil && step.tag.scripted {
			*origins.Of(element) = p.file.origin(step.tag)
		}
	}
	if doc != p.doc || parsed.Type != html.ElementNode || parsed.Namespace != "" {
		return doc.CreateParsed(parsed, locate)
	}
	custom := p.factory.CreateParsed(parsed.Data, attribute(parsed, "is"), func(element *dom.Node) {
		locate(element)
		for _, a := range parsed.Attr {
			if !element.HasAttr(a.Key) {
				element.SetAttr(a.Key, a.Val)
			}
		}
	})
	if custom != nil {
		return custom
	}
	return doc.CreateParsed(parsed, locate)
}

func attribute(parsed *html.Node, name string) string {
	for _, a := range parsed.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// isInertTemplate reports whether a node is a template that declares no shadow root, so that its scripts do not run.
func isInertTemplate(parsed *html.Node) bool {
	if parsed.Type != html.ElementNode || parsed.Data != "template" || parsed.Namespace != "" {
		return false
	}
	mode := infra.Lower(attribute(parsed, "shadowrootmode"))
	return mode != "open" && mode != "closed"
}

// An association ties a control to a form that is open in the markup but is not around it, as one in a table is not.
type association struct{ form, parent *dom.Node }

var associations dom.Key[association]

// https://html.spec.whatwg.org/multipage/parsing.html#form-element-pointer
func (p *Parser) associate(n, parent *dom.Node, step *parseStep) {
	if step.tag == nil || step.tag.form == nil {
		return
	}
	if form := p.live[place{*step.tag.form, 0}].node; form.Is("form") && !form.Contains(parent) {
		*associations.Of(n) = association{form, parent}
	}
}

// FormOf returns the form that the parser has tied a control to, or nil. The tie ends when either is moved away.
func FormOf(control *dom.Node) *dom.Node {
	if a := associations.Peek(control); a != nil && a.parent == control.Parent() && a.form.Root() == control.Root() {
		return a.form
	}
	return nil
}
