package locator

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// Separator stands between the parts of a chain.
const Separator = ">>"

var engineName = lazy.Regexp(`^\s*([a-zA-Z][\w-]*)\s*=`)

// cutEngine splits a part such as "text=Save". One that names no engine is CSS.
func cutEngine(part string) (engine, body string) {
	if match := engineName().FindStringSubmatch(part); match != nil {
		return match[1], strings.TrimSpace(part[len(match[0]):])
	}
	return "css", part
}

// IsCSS reports whether a part of a chain is CSS.
func IsCSS(part string) bool {
	engine, _ := cutEngine(part)
	return engine == "css"
}

// Index returns where one of the marks first comes in a part of a chain, or -1. Those in quotes, brackets or a regular
// expression do not count, but bare text, as in "text=Don't :(", opens none of these.
func Index(part string, marks ...string) int {
	engine, body := cutEngine(part)
	isBare := !slices.Contains([]string{"css", "role", "any", "ready", "every"}, engine) &&
		strings.IndexAny(body, `"'/`) != 0
	depth := 0
	for i := 0; i < len(part); i++ {
		for _, mark := range marks {
			if depth == 0 && strings.HasPrefix(part[i:], mark) {
				return i
			}
		}
		switch c := part[i]; {
		case c == '\\' && !strings.HasPrefix(part[i+1:], " "):
			i++
		case isBare:
		case c == '"' || c == '\'' || c == '/' && strings.HasSuffix(part[:i], "="):
			i += max(quotedLength(part[i:])-1, 0)
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		}
	}
	return -1
}

// quotedLength returns that of the string or regular expression that text starts with, or 0 if it does not end.
func quotedLength(text string) int {
	inClass := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case text[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == text[0] && !inClass:
			return i + 1
		}
	}
	return 0
}

// Split returns the parts of a chain, outermost first.
func Split(chain string) (parts []string) {
	for {
		end := Index(chain, Separator)
		if end < 0 {
			return append(parts, strings.TrimSpace(chain))
		}
		parts = append(parts, strings.TrimSpace(chain[:end]))
		chain = chain[end+len(Separator):]
	}
}

// Join is the reverse of [Split].
func Join(parts []string) string { return strings.Join(parts, " "+Separator+" ") }

// cutString reads the quoted string that text starts with, in which a backslash protects the next character.
func cutString(text string) (content, rest string, found bool) {
	end := quotedLength(text)
	if end == 0 || text[0] != '"' && text[0] != '\'' {
		return "", text, false
	}
	return escaped().ReplaceAllString(text[1:end-1], "$1"), text[end:], true
}

var escaped = lazy.Regexp(`\\(.)`)
