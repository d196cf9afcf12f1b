package window

import (
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/tasksources"
)

const (
	aboutBlank  = "about:blank"
	aboutSrcdoc = "about:srcdoc"
)

// navigation is how far a frame has got with changing its document.
type navigation struct {
	initial       bool   // it shows its first, blank document
	keepsGlobal   bool   // that document was never announced, so the next one takes over its global object
	disconnected  bool   // its element has left the document
	firingLoad    bool   // a document that a load listener writes gets no further load event
	cancel        func() // withdraws the navigation that is under way
	releaseParent func() // lets the parent's load event fire
	lazy          func() // starts the navigation that waits for the frame to come near the viewport
}

// processAttributes sends a frame to where its element says.
//
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
func (f *Frame) processAttributes(inserted bool) {
	url := f.source()
	if inserted && isBlank(url) {
		f.keepsGlobal = false
		f.Window.Document.URL = url
		f.fireLoad()
		return
	}
	if f.wouldRecurse(url) {
		return
	}
	handling := history.Push
	if url == f.Window.Document.URL || !f.Window.Loader.Showing() {
		handling = history.Replace
	}
	if inserted && isLazy(f.Container) && strings.HasPrefix(url, "http") {
		f.waitUntilNear(func() { f.Navigate(f.Parent, url, handling) })
		return
	}
	f.Navigate(f.Parent, url, handling)
}

func (f *Frame) source() string {
	if f.Container.HasAttr("srcdoc") {
		return aboutSrcdoc
	}
	src := strings.TrimSpace(f.Container.Attr(elements.FrameAttribute(f.Container)))
	url, err := fetch.Resolve(history.BaseURL(f.Parent.Document), src)
	if src == "" || err != nil {
		return aboutBlank
	}
	return url
}

func isBlank(url string) bool {
	rest, ok := strings.CutPrefix(url, aboutBlank)
	return ok && (rest == "" || rest[0] == '?' || rest[0] == '#')
}

// wouldRecurse reports whether the frame would show a page that is around it.
// BROWSERS: a page may hold itself once, which the standard does not allow.
func (f *Frame) wouldRecurse(url string) bool {
	wanted, _, _ := strings.Cut(url, "#")
	around := 0
	for w := f.Parent; w != nil; w = w.Frame.Parent {
		if shown, _, _ := strings.Cut(w.Document.URL, "#"); shown == wanted {
			around++
		}
	}
	return around > 1 && !strings.HasPrefix(url, "about:")
}

// Navigate sends the frame to an absolute URL, on behalf of a window that may be another agent's.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
func (f *Frame) Navigate(source *Window, url string, handling history.Handling) {
	f.navigate(source, history.Request{URL: url, Handling: handling})
}

func (f *Frame) navigate(source *Window, request history.Request) {
	const toil = 100 * time.Microsecond
	source.Loop.Toil(toil)
	url := request.URL
	handling := request.Handling
	script, isScript := strings.CutPrefix(url, "javascript:")
	switch {
	case f.removed || f.Window.unloading:
	case isScript && source.Agent == f.Window.Agent && f.page.Scripts != nil && !f.Window.Loader.NoScripts:
		f.runScriptURL(fetch.PercentDecode(script))
	case isScript:
	case source.Agent == f.Window.Agent && !f.History.Announce(request):
	case handling != history.Reload && f.History.IsFragment(url):
		source.runIn(f.Window, func() { f.History.Navigate(url, handling) })
	case f.Parent != nil:
		source.runIn(f.Parent, func() { f.leave(url, handling) })
	case handling == history.Reload:
		source.Loop.Gap("navigation", "the page would reload; it goes on instead")
	default:
		source.Loop.Gap("navigation", "the page would leave for "+fetch.Short(url)+"; it goes on instead")
	}
}

// runIn runs steps on the agent of another window: at once if that is w's, and otherwise in a task.
func (w *Window) runIn(other *Window, steps func()) {
	if other.Agent == w.Agent {
		steps()
		return
	}
	w.Send(other.Global, tasksources.DOMManipulation, tasksources.Task{Name: "navigate the frame", Run: steps})
}

