package markup

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

var reservedNames = infra.Fields(`annotation-xml color-profile font-face font-face-src font-face-uri
	font-face-format font-face-name missing-glyph`)

// IsName reports whether name is not empty, and has nothing that would end it in a tag.
func IsName(name string) bool {
	return name != "" && !strings.ContainsAny(name, infra.Whitespace+"\x00/>")
}

// IsCustomName reports whether name is a valid custom element name.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name
func IsCustomName(name string) bool {
	return strings.Contains(name, "-") && name[0] >= 'a' && name[0] <= 'z' && infra.Lower(name) == name &&
		IsName(name) && !slices.Contains(reservedNames, name)
}

// IsVoid reports whether an HTML element of a name is written with no content and no end tag.
//
// https://html.spec.whatwg.org/multipage/parsing.html#serializes-as-void
func IsVoid(name string) bool {
	switch name {
	case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen", "link",
		"meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}
