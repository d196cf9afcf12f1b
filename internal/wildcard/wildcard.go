// Package wildcard matches patterns in which * stands for any text.
package wildcard

import "strings"

// Match reports whether all of a text is like a pattern.
func Match(pattern, text string) bool {
	pieces := strings.Split(pattern, "*")
	text, ok := strings.CutPrefix(text, pieces[0])
	if len(pieces) == 1 {
		return ok && text == ""
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		var found bool
		_, text, found = strings.Cut(text, piece)
		ok = ok && found
	}
	return ok && strings.HasSuffix(text, pieces[len(pieces)-1])
}
