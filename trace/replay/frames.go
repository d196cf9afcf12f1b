package replay

import (
	"time"

	"github.com/loopsim/loopsim/rendering"
)

// frames is the work that the next frame owes.
type frames struct{ owed [][]*cursor }

// A painter is a view that does that work as the last step of a frame.
type painter struct {
	rendering.View
	s *simulation
}

func (s *simulation) watchFrames() {
	document := s.agent.Window.Rendering
	document.View = painter{document.View, s}
}

// needFrame asks for a frame that does the rest of a recorded one, which may be nil.
func (s *simulation) needFrame(rest []*job, isRepeat bool) {
	var cursors []*cursor
	for _, j := range rest {
		c := s.start(j)
		c.isRepeat = isRepeat
		cursors = append(cursors, c)
	}
	s.owed = append(s.owed, cursors)
	s.agent.Window.Rendering.Need(rendering.Paint)
}

// Paint plays the dearest of the recorded frames that have become one. The others keep only their effects.
func (p painter) Paint() {
	owed := p.s.owed
	p.s.owed = nil
	var dearest int
	var most time.Duration
	for i, frame := range owed {
		var sum time.Duration
		for _, c := range frame {
			sum += c.duration()
		}
		if sum > most {
			dearest, most = i, sum
		}
	}
	for i, frame := range owed {
		for _, c := range frame {
			if i != dearest {
				c.pace = 0
			}
			p.s.run(c)
		}
	}
}

// shortestLoop is how many rounds make an animation, which goes by the clock. Fewer are a wait for some frames.
const shortestLoop = 4

// animate runs the rounds of a requestAnimationFrame loop. In each frame an animation plays the round that was
// recorded at that time since its start, so a slow device skips rounds, and a fast display repeats them.
func (s *simulation) animate(l *link) {
	rounds := l.jobs
	next := 0
	var lateness time.Duration
	var frame func(time.Duration)
	frame = func(time.Duration) {
		if next == 0 {
			lateness = s.loop.Now() - rounds[0].start
		}
		due := next
		if len(rounds) >= shortestLoop && next > 0 {
			reached := s.loop.Now() - lateness + s.agent.Rendering.Interval()/2
			for due--; due+1 < len(rounds) && rounds[due+1].start <= reached; {
				due++
			}
		}
		for ; next < due; next++ {
			skipped := s.start(rounds[next])
			skipped.pace = 0
			s.run(skipped)
		}
		c := s.start(rounds[due])
		c.isRepeat = due < next
		next = due + 1
		s.run(c)
		// A loop that the trace does not show the end of stops with the trace.
		isCutOff := s.loop.Now() > s.end && s.end-rounds[len(rounds)-1].end < 100*time.Millisecond
		if next < len(rounds) && !isCutOff {
			s.agent.Window.Rendering.RequestAnimationFrame(frame)
		}
	}
	s.agent.Window.Rendering.RequestAnimationFrame(frame)
}
