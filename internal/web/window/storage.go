package window

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
)

// BroadcastStorage tells the page's other windows of w's origin that it has changed a storage area.
// event makes the event for each, in a task of that window's.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#concept-storage-broadcast
func (w *Window) BroadcastStorage(event func(to *Window) *dom.Event) {
	w.Frame.Top().Window.each(func(to *Window) {
		if to == w || to.Origin != w.Origin || to.engine.Engine == nil {
			return
		}
		fire := func() { to.Fire(to.Global, event(to)) }
		w.Send(to.Global, tasksources.DOMManipulation, tasksources.Task{Name: "storage", Run: fire})
	})
}

// each visits the window and all those inside it, of any origin.
func (w *Window) each(visit func(*Window)) {
	visit(w)
	for _, f := range w.Frames {
		f.Window.each(visit)
	}
}
