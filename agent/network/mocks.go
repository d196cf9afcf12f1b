package network

import (
	"strings"
)

// A Mock answers the requests that match it.
type Mock struct {
	Method string // any, if empty
	// Pattern is a path or a whole URL, in which * stands for anything. Unless it has a "?", the query is ignored.
	Pattern  string
	Response Response
}

// Mocks are tried in order.
type Mocks []Mock

// Answer returns the response of the first mock that matches, or nil. It suits [Network.Intercept].
func (mocks Mocks) Answer(request Request) *Response {
	for _, m := range mocks {
		url := request.URL
		if strings.HasPrefix(m.Pattern, "/") {
			url = strings.TrimPrefix(url, Origin)
		}
		if !strings.Contains(m.Pattern, "?") {
			url, _, _ = strings.Cut(url, "?")
		}
		if (m.Method == "" || strings.EqualFold(m.Method, request.Method)) && (matches(m.Pattern, url) || matches(m.Pattern, request.URL)) {
			return &m.Response
		}
	}
	return nil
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
