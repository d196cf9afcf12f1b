package history

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

var schemeSyntax = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9+.\-\t\n\r]*(:|$)`)

// Destination returns where setting a part of a location navigates to, or "" if nowhere.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-location-protocol
func Destination(from string, part weburl.Part, text string) (string, error) {
	switch {
	case part.Name == "protocol" && !schemeSyntax().MatchString(text):
		return "", dom.Errorf("SyntaxError", "%q is not a scheme", text)
	case part.Name == "hash" && text == "":
		text = "#"
	}
	to, valid := part.With(from, text)
	isHTTP := strings.HasPrefix(to, "http:") || strings.HasPrefix(to, "https:")
	if !valid || to == from && (part.Name == "hash" || !isHTTP) || part.Name == "protocol" && !isHTTP {
		return "", nil
	}
	return to, nil
}
