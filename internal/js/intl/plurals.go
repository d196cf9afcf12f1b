package intl

import (
	"slices"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
	"github.com/loopsim/loopsim/internal/sequences"
)

// PluralRules pick the form of a word for a number.
//
// https://tc39.es/ecma402/#pluralrules-objects
type PluralRules struct {
	locale         *resolved
	kind, notation string
	digits         digitOptions
	rules          cldr.PluralRules
}

// PluralRules makes those of the first of some locales that has data.
func (h *Host) PluralRules(locales []string, options Options) (*PluralRules, error) {
	r := read("PluralRules", options)
	p := &PluralRules{locale: h.resolve(locales, r)}
	p.kind = r.choice("type", "cardinal ordinal")
	p.notation = r.choice("notation", notations)
	p.digits = readDigitOptions(r, 0, 3, p.notation == "compact")
	if r.err == nil && p.notation != "standard" {
		h.lacks("plural rules for the notation "+p.notation, p.locale.Locale)
	}
	p.rules = p.locale.Cardinal()
	if p.kind == "ordinal" {
		p.rules = p.locale.Ordinal()
	}
	return p, r.err
}

// Select returns the category of a number.
func (p *PluralRules) Select(x float64) string { return string(p.form(Float(x))) }

func (p *PluralRules) form(n Number) cldr.Form {
	if !n.isFinite() {
		return cldr.Other
	}
	return p.rules.Select(p.digits.write(n).amount(0))
}

// SelectRange returns the category of a span.
func (p *PluralRules) SelectRange(x, y float64) (string, error) {
	if Float(x).nan || Float(y).nan {
		return "", RangeError("Invalid range : NaN")
	}
	return string(p.locale.RangeForm(p.form(Float(x)), p.form(Float(y)))), nil
}

// Settings returns the resolved options.
func (p *PluralRules) Settings() []Setting {
	return slices.Concat(
		[]Setting{{"locale", p.locale.Language()}, {"type", p.kind}, {"notation", p.notation}},
		p.digits.counts(),
		[]Setting{{"pluralCategories", sequences.Map(p.rules.Forms(), func(f cldr.Form) string { return string(f) })}},
		p.digits.rounding(),
	)
}
