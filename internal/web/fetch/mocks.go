package fetch

import (
	"strings"

	"github.com/loopsim/loopsim/agent/network"
)

// A Mock answers the requests that match it.
type Mock struct {
	Method string // any, if empty
	// Pattern is a path or a whole URL, in which * stands for anything. Unless it has a "?", the query is ignored.
	// It is normalized as a URL is, so "/café" matches "/caf%C3%A9".
	Pattern  string
	Response network.Response
}

// Mocks are tried in order.
type Mocks []Mock

// Answer returns the response of the first mock that matches, or nil. It suits [Network.Intercept].
func (mocks Mocks) Answer(request network.Request) *network.Response {
	for _, m := range mocks {
		if m.Method != "" && !strings.EqualFold(m.Method, request.Method) {
			continue
		}
		if covers(m.Pattern, request.URL) || covers(normalize(m.Pattern), request.URL) {
			return &m.Response
		}
	}
	return nil
}

// normalize returns a pattern in the form that the URL parser gives to requests.
func normalize(pattern string) string {
	pattern, _, _ = strings.Cut(pattern, "#")
	// The parser would take a wildcard at the start for a path, and refuse one in a scheme or a port.
	if whole, err := Resolve(Origin, pattern); err == nil && !strings.HasPrefix(pattern, "*") {
		if strings.HasSuffix(pattern, "*") {
			return strings.TrimSuffix(whole, "/") // which the parser adds to a host
		}
		return whole
	}
	asPath, _ := Resolve(Origin, "/-"+pattern)
	return strings.TrimPrefix(asPath, Origin+"/-")
}

func covers(pattern, url string) bool {
	if strings.HasPrefix(pattern, "/") {
		pattern = Origin + pattern
	}
	withoutQuery, _, _ := strings.Cut(url, "?")
	return matches(pattern, url) || !strings.Contains(pattern, "?") && matches(pattern, withoutQuery)
}

func matches(pattern, text string) bool {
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
