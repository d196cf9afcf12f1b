package intl

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// DisplayNames translate the codes of languages, regions, scripts and the like.
//
// https://tc39.es/ecma402/#intl-displaynames-objects
type DisplayNames struct {
	host                                   *Host
	locale                                 *resolved
	style, kind, fallback, languageDisplay string
}

// DisplayNames makes those of the first of some locales that has data.
func (h *Host) DisplayNames(locales []string, options Options) (*DisplayNames, error) {
	r := read("DisplayNames", options)
	d := &DisplayNames{host: h, locale: h.resolve(locales, r), style: r.choice("style", "long short narrow")}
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
	in := d.locale.Tag
	hasShortNames := d.kind == "dateTimeField" || d.style == "long"
	if display.Languages(in) == nil || display.Regions(in) == nil || display.Scripts(in) == nil {
		in = cldr.English().Tag
	}
	if in != d.locale.Tag || !hasShortNames || d.kind == "currency" || d.kind == "calendar" {
		d.host.lacks(d.style+" names of the type "+d.kind, d.locale.Locale)
	}
	var name string
	switch d.kind {
	case "language":
		name = d.languageName(t, in)
	case "region":
		name = regionName(t.Region, in)
	case "script":
		name = scriptName(t.Script, in)
	case "dateTimeField":
		field, _ := d.locale.Field(strings.TrimSuffix(code, "OfYear"), d.style)
		name = field.Name()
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

func regionName(code string, in language.Tag) string {
	if region, err := language.ParseRegion(code); err == nil {
		return display.Regions(in).Name(region)
	}
	return ""
}

func scriptName(code string, in language.Tag) string {
	if script, err := language.ParseScript(code); err == nil {
		return display.Scripts(in).Name(script)
	}
	return ""
}

// https://unicode.org/reports/tr35/tr35-general.html#locale_display_name_algorithm
func (d *DisplayNames) languageName(t Tag, in language.Tag) string {
	nameOf := func(subtags ...string) string {
		if tag, err := language.Raw.Parse(joinSubtags(subtags...)); err == nil {
			return display.Languages(in).Name(tag)
		}
		return ""
	}
	name := nameOf(t.Language)
	if name == "" {
		return ""
	}
	// A dialect has a name of its own, such as Swiss High German. x/text also gives it for its descendants.
	isDialect := func(subtag string) bool {
		tag := language.Raw.Make(joinSubtags(t.Language, subtag))
		own := nameOf(t.Language, subtag)
		return d.languageDisplay == "dialect" && own != name && own != display.Languages(in).Name(tag.Parent())
	}
	if isDialect(t.Script) && t.Language != "sr" { // which x/text takes for Serbo-Croatian
		name = nameOf(t.Language, t.Script)
		t.Script = ""
	} else if isDialect(t.Region) {
		name = nameOf(t.Language, t.Region)
		t.Region = ""
	}
	details := []string{cmp.Or(scriptName(t.Script, in), t.Script), cmp.Or(regionName(t.Region, in), t.Region)}
	details = slices.DeleteFunc(append(details, t.Variants...), func(s string) bool { return s == "" })
	switch {
	case len(details) == 0:
		return name
	case d.locale.Language() == "zh":
		return name + "（" + strings.Join(details, "，") + "）"
	case d.locale.Language() == "ko":
		return name + "(" + strings.Join(details, ", ") + ")"
	}
	return name + " (" + strings.Join(details, ", ") + ")"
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
