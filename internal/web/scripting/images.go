package scripting

import (
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// https://html.spec.whatwg.org/multipage/images.html#image-request
type imageRequest struct {
	url     string
	pending bool
	waiting []func()
}

var images dom.Key[imageRequest]

// Complete reports whether an img element is not waiting for its resource.
func Complete(e *dom.Node) bool { return !images.Of(e).pending }

// WhenComplete calls f once an img element is not waiting for its resource, which may be at once.
func WhenComplete(e *dom.Node, f func()) {
	if state := images.Of(e); state.pending {
		state.waiting = append(state.waiting, f)
	} else {
		f()
	}
}

// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
func (l *Loader) updateImage(e *dom.Node) {
	if !e.Is("img") || e.Attr("src") == "" || e.Document() != l.window.Document {
		return
	}
	url := l.resolve(e.Attr("src"))
	state := images.Of(e)
	if state.url == url {
		return
	}
	state.url = url
	state.pending = true
	release := l.hold(e)
	l.request("image", network.Request{URL: url, Quiet: true}, func(response *network.Response) {
		defer release()
		if state.url != url {
			return
		}
		state.pending = false
		ok := response.Failure() == nil && !strings.HasPrefix(response.Essence(), "text/")
		if ok {
			elements.SetImage(e, response.Body)
		} else {
			elements.SetImage(e, nil)
		}
		for ; len(state.waiting) > 0; state.waiting = state.waiting[1:] {
			state.waiting[0]()
		}
		l.announce(e, ok)
	})
}
