package window

import (
	"strings"

	"github.com/loopsim/loopsim/internal/web/history"
)

// Open is document.open, called by a script of some window, whose address the document takes.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps
func (w *Window) Open(caller *Window) {
	if w.unloading || !w.Active() || !w.Loader.Open() {
		return
	}
	f := w.Frame
	f.abort()
	f.initial = false
	f.keepsGlobal = false
	if caller != w {
		url, _, _ := strings.Cut(caller.Document.URL, "#")
		f.History.Update(url, nil, history.Replace)
	}
}

// Write is document.write.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (w *Window) Write(caller *Window, text string) {
	if w.Loader.WriteWouldOpen() {
		w.Open(caller)
	}
	w.Loader.Write(text)
}
