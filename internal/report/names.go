package report

import (
	"unicode/utf16"

	"github.com/loopsim/loopsim/internal/lazy"
)

const identifier = `([\pL_$][\pL\pN_$]*)`

// header matches the start of a named function: a declaration, a function that is assigned or is the value of a key,
// or a method. Types are allowed for.
var header = lazy.Regexp(`(?:export\s+)?(?:default\s+)?(?:async\s+)?function\b[\s*]*` + identifier + `\s*[(<]|` +
	identifier + `\s*(?::\s*[\w.<>]+\s*=|[=:])\s*(?:async\s*)?` +
	`(?:function[\s*]*\(|\([^()]*\)[^=()]*=>|\(\{?$|[\w$]+\s*=>)|` +
	`^\s*(?:(?:static|async|get|set|public|private|protected)\s+)*\*?` + identifier + `\s*\([^()]*\)[^=(){]*\{`)

// nameAt returns the name of the function whose header is at a column of a line of source, or "". A minifier may have
// dropped that name, or given the function that of a variable.
func nameAt(line string, column int) string {
	const longest = 500 // of a line that a person wrote
	if len(line) > longest {
		return ""
	}
	units := utf16.Encode([]rune(line))
	offset := len(string(utf16.Decode(units[:min(max(column-1, 0), len(units))])))
	for _, match := range header().FindAllStringSubmatchIndex(line, -1) {
		for group := 2; group < len(match); group += 2 {
			if match[group] >= 0 && match[0] <= offset && offset < match[1] {
				return line[match[group]:match[group+1]]
			}
		}
	}
	return ""
}
