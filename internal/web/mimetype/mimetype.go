// Package mimetype parses MIME types as browsers do. Package mime is stricter, and forgets the order of parameters.
//
// https://mimesniff.spec.whatwg.org/#understanding-mime-types
package mimetype

import (
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

// A Type is a MIME type. All but the values of its parameters is in lower case.
type Type struct {
	Essence string

	names  []string
	values map[string]string
}

const space = " \t\r\n"

// IsToken reports whether s can be a name in HTTP.
//
// https://httpwg.org/specs/rfc9110.html#tokens
func IsToken(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool {
		return c <= ' ' || c > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c)
	})
}

// Parse returns a type, and whether text is one.
//
// https://mimesniff.spec.whatwg.org/#parse-a-mime-type
func Parse(text string) (t Type, ok bool) {
	essence, rest, _ := strings.Cut(strings.Trim(text, space), ";")
	essence = strings.TrimRight(essence, space)
	if kind, subtype, _ := strings.Cut(essence, "/"); !IsToken(kind) || !IsToken(subtype) {
		return Type{}, false
	}
	t.Essence = infra.Lower(essence)
	for rest != "" {
		rest = t.parseParameter(strings.TrimLeft(rest, space))
	}
	return t, true
}

func (t *Type) parseParameter(text string) (rest string) {
	end := strings.IndexAny(text, ";=")
	if end < 0 {
		return ""
	}
	name, rest := infra.Lower(text[:end]), text[end+1:]
	if text[end] == ';' {
		return rest
	}
	var value string
	if strings.HasPrefix(rest, `"`) {
		value, rest = unquote(rest)
		_, rest, _ = strings.Cut(rest, ";")
	} else {
		value, rest, _ = strings.Cut(rest, ";")
		if value = strings.TrimRight(value, space); value == "" {
			return rest
		}
	}
	invalid := func(c rune) bool { return c < ' ' && c != '\t' || c == 0x7F || c > 0xFF }
	if IsToken(name) && !strings.ContainsFunc(value, invalid) {
		t.add(name, value)
	}
	return rest
}

// unquote splits text that starts with a quote into the quoted value and what follows.
//
// https://fetch.spec.whatwg.org/#collect-an-http-quoted-string
func unquote(text string) (value, rest string) {
	var collected []byte
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '"':
			return string(collected), text[i+1:]
		case text[i] == '\\' && i+1 < len(text):
			i++
		}
		collected = append(collected, text[i])
	}
	return string(collected), ""
}

// add gives the type a parameter, unless it has one of that name.
func (t *Type) add(name, value string) {
	if _, has := t.values[name]; has {
		return
	}
	if t.values == nil {
		t.values = map[string]string{}
	}
	t.names = append(t.names, name)
	t.values[name] = value
}

// Parameter returns the value of a parameter, or "".
func (t Type) Parameter(name string) string { return t.values[name] }

// String serializes the type.
//
// https://mimesniff.spec.whatwg.org/#serialize-a-mime-type
func (t Type) String() string {
	parts := []string{t.Essence}
	for _, name := range t.names {
		value := t.values[name]
		if !IsToken(value) {
			value = `"` + strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `"`, `\"`) + `"`
		}
		parts = append(parts, name+"="+value)
	}
	return strings.Join(parts, ";")
}

// Split returns the values of a header, which are divided by commas outside quotes.
//
// https://fetch.spec.whatwg.org/#header-value-get-decode-and-split
func Split(header string) (values []string) {
	start := 0
	for i := 0; i < len(header); i++ {
		switch header[i] {
		case '"':
			_, rest := unquote(header[i:])
			i = len(header) - len(rest) - 1
		case ',':
			values = append(values, strings.Trim(header[start:i], " \t"))
			start = i + 1
		}
	}
	return append(values, strings.Trim(header[start:], " \t"))
}

// Extract returns the type that a Content-Type header stands for, or "".
//
// https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
func Extract(header string) string {
	var result Type
	var charset string
	for _, value := range Split(header) {
		t, ok := Parse(value)
		if !ok || t.Essence == "*/*" {
			continue
		}
		if t.Essence != result.Essence {
			charset = t.Parameter("charset")
		} else if charset != "" {
			t.add("charset", charset)
		}
		result = t
	}
	return result.String()
}
