package scripting

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// An imageRequest is how far an element has got with its picture. It shows the old one until the next has come.
//
// https://html.spec.whatwg.org/multipage/images.html#image-request
type imageRequest struct {
	source  imageSource // the latest to be chosen
	loader  *Loader     // of the document that it was chosen in
	phase   imagePhase
	abort   func() // withdraws all that is still to happen for that source, or nil
	resume  func() // starts a lazy request
	decodes []func(ok bool)
}

type imagePhase uint8

const (
	imageComplete imagePhase = iota
	imageQueued              // until the script that set its attributes is over
	imageLazy
	imageFetching
)

var images dom.Key[imageRequest]

// Complete reports whether an img element is not waiting for its resource.
func Complete(e *dom.Node) bool { return images.Of(e).phase == imageComplete }

// CurrentImage returns the image that scripts see in an img element.
// BROWSERS: there is none while the next is on its way, although the old one is still shown.
func CurrentImage(e *dom.Node) elements.Image {
	if images.Of(e).phase > imageQueued {
		return elements.Image{}
	}
	return elements.ImageOf(e)
}

// NaturalSize returns what naturalWidth and naturalHeight do.
func (l *Loader) NaturalSize(e *dom.Node) (width, height int) {
	image := CurrentImage(e)
	if image.Unreadable {
		l.window.Loop.Gap("image", "the size of the image "+fetch.Short(image.URL)+" cannot be read")
	}
	whole := math.Floor
	if image.Vector {
		whole = math.Round
	}
	w, h := image.NaturalSize()
	return int(whole(w)), int(whole(h))
}

// Decode tells done whether an img element's picture can be shown, in a task after that is known.
//
// https://html.spec.whatwg.org/multipage/embedded-content.html#dom-img-decode
func (l *Loader) Decode(e *dom.Node, done func(ok bool)) {
	release := activity.Retain(e)
	settle := func(ok bool) {
		task := tasksources.Task{Name: "decode", Unordered: true, Hop: true}
		task.Run = func() {
			done(ok)
			release()
		}
		l.window.Queue(tasksources.DOMManipulation, task)
	}
	l.window.Loop.Enqueue(eventloop.Microtask{Name: "decode", Site: l.window.Loop.Site(), Run: func() {
		if state := images.Of(e); state.phase != imageComplete {
			state.decodes = append(state.decodes, settle)
		} else {
			settle(elements.ImageOf(e).Available && e.Document().FullyActive())
		}
	}})
}

func (r *imageRequest) endDecodes(ok bool) {
	for ; len(r.decodes) > 0; r.decodes = r.decodes[1:] {
		r.decodes[0](ok)
	}
}

// imageAttributeChanged follows the attributes that name an element's picture.
//
// https://html.spec.whatwg.org/multipage/images.html#relevant-mutations
func (l *Loader) imageAttributeChanged(e *dom.Node, name string) {
	switch {
	case e.Is("source"):
		l.updatePicture(e.Parent())
	case e.Is("img") && slices.Contains([]string{"src", "srcset", "sizes", "crossorigin", "referrerpolicy"}, name):
		l.updateImage(e)
	case name == "loading" && images.Of(e).phase == imageLazy && !isLazy(e):
		images.Of(e).resume()
	case slices.Contains([]string{"src", "type", "poster", "href", "background"}, name):
		l.reselectImage(e)
	}
}

func isLazy(e *dom.Node) bool { return e.Is("img") && infra.Lower(e.Attr("loading")) == "lazy" }

func (l *Loader) updatePicture(picture *dom.Node) {
	if picture.Is("picture") {
		for e := range picture.Children() {
			if e.Is("img") {
				l.reselectImage(e)
			}
		}
	}
}

// reselectImage updates an element's picture if it now has another source.
func (l *Loader) reselectImage(e *dom.Node) {
	var old imageSource
	if state := images.Peek(e); state != nil {
		old = state.source
	}
	if l.sourceOf(e) != old {
		l.updateImage(e)
	}
}

// sourceOf returns the picture that an element asks for.
func (l *Loader) sourceOf(e *dom.Node) imageSource {
	attribute := ""
	switch {
	case e.Is("img"):
		source := selectSource(e, l.Viewport())
		source.given = source.ref != "" || e.HasAttr("src")
		return source
	case e.Is("input") && elements.Type(e) == "image":
		attribute = "src"
	case e.Is("video"):
		attribute = "poster"
	case e.Is("body"):
		attribute = "background"
	case e.Name().Local == "image" && e.Name().Namespace == infra.SVGNamespace:
		attribute = "href"
		if !e.HasAttr("href") {
			attribute = "xlink:href"
		}
	}
	return imageSource{ref: e.Attr(attribute), given: e.Attr(attribute) != ""}
}

// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
func (l *Loader) updateImage(e *dom.Node) {
	if e.Document() != l.window.Document {
		return
	}
	state := images.Of(e)
	source := l.sourceOf(e)
	if source == state.source && state.phase == imageFetching && state.loader == l {
		return
	}
	if state.abort != nil {
		state.abort()
		state.abort = nil
	}
	if source != state.source {
		state.endDecodes(false)
	}
	state.source = source
	state.loader = l
	state.phase = imageComplete
	url := l.resolve(source.ref)
	// 7. A picture that the document has is there at once.
	switch image, available := l.availableImage(url); {
	case available:
		l.showImage(e, image)
		l.announceImageLater(e, true)
	case url == "" && source.given:
		l.showImage(e, elements.Image{Broken: true})
		l.announceImageLater(e, false)
	case url != "":
		l.queueImage(e, url)
	case elements.ImageOf(e) != elements.Image{}:
		l.showImage(e, elements.Image{})
	}
}

// queueImage asks for a picture once the script has set the element's other attributes.
func (l *Loader) queueImage(e *dom.Node, url string) {
	state := images.Of(e)
	state.phase = imageQueued
	withdrawn := false
	release := activity.Retain(e)
	state.abort = func() { withdrawn = true }
	start := func() {
		defer release()
		switch {
		case withdrawn:
		case isLazy(e) && !l.NoScripts && strings.HasPrefix(url, "http"):
			l.deferImage(e, url)
		default:
			l.fetchImageOf(e, url)
		}
	}
	// 8. Await a stable state. Outside a script there is one already.
	if loop := l.window.Loop; loop.InCallback() {
		loop.Enqueue(eventloop.Microtask{Name: "update the image data", Site: loop.Site(), Run: start})
	} else {
		start()
	}
}

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#start-intersection-observing-a-lazy-loading-element
func (l *Loader) deferImage(e *dom.Node, url string) {
	state := images.Of(e)
	state.phase = imageLazy
	state.resume = func() {
		state.abort()
		l.fetchImageOf(e, url)
	}
	l.watchLazyImage(e)
}

// watchLazyImage watches an image only while it is in the document, so that one which has been dropped is freed.
func (l *Loader) watchLazyImage(e *dom.Node) {
	state := images.Peek(e)
	if state == nil || state.phase != imageLazy {
		return
	}
	l.images.hasLazy = true
	if state.abort != nil {
		state.abort()
	}
	state.abort = func() {}
	if e.IsConnected() {
		state.abort = l.WhenNear(e, state.resume)
	}
}

func (l *Loader) fetchImageOf(e *dom.Node, url string) {
	state := images.Of(e)
	if _, available := l.availableImage(url); available {
		l.updateImage(e)
		return
	}
	state.phase = imageFetching
	hold := l.hold
	if isLazy(e) {
		hold = activity.Retain
	}
	release := hold(e)
	cancel := l.FetchImage(url, e.Name().Local, func(image elements.Image) {
		state.abort = nil
		l.showImage(e, image)
		l.announceImage(e, image.Available)
		release()
	})
	state.abort = func() {
		cancel()
		// The load event does not come in the middle of a script.
		l.window.QueueTask(tasksources.Networking, "image dropped", release)
	}
}

func (l *Loader) showImage(e *dom.Node, image elements.Image) {
	state := images.Of(e)
	state.phase = imageComplete
	image.Density = state.source.density
	image.Loaded = l.window.Loop.Now()
	elements.SetImage(e, image)
	if e.IsConnected() {
		l.window.Rendering.Need(rendering.Paint)
	}
	state.endDecodes(image.Available)
}

func (l *Loader) announceImage(e *dom.Node, ok bool) {
	if !e.Is("video") && !e.Is("body") {
		l.announce(e, ok)
	}
}

func (l *Loader) announceImageLater(e *dom.Node, ok bool) {
	withdrawn := false
	images.Of(e).abort = func() { withdrawn = true }
	release := l.hold(e)
	l.window.Queue(tasksources.DOMManipulation, tasksources.Task{Name: "image event", Hop: true, Run: func() {
		if !withdrawn {
			l.announceImage(e, ok)
		}
		release()
	}})
}

// adoptImages makes the images that have come from another document this one's to fetch.
func (l *Loader) adoptImages(root *dom.Node) {
	for e := range root.ShadowIncluding() {
		if e.Is("img") {
			l.updateImage(e)
		}
	}
}
