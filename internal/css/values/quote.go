package values

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote writes a string.
//
// https://drafts.csswg.org/cssom/#serialize-a-string
func Quote(text string) string {
	var out strings.Builder
	for _, c := range text {
		switch {
		case c == 0:
			out.WriteRune('\uFFFD')
		case c < ' ' || c == 0x7F:
			fmt.Fprintf(&out, `\%x `, c)
		case c == '"' || c == '\\':
			out.WriteString(`\` + string(c))
		default:
			out.WriteRune(c)
		}
	}
	return `"` + out.String() + `"`
}

// Escape writes a name.
//
// https://drafts.csswg.org/cssom/#serialize-an-identifier
func Escape(text string) string {
	var out strings.Builder
	for i, c := range text {
		isDigit := c >= '0' && c <= '9'
		switch {
		case c == 0:
			out.WriteRune('\uFFFD')
		case c < ' ' || c == 0x7F || isDigit && (i == 0 || i == 1 && text[0] == '-'):
			fmt.Fprintf(&out, `\%x `, c)
		case c >= 0x80 || c == '_' || c == '-' && len(text) > 1 || isDigit ||
			unicode.IsLetter(c):
			out.WriteRune(c)
		default:
			out.WriteString(`\` + string(c))
		}
	}
	return out.String()
}
