package profiles

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/jsonfile"
	"github.com/loopsim/loopsim/internal/web/locator"
)

// Parse reads a profile file. It returns the file's own profile, and then its variants in their order.
// An error names the line or the key that is wrong.
func Parse(data []byte) ([]Profile, error) {
	var whole json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](jsonfile.Unmarshal(bytes.Clone(data), &whole)); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("line %d: it is not JSON: %w", line, syntax)
	}
	members, err := value{text: whole}.members()
	if err != nil {
		return nil, err
	}
	own, err := baseOf(members)
	if err != nil {
		return nil, err
	}
	var head json.RawMessage // has been read
	variants := value{text: []byte("{}")}
	places := append(own.sections(), []member[any]{{"version", &head}, {"base", &head}, {"variants", &variants}}...)
	if err := decodeMembers(members, places); err != nil {
		return nil, err
	}
	return withVariants(own, variants)
}

// baseOf looks at the version first, since another one may have other keys.
func baseOf(members []member[value]) (Profile, error) {
	switch given, ok := lookUp(members, "version"); {
	case !ok:
		return Profile{}, fmt.Errorf(`it is no profile, since it lacks "version": %d`, version)
	case string(given.text) != fmt.Sprint(version):
		return Profile{}, given.mustBe("%d, which is all that this release of loopsim reads", version)
	}
	given, _ := lookUp(members, "base")
	var name string
	given.as(&name)
	base, ok := Named(name)
	if !ok {
		return base, value{path: "base"}.mustBe("one of %s", strings.Join(Names(), ", "))
	}
	return base, nil
}

func withVariants(own Profile, variants value) ([]Profile, error) {
	members, err := variants.members()
	if err != nil {
		return nil, err
	}
	all := []Profile{own}
	for _, m := range members {
		// The command takes lists of FILE#VARIANT.
		if m.key == "" || m.key != strings.TrimSpace(m.key) || strings.ContainsAny(m.key, ",#") {
			return nil, fmt.Errorf("%q cannot name a variant, which needs a word with no comma and no #", m.key)
		}
		variant := own
		variant.Variant = m.key
		if err := m.value.decodeObject(variant.sections()); err != nil {
			return nil, err
		}
		all = append(all, variant)
	}
	return all, nil
}

// A value is valid JSON, with the keys that lead to it.
type value struct {
	path string
	text json.RawMessage
}

func (v value) mustBe(format string, args ...any) error {
	return fmt.Errorf("%s must be %s", cmp.Or(v.path, "the file"), fmt.Sprintf(format, args...))
}

// as reports whether the value is of the target's type.
func (v value) as(target any) bool {
	return string(v.text) != "null" && json.Unmarshal(v.text, target) == nil
}

// members returns those of an object in their order. Unlike package json, it refuses a key that comes twice.
func (v value) members() (members []member[value], err error) {
	decoder := json.NewDecoder(bytes.NewReader(v.text))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil, v.mustBe("an object")
	}
	seen := map[string]bool{}
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		inner := value{path: strings.TrimPrefix(v.path+"."+key, ".")}
		if seen[key] {
			return nil, fmt.Errorf("%s is there twice", inner.path)
		}
		seen[key] = true
		if err := decoder.Decode(&inner.text); err != nil {
			return nil, err
		}
		members = append(members, member[value]{key, inner})
	}
	return members, nil
}

func lookUp[T any](members []member[T], key string) (found T, ok bool) {
	for _, m := range members {
		if m.key == key {
			return m.value, true
		}
	}
	return found, false
}

// unknownKey names the known key that is most like a member's.
func unknownKey[T any](wrong member[value], known []member[T]) error {
	if len(known) == 0 {
		return fmt.Errorf("%s is not a key here, where there are none", wrong.value.path)
	}
	nearest := slices.MinFunc(known, func(a, b member[T]) int {
		return cmp.Compare(locator.Distance(wrong.key, a.key), locator.Distance(wrong.key, b.key))
	})
	return fmt.Errorf("%s is not a key here; the nearest is %q", wrong.value.path, nearest.key)
}
