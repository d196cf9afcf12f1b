package explore

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/lazy"
)

// defaultSchedule is the schedule that takes the default of every choice.
const defaultSchedule = "default"

// version starts each other schedule, as in "v2-timer3". It goes up when a release moves what steps count, as new
// prices do. The first release wrote none.
const version = 2

// A step is one departure from the default, such as "timer3": the third time, since the
// step before, that a timer could run out of turn. Counting only candidates of its own
// kind keeps a schedule good across changes that touch only the others.
type step struct {
	name string
	nth  int
}

func (s step) String() string { return s.name + strconv.Itoa(s.nth) }

// nameOf returns the first word of a task's source, or else of the kind of choice.
func nameOf(kind core.ChoiceKind, c *core.Candidate) string {
	name := c.Source
	if name == "" {
		name = string(kind)
	}
	name, _, _ = strings.Cut(name, " ")
	return name
}

func format(steps []step) string {
	if len(steps) == 0 {
		return defaultSchedule
	}
	words := []string{"v" + strconv.Itoa(version)}
	for _, s := range steps {
		words = append(words, s.String())
	}
	return strings.Join(words, "-")
}

// A Replay is a [core.Chooser] that follows a schedule through one run.
type Replay struct {
	steps  []step
	taken  int
	offers offers
	first  bool // the first release wrote it
}

var stepSyntax = lazy.Regexp(`^([A-Za-z]+)([1-9]\d{0,8})$`)

// NewReplay returns a chooser for the Schedule of an [Outcome].
func NewReplay(schedule string) (*Replay, error) {
	r := &Replay{}
	if schedule == defaultSchedule {
		return r, nil
	}
	for word := range strings.SplitSeq(schedule, "-") {
		parts := stepSyntax().FindStringSubmatch(word)
		if parts == nil {
			return nil, fmt.Errorf("%q is not a schedule, such as %s or v2-timer2", schedule, defaultSchedule)
		}
		nth, _ := strconv.Atoi(parts[2])
		r.steps = append(r.steps, step{parts[1], nth})
	}
	switch {
	case r.steps[0].name != "v":
		r.first = true
	case r.steps[0].nth != version:
		return nil, fmt.Errorf("%q is a schedule of another release of loopsim", schedule)
	default:
		r.steps = r.steps[1:]
	}
	return r, nil
}

// Version returns that of the schedule. One of version 1 is replayed with the first release's choices, and with its
// prices in place of the default ones.
func (r *Replay) Version() int {
	if r.first {
		return 1
	}
	return version
}

// Choose implements [core.Chooser].
func (r *Replay) Choose(c core.Choice) int {
	if r.taken == len(r.steps) {
		return 0
	}
	for i := 1; i < len(c.Candidates); i++ {
		if source := c.Candidates[i].Source; r.first && source == core.Wait {
			continue // the first release had none, and its "wait" steps are about the frame after an input
		}
		if r.offers.count(c.Kind, &c.Candidates[i]) == r.steps[r.taken] {
			r.taken++
			r.offers = r.offers[:0]
			return i
		}
	}
	return 0
}

// offers has how often each name has been offered since the last departure.
type offers []step

// count returns the step that would take a candidate.
func (o *offers) count(kind core.ChoiceKind, c *core.Candidate) step {
	name := nameOf(kind, c)
	for i := range *o {
		if s := &(*o)[i]; s.name == name {
			s.nth++
			return *s
		}
	}
	*o = append(*o, step{name, 1})
	return step{name, 1}
}

// Err says, once the run is over, whether it failed to follow the whole schedule.
func (r *Replay) Err() error {
	if r.taken < len(r.steps) {
		return fmt.Errorf("the run never came to the choice %v", r.steps[r.taken])
	}
	return nil
}
