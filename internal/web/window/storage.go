package window

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/storage"
	"github.com/loopsim/loopsim/tasksources"
)

// BroadcastStorage tells the page's other windows of w's origin that it has changed a storage area.
// change is nil if it has not. event makes the event for each, in a task of that window's.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#concept-storage-broadcast
func (w *Window) BroadcastStorage(change *storage.Change, event func(to *Window) *dom.Event) {
	if change == nil {
		return
	}
	// The browser's own process keeps the area too.
	w.Loop.Work(cost.ProcessCall, 1)
	w.Loop.Work(cost.Character, change.Size())
	w.Loop.Work(cost.AllocatedByte, change.Size())
	w.Frame.Top().Window.each(func(to *Window) {
		if to == w || to.Origin != w.Origin || to.engine.Engine == nil {
			return
		}
		fire := func() { to.Fire(to.Global, event(to)) }
		w.Send(to.Global, tasksources.DOMManipulation, tasksources.Task{Name: "storage", Run: fire, Hop: true})
	})
}

// CookieURL returns the URL whose cookies the window's scripts see. A blank frame has its parent's.
// BROWSERS: in Chromium, pushState does not change it.
func (w *Window) CookieURL() string {
	if parent := w.Frame.Parent; parent != nil && strings.HasPrefix(w.CreationURL, "about:") {
		return parent.CookieURL()
	}
	return w.CreationURL
}

// each visits the window and all those inside it, of any origin.
func (w *Window) each(visit func(*Window)) {
	visit(w)
	for _, f := range w.Frames {
		f.Window.each(visit)
	}
}
