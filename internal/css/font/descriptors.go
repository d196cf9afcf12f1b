package font

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

// Descriptors are what an @font-face rule says, by name. Each is as [ParseDescriptor] returns it.
//
// https://drafts.csswg.org/css-fonts-4/#font-face-rule
type Descriptors map[string]string

// ParseDescriptors reads the block of a rule, skipping what is not valid.
func ParseDescriptors(block string) Descriptors {
	d := Descriptors{}
	for _, declaration := range values.Split(block, ';') {
		name, text, _ := strings.Cut(declaration, ":")
		d.Set(strings.TrimSpace(name), text)
	}
	return d
}

// Set changes a descriptor, and reports whether the value is valid.
func (d Descriptors) Set(name, text string) bool {
	name = strings.Replace(infra.Lower(name), "font-width", "font-stretch", 1)
	if text = ParseDescriptor(name, text); text != "" {
		d[name] = text
	}
	return text != ""
}

// Get returns a descriptor, or its initial value.
func (d Descriptors) Get(name string) string {
	switch text, given := d[name]; {
	case given || name == "font-family" || name == "src":
		return text
	case name == "unicode-range":
		return "U+0-10FFFF"
	case name == "font-display":
		return "auto"
	case name == "size-adjust":
		return "100%"
	}
	return "normal"
}

// ParseDescriptor returns a value in the form that a script reads, or "" if it is not valid.
func ParseDescriptor(name, text string) string {
	text = strings.TrimSpace(text)
	switch name {
	case "src":
		return formatSources(parseSources(text))
	case "unicode-range":
		return formatRanges(parseRanges(text))
	case "font-family":
		return parseFamily(text)
	}
	if !IsDescriptor(name) || !property.Matches(descriptorSyntax(name), text) {
		return ""
	}
	if strings.HasSuffix(name, "-settings") && !strings.EqualFold(text, "normal") {
		return formatSettings(text, name == "font-feature-settings")
	}
	words := values.Split(infra.Lower(text), ' ')
	for i, word := range words {
		number, isPercentage := strings.CutSuffix(word, "%")
		if n, err := strconv.ParseFloat(number, 64); err == nil && isPercentage {
			words[i] = values.FormatNumber(n) + "%"
		}
	}
	return strings.Join(words, " ")
}

func descriptorSyntax(name string) string {
	switch name {
	case "font-style":
		return "auto | normal | italic | oblique [ <angle>{1,2} ]?"
	case "font-weight":
		return "auto | normal | bold | <number [1,1000]>{1,2}"
	case "font-stretch":
		return "auto | <font-width-css3> | <percentage [0,∞]>{1,2}"
	case "font-display":
		return "auto | block | swap | fallback | optional"
	case "font-variant":
		return "normal | small-caps"
	case "font-feature-settings":
		return "normal | [ <string> [ <integer [0,∞]> | on | off ]? ]#"
	case "font-variation-settings":
		return "normal | [ <string> <number> ]#"
	case "ascent-override", "descent-override", "line-gap-override":
		return "normal | <percentage [0,∞]>"
	case "size-adjust":
		return "<percentage [0,∞]>"
	}
	return ""
}

// IsGeneric reports whether a name that is not in quotes stands for a kind of family.
//
// https://drafts.csswg.org/css-fonts-4/#generic-font-families
func IsGeneric(name string) bool {
	generic := []string{"serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math"}
	return slices.Contains(generic, infra.Lower(name))
}

var identifier = lazy.Regexp(`^(--|-?[A-Za-z_\x{80}-\x{10FFFF}])[\w\x{80}-\x{10FFFF}-]*$`)

func parseFamily(text string) string {
	if IsGeneric(text) || !property.Matches("<string> | <custom-ident>+", text) {
		return ""
	}
	return FormatFamily(values.Unquote(strings.Join(values.Split(text, ' '), " ")))
}

