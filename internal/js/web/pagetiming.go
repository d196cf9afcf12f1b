package web

import (
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/trace"
)

// A startUp is a window whose timeline still waits for its load event.
type startUp struct {
	r          *Realm
	navigation *timeline.Entry
}

// startTimeline adds the entries that a document starts with.
func (r *Realm) startTimeline() {
	w := r.window
	r.timeline().Clear("navigation", nil)
	r.timeline().Clear("visibility-state", nil)
	navigation := &timeline.Entry{Name: w.Document.URL, Type: "navigation", Detail: w.Navigation}
	r.timeline().Add(navigation)
	r.addVisibility(0)
	w.OnVisibility = func() { r.addVisibility(r.timeOf(r.loop.Now())) }
	w.OnPaint = r.addPaintEntries
	if !w.Loader.Showing() {
		r.starting = append(r.starting, &startUp{r: r, navigation: navigation})
	}
}

// https://html.spec.whatwg.org/multipage/interaction.html#the-visibilitystateentry-interface
func (r *Realm) addVisibility(at float64) {
	state := "visible"
	if r.window.Hidden() {
		state = "hidden"
	}
	r.timeline().Add(&timeline.Entry{Name: state, Type: "visibility-state", Start: at})
}

// read reports whether nothing is left to wait for.
//
// https://w3c.github.io/navigation-timing/#dfn-queue-the-navigation-timing-entry
func (s *startUp) read(e trace.Event) (over bool) {
	r := s.r
	if _, ends := e.Data.(trace.TaskEnd); !ends {
		return false
	}
	end, loaded := r.milestone("loadEventEnd")
	if loaded && !r.global.Discarded() {
		s.navigation.Duration = end
		r.timeline().Announce(s.navigation)
	}
	return loaded || r.global.Discarded()
}
