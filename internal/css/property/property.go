// Package property is the one table of CSS properties, and tells their valid values from the others.
//
// The table has each property that Chromium has, with its initial value and its longhands. Grammars and inheritance
// are the standards'. What loopsim makes of a property is in tools/css/amendments.mjs, from which [Values] comes too.
package property

//go:generate sh ../../../tools/css/generate.sh

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A Property is a row of the table. Its lists are words with spaces between, so that the table is static data.
type Property struct {
	Name    string
	AliasOf string // for a legacy name
	// Syntax is the grammar of its values. If no standard has one, it is a loose guess.
	Syntax string
	// Keywords are those that Chromium takes as a whole value, apart from colours. They outrank the grammar.
	Keywords   string
	TakesNames bool // whether an author's own name is a value, in which case Keywords is empty

	Initial   string // as computed; "" for a shorthand
	Longhands string // of a shorthand
	Inherited bool

	Dirties Stage
	Ignored string // the keywords that layout does not honour, of a property that it reads
}

// A Stage is the earliest part of rendering that a change to a property undoes.
type Stage uint8

// The stages.
const (
	Paint Stage = iota
	Composite
	Layout
)

// Lookup returns the property of a name in lower case, or nil. It must not be changed.
func Lookup(name string) *Property { return byName()[name] }

var byName = sync.OnceValue(func() map[string]*Property {
	all := make(map[string]*Property, len(table))
	for i := range table {
		all[table[i].Name] = &table[i]
	}
	return all
})

// All yields the properties in the order of their names.
func All() iter.Seq[Property] { return slices.Values(table[:]) }

// LonghandsOf returns the longhands of a property, which may be itself. They must not be changed.
func LonghandsOf(name string) []string {
	if names, known := longhands()[name]; known {
		return names
	}
	return []string{name}
}

var longhands = sync.OnceValue(func() map[string][]string {
	all := make(map[string][]string, len(table))
	for i := range table {
		all[table[i].Name] = slices.Clip(strings.Fields(cmp.Or(table[i].Longhands, table[i].Name)))
	}
	return all
})

// Overlap reports whether two properties with different names set the same longhand.
func Overlap(a, b string) bool {
	p := Lookup(a)
	if p == nil || p.Longhands == "" {
		other := Lookup(b)
		return other != nil && hasWord(other.Longhands, a)
	}
	return slices.ContainsFunc(LonghandsOf(b), func(longhand string) bool { return hasWord(p.Longhands, longhand) })
}

// IsCustom reports whether a name is that of a custom property.
func IsCustom(name string) bool { return len(name) > 2 && strings.HasPrefix(name, "--") }

// Supports reports whether a declaration is valid. The name is in lower case, unless it is custom.
//
// https://drafts.csswg.org/css-conditional-3/#dfn-support
func Supports(name, text string) bool {
	p := Lookup(name)
	if p == nil && !IsCustom(name) {
		return false
	}
	if p != nil && isPixels(text) {
		return p.takesPixels()
	}
	if p != nil && hasWord(p.Keywords, text) {
		return true
	}
	if strings.HasPrefix(name, "grid") && !new(values.Areas).Parse(text) {
		return false
	}
	value, wellFormed := grammar.ParseValue(text)
	return wellFormed && (p == nil || p.accepts(value))
}

// isPixels reports whether a value is a plain length such as "12.5px", which animations set in every frame.
func isPixels(text string) bool {
	number, hasUnit := strings.CutSuffix(text, "px")
	whole, fraction, hasPoint := strings.Cut(number, ".")
	return hasUnit && isDigits(whole) && (!hasPoint || isDigits(fraction))
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

var takingPixels sync.Map // by property

// takesPixels reports whether such lengths are valid. No grammar allows only some of them.
func (p *Property) takesPixels() bool {
	takes, known := takingPixels.Load(p)
	if !known {
		length, _ := grammar.ParseValue("1px")
		takes = p.accepts(length)
		takingPixels.Store(p, takes)
	}
	return takes.(bool)
}

func (p *Property) accepts(value grammar.Value) bool {
	keyword, isKeyword := value.Keyword()
	switch {
	case value.IsSubstituted() || isKeyword && (grammar.IsWideKeyword(keyword) || hasWord(p.Keywords, keyword)):
		return true
	case isKeyword && !p.TakesNames && !matches("<color>", value):
		return false
	}
	return matches(p.Syntax, value)
}

// Matches reports whether a value has a grammar, such as that of a registered property.
func Matches(syntax, text string) bool {
	value, wellFormed := grammar.ParseValue(text)
	return wellFormed && grammar.Parse(syntax).Matches(value, resolve)
}

func hasWord(list, word string) bool {
	for other := range strings.SplitSeq(list, " ") {
		if other == word {
			return word != ""
		}
	}
	return false
}

// A definition is the grammar for what stands between angle brackets.
type definition struct{ name, syntax string }

func matches(syntax string, value grammar.Value) bool { return parsed(syntax).Matches(value, resolve) }

func resolve(name string) *grammar.Term {
	i, found := slices.BinarySearchFunc(definitions[:], name, func(d definition, name string) int {
		return strings.Compare(d.name, name)
	})
	if !found {
		return nil
	}
	return parsed(definitions[i].syntax)
}

var terms sync.Map

// parsed reads a grammar when a page first needs it.
func parsed(syntax string) *grammar.Term {
	term, ok := terms.Load(syntax)
	if !ok {
		term, _ = terms.LoadOrStore(syntax, grammar.Parse(syntax))
	}
	return term.(*grammar.Term)
}
