package style

import (
	"slices"
	"strings"
	"sync"
)

// In this list, a name that ends in * stands for itself and for all that start with it and a dash.
const propertyNames = `accent-color align* all animation* appearance aspect-ratio backdrop-filter backface-visibility
	background* block-size border* bottom box-shadow box-sizing break* caption-side caret-color clear clip* color*
	column* columns contain* container* content* counter* cursor cx cy d direction display dominant-baseline
	empty-cells fill* filter flex* float font* gap grid* height hyphens image-rendering inline-size inset* isolation
	justify* left letter-spacing line* list-style* margin* marker* mask* max* min* mix-blend-mode object* offset*
	opacity order orphans outline* overflow* overscroll* padding* page* paint-order perspective* place*
	pointer-events position quotes r resize right rotate row-gap rx ry scale scroll* scrollbar* shape* stop* stroke*
	tab-size table-layout text* top touch-action transform* transition* translate unicode-bidi user-select
	vector-effect vertical-align view-transition* visibility white-space* widows width will-change word* writing-mode
	x y z-index zoom`

// Families such as "align" are no property themselves.
const onlyPrefixes = `align break counter justify line max min object overscroll place scroll scrollbar shape stop text
	view-transition word`

var knownProperties = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for name := range strings.FieldsSeq(propertyNames) {
		known[name] = true
		known[strings.TrimSuffix(name, "*")] = true
	}
	for name := range strings.FieldsSeq(onlyPrefixes) {
		delete(known, name)
	}
	return known
})

// IsProperty reports whether name looks like a property that browsers have.
func IsProperty(name string) bool {
	known := knownProperties()
	name = strings.TrimPrefix(name, "-webkit-")
	for i := range len(name) {
		if name[i] == '-' && known[name[:i]+"*"] {
			return true
		}
	}
	return known[name] || strings.HasPrefix(name, "--")
}

var lengthProperties = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	const names = `width height min-width min-height max-width max-height top right bottom left font-size
		margin margin-top margin-right margin-bottom margin-left
		padding padding-top padding-right padding-bottom padding-left`
	for name := range strings.FieldsSeq(names) {
		known[name] = true
	}
	return known
})

// Supports reports whether a declaration is kept. Of values it refuses only the
// common mistakes: a length with no unit, and what a script printed by accident.
func Supports(property, value string) bool {
	if strings.HasPrefix(property, "--") {
		return true
	}
	unitless := strings.Trim(value, "+-.0123456789") == "" && strings.ContainsAny(value, "123456789") &&
		lengthProperties()[property]
	return IsProperty(property) && value != "" && !unitless && !strings.HasPrefix(value, "undefined") &&
		!strings.HasPrefix(value, "NaN")
}

// SupportsCondition evaluates the condition of an @supports rule, as a current Chromium would.
//
// https://drafts.csswg.org/css-conditional-3/#at-supports
func SupportsCondition(text string) bool {
	terms := Split(text, ' ')
	name, inner := Function(strings.TrimSpace(text))
	switch {
	case len(terms) == 0 || strings.Count(text, "(") > maxNesting:
		return false
	case len(terms) == 2 && terms[0] == "not":
		return !SupportsCondition(terms[1])
	case slices.Contains(terms, "or"):
		return slices.ContainsFunc(terms, func(term string) bool { return term != "or" && SupportsCondition(term) })
	case slices.Contains(terms, "and"):
		return !slices.ContainsFunc(terms, func(term string) bool { return term != "and" && !SupportsCondition(term) })
	case len(terms) == 1 && name == "selector":
		return true
	case strings.HasPrefix(terms[0], "("):
		return SupportsCondition(inner)
	}
	property, value, _ := strings.Cut(text, ":")
	// These two are how style sheets recognize Safari.
	return property != "-webkit-hyphens" && property != "-webkit-touch-callout" &&
		Supports(strings.TrimSpace(property), strings.TrimSpace(value))
}