// leave starts to load another document. Like all that follows, it runs on the parent's agent.
func (f *Frame) leave(url string, handling history.Handling) {
	if f.IsLocal() && !f.initial {
		f.Window.announceLeaving()
	}
	if f.removed {
		return
	}
	if f.initial && handling == history.Push {
		handling = history.Replace
	}
	f.abort()
	f.holdParent()
	if strings.HasPrefix(url, "about:") {
		d := document{url: url}
		if url == aboutSrcdoc {
			d.markup = f.Container.Attr("srcdoc")
		}
		f.later("load the frame", func() { f.commit(d, handling) })
		return
	}
	csp.Check(f.Parent.Global, csp.Use{Kind: csp.Frame, URL: url})
	arrived := func(response *network.Response, timing fetch.Timing) {
		if response.Status == 204 || response.Status == 205 {
			f.stopLoading()
			return
		}
		d := documentOf(fetch.FinalURL(url, response), response)
		d.timing = timing
		f.commit(d, handling)
	}
	// The parent may know only of the navigations that its element asks for.
	var by fetch.Initiator
	if url == f.source() {
		by.Type = f.Container.Name().Local
	}
	f.cancel = f.page.Network.Load(f.Parent.Global, network.Request{URL: url}, by, arrived)
}

// announceLeaving fires beforeunload. No user is asked, so the navigation goes on whatever the listeners do.
func (w *Window) announceLeaving() {
	w.unloading = true
	w.Fire(w.Global, &dom.Event{Type: "beforeunload", Cancelable: true, Interface: "BeforeUnloadEvent"})
	w.unloading = false
}

// later makes a task of the parent's the navigation that is under way.
func (f *Frame) later(name string, steps func()) {
	cancelled := false
	f.cancel = func() { cancelled = true }
	f.Parent.Queue(tasksources.Networking, tasksources.Task{Name: name, Cancelled: &cancelled, Run: steps, Hop: true})
}

func (f *Frame) abort() {
	f.lazy = nil
	if f.cancel != nil {
		f.cancel()
		f.cancel = nil
	}
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-to-a-javascript:-url
func (f *Frame) runScriptURL(script string) {
	w := f.Window
	announces := f.keepsGlobal // the element still owes its first load event
	if announces {
		f.holdParent()
	}
	w.QueueTask(tasksources.DOMManipulation, "javascript: URL", func() {
		markup, isText := f.page.Scripts.RunURL(w, script)
		switch {
		case f.Window != w || f.removed:
		case isText && f.IsLocal():
			f.abort()
			f.keepsGlobal = false
			f.commit(document{url: w.Document.URL, markup: markup}, history.Replace)
		case isText:
			w.Loop.Gap("navigation", "a javascript: URL would replace the page; it goes on instead")
		case announces && f.cancel == nil:
			f.keepsGlobal = false
			f.fireLoad()
			f.stopLoading()
		}
	})
}

// holdParent delays the parent's load event until [Frame.stopLoading].
func (f *Frame) holdParent() {
	if f.releaseParent == nil && !isLazy(f.Container) {
		f.releaseParent = f.Parent.Loader.DelayLoad()
	}
}

func (f *Frame) stopLoading() {
	if release := f.releaseParent; release != nil {
		f.releaseParent = nil
		release()
	}
}

// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#iframe-load-event-steps
func (f *Frame) fireLoad() {
	if !f.firingLoad {
		f.firingLoad = true
		f.Parent.Fire(f.Container, &dom.Event{Type: "load"})
		f.firingLoad = false
	}
}

// lazyMargin is how near to the viewport Chromium loads a lazy frame, on a fast connection.
const lazyMargin = "2500px"

func isLazy(container *dom.Node) bool { return strings.EqualFold(container.Attr("loading"), "lazy") }

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#start-intersection-observing-a-lazy-loading-element
func (f *Frame) waitUntilNear(start func()) {
	options := layout.IntersectionOptions{
		Margin:     [4]string{lazyMargin, lazyMargin, lazyMargin, lazyMargin},
		Thresholds: []float64{0},
	}
	observer := f.Parent.View.NewIntersectionObserver(func(entries []layout.IntersectionEntry) {
		if entries[len(entries)-1].Intersecting && f.lazy != nil {
			f.lazy()
		}
	}, options)
	observer.Observe(f.Container)
	f.lazy = start
	f.cancel = observer.Disconnect
}

func (f *Frame) stopBeingLazy() {
	if f.lazy != nil && !isLazy(f.Container) {
		f.lazy()
	}
}
