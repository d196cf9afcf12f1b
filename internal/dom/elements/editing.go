package elements

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// ContentEditable returns "true", "false", "plaintext-only" or "inherit".
func ContentEditable(e *dom.Node) string {
	switch {
	case !e.IsHTML() || !e.HasAttr("contenteditable"):
		return "inherit"
	case e.Attr("contenteditable") == "":
		return "true"
	}
	return cmp.Or(keyword(e, "contenteditable", "true", "false", "plaintext-only"), "inherit")
}

// SetContentEditable sets that.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-contenteditable
func SetContentEditable(e *dom.Node, state string) error {
	switch state = infra.Lower(state); state {
	case "inherit":
		e.RemoveAttr("contenteditable")
	case "true", "false", "plaintext-only":
		e.SetAttr("contenteditable", state)
	default:
		return dom.Errorf("SyntaxError", "%q is not true, false, plaintext-only or inherit", state)
	}
	return nil
}

// EditingHost returns the outermost element of the editable content that a node is in, or nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#editing-host
func EditingHost(n *dom.Node) (host *dom.Node) {
	for ; n != nil && ContentEditable(n) != "false"; n = n.Parent() {
		if ContentEditable(n) != "inherit" {
			host = n
		}
		if d := n.Document(); n == d.Node && PageOf(d).DesignMode {
			host = d.DocumentElement()
		}
	}
	return host
}

// Editable reports whether the user can type into e.
func Editable(e *dom.Node) bool {
	if isOneOf(e, "input", "textarea") {
		return IsTextField(e) && !Disabled(e) && !e.HasAttr("readonly")
	}
	return EditingHost(e) != nil
}

// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-fragment
func renderedText(d *dom.Document, text string) *dom.Node {
	fragment := d.CreateFragment()
	// A fragment takes any element and any text.
	for i, line := range strings.Split(normalizeNewlines(text), "\n") {
		if i > 0 {
			_ = fragment.AppendChild(d.CreateElement("br"))
		}
		if line != "" {
			_ = fragment.AppendChild(d.CreateText(line))
		}
	}
	return fragment
}

func normalizeNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// SetInnerText replaces an element's children with text and line breaks.
func SetInnerText(e *dom.Node, text string) error {
	return e.ReplaceChildren(renderedText(e.Document(), text))
}

// SetOuterText replaces the element itself, and joins the text with that on either side.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-outertext
func SetOuterText(e *dom.Node, text string) error {
	if e.Parent() == nil {
		return dom.Errorf("NoModificationAllowedError", "the element has no parent")
	}
	previous := e.PreviousSibling()
	next := e.NextSibling()
	content := renderedText(e.Document(), text)
	if content.FirstChild() == nil {
		content = e.Document().CreateText("")
	}
	if err := e.Parent().ReplaceChild(content, e); err != nil {
		return err
	}
	if next != nil {
		mergeWithNextText(next.PreviousSibling())
	}
	mergeWithNextText(previous)
	return nil
}

func mergeWithNextText(n *dom.Node) {
	isText := func(n *dom.Node) bool { return n != nil && n.Type() == dom.TextNode }
	if isText(n) && isText(n.NextSibling()) {
		next := n.NextSibling()
		n.AppendData(next.Data())
		next.Remove()
	}
}
