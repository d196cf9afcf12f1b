// Package values has the types of computed values, and reads them from text whose lengths are in px.
//
// https://drafts.csswg.org/css-values-4/
package values

import (
	"strconv"
	"strings"
)

// MaxNesting is how deep brackets may nest.
const MaxNesting = 64

// Text is a value that its reader takes apart, or only compares.
type Text string

// Parse sets the value.
func (t *Text) Parse(text string) bool {
	*t = Text(text)
	return true
}

// Split cuts a value at each separator that is not inside brackets or quotes, and trims the parts. A space as the
// separator stands for any white space, and for where a minifier leaves that out: beside a string or a bracket.
func Split(value string, separator byte) (parts []string) {
	var quote byte
	start := 0
	depth := 0
	cut := func(end, next int) {
		if part := strings.TrimSpace(value[start:end]); part != "" {
			parts = append(parts, part)
		}
		start = next
	}
	isBetweenWords := func() bool { return separator == ' ' && quote == 0 && depth == 0 }
	for i := 0; i < len(value); i++ {
		c := value[i]
		if (c == '"' || c == '\'' || c == '[') && isBetweenWords() {
			cut(i, i)
		}
		closes := false
		switch {
		case c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
			closes = true
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
			closes = true
		case depth == 0 && (c == separator || separator == ' ' && (c == '\n' || c == '\t')):
			cut(i, i+1)
		}
		if closes && isBetweenWords() {
			cut(i+1, i+1)
		}
	}
	cut(len(value), len(value))
	return parts
}

// Function splits "name(arguments)". The name is "" if the value is not a function.
func Function(value string) (name, arguments string) {
	name, arguments, ok := strings.Cut(value, "(")
	if !ok || !strings.HasSuffix(arguments, ")") {
		return "", ""
	}
	return strings.ToLower(name), arguments[:len(arguments)-1]
}

// FormatNumber writes a number with six significant digits, as browsers do.
func FormatNumber(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 6, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

// Pixels writes a length.
func Pixels(length float64) string { return FormatNumber(length) + "px" }

// Unquote returns what a string or a name stands for.
//
// https://drafts.csswg.org/css-syntax/#consume-escaped-code-point
func Unquote(text string) string {
	if isString(text) {
		text = text[1 : len(text)-1]
	}
	var out strings.Builder
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !escaped || rest == "" {
			return out.String()
		}
		digits := min(len(rest)-len(strings.TrimLeft(rest, "0123456789abcdefABCDEF")), 6)
		if digits == 0 {
			out.WriteString(strings.TrimPrefix(rest[:1], "\n"))
			text = rest[1:]
			continue
		}
		code, _ := strconv.ParseInt(rest[:digits], 16, 32)
		out.WriteRune(rune(code))
		text = strings.TrimPrefix(rest[digits:], " ")
	}
}

func isString(text string) bool {
	return len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0]
}

// CutUnit parts a value in lower case from the letters or the percent sign that it ends with.
func CutUnit(text string) (digits, unit string) {
	end := len(text)
	for end > 0 && ('a' <= text[end-1] && text[end-1] <= 'z' || text[end-1] == '%') {
		end--
	}
	return text[:end], text[end:]
}
