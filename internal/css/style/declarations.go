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
func Normalize(name string) string {
	if strings.HasPrefix(name, "--") {
		return name
	}
	name = strings.ToLower(name)
	if p := property.Lookup(name); p != nil && p.AliasOf != "" {
		return p.AliasOf
	}
	return name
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
		changed := make(Declarations, len(b))
		copy(changed, b)
		changed[i] = d
		return changed
	case d.Value != "":
		return append(b, d)
	}
	return b
}

func (b Declarations) index(property string) int {
	return slices.IndexFunc(b, func(d Declaration) bool { return d.Property == property })
}

// String writes the block, with its values as they were given.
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

// Lookup is like [Declarations.Get], but also finds a longhand in its shorthand, and a shorthand in its longhands.
func (b Declarations) Lookup(name string) Declaration {
	given := b.Get(name)
	isTidy := given.Value != "0" && !isForSides(name) && !isPair(name) || strings.Contains(given.Value, "/")
	if given.Value != "" && (isTidy || strings.Contains(given.Value, "var(")) || len(b) == 0 {
		return given
	}
	text := Collapse(name, func(longhand string) (found string) {
		for _, d := range b {
			Expand(d.Property, d.Value, func(name, text string) {
				if name == longhand {
					found = asSpecified(d, name, text)
				}
			})
		}
		return found
	})
	if text == "" {
		return Declaration{}
	}
	return Declaration{name, text, given.Important}
}

// asSpecified returns the text of a longhand that a declaration sets. One that a shorthand leaves out shows its
// initial value.
func asSpecified(d Declaration, longhand, text string) string {
	if text == "0" {
		return simplified(longhand, text)
	}
	if text != "initial" || d.Value == text || d.Property == "background" {
		return text
	}
	if strings.HasPrefix(longhand, "border-") && strings.HasSuffix(longhand, "-width") {
		return "medium"
	}
	return property.Lookup(longhand).Initial
}

// Set is like [Declarations.With], but a shorthand takes the place of its
// longhands, and a longhand splits its shorthand.
//
// https://drafts.csswg.org/cssom/#dom-cssstyledeclaration-setproperty
func (b Declarations) Set(d Declaration) Declarations {
	overlaps := func(old Declaration) bool {
		return old.Property != d.Property && property.Overlap(old.Property, d.Property)
	}
	if !slices.ContainsFunc(b, overlaps) {
		return b.With(d)
	}
	var kept Declarations
	replaced := property.LonghandsOf(d.Property)
	isReplaced := func(name string) bool { return slices.Contains(replaced, name) }
	for _, old := range b {
		if old.Property == d.Property || !slices.ContainsFunc(property.LonghandsOf(old.Property), isReplaced) {
			kept = append(kept, old)
			continue
		}
		Expand(old.Property, old.Value, func(name, value string) {
			if !isReplaced(name) {
				kept = append(kept, Declaration{name, asSpecified(old, name, value), old.Important})
			}
		})
	}
	return kept.With(d)
}
