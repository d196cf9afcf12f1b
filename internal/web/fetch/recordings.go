package fetch

import (
	"cmp"
	"errors"

	"github.com/loopsim/loopsim/agent/network"
)

// A Recording answers requests as a server once did.
type Recording interface {
	// Answer returns a new response, or why it has none. It tells doubt, then or later, how the answer may be wrong,
	// in words that follow the method and the URL.
	Answer(request network.Request, doubt func(predicate string)) (*network.Response, error)
	// Preflight returns the response to a preflight, or nil if it has none.
	Preflight(request network.Request) *network.Response
}

// PageOrigin returns the origin of the top-level page.
func (n *Network) PageOrigin() string { return cmp.Or(n.Site, Origin) }

// replay returns the answer of the first recording that has one, or else a network error.
func (t *Transfer) replay(request network.Request) *network.Response {
	var miss error
	for _, recording := range t.network.Recordings {
		response, err := recording.Answer(request, t.doubt)
		if err == nil {
			t.intercepted = true
			return response
		}
		miss = cmp.Or(miss, err)
	}
	return &network.Response{Err: unrecorded{miss}}
}

type unrecorded struct{ error }

// missesImage reports whether a recorded page lacks an image. The real one had it, so the failure is not the page's.
func (t *Transfer) missesImage() bool {
	_, isMiss := errors.AsType[unrecorded](t.Response.Err)
	return isMiss && t.network.Site != "" && t.options.Initiator.Type == "img"
}
