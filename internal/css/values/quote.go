package values

import (
	"fmt"
	"strings"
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
