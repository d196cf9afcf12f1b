package sourcemap

import (
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

const annotation = "sourceMappingURL="

var (
	opensComment = lazy.Regexp(`(?://|/\*)[#@]\s*$`)
	// A quote in the URL, or anything after it, may mean that the comment is inside a string.
	endsComment = lazy.Regexp("^([^\\s'\"`]+?)\\s*(?:\\*/\\s*)?$")
	onlyComment = lazy.Regexp("^\\s*(?://[^'\"`]*|/\\*.*\\*/\\s*)?$")
)

// Link returns the URL in a script's last sourceMappingURL comment, or "". The
// comment counts only if it is final, which means that no code follows it.
//
// https://tc39.es/ecma426/#sec-JavaScriptExtractSourceMapURL
func Link(script string) (url string, final bool) {
	at := strings.LastIndex(script, annotation)
	if at < 0 || !opensComment().MatchString(script[max(at-16, 0):at]) {
		return "", false
	}
	lines := strings.FieldsFunc(script[at:], isLineTerminator)
	found := endsComment().FindStringSubmatch(lines[0][len(annotation):])
	if found == nil {
		return "", false
	}
	for _, line := range lines[1:] {
		if !onlyComment().MatchString(line) {
			return found[1], false
		}
	}
	return found[1], true
}

func isLineTerminator(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }
