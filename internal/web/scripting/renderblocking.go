package scripting

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// isRenderBlocking reports whether frames must wait for what an element is about to fetch. implicit says whether they
// would without its blocking attribute.
//
// NOT MODELLED: links with rel=expect.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#potentially-render-blocking
func (l *Loader) isRenderBlocking(e *dom.Node, implicit bool) bool {
	asked := slices.Contains(infra.Fields(infra.Lower(e.Attr("blocking"))), "render")
	return (implicit || asked) && l.awaitsBody()
}

// https://html.spec.whatwg.org/multipage/dom.html#allows-adding-render-blocking-elements
func (l *Loader) awaitsBody() bool {
	return l.readyState == "loading" && l.window.Document.Body() == nil
}

// blockRendering holds frames back for an element that is render-blocking, until unblock is called or it is removed.
//
// https://html.spec.whatwg.org/multipage/dom.html#block-rendering
func (l *Loader) blockRendering(e *dom.Node, implicit bool) (unblock func()) {
	if !l.isRenderBlocking(e, implicit) {
		return func() {}
	}
	l.renderBlockers = append(l.renderBlockers, e)
	return func() {
		at := slices.Index(l.renderBlockers, e)
		l.renderBlockers = slices.Delete(l.renderBlockers, at, at+1)
		l.updateRenderBlocking()
	}
}

// updateRenderBlocking tells the renderer whether the document may have frames. None can come while the parser runs,
// so it is enough to call this when that stops, and when an element stops blocking.
//
// https://html.spec.whatwg.org/multipage/dom.html#render-blocked
func (l *Loader) updateRenderBlocking() {
	if !l.window.Loop.FirstRelease { // whose schedules count these frames
		l.window.Rendering.Block(l.awaitsBody() || slices.ContainsFunc(l.renderBlockers, l.shows))
	}
}
