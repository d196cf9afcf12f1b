package style

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// https://quirks.spec.whatwg.org/#the-unitless-length-quirk
var quirkyProperties = infra.Fields(`background-position border-spacing border-top-width border-right-width
	border-bottom-width border-left-width border-width bottom font-size height left letter-spacing margin margin-top
	margin-right margin-bottom margin-left max-height max-width min-height min-width padding padding-top padding-right
	padding-bottom padding-left right text-indent top vertical-align width word-spacing`)

// https://quirks.spec.whatwg.org/#the-hashless-hex-color-quirk
var quirkyColors = infra.Fields(`background-color border-color border-top-color border-right-color border-bottom-color
	border-left-color color`)

// QuirkyValue returns a value with the px that quirks mode lets a property leave out, or with the # of a colour.
func QuirkyValue(name, value string) string {
	if hex := strings.TrimSpace(value); lacksHash(hex) && slices.Contains(quirkyColors, name) {
		return "#" + hex
	}
	if !slices.ContainsFunc(strings.Fields(value), lacksUnit) || !slices.Contains(quirkyProperties, name) {
		return value
	}
	words := values.Split(value, ' ')
	for i, word := range words {
		if lacksUnit(word) {
			words[i] += "px"
		}
	}
	return strings.Join(words, " ")
}

// lacksHash leaves out three characters that start with a digit, which the quirk reads as a number.
func lacksHash(word string) bool {
	return (len(word) == 6 || len(word) == 3 && word[0] > '9') && strings.Trim(word, "0123456789abcdefABCDEF") == ""
}

func lacksUnit(word string) bool {
	if word == "0" || word[len(word)-1] > '9' {
		return false
	}
	_, err := strconv.ParseFloat(word, 64)
	return err == nil
}

// withQuirks is [QuirkyValue] for the text of a declaration block.
func withQuirks(text string) string {
	declarations := values.Split(text, ';')
	changed := false
	for i, declaration := range declarations {
		name, value, _ := strings.Cut(declaration, ":")
		if mended := QuirkyValue(infra.Lower(strings.TrimSpace(name)), value); mended != value {
			declarations[i] = name + ":" + mended
			changed = true
		}
	}
	if !changed {
		return text
	}
	return strings.Join(declarations, ";")
}

func (s *Sheet) inQuirks() bool { return s.quirks || s.Owner != nil && s.Owner.Document().Quirks }

func applyQuirks(blocks []*block) {
	for _, b := range blocks {
		b.declarations = withQuirks(b.declarations)
		applyQuirks(b.children)
	}
}

// ParseInline is [ParseDeclarations] for an element's style attribute, in the mode of its document.
func ParseInline(e *dom.Node, text string) Declarations {
	if e.Document().Quirks {
		text = withQuirks(text)
	}
	return ParseDeclarations(text)
}
