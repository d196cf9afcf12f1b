package style

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

type parsedStyle struct {
	text     string
	block    Declarations
	isEdited bool // through the CSSOM
}

// An inlineStyle also keeps the last value, so that looking at a change parses nothing.
type inlineStyle struct{ now, former parsedStyle }

var inlineStyles dom.Key[inlineStyle]

// Inline returns the declarations of an element's style attribute. They must not be modified.
func Inline(e *dom.Node) Declarations {
	text := e.Attr("style")
	if text == "" {
		return nil
	}
	s := inlineStyles.Of(e)
	if s.now.text != text {
		s.now = parsedStyle{text: text, block: ParseInline(e, text)}
	}
	return slices.Clip(s.now.block)
}

// Former returns the declarations of a text that an element's style attribute has had.
func Former(e *dom.Node, text string) Declarations {
	if s := inlineStyles.Of(e); s.former.text == text {
		return s.former.block
	}
	return ParseInline(e, text)
}

// SetInline sets an element's style attribute.
func SetInline(e *dom.Node, block Declarations) {
	s := inlineStyles.Of(e)
	s.former = s.now
	s.now = parsedStyle{text: block.Serialized(), block: block, isEdited: true}
	e.SetAttr("style", s.now.text)
}

// isEdited reports whether an element's style attribute was last set by [SetInline].
func isEdited(e *dom.Node) bool {
	s := inlineStyles.Peek(e)
	return s != nil && s.now.isEdited && s.now.text == e.Attr("style")
}
