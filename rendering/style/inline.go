package style

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

type inlineStyle struct {
	text  string
	block Declarations
}

var inlineStyles dom.Key[inlineStyle]

// Inline returns the declarations of an element's style attribute. They must not be modified.
func Inline(e *dom.Node) Declarations {
	text := e.Attr("style")
	if text == "" {
		return nil
	}
	parsed := inlineStyles.Of(e)
	if parsed.text != text {
		*parsed = inlineStyle{text, ParseDeclarations(text)}
	}
	return slices.Clip(parsed.block)
}

// SetInline sets an element's style attribute.
func SetInline(e *dom.Node, block Declarations) {
	parsed := inlineStyles.Of(e)
	*parsed = inlineStyle{block.String(), block}
	e.SetAttr("style", parsed.text)
}
