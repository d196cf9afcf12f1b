package layout

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/rendering"
)

// A smoothScroll is one that takes some frames. Its curve and its duration are Chromium's.
//
// https://drafts.csswg.org/cssom-view/#concept-smooth-scroll
type smoothScroll struct {
	from, to geom.Vector
	begun    bool
	start    time.Duration // of its first frame
	duration time.Duration // or 0 if it depends on the distance
}

const maxSmoothDuration = 1500 * time.Millisecond

// progress returns how much of the way lies behind at a time.
func (s *smoothScroll) progress(now time.Duration) float64 {
	if !s.begun {
		s.begun = true
		s.start = now
		return 0
	}
	duration := s.length()
	if now-s.start >= duration {
		return 1
	}
	curve, _ := easing.Parse("cubic-bezier(0.4, 0, 0, 1)")
	return curve.At(float64(now-s.start)/float64(duration), false)
}

func (s *smoothScroll) length() time.Duration {
	way := s.to.Minus(s.from)
	distance := max(math.Abs(way[geom.X]), math.Abs(way[geom.Y]))
	return cmp.Or(s.duration, min(time.Duration(math.Sqrt(distance)*float64(time.Second))/60, maxSmoothDuration))
}

func (v *View) advanceSmoothScrolls() {
	var until time.Duration
	for _, s := range slices.Clone(v.scrollers) {
		if s.smooth == nil {
			continue
		}
		b := v.Peek(s.node).box
		if b == nil {
			s.smooth = nil
			continue
		}
		progress := s.smooth.progress(v.window.Loop.TaskStart())
		way := s.smooth.to.Minus(s.smooth.from)
		at := s.smooth.from.Plus(geom.Vector{float64(way[geom.X] * progress), float64(way[geom.Y] * progress)})
		v.scroll(b, b.LimitScroll(at))
		if progress < 1 {
			until = max(until, s.smooth.start+s.smooth.length())
			v.window.Rendering.Need(rendering.Input)
		} else {
			s.smooth = nil
			v.ended = appendOnce(v.ended, s.node)
		}
	}
	// BROWSERS: the compositor carries them on while the page is busy.
	if v.stopGliding != nil {
		v.stopGliding()
	}
	v.stopGliding = v.window.Rendering.Composite(v.window.Loop.Now(), until)
}
