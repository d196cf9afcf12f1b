// Package chrome writes trace events as Chrome Trace Event JSON, which Perfetto
// and the Performance panel of DevTools open, and reads a page's main thread from such a file.
//
// Time never moves here. Events are written as they are read, and only the documents and a tree of calls are kept.
// Samples become a CPU profile, from which DevTools draws a flame chart.
// As in Chromium, a worker is a thread of the page's process, and a cross-origin iframe has a process of its own.
package chrome

import (
	"io"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/trace"
)

const pageProcess = 1

// A Writer turns the events that it reads into a trace file.
type Writer struct {
	file    file
	page    track
	tree    *frameTree
	sources sources
	threads map[int]*thread // by agent
}

// NewWriter starts the trace of a page at an absolute URL. Close it to end the file.
func NewWriter(out io.Writer, url string) *Writer {
	w := &Writer{file: file{out: out}, tree: newFrameTree(url), threads: map[int]*thread{}}
	w.sources.ids = map[string]int{}
	w.page = track{&w.file, pageProcess, 1}
	w.listFrames()
	startProcess(w.page, mainFrame)
	return w
}

// MapSites has the file name each place in a script by what original returns for it, as from a source map.
func (w *Writer) MapSites(original func(*trace.Site) *trace.Site) { w.sources.original = original }

// Close ends the file, and returns the first error of writing it.
func (w *Writer) Close() error {
	for _, agent := range slices.Sorted(maps.Keys(w.threads)) {
		if p := w.threads[agent].profile; p != nil {
			p.flush()
		}
	}
	// The iframes were not known when the file began.
	if len(w.tree.list) > 1 {
		w.listFrames()
	}
	w.file.print("\n]}\n")
	return w.file.err
}

func (w *Writer) listFrames() {
	w.page.instant(0, internal, "TracingStartedInBrowser", object{"data": object{"frames": w.tree.list}})
}

// startProcess declares a renderer. Its layer tree has the number of the process.
func startProcess(main track, frame string) {
	main.name("process_name", "Renderer")
	main.instant(0, internal, "SetLayerTreeId", object{"data": object{"frame": frame, "layerTreeId": main.process}})
}

// Read is the writer's [trace.Reader].
func (w *Writer) Read(e trace.Event) {
	t := w.threads[e.Agent]
	if t == nil {
		t = w.startThread(e)
	}
	w.commit(e, t.process)
	t.read(e)
}

// commit announces the document of an event, if it is the first in it.
func (w *Writer) commit(e trace.Event, process int) {
	if frame := w.tree.add(e.Document, process); frame != nil {
		w.page.instant(e.Time, internal, "FrameCommittedInBrowser", object{"data": frame})
	}
}

// startThread takes the first event of an agent. DevTools finds the threads by their names.
func (w *Writer) startThread(e trace.Event) *thread {
	t := newThread(e.Agent, track{&w.file, pageProcess, e.Agent + 1}, w.tree, &w.sources)
	w.threads[e.Agent] = t
	switch {
	case e.Agent == 0:
		t.name("thread_name", "CrRendererMain")
	case e.Document == nil:
		t.name("thread_name", "DedicatedWorker thread")
	default:
		t.process = pageProcess + e.Agent
		w.commit(e, t.process)
		startProcess(t.track, t.frameOf(e.Document))
		t.name("thread_name", "CrRendererMain")
	}
	return t
}
