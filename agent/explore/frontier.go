package explore

import (
	"math"
	"slices"
)

// A schedule is a node in the tree of those that are known.
type schedule struct {
	parent *schedule
	step   step
	depth  int
}

func (s *schedule) steps() []step {
	steps := make([]step, s.depth)
	for ; s.parent != nil; s = s.parent {
		steps[s.depth-1] = s.step
	}
	return steps
}

// A frontier holds the schedules that are yet to run, by their number of departures.
type frontier struct {
	known   map[schedule]bool // all but the default
	waiting [][]*schedule
	room    int
	dropped int // the fewest departures of a schedule that will not run
}

func newFrontier(room int) *frontier {
	return &frontier{known: map[schedule]bool{}, waiting: [][]*schedule{{{}}}, room: room, dropped: math.MaxInt}
}

func (f *frontier) size() int { return min(len(f.known)+1, f.room) }

func (f *frontier) add(from *schedule, b branch) {
	// A run can show that a departure matters which an earlier one has passed by. There is always room for that.
	full := f.size() == f.room && b.kept >= from.depth
	for from.depth > b.kept {
		from = from.parent
	}
	s := schedule{from, b.step, from.depth + 1}
	switch {
	case f.known[s]:
	case full || s.depth > f.dropped:
		f.drop(s.depth)
	default:
		f.known[s] = true
		if s.depth == len(f.waiting) {
			f.waiting = append(f.waiting, nil)
		}
		f.waiting[s.depth] = append(f.waiting[s.depth], &s)
	}
}

func (f *frontier) drop(departures int) { f.dropped = min(f.dropped, departures) }

func (f *frontier) hasDropped() bool { return f.dropped < math.MaxInt }

// fewest returns the departures of the simplest schedule that is waiting, or -1.
func (f *frontier) fewest() int {
	return slices.IndexFunc(f.waiting, func(level []*schedule) bool { return len(level) > 0 })
}

// next takes all the schedules that have the fewest departures.
func (f *frontier) next() (batch []*schedule) {
	if i := f.fewest(); i >= 0 {
		batch = f.waiting[i]
		f.waiting[i] = nil
	}
	return batch
}

func (f *frontier) exhausted() bool { return f.fewest() < 0 && !f.hasDropped() }

// covered returns the most departures for which no schedule is left.
func (f *frontier) covered() int {
	left := min(f.dropped, len(f.waiting))
	if i := f.fewest(); i >= 0 {
		left = min(left, i)
	}
	return max(left-1, 0)
}
