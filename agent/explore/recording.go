package explore

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// A recording is the chooser of one run, and passes on the answers of another. It notes
// the candidates that the run passed by and what each task did, to tell which of them could matter.
type recording struct {
	answers    core.Chooser
	offers     offers
	steps      []step
	departures []Departure
	passed     []alternative
	tasks      []task
	states     states
	merging    bool
	choices    extent
	work       time.Duration
	overflowed bool
}

// An alternative is a candidate that was not taken.
type alternative struct {
	branch
	kind        core.ChoiceKind
	agent       int
	task, taken uint64 // for [core.NextTask], its task and the one that ran instead
	blocks      bool
	from, to    time.Duration // for [core.SlowResponse], the stretch that the response would miss
}

// A branch is a schedule: the first steps of a run's own, and one more.
type branch struct {
	kept int
	step
	at int // how many tasks had ended
}

// maxRecorded bounds the memory of a run. A search that reaches it is not complete.
const maxRecorded = 100_000

func (r *recording) reset(answers core.Chooser, merging bool) {
	*r = recording{answers: answers, merging: merging, offers: r.offers[:0], passed: r.passed[:0], tasks: r.tasks[:0]}
}

func (r *recording) Choose(c core.Choice) int {
	taken := r.answers.Choose(c)
	kept := len(r.steps)
	for i := 1; i < len(c.Candidates); i++ {
		s := r.offers.count(c.Kind, &c.Candidates[i])
		if i == taken {
			r.steps = append(r.steps, s)
			r.departures = append(r.departures, Departure{c.Kind, c.Time, c.Candidates[i], c.Candidates[0]})
		}
		r.overflowed = r.overflowed || len(r.passed) == maxRecorded
		if !r.overflowed {
			r.passed = append(r.passed, alternative{
				branch: branch{kept, s, len(r.tasks)},
				kind:   c.Kind,
				agent:  c.Agent,
				task:   c.Candidates[i].Task,
				taken:  c.Candidates[taken].Task,
				blocks: c.Candidates[i].Blocks,
				from:   eventloop.Add(c.Time, c.Candidates[0].Delay),
				to:     eventloop.Add(c.Time, c.Candidates[i].Delay),
			})
		}
	}
	if c.Kind == core.NextTask {
		r.choices.turns++
	} else {
		r.choices.others++
	}
	if taken > 0 {
		r.offers = r.offers[:0]
		r.states.depart(c, taken)
	}
	return taken
}

func (r *recording) Ran(ran eventloop.Ran) {
	r.work += ran.Priced
	r.overflowed = r.overflowed || len(r.tasks) == maxRecorded
	if r.overflowed {
		return
	}
	if r.merging {
		// The states before the last departure are those of the runs that this one branched from.
		own := len(r.steps) == len(r.answers.(*Replay).steps)
		r.states.after(ran, len(r.tasks)+1, own)
	}
	ran.Heap = nil
	r.tasks = append(r.tasks, task{ran, ran.Effects &^ eventloop.Pace})
}

// extent returns how much was open in the run.
func (r *recording) extent() extent {
	raced := map[key]bool{}
	for _, a := range r.passed {
		if a.kind == core.NextTask {
			raced[key{a.agent, a.task}] = true
			raced[key{a.agent, a.taken}] = true
		}
	}
	return extent{len(raced), r.choices.turns, r.choices.others}
}
