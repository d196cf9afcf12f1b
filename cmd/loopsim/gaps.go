package main

import (
	"maps"
	"slices"
	"sync"

	"github.com/loopsim/loopsim/trace"
)

// gapNotes collects the gaps of several runs, which may go on at a time, so that each is said once.
type gapNotes struct {
	session *session
	mutex   sync.Mutex
	texts   map[string]bool
}

func (s *session) newGapNotes() *gapNotes { return &gapNotes{session: s, texts: map[string]bool{}} }

func (g *gapNotes) read(e trace.Event) {
	gap, ok := e.Data.(trace.Gap)
	if !ok {
		return
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.texts[g.session.In(e.Document, e.Site, "note: "+gap.Text)] = true
}

// print must follow the last run.
func (g *gapNotes) print() {
	for _, text := range slices.Sorted(maps.Keys(g.texts)) {
		g.session.note(text)
	}
}
