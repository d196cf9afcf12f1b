package verify

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// The witnesses are further runs of the model, which show what depends on time or chance: it is what they have
// otherwise. They are made only once Chrome has differed.
type witnesses struct {
	// slower and faster have the same random numbers on other machines, and luckier has other numbers.
	slower, faster, luckier *model
}

// A testimony is how else the page may be after a step.
type testimony struct {
	time, chance []state
	moments      []state // of a page that never rests
}

// besides adds a state of the first run, for a comparison that starts from another.
func (t testimony) besides(s state) testimony {
	t.time = append(slices.Clip(t.time), s)
	return t
}

// after brings the witnesses to the end of a step. One that cannot get there says nothing.
func (w *witnesses) after(ctx context.Context, j Journey, index int) (t testimony) {
	if w.slower == nil {
		slower, faster, luckier := j.Options, j.Options, j.Options
		slower.CPU = min(cmp.Or(slower.CPU, 1)*3.7, 1000)
		slower.Latency += 37 * time.Millisecond
		slower.Chooser = core.Seeded(j.Options.Seed + 1)
		slower.Hz = 47
		faster.CPU = cmp.Or(faster.CPU, 1) / 4
		faster.Hz = 60
		luckier.Seed++
		// The first run has loaded with the same files, so these do too.
		w.slower, _ = j.start(ctx, slower)
		w.faster, _ = j.start(ctx, faster)
		w.luckier, _ = j.start(ctx, luckier)
	}
	steps := j.steps()[:index+1]
	t.time = slices.Concat(w.slower.catchUp(steps, 1100*time.Millisecond), w.faster.catchUp(steps, 0))
	t.chance = w.luckier.catchUp(steps, 0)
	return t
}

// catchUp plays the steps that are left, each with a further pause, and returns the state after them if it gets there.
func (m *model) catchUp(steps []step, pause time.Duration) []state {
	if m.page == nil {
		return nil
	}
	for _, s := range steps[m.played:] {
		if s.action != nil && m.page.RunUntil(m.page.Now()+pause) != nil {
			return nil
		}
		if _, err := m.play(s); err != nil {
			return nil
		}
	}
	return []state{m.state()}
}

func (w *witnesses) close() {
	for _, m := range []*model{w.slower, w.faster, w.luckier} {
		if m != nil && m.page != nil {
			m.page.Close()
		}
	}
}
