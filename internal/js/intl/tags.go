package intl

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/loopsim/loopsim/internal/lazy"
)

// A Tag is a Unicode locale identifier, in canonical form.
//
// https://unicode.org/reports/tr35/#Unicode_locale_identifier
type Tag struct {
	Language, Script, Region string
	Variants                 []string
	Keywords                 map[string]string // of the extension "u". "true" is written as "".

	attributes []string          // of the same extension
	extensions map[string]string // the others, by their letters
}

const maxTagLength = 1000

var (
	tagSyntax = lazy.Regexp(`^([a-z]{2,3}|[a-z]{5,8})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?` +
		`((?:-[a-z\d]{5,8}|-\d[a-z\d]{3})*)((?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*)` +
		`(?:-x-([a-z\d]{1,8}(?:-[a-z\d]{1,8})*))?$`)
	extensionSyntax = lazy.Regexp(`-[a-wyz\d](?:-[a-z\d]{2,8})+`)
)

// ParseTag reads a tag in any letter case.
//
// https://tc39.es/ecma402/#sec-canonicalizeunicodelocaleid
func ParseTag(text string) (Tag, error) {
	invalid := RangeError("Invalid language tag: " + text)
	if len(text) > maxTagLength {
		return Tag{}, invalid
	}
	m := tagSyntax().FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		return Tag{}, invalid
	}
	t := Tag{Language: m[1], Region: strings.ToUpper(m[3]), Variants: subtags(m[4])}
	t.Keywords = map[string]string{}
	t.extensions = map[string]string{}
	if m[2] != "" {
		t.Script = strings.ToUpper(m[2][:1]) + m[2][1:]
	}
	slices.Sort(t.Variants)
	if len(slices.Compact(slices.Clone(t.Variants))) < len(t.Variants) {
		return Tag{}, invalid
	}
	for _, extension := range extensionSyntax().FindAllString(m[5], -1) {
		letter := extension[1:2]
		if t.extensions[letter] != "" {
			return Tag{}, invalid
		}
		t.extensions[letter] = extension[3:]
	}
	t.readKeywords(subtags(t.extensions["u"]))
	delete(t.extensions, "u")
	if m[6] != "" {
		t.extensions["x"] = m[6]
	}
	t.replaceAliases()
	return t, nil
}

func subtags(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '-' })
}

func (t *Tag) readKeywords(rest []string) {
	isKey := func(subtag string) bool { return len(subtag) == 2 }
	untilKey := func() []string {
		end := slices.IndexFunc(rest, isKey)
		if end < 0 {
			end = len(rest)
		}
		taken := rest[:end]
		rest = rest[end:]
		return taken
	}
	t.attributes = untilKey()
	for len(rest) > 0 {
		key := rest[0]
		rest = rest[1:]
		value := strings.Join(untilKey(), "-")
		if _, seen := t.Keywords[key]; !seen {
			t.setKeyword(key, value)
		}
	}
}

func (t *Tag) setKeyword(key, value string) {
	if value == "true" {
		value = ""
	}
	t.Keywords[key] = value
}

func (t *Tag) replaceAliases() {
	aliases := language.Deprecated | language.Legacy | language.Macro
	if current, err := aliases.Parse(t.Language); err == nil && t.Language != "no" && t.Language != "nb" {
		base, script, _ := current.Raw()
		t.Language = base.String()
		if t.Script == "" && script != (language.Script{}) {
			t.Script = script.String()
		}
	}
	if region, err := language.ParseRegion(t.Region); err == nil {
		t.Region = region.Canonicalize().String()
	}
}

func joinSubtags(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(subtag string) bool { return subtag == "" }), "-")
}

// BaseName returns the tag without its extensions.
func (t Tag) BaseName() string {
	return joinSubtags(append([]string{t.Language, t.Script, t.Region}, t.Variants...)...)
}

func (t Tag) String() string {
	unicode := slices.Clone(t.attributes)
	for _, key := range slices.Sorted(maps.Keys(t.Keywords)) {
		unicode = append(unicode, key, t.Keywords[key])
	}
	all := []string{t.BaseName()}
	for letter := range strings.SplitSeq("0123456789abcdefghijklmnopqrstuvwyzx", "") {
		text := t.extensions[letter]
		if letter == "u" {
			text = joinSubtags(unicode...)
		}
		if text != "" {
			all = append(all, letter, text)
		}
	}
	return joinSubtags(all...)
}

// Maximize adds the likely script and region.
//
// https://unicode.org/reports/tr35/#Likely_Subtags
func (t Tag) Maximize() Tag {
	known, err := language.Raw.Parse(joinSubtags(t.Language, t.Script, t.Region))
	if err != nil {
		return t
	}
	base, _ := known.Base()
	script, _ := known.Script()
	region, _ := known.Region()
	if script.String() != "Zzzz" && region.String() != "ZZ" {
		t.Language = base.String()
		t.Script = script.String()
		t.Region = region.String()
	}
	return t
}

// Minimize removes what [Tag.Maximize] would put back.
func (t Tag) Minimize() Tag {
	full := t.Maximize()
	for _, kept := range [][2]string{{"", ""}, {"", full.Region}, {full.Script, ""}} {
		trial := full
		trial.Script = kept[0]
		trial.Region = kept[1]
		if trial.Maximize().BaseName() == full.BaseName() {
			return trial
		}
	}
	return full
}
