package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/sequences"
)

// DisplayNames translate the codes of languages, regions, scripts and the like.
//
// https://tc39.es/ecma402/#intl-displaynames-objects
type DisplayNames struct {
	locale                                 *resolved
	style, kind, fallback, languageDisplay string
}

// DisplayNames makes those of the first of some locales that has data.
func (h *Host) DisplayNames(locales []string, options Options) (*DisplayNames, error) {
	r := read("DisplayNames", options)
	d := &DisplayNames{locale: h.resolve(locales, r), style: r.choice("style", "long short narrow")}
	d.kind = r.choice("type", "- language region script currency calendar dateTimeField")
	if d.kind == "" {
		r.fail(TypeError("invalid_argument"))
	}
	d.fallback = r.choice("fallback", "code none")
	if languageDisplay := r.choice("languageDisplay", "dialect standard"); d.kind == "language" {
		d.languageDisplay = languageDisplay
	}
	return d, r.err
}

// Of returns the name for a code, or "".
func (d *DisplayNames) Of(code string) (string, error) {
	code, t, valid := d.canonical(code)
	if !valid {
		return "", RangeError("invalid_argument")
	}
	var name string
	switch d.kind {
	case "language":
		name = d.languageName(t)
	case "region", "script":
		name = d.nameOf(code)
	case "currency":
		name = d.locale.CurrencyName(code)
	case "calendar":
		name = d.locale.CalendarName(code)
	case "dateTimeField":
		name = d.locale.Field(code, d.style).Name()
	}
	if name == "" && d.fallback == "code" {
		return code, nil
	}
	return name, nil
}

// https://tc39.es/ecma402/#sec-canonicalcodefordisplaynames
func (d *DisplayNames) canonical(code string) (canonical string, t Tag, valid bool) {
	switch d.kind {
	case "language":
		t, err := ParseTag(code)
		return t.String(), t, err == nil && t.String() == t.BaseName()
	case "region", "script":
		t, err := NewLocale("und", Given{d.kind: code})
		return t.Script + t.Region, t, err == nil
	case "currency":
		return strings.ToUpper(code), t, currencyCode().MatchString(code)
	case "calendar":
		return strings.ToLower(code), t, keywordType().MatchString(code)
	}
	const fields = "era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName"
	return code, t, slices.Contains(strings.Fields(fields), code)
}

func (d *DisplayNames) nameOf(subtags ...string) string {
	code := joinSubtags(subtags...)
	// BROWSERS: Chromium has only the short names of these regions.
	return d.locale.NameOf(code, d.style != "long" || code == "HK" || code == "MO" || code == "PS")
}

// https://unicode.org/reports/tr35/tr35-general.html#locale_display_name_algorithm
func (d *DisplayNames) languageName(t Tag) string {
	name, rest := d.nameOf(t.Language), []string{t.Script, t.Region}
	// A dialect has a name of its own, such as Swiss High German.
	if own := d.nameOf(t.Language, t.Script, t.Region); own != "" && d.languageDisplay == "dialect" {
		name, rest = own, nil
	}
	qualifier, separator := d.locale.NamePatterns()
	var details string
	for _, code := range append(rest, sequences.Map(t.Variants, strings.ToUpper)...) {
		if detail := cmp.Or(d.nameOf(code), code); details == "" {
			details = detail
		} else if detail != "" {
			details = fill(separator, details, detail)
		}
	}
	if name == "" || details == "" {
		return name
	}
	return fill(qualifier, name, strings.NewReplacer("(", "[", ")", "]", "（", "［", "）", "］").Replace(details))
}

func fill(pattern, zero, one string) string {
	return strings.NewReplacer("{0}", zero, "{1}", one).Replace(pattern)
}

// Settings returns the resolved options.
func (d *DisplayNames) Settings() []Setting {
	return []Setting{
		d.locale.setting(),
		{"style", d.style},
		{"type", d.kind},
		{"fallback", d.fallback},
		{"languageDisplay", d.languageDisplay},
	}
}
