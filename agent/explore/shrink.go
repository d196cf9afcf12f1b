package explore

import (
	"slices"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/trace"
)

const (
	maxShrunk     = 3 // failures
	maxShrinkRuns = 400
)

// shrink returns a run that fails as r does, and from which no departure can be left out. It leaves out ever shorter
// stretches of them, as delta debugging does.
func (s *search[T]) shrink(r result[T]) result[T] {
	failure := failureOf(r.value)
	first := &improviser{script: &Replay{steps: r.steps}}
	s.try(first, false)
	moves := first.made
	runs := 0
	for size := (len(moves) + 1) / 2; size > 0; {
		before := len(moves)
		for from := 0; from < len(moves); {
			if runs == maxShrinkRuns || s.tired() || s.ctx.Err() != nil {
				return r
			}
			runs++
			fewer := &improviser{wanted: slices.Concat(moves[:from], moves[min(from+size, len(moves)):])}
			attempt := s.try(fewer, false)
			s.work += attempt.work
			if s.ctx.Err() == nil && failureOf(attempt.value) == failure && len(fewer.made) < len(moves) {
				r = attempt
				moves = fewer.made
			} else {
				from += size
			}
		}
		if size > 1 || len(moves) == before {
			size /= 2
		}
	}
	return r
}

// A move is a departure, named by its candidates. Unlike a step, it keeps its meaning when earlier ones are left out.
type move struct{ taken, usual option }

// An option is the nth candidate with some subject.
type option struct {
	subject
	nth int
}

type subject struct {
	kind  core.ChoiceKind
	agent int
	label string
	site  trace.Site
}

// An improviser makes the moves that are wanted wherever they turn up, or else follows a script. It notes those made.
type improviser struct {
	script       core.Chooser
	wanted, made []move
	tasks        map[key]option
	counts       map[subject]int
}

func (p *improviser) Choose(c core.Choice) (taken int) {
	if p.script != nil {
		taken = p.script.Choose(c)
	}
	usual := p.name(c, &c.Candidates[0])
	var made move
	for i := 1; i < len(c.Candidates); i++ {
		m := move{taken: p.name(c, &c.Candidates[i])}
		if c.Kind == core.NextTask {
			m.usual = usual
		}
		if i == taken || taken == 0 && slices.Contains(p.wanted, m) {
			taken = i
			made = m
		}
	}
	if taken > 0 {
		p.made = append(p.made, made)
	}
	return taken
}

// name numbers the candidates of one subject as they are first offered. A task keeps its number.
func (p *improviser) name(c core.Choice, candidate *core.Candidate) option {
	if p.counts == nil {
		p.counts = map[subject]int{}
		p.tasks = map[key]option{}
	}
	id := key{c.Agent, candidate.Task}
	isTask := c.Kind == core.NextTask && candidate.RunsTask()
	if m, known := p.tasks[id]; known && isTask {
		return m
	}
	m := option{subject: subject{kind: c.Kind, agent: c.Agent, label: candidate.Label}}
	if candidate.Site != nil {
		m.site = *candidate.Site
	}
	p.counts[m.subject]++
	m.nth = p.counts[m.subject]
	if isTask {
		p.tasks[id] = m
	}
	return m
}