// FormatFamily writes the name of a family, in quotes if it needs them.
func FormatFamily(name string) string {
	if identifier().MatchString(name) && !IsGeneric(name) && !grammar.IsWideKeyword(infra.Lower(name)) {
		return name
	}
	return values.Quote(name)
}

func formatSettings(list string, areFeatures bool) string {
	var parts []string
	for tag, value := range settings(list) {
		part := values.Quote(tag.String())
		if value != 1 || !areFeatures {
			part += " " + values.FormatNumber(value)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

var unicodeRange = lazy.Regexp(`^[uU]\+(?:([0-9a-fA-F]{1,6})-([0-9a-fA-F]{1,6})|([0-9a-fA-F]*\?*))$`)

// parseRanges returns nil if any range is not valid.
//
// https://drafts.csswg.org/css-fonts-4/#unicode-range-desc
func parseRanges(list string) (ranges [][2]rune) {
	for _, text := range values.Split(list, ',') {
		parts := unicodeRange().FindStringSubmatch(text)
		if parts == nil || len(parts[3]) > 6 {
			return nil
		}
		first, err := strconv.ParseInt(parts[1]+strings.ReplaceAll(parts[3], "?", "0"), 16, 32)
		last, _ := strconv.ParseInt(parts[2]+strings.ReplaceAll(parts[3], "?", "F"), 16, 32)
		if err != nil || first > last || last > unicode.MaxRune {
			return nil
		}
		ranges = append(ranges, [2]rune{rune(first), rune(last)})
	}
	return ranges
}

func formatRanges(ranges [][2]rune) string {
	var parts []string
	for _, span := range ranges {
		part := fmt.Sprintf("U+%X", span[0])
		if span[1] != span[0] {
			part += fmt.Sprintf("-%X", span[1])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// Width returns the percentage that a value of font-stretch stands for.
//
// https://drafts.csswg.org/css-fonts-4/#font-width-prop
func Width(text string) float64 {
	names := []string{
		"ultra-condensed", "extra-condensed", "condensed", "semi-condensed",
		"normal", "semi-expanded", "expanded", "extra-expanded", "ultra-expanded",
	}
	if i := slices.Index(names, text); i >= 0 {
		return [...]float64{50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200}[i]
	}
	return values.Evaluate(text, 100)
}

// Describe gives a face what some descriptors say.
func (f *Face) Describe(d Descriptors) {
	f.Family = values.Unquote(d["font-family"])
	f.Weight = rangeOf(d["font-weight"], func(text string) float64 {
		return values.Evaluate(strings.ReplaceAll(strings.ReplaceAll(text, "normal", "400"), "bold", "700"), 0)
	})
	f.Width = rangeOf(d["font-stretch"], Width)
	f.Italic = d["font-style"] == "italic" || strings.HasPrefix(d["font-style"], "oblique")
	f.AlsoUpright = strings.Contains(d["font-style"], " 0deg") || strings.Contains(d["font-style"], " -")
	f.Ranges = parseRanges(d["unicode-range"])
	f.Features = d["font-feature-settings"]
	f.Variations = d["font-variation-settings"]
	f.SizeAdjust = values.Evaluate(d.Get("size-adjust"), 1)
	f.Ascent = override(d["ascent-override"])
	f.Descent = override(d["descent-override"])
	f.LineGap = override(d["line-gap-override"])
}

func rangeOf(text string, number func(string) float64) Range {
	ends := values.Split(cmp.Or(text, "auto"), ' ')
	if ends[0] == "auto" {
		return Range{}
	}
	first, last := number(ends[0]), number(ends[len(ends)-1])
	return Range{min(first, last), max(first, last)}
}

func override(text string) *float64 {
	if em, given := values.Calculate(text, 1); given {
		return &em
	}
	return nil
}

// IsDescriptor reports whether a name is that of a descriptor.
func IsDescriptor(name string) bool {
	return name == "src" || name == "unicode-range" || name == "font-family" || descriptorSyntax(name) != ""
}
