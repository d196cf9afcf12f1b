package web

import (
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/trace"
)

// A startUp is a window whose timeline still waits for its first contentful paint or its load event.
type startUp struct {
	r          *Realm
	navigation *timeline.Entry // nil once it is complete
	shown      window.Showing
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
func (s *startUp) read(e trace.Event) (over bool) {
	r := s.r
	if r.global.Discarded() {
		return true
	}
	switch data := e.Data.(type) {
	case trace.Frame:
		s.markPaintTiming(e.Time, data.Latency)
	case trace.TaskEnd:
		if s.navigation == nil {
			break
		}
		// https://w3c.github.io/navigation-timing/#dfn-queue-the-navigation-timing-entry
		if end, loaded := r.milestone("loadEventEnd"); loaded {
			s.navigation.Duration = end
			r.timeline().Announce(s.navigation)
			s.navigation = nil
		}
	}
	return s.navigation == nil && s.shown == window.Content
}

// https://w3c.github.io/paint-timing/#mark-paint-timing
func (s *startUp) markPaintTiming(painted, latency time.Duration) {
	r := s.r
	before := s.shown
	if before != window.Content {
		s.shown = max(before, r.window.Shows())
	}
	add := func(name string) {
		presented := responsiveness.Span{Start: painted + latency}
		times := dict{{"paintTime", r.timestamp(painted)}, {"presentationTime", r.timestamp(presented.Start)}}
		r.timeline().Add(r.newEntry(name, "paint", presented, times))
	}
	if before == window.Blank && s.shown != before {
		add("first-paint")
	}
	if s.shown == window.Content && s.shown != before {
		add("first-contentful-paint")
	}
}
