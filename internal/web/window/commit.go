package window

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/dom/xml"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A document is what a navigation has come back with.
type document struct {
	url         string
	markup      string
	contentType string // "" for HTML
	encoding    encoding.Encoding
	failed      bool // there was no response, so it is an error page
	timing      fetch.Timing
	reason      timeline.NavigationType
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#loading-a-document
func documentOf(url string, response *network.Response) document {
	d := document{url: url, contentType: response.Essence(), failed: response.Err != nil}
	switch {
	case d.failed:
		d.contentType = ""
	case d.contentType == "text/html" || d.contentType == "":
		d.contentType = ""
		d.encoding = fetch.Encoding(response.Body)
		d.markup, _ = fetch.Text(response, d.encoding)
	case xml.IsType(d.contentType):
		d.markup, _ = fetch.Text(response, unicode.UTF8)
	case strings.HasPrefix(d.contentType, "image/"):
		d.markup = `<body style="margin: 0"><img src="` + html.EscapeString(url) + `">`
	default:
		text, _ := fetch.Text(response, unicode.UTF8)
		d.markup = "<pre>\n" + html.EscapeString(text) + "</pre>"
	}
	return d
}

// openInitial gives a new frame its first document, which is blank and complete.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#creating-a-new-browsing-context
func (f *Frame) openInitial() {
	f.initial = true
	f.keepsGlobal = true
	w := f.open(document{url: aboutBlank}, style.Viewport{})
	w.Loader.LoadBlank()
	f.History.Commit(w.Window, viewport{w.View, w.host}, history.Replace)
}

// commit unloads the frame's document, and starts to parse the next.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#initialise-the-document-object
func (f *Frame) commit(d document, handling history.Handling) {
	f.cancel = nil
	previous := f.Window
	_, local := f.originOf(d)
	sameGlobal := f.keepsGlobal && local && f.IsLocal()
	if !sameGlobal && f.IsLocal() {
		previous.unload()
	}
	if f.removed {
		return
	}
	f.initial = false
	f.keepsGlobal = false
	f.size = f.measure()
	d.reason = f.History.Reason(handling)
	w := f.open(d, f.size)
	f.exposure = f.Parent.View.Exposes(f.Container, [4]string{})
	w.exposure = f.exposure
	if !local {
		w.Agent.SetUnseen(!f.exposure.Touches())
	}
	if sameGlobal {
		// The timers and requests that were made on the global object go on, so its first window stays as well.
		w.OnDiscard(previous.discard)
	} else {
		previous.discard()
	}
	f.History.Commit(w.Window, viewport{w.View, w.host}, handling)
	if f.page.Scripts != nil {
		f.page.Scripts.Open(w, previous, sameGlobal)
	}
	w.load(d)
}

// originOf returns the origin of a document in the frame, and whether that is its parent's.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#determining-the-origin
func (f *Frame) originOf(d document) (origin string, same bool) {
	switch {
	case d.failed || !f.allows("allow-same-origin"):
		return Opaque, false
	case strings.HasPrefix(d.url, "about:"):
		return f.Parent.Origin, true
	}
	origin = OriginOf(d.url)
	return origin, origin == f.Parent.Origin && origin != Opaque
}

// allows reports whether the sandboxes of the frame and of those around it have a keyword.
func (f *Frame) allows(keyword string) bool {
	for ; f.Parent != nil; f = f.Parent.Frame {
		allowed := strings.Fields(strings.ToLower(f.Container.Attr("sandbox")))
		if f.Container.HasAttr("sandbox") && !slices.Contains(allowed, keyword) {
			return false
		}
	}
	return true
}

// open makes the window of a document: on the parent's agent if it has the same origin, and otherwise on a new one.
func (f *Frame) open(d document, size style.Viewport) *Window {
	origin, local := f.originOf(d)
	label := trace.Document{URL: d.url, Frame: f.describe()}
	if outer := f.Parent.Label; outer != nil {
		label.Frame = outer.Frame + " >> " + label.Frame
	}
	var opened *agent.Window
	if local {
		opened = f.Parent.NewFrame(label, f.renderedBefore())
	} else {
		opened = f.Parent.NewFrameAgent(label).Window
	}
	opened.Document.URL = d.url
	history.InheritBaseURL(opened.Document, history.BaseURL(f.Parent.Document))
	w := f.assemble(opened, origin, size)
	w.arrive(d.timing, d.reason)
	w.Loader.NoScripts = !f.allows("allow-scripts")
	w.Referrer = f.Parent.Document.URL
	if !local {
		w.Referrer = f.Parent.Origin + "/"
	}
	w.announceLoadTo(f.Parent)
	return w
}

// describe names the frame's element for people. Those that look alike are numbered from the second on.
func (f *Frame) describe() string {
	name := f.Container.Describe()
	alike := 1
	for _, other := range f.Parent.Frames[:slices.Index(f.Parent.Frames, f)] {
		if other.Container.Describe() == name {
			alike++
		}
	}
	if alike > 1 {
		return fmt.Sprintf("%s (%d)", name, alike)
	}
	return name
}

// renderedBefore returns the window of the local frame that is rendered after f, or nil.
func (f *Frame) renderedBefore() *agent.Window {
	order := f.Parent.Frames
	if len(order) > 1 && !f.Parent.Agent.Profile().Rules.Frames.InCreationOrder {
		order = nil
		for n := range f.Parent.Document.ShadowIncluding() {
			if other := Of(n); other != nil {
				order = append(order, other)
			}
		}
	}
	for _, later := range order[slices.Index(order, f)+1:] {
		if later.IsLocal() {
			return later.Window.Window
		}
	}
	return nil
}

// announceLoadTo makes the end of the window's loading known to its element and its parent.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#completely-finish-loading
func (w *Window) announceLoadTo(parent *Window) {
	f := w.Frame
	current := func() bool { return f.Window == w && !f.removed }
	fire := func() {
		if current() {
			f.fireLoad()
		}
	}
	finish := func() {
		if current() && f.cancel == nil {
			f.stopLoading()
		}
	}
	if w.Agent == parent.Agent && w.Agent.Profile().Rules.Loading == agent.LoadAtOnce {
		w.Loader.AfterLoadEvent = fire
		w.Loader.AfterPageShow = finish
		return
	}
	started := w.Loader.AfterPageShow
	w.Loader.AfterPageShow = func() {
		started()
		if !f.firingLoad {
			w.Send(parent.Global, tasksources.DOMManipulation, tasksources.Task{Name: "frame loaded", Run: func() {
				fire()
				finish()
			}})
		}
	}
}

func (w *Window) load(d document) {
	if d.contentType != "" {
		*elements.ContentType.Of(w.Document.Node) = d.contentType
	}
	if d.encoding != nil {
		w.Loader.Encoding = d.encoding
	}
	if xml.IsType(d.contentType) {
		w.Loader.LoadXML(d.markup)
	} else if err := w.Loader.Load(d.markup); err != nil {
		w.Fail(&agent.Exception{Message: err.Error(), Site: &trace.Site{URL: d.url}})
		_ = w.Loader.Load("") // which cannot fail
	}
}
