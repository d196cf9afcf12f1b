package intl

import (
	"slices"
	"strconv"

	"golang.org/x/text/feature/plural"
)

// PluralRules pick the form of a word for a number.
//
// https://tc39.es/ecma402/#pluralrules-objects
type PluralRules struct {
	host           *Host
	locale         *resolved
	kind, notation string
	digits         digitOptions
}

// PluralRules makes those of the first of some locales that has data.
func (h *Host) PluralRules(locales []string, options Options) (*PluralRules, error) {
	r := read("PluralRules", options)
	p := &PluralRules{host: h, locale: h.resolve(locales, r)}
	p.kind = r.choice("type", "cardinal ordinal")
	p.notation = r.choice("notation", notations)
	p.digits = readDigitOptions(r, 0, 3, p.notation == "compact")
	if r.err == nil && (!p.locale.HasOldData() || p.notation != "standard") {
		h.lacks("plural rules", p.locale.Locale)
	}
	return p, r.err
}

var pluralNames = [...]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many",
	plural.Other: "other",
}

// Select returns the category of a number.
func (p *PluralRules) Select(x float64) string {
	n := Float(x)
	if !n.isFinite() {
		return "other"
	}
	written := p.digits.write(n)
	return pluralNames[p.locale.Plural(written.whole, written.fraction, p.kind == "ordinal")]
}

// SelectRange returns the category of a span. Most languages take that of its end, unless that is singular.
func (p *PluralRules) SelectRange(x, y float64) (string, error) {
	if Float(x).nan || Float(y).nan {
		return "", RangeError("Invalid range : NaN")
	}
	category := p.Select(y)
	if category == "one" || category == "two" {
		if p.locale.Language() == "en" {
			return "other", nil
		}
		p.host.lacks("plurals of ranges", p.locale.Locale)
	}
	return category, nil
}

// categories returns those that some number has.
func (p *PluralRules) categories() (names []string) {
	seen := map[plural.Form]bool{p.locale.Plural("1000000", "", p.kind == "ordinal"): true, plural.Other: true}
	for n := range 120 {
		seen[p.locale.Plural(strconv.Itoa(n), "", p.kind == "ordinal")] = true
		if p.kind == "cardinal" {
			seen[p.locale.Plural(strconv.Itoa(n/10), strconv.Itoa(n%10), false)] = true
		}
	}
	for _, form := range []plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other} {
		if seen[form] {
			names = append(names, pluralNames[form])
		}
	}
	return names
}

// Settings returns the resolved options.
func (p *PluralRules) Settings() []Setting {
	return slices.Concat(
		[]Setting{{"locale", p.locale.Language()}, {"type", p.kind}, {"notation", p.notation}},
		p.digits.counts(),
		[]Setting{{"pluralCategories", p.categories()}},
		p.digits.rounding(),
	)
}
