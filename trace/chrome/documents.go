package chrome

import (
	"fmt"
	"strings"

	"github.com/loopsim/loopsim/trace"
)

// mainFrame is the id of the top-level document, and is given to workers too.
const mainFrame = "loopsim"

// A frameTree gives each document the id of a frame.
type frameTree struct {
	list   []object
	ids    map[frameKey]string
	latest map[string]string // the last id at each path of iframes
}

type frameKey struct {
	trace.Document
	process int
}

func newFrameTree(url string) *frameTree {
	top := object{
		"frame":                mainFrame,
		"url":                  url,
		"name":                 "",
		"processId":            pageProcess,
		"isInPrimaryMainFrame": true,
		"isOutermostMainFrame": true,
	}
	return &frameTree{list: []object{top}, ids: map[frameKey]string{}, latest: map[string]string{}}
}

// add returns the description of a document that is new, or else nil.
func (f *frameTree) add(document *trace.Document, process int) object {
	if f.id(document, process) != "" {
		return nil
	}
	id := fmt.Sprint(mainFrame, "-", len(f.list))
	f.ids[frameKey{*document, process}] = id
	f.latest[document.Frame] = id
	frame := object{
		"frame":                id,
		"parent":               f.parent(document.Frame),
		"url":                  document.URL,
		"name":                 document.Frame,
		"processId":            process,
		"isInPrimaryMainFrame": false,
		"isOutermostMainFrame": false,
	}
	f.list = append(f.list, frame)
	return frame
}

func (f *frameTree) id(document *trace.Document, process int) string {
	if document == nil {
		return mainFrame
	}
	return f.ids[frameKey{*document, process}]
}

// parent returns the id of the nearest document around an iframe that has had an event.
func (f *frameTree) parent(path string) string {
	for {
		end := strings.LastIndex(path, " >> ")
		if end < 0 {
			return mainFrame
		}
		path = path[:end]
		if id, known := f.latest[path]; known {
			return id
		}
	}
}
