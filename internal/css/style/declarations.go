package style

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/internal/css/property"
)

// A Declaration is a property with its value, as written.
type Declaration struct {
	Property, Value string
	Important       bool
}

// Declarations are a declaration block, such as a style attribute.
//
// https://drafts.csswg.org/cssom/#css-declaration-block
type Declarations []Declaration

// ParseDeclarations reads a block without its braces, skipping what is malformed.
func ParseDeclarations(text string) (block Declarations) {
	current := &item{}
	lexer := css.NewLexer(parse.NewInputString(text))
	for {
		switch kind, data := lexer.Next(); {
		case kind == css.ErrorToken:
			return block.parse(current.String() + current.closers())
		case kind == css.SemicolonToken && len(current.open) == 0:
			block = block.parse(current.String())
			current = &item{}
		case kind == css.CommentToken:
			current.commented = true
		default:
			current.add(kind, data)
		}
	}
}

// parse returns the block with one more declaration, if the text is a valid one that overrides what is there.
func (b Declarations) parse(text string) Declarations {
	property, value, ok := strings.Cut(text, ":")
	if !ok {
		return b
	}
	value, important := cutImportant(value)
	d := Declaration{Normalize(strings.TrimSpace(property)), value, important}
	if !Supports(d.Property, d.Value) || !d.Important && b.Get(d.Property).Important {
		return b
	}
	return append(b.With(Declaration{Property: d.Property}), d)
}

// Supports reports whether a declaration is valid, and so is kept.
func Supports(name, value string) bool { return property.Supports(name, value) }

// IsProperty reports whether browsers have a property.
func IsProperty(name string) bool { return property.Lookup(name) != nil }

func cutImportant(value string) (string, bool) {
	bang := strings.LastIndexByte(value, '!')
	if bang >= 0 && strings.EqualFold(strings.TrimSpace(value[bang+1:]), "important") {
		return strings.TrimSpace(value[:bang]), true
	}
	return strings.TrimSpace(value), false
}

// Normalize returns a property's standard name in lower case, unless it is a custom property.
func Normalize(property string) string {
	if strings.HasPrefix(property, "--") {
		return property
	}
	property = strings.ToLower(property)
	if standard, prefixed := strings.CutPrefix(property, "-webkit-"); prefixed && hasLegacyAlias(standard) {
		return standard
	}
	return property
}

// https://compat.spec.whatwg.org/#css-simple-aliases
func hasLegacyAlias(property string) bool {
	switch family, _, _ := strings.Cut(property, "-"); family {
	case "align", "animation", "appearance", "backface", "filter", "flex", "justify", "order", "transition":
		return true
	}
	others := []string{"box-shadow", "box-sizing", "transform", "transform-origin", "user-select"}
	return slices.Contains(others, property)
}

// Get returns a property's declaration, or the zero value.
func (b Declarations) Get(property string) Declaration {
	if i := b.index(property); i >= 0 {
		return b[i]
	}
	return Declaration{}
}

// With returns the block with d in place of its property's declaration. An empty value removes that.
func (b Declarations) With(d Declaration) Declarations {
	switch i := b.index(d.Property); {
	case i >= 0 && d.Value == "":
		return slices.Delete(slices.Clone(b), i, i+1)
	case i >= 0:
		return slices.Replace(slices.Clone(b), i, i+1, d)
	case d.Value != "":
		return append(b, d)
	}
	return b
}

func (b Declarations) index(property string) int {
	return slices.IndexFunc(b, func(d Declaration) bool { return d.Property == property })
}

// String serializes the block.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
func (b Declarations) String() string {
	text := make([]byte, 0, 128)
	for _, d := range b {
		text = append(text, d.Property...)
		text = append(text, ": "...)
		text = append(text, d.Value...)
		if d.Important {
			text = append(text, " !important"...)
		}
		text = append(text, "; "...)
	}
	return string(text[:max(len(text)-1, 0)])
}

// LonghandsOf returns the longhands of a property, which may be itself.
func LonghandsOf(property string) (names []string) {
	Expand(property, "initial", func(name, _ string) { names = append(names, name) })
	return names
}

// Lookup is like [Declarations.Get], but also finds a longhand in its shorthand, and a shorthand in its longhands.
func (b Declarations) Lookup(property string) Declaration {
	if b.index(property) >= 0 || len(b) == 0 {
		return b.Get(property)
	}
	complete := true
	value := Collapse(property, func(longhand string) (value string) {
		for _, d := range b {
			Expand(d.Property, d.Value, func(name, text string) {
				if name == longhand {
					value = text
				}
			})
		}
		complete = complete && value != ""
		return value
	})
	if !complete {
		return Declaration{}
	}
	return Declaration{Property: property, Value: value}
}

// Set is like [Declarations.With], but a shorthand takes the place of its
// longhands, and a longhand splits its shorthand.
//
// https://drafts.csswg.org/cssom/#dom-cssstyledeclaration-setproperty
func (b Declarations) Set(d Declaration) Declarations {
	family, _, _ := strings.Cut(d.Property, "-")
	mayOverlap := func(old Declaration) bool {
		related := strings.HasPrefix(old.Property, family) || old.Property == "inset" || d.Property == "inset"
		return related && family != "" && old.Property != d.Property
	}
	if !slices.ContainsFunc(b, mayOverlap) {
		return b.With(d)
	}
	var kept Declarations
	replaced := LonghandsOf(d.Property)
	isReplaced := func(name string) bool { return slices.Contains(replaced, name) }
	for _, old := range b {
		if old.Property == d.Property || !slices.ContainsFunc(LonghandsOf(old.Property), isReplaced) {
			kept = append(kept, old)
			continue
		}
		Expand(old.Property, old.Value, func(name, value string) {
			if !isReplaced(name) {
				kept = append(kept, Declaration{name, value, old.Important})
			}
		})
	}
	return kept.With(d)
}
