package window

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
)

// lazyImageMargin is how near to the viewport Chromium loads a lazy image, on a fast connection.
const lazyImageMargin = "1250px"

// resumptions has what each lazy image does once it is that near.
var resumptions dom.Key[func()]

// whenNear calls resume in a task after a frame in which an element is near the viewport.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#lazy-load-intersection-observer
func (w *Window) whenNear(e *dom.Node, resume func()) (cancel func()) {
	if w.lazyImages == nil {
		margin := [4]string{lazyImageMargin, lazyImageMargin, lazyImageMargin, lazyImageMargin}
		options := layout.IntersectionOptions{Margin: margin, ScrollMargin: margin, Thresholds: []float64{0}}
		w.lazyImages = w.View.NewIntersectionObserver(resumeImages, options)
	}
	*resumptions.Of(e) = resume
	w.lazyImages.Observe(e)
	return func() {
		*resumptions.Of(e) = nil
		w.lazyImages.Unobserve(e)
	}
}

func resumeImages(entries []layout.IntersectionEntry) {
	for _, entry := range entries {
		if resume := *resumptions.Of(entry.Target); entry.Intersecting && resume != nil {
			resume()
		}
	}
}

// useImages fetches the images of an element's new style.
func (w *Window) useImages(e *dom.Node, refs []style.ImageRef) {
	w.Loader.UseImages(e, refs, func() { w.View.Repaint(e) })
}

// fetchForStyles asks for the images and the fonts that the page's styles need.
func (w *Window) fetchForStyles() {
	w.View.StyleChange()
	w.Fonts.LoadNeeded()
}
