package verify

import (
	"maps"
	"slices"

	"github.com/loopsim/loopsim/internal/browser"
)

// respell rewrites each style attribute as Chrome serializes its declarations. The model keeps a value as a script
// wrote it, such as "0" for "0px" or "#fff" for "rgb(255, 255, 255)", which is the same work.
func (t *trial) respell(states ...state) error {
	attrs := map[string][]*browser.Attr{}
	for _, s := range states {
		collectStyles(s.document, attrs)
	}
	texts := slices.Sorted(maps.Keys(attrs))
	spellings, err := t.tab.SerializeStyles(texts)
	for i, spelling := range spellings[:min(len(spellings), len(texts))] {
		for _, attr := range attrs[texts[i]] {
			attr.Value = spelling
		}
	}
	return err
}

func collectStyles(n *browser.Node, into map[string][]*browser.Attr) {
	// Whether Chrome leaves an empty one behind depends on whether anything has read it.
	n.Attrs = slices.DeleteFunc(n.Attrs, func(a browser.Attr) bool { return a == browser.Attr{Name: "style"} })
	for i := range n.Attrs {
		if attr := &n.Attrs[i]; attr.Name == "style" {
			into[attr.Value] = append(into[attr.Value], attr)
		}
	}
	for _, child := range n.Children {
		collectStyles(child, into)
	}
}
