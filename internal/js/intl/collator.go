package intl

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// A Collator orders strings.
//
// https://tc39.es/ecma402/#collator-objects
type Collator struct {
	locale                                   *resolved
	usage, sensitivity, collation, caseFirst string
	numeric, ignorePunctuation               bool
	table                                    *collate.Collator
	script                                   *unicode.RangeTable // that sorts first, if it is not Latin
}

// Collator makes one for the first of some locales that has data.
func (h *Host) Collator(locales []string, options Options) (*Collator, error) {
	r := read("Collator", options)
	l := h.resolve(locales, r)
	c := &Collator{locale: l, usage: r.choice("usage", "sort search")}
	c.collation = l.keyword("co", r.keyword("collation"), func() []string { return collationsOf(l.Locale) })
	c.numeric = l.keyword("kn", r.flag("numeric"), words("true false")) == "true"
	c.caseFirst = l.keyword("kf", r.choice("caseFirst", "- upper lower false"), words("upper lower false"))
	if c.caseFirst == "" && (l.Language() == "da" || l.Language() == "mt") {
		c.caseFirst = "upper"
	}
	c.sensitivity = r.choice("sensitivity", "variant base accent case")
	c.ignorePunctuation = r.flag("ignorePunctuation") == "true"
	if r.err != nil {
		return nil, r.err
	}
	c.table = h.collationTable(c)
	c.script = leadingScript(l.Locale)
	return c, nil
}

// collationsOf returns the orders that a locale has besides its usual one.
func collationsOf(l *cldr.Locale) (names []string) {
	for _, tag := range collate.Supported() {
		if base, _, _ := tag.Raw(); base.String() == l.Language() && tag.TypeForKey("co") != "" {
			names = append(names, tag.TypeForKey("co"))
		}
	}
	return names
}

func (h *Host) collationTable(c *Collator) *collate.Collator {
	key := c.locale.Name + " " + c.collation + " " + c.sensitivity
	if c.numeric {
		key += " numeric"
	}
	if table := h.collators[key]; table != nil {
		return table
	}
	tag := c.locale.Tag
	if c.locale.Language() == "no" {
		tag = language.Make("nb")
	}
	tag, _ = tag.SetTypeForKey("co", c.collation)
	var settings []collate.Option
	switch c.sensitivity {
	case "base", "case":
		settings = append(settings, collate.Loose)
	case "accent":
		settings = append(settings, collate.IgnoreCase)
	}
	if c.numeric {
		settings = append(settings, collate.Numeric)
	}
	if h.collators == nil {
		h.collators = map[string]*collate.Collator{}
	}
	h.collators[key] = collate.New(tag, settings...)
	return h.collators[key]
}

// Compare returns -1, 0 or 1.
func (c *Collator) Compare(a, b string) int {
	if c.ignorePunctuation || c.caseFirst == "upper" {
		a = strings.Map(c.prepare, a)
		b = strings.Map(c.prepare, b)
	}
	if order := c.compareScripts(a, b); order != 0 {
		return order
	}
	order := c.table.CompareString(a, b)
	if order == 0 && c.sensitivity == "case" { // which the table cannot tell without accents too
		return strings.Compare(strings.Map(caseOf, a), strings.Map(caseOf, b))
	}
	return order
}

func caseOf(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return '1'
	case unicode.IsLetter(r):
		return '0'
	}
	return -1
}

// compareScripts puts the locale's own script before other letters, which the table does not. It returns 0 unless
// that is the first difference between two strings.
func (c *Collator) compareScripts(a, b string) int {
	for c.script != nil && a != "" && b != "" {
		x, i := utf8.DecodeRuneInString(a)
		y, j := utf8.DecodeRuneInString(b)
		switch isOwn := unicode.Is(c.script, x); {
		case unicode.ToLower(x) == unicode.ToLower(y):
			a, b = a[i:], b[j:]
		case !unicode.IsLetter(x) || !unicode.IsLetter(y) || isOwn == unicode.Is(c.script, y):
			return 0
		case isOwn:
			return -1
		default:
			return 1
		}
	}
	return 0
}

func leadingScript(l *cldr.Locale) *unicode.RangeTable {
	script, _ := l.Tag.Script()
	return map[string]*unicode.RangeTable{
		"Arab": unicode.Arabic, "Beng": unicode.Bengali, "Cyrl": unicode.Cyrillic, "Deva": unicode.Devanagari,
		"Grek": unicode.Greek, "Hans": unicode.Han, "Hant": unicode.Han, "Hebr": unicode.Hebrew, "Kore": unicode.Hangul,
		"Thai": unicode.Thai,
	}[script.String()]
}

// prepare does to a character what the table has no option for.
func (c *Collator) prepare(r rune) rune {
	switch {
	case c.ignorePunctuation && (unicode.IsPunct(r) || unicode.IsSpace(r)):
		return -1
	case c.caseFirst != "upper":
		return r
	case unicode.IsUpper(r):
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

// Settings returns the resolved options.
func (c *Collator) Settings() []Setting {
	return []Setting{
		c.locale.setting(),
		{"usage", c.usage},
		{"sensitivity", c.sensitivity},
		{"ignorePunctuation", c.ignorePunctuation},
		{"collation", cmp.Or(c.collation, "default")},
		{"numeric", c.numeric},
		{"caseFirst", cmp.Or(c.caseFirst, "false")},
	}
}

// PrepareCase replaces the letters whose case the first of some locales changes in its own way.
//
// https://tc39.es/ecma402/#sec-transform-case
func (h *Host) PrepareCase(text string, locales []string, upper bool) (string, error) {
	m, err := h.match(append(locales, h.Locale)[0])
	switch {
	case m.Language != "tr" && m.Language != "az":
		return text, err
	case upper:
		return strings.ReplaceAll(text, "i", "İ"), nil
	}
	return strings.NewReplacer("İ", "i", "I\u0307", "i", "I", "ı").Replace(text), nil
}
