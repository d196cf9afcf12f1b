package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
)

// A command says that its output is one of several only when it has seen another. That takes further runs, so it looks
// only at a small run, and not far. All bounds are counts, so the note repeats.
const (
	smallEvents = 500
	smallWork   = 60 * time.Millisecond // as priced
	glanceRuns  = 8
	glanceSteps = 2_000_000
)

// A glance reads a run, to tell whether another order is worth looking for.
type glance struct {
	lines  []string
	events int
	work   time.Duration
	causes map[turn]turn
	last   turn // that printed
	rivals bool // whether two tasks have printed of which neither led to the other
}

type turn struct {
	agent  int
	number uint64
}

func (g *glance) read(e trace.Event) {
	g.events++
	if !g.isSmall() {
		return
	}
	running := turn{e.Agent, e.Task}
	switch data := e.Data.(type) {
	case trace.TaskStart:
		if g.causes == nil {
			g.causes = map[turn]turn{}
		}
		if data.Cause < e.Task { // or else it is another agent's
			g.causes[running] = turn{e.Agent, data.Cause}
		}
	case trace.TaskEnd:
		g.work += data.Estimated
	}
	if line, ok := e.Output(); ok {
		g.rivals = g.rivals || len(g.lines) > 0 && !g.ledTo(g.last, running)
		g.last = running
		g.lines = append(g.lines, line)
	}
}

func (g *glance) ledTo(earlier, later turn) bool {
	for later.number > earlier.number {
		later = g.causes[later]
	}
	return later == earlier
}

// tasksOnly keeps a search to the order of tasks. The other choices take further runs, and seldom matter.
type tasksOnly struct {
	core.Chooser
	eventloop.Watcher
}

func (c tasksOnly) Choose(choice core.Choice) int {
	switch choice.Kind {
	case core.FramePhase, core.Speed, core.Stall, core.SlowResponse:
		return 0
	}
	return c.Chooser.Choose(choice)
}

func (g *glance) isSmall() bool { return g.events <= smallEvents && g.work <= smallWork }

// otherOrder returns a note if a short search finds that the run could have printed something else, or else "".
func (s *session) otherOrder(ctx context.Context, options loopsim.Options, shown *glance) string {
	if !shown.rivals || !shown.isSmall() || s.schedule != "" {
		return ""
	}
	options.OneRun = true
	options.Limits.Steps = glanceSteps
	// An output is what a run printed, or the zero value if the run was not small or did not end well.
	type output struct {
		text, sorted string
		whole        bool
	}
	outputOf := func(g *glance) output {
		return output{strings.Join(g.lines, "\n"), strings.Join(slices.Sorted(slices.Values(g.lines)), "\n"), true}
	}
	run := func(chooser core.Chooser) output {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var g glance
		own := options
		own.Chooser = tasksOnly{chooser, chooser.(eventloop.Watcher)}
		own.Trace = func(e trace.Event) {
			g.read(e)
			if !g.isSmall() {
				cancel()
			}
		}
		if end, err := s.simulate(ctx, own); err != nil || end.stopped != nil || !g.isSmall() {
			return output{}
		}
		return outputOf(&g)
	}
	first := outputOf(shown)
	settles := func(o output) bool { return o != first }
	found := explore.SearchUntil(ctx, run, explore.Options{MaxRuns: glanceRuns, Exhaustive: true}, settles)
	for _, other := range found.Outcomes {
		if other.Value.whole && other.Value != first {
			what := "output"
			if other.Value.sorted == first.sorted {
				what = "order"
			}
			return fmt.Sprintf(`this %s is one of several that %s allows; "loopsim explore" lists them`,
				what, profileOf(options))
		}
	}
	return ""
}
