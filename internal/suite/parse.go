package suite

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/web/locator"
)

// Schema is the JSON schema of a config file.
//
//go:embed schema.json
var Schema string

// A LineError is a fault at one line of a config file.
type LineError struct {
	Line   int
	Reason string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// Parse reads a config file.
func Parse(text string) (*Config, error) {
	at := func(offset int64, reason string) error {
		return &LineError{1 + strings.Count(text[:min(int(offset), len(text))], "\n"), reason}
	}
	var config Config
	err := json.Unmarshal([]byte(text), &config)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, at(max(syntax.Offset-1, 0), "it is not JSON: "+syntax.Error())
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	if reason := check(decoder, reflect.TypeFor[Config](), "the file"); reason != "" {
		return nil, at(decoder.InputOffset(), reason)
	}
	return &config, err
}

// check reads one value of valid JSON, and says what is first wrong with it as a value of a type, or returns "".
// Unlike package json it knows where that is, minds the case of a key, and refuses one that comes twice.
func check(d *json.Decoder, t reflect.Type, name string) (reason string) {
	token, _ := d.Token()
	switch t.Kind() {
	case reflect.String:
		if _, ok := token.(string); !ok {
			return name + " must be a string"
		}
		return ""
	case reflect.Slice:
		if token != json.Delim('[') {
			return name + " must be a list of strings"
		}
		for reason == "" && d.More() {
			reason = check(d, t.Elem(), "each item of "+name)
		}
	default:
		if token != json.Delim('{') {
			return name + " must be an object"
		}
		reason = checkMembers(d, t)
	}
	if reason == "" {
		_, _ = d.Token() // the closing bracket
	}
	return reason
}

func checkMembers(d *json.Decoder, t reflect.Type) (reason string) {
	seen := map[string]bool{}
	for reason == "" && d.More() {
		token, _ := d.Token()
		key, _ := token.(string)
		name := fmt.Sprintf("%q", key)
		switch {
		case seen[key]:
			return name + " is there twice"
		case t.Kind() == reflect.Map:
			reason = check(d, t.Elem(), name)
		case keysOf(t)[key] == nil:
			return fmt.Sprintf("%s is not a key here; did you mean %q?", name, nearest(key, keysOf(t)))
		default:
			reason = check(d, keysOf(t)[key], name)
		}
		seen[key] = true
	}
	return reason
}

func keysOf(t reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys[key] = field.Type
		}
	}
	return keys
}

func nearest(wrong string, keys map[string]reflect.Type) string {
	return slices.MinFunc(slices.Sorted(maps.Keys(keys)), func(a, b string) int {
		return cmp.Compare(locator.Distance(wrong, a), locator.Distance(wrong, b))
	})
}
