package scripting

import (
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// https://html.spec.whatwg.org/multipage/images.html#image-request
type imageRequest struct {
	ref, url string // as it is written, and resolved
	abort    func() // nil unless the request is pending
	waiting  []func()
}

var images dom.Key[imageRequest]

// Complete reports whether an img element is not waiting for its resource.
func Complete(e *dom.Node) bool { return images.Of(e).abort == nil }

// CurrentSource returns the URL that an img element has last asked for.
func CurrentSource(e *dom.Node) string { return images.Of(e).url }

// WhenComplete calls f once an img element is not waiting for its resource, which may be at once.
func WhenComplete(e *dom.Node, f func()) {
	if Complete(e) {
		f()
		return
	}
	state := images.Of(e)
	state.waiting = append(state.waiting, f)
}

// NOT MODELLED: a lazy image's wait for the viewport. It is fetched at once, but does not delay the load event.
//
// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
func (l *Loader) updateImage(e *dom.Node) {
	if !e.Is("img") || e.Document() != l.window.Document {
		return
	}
	state := images.Of(e)
	ref := selectSource(e, l.Viewport())
	if ref == "" || ref == state.ref {
		return
	}
	state.ref = ref
	state.url = l.resolve(ref)
	hold := l.hold
	if infra.Lower(e.Attr("loading")) == "lazy" {
		hold = activity.Retain
	}
	release := hold(e)
	request := network.Request{URL: state.url, Quiet: true}
	cancel := l.request("image", request, fetch.Initiator{Type: "img"}, func(response *network.Response) {
		state.abort = nil
		l.showImage(e, response)
		release()
	})
	if state.abort != nil {
		state.abort()
	}
	state.abort = func() {
		cancel()
		// The load event does not come in the middle of a script.
		l.window.QueueTask(tasksources.Networking, "image dropped", release)
	}
}

func (l *Loader) showImage(e *dom.Node, response *network.Response) {
	ok := response.Failure() == nil && !strings.HasPrefix(response.Essence(), "text/")
	if ok {
		elements.SetImage(e, response.Body)
	} else {
		elements.SetImage(e, nil)
	}
	if e.IsConnected() {
		l.window.Rendering.Need(rendering.Paint)
	}
	for state := images.Of(e); len(state.waiting) > 0; state.waiting = state.waiting[1:] {
		state.waiting[0]()
	}
	l.announce(e, ok)
}
