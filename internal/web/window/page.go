package window

import (
	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

// A Page is a top-level window with all the frames inside it.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#top-level-traversable
type Page struct {
	Network   *fetch.Network
	Scripts   Scripts // nil if no script can run
	MaxFrames int     // how many there may be at once, if positive
	// Vitals adds the largest paints and the layout shifts of the top-level window to the trace.
	Vitals bool
	// Traced is set if the program reads the trace.
	Traced bool
	// Arrival is how the top-level document comes. It has no response if that takes no request.
	Arrival fetch.Timing

	foreseen bool // some script may observe those
	top      *Frame
	screen   screen
	session  history.Session
	frames   int
	focus    focus
}

// Scripts is a script engine, as a page needs it.
type Scripts interface {
	// Open is told of a window that is about to load a document, and must call [Window.Attach]. The window that it
	// takes the place of may be nil. With sameGlobal, that one's global object stays.
	//
	// It is not told of a frame's first, blank window, which needs no engine until a script looks at it.
	Open(w, previous *Window, sameGlobal bool)
	// RunURL runs the script of a javascript: URL, and returns its value if that is a string.
	RunURL(w *Window, script string) (text string, isText bool)
	// Remove is told of a frame that is gone.
	Remove(f *Frame)
}

// Open assembles the top-level window, for a URL.
func (p *Page) Open(a *agent.Agent, url string, size style.Viewport) *Window {
	p.Network.Answered = func(response *network.Response) {
		if scripting.IsJavaScript(response) || response.Essence() == "text/html" {
			p.foresee(response.Body)
		}
	}
	p.top = p.newFrame(nil, nil)
	a.Window.Document.URL = url
	p.screen.size = size
	w := p.top.assemble(a.Window, OriginOf(url), p.screen.layoutSize())
	if size.IsTouch() {
		w.Watch(w.watchViewportMeta, dom.Inserted, dom.Attributes)
	}
	w.arrive(p.Arrival, timeline.Navigate)
	p.top.History.Commit(a.Window, viewport{w.View, w.host}, history.Replace)
	if p.Scripts != nil {
		p.Scripts.Open(w, nil, false)
	}
	return w
}

// Opaque is the name of an origin that is the same as no other.
const Opaque = "null"

// OriginOf returns the origin of an absolute URL, serialized.
//
// https://url.spec.whatwg.org/#concept-url-origin
func OriginOf(url string) string {
	u, err := whatwg.Parse(url)
	if err != nil {
		return Opaque
	}
	return weburl.Origin(u)
}
