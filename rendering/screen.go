package rendering

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering/display"
)

// A screen is a display in one run, whose refreshes have a phase against the agent's clock.
type screen struct {
	loop    *eventloop.Loop
	display display.Display

	phase       time.Duration // the time of the display's 0
	phaseChosen bool
	shown       time.Duration // when the last frame is on it, in the display's time
}

var phases = []core.Candidate{
	{Label: "frames start at navigation"}, {Label: "frames come a quarter of an interval later"},
	{Label: "frames come half an interval later"}, {Label: "frames come three quarters of an interval later"},
}

// around returns the latest opportunity that is not after t, and the next.
func (s *screen) around(t time.Duration) (last, next time.Duration) {
	if !s.phaseChosen {
		s.phaseChosen = true
		quarters := time.Duration(s.loop.Choose(core.FramePhase, phases))
		s.phase = s.display.Interval() * quarters / time.Duration(len(phases))
	}
	last, next = s.display.Opportunities(t - s.phase)
	return min(last+s.phase, t), max(next+s.phase, t)
}

// from returns the first opportunity that is not before t.
func (s *screen) from(t time.Duration) time.Duration {
	last, next := s.around(t)
	if last == t {
		return t
	}
	return next
}

// following returns the first opportunity that a frame can have after one at an opportunity.
func (s *screen) following(opportunity time.Duration) time.Duration {
	// Periods are whole nanoseconds, so two at 60 Hz fall just short of one at 30 Hz.
	const rounding = time.Microsecond
	earliest := opportunity + s.display.Interval()
	last, next := s.around(earliest)
	if last > opportunity && earliest-last <= rounding {
		return last
	}
	return next
}

// arrival returns when a frame that is ready would be shown.
func (s *screen) arrival(ready time.Duration) time.Duration {
	return max(s.display.Present(ready-s.phase, s.shown)+s.phase, ready)
}

// show is [screen.arrival] for a frame that takes that place.
func (s *screen) show(ready time.Duration) time.Duration {
	at := s.arrival(ready)
	s.shown = at - s.phase
	return at
}
