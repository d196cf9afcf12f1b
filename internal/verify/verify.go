// Package verify plays a journey in the model and in Chrome, and finds the first place where they do different work.
//
// The two go in step: each makes an action, and comes to rest before the next. So both give the page the same
// history, however fast the machine is. What still differs by time or chance is told apart by further runs of the
// model; see [witnesses].
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/browser"
	"github.com/loopsim/loopsim/internal/har"
)

const (
	// restTime is how long a page must stay as it is to be at rest.
	restTime = 500 * time.Millisecond
	// restLimit is how long a step waits for that, unless the journey itself leaves longer.
	restLimit = 3 * time.Second
	// tailLimit is how long the last step waits for timers.
	tailLimit = 10 * time.Second
	// patience is how long Chrome must differ, without changing, before that counts. It may just be late.
	patience = 4 * time.Second
	// patienceLimit bounds that for a page that keeps changing.
	patienceLimit = 20 * time.Second
)

// A Journey is a page and what a user does there.
type Journey struct {
	Files     fs.FS
	Name      string
	Recording *loopsim.HAR // if set, it has the page, and there are no Files
	Options   loopsim.Options
	Input     []input.Action
	// Limit is the longest that the page is given after an action.
	Limit time.Duration

	visit *har.Visit // to the page of the Recording
}

// A step is the load, or one action.
type step struct {
	action *input.Action // nil for the load
	pause  time.Duration // what the journey leaves before the next
	isLast bool
}

func (s step) String() string {
	if s.action == nil {
		return "load"
	}
	return s.action.String()
}

func (j Journey) steps() []step {
	steps := []step{{}}
	var now time.Duration
	for _, action := range j.Input {
		pause := action.At
		if !action.Relative {
			pause = max(action.At-now, 0)
		}
		steps[len(steps)-1].pause = min(pause, j.Limit)
		now += pause
		steps = append(steps, step{action: &action})
	}
	steps[len(steps)-1].isLast = true
	return steps
}

// A trial is a journey under way on both sides.
type trial struct {
	Journey

	ctx       context.Context
	model     *model
	witnesses witnesses
	tab       *browser.Tab
	server    *server
	result    *Result
}

// Run plays the journey in the model, and in the Chrome at a path.
func (j Journey) Run(ctx context.Context, chrome string) (_ *Result, err error) {
	if j.Recording != nil {
		j.visit, err = (*har.Archive)(j.Recording).Visit(j.Options.URL)
		if err != nil {
			return nil, err
		}
	}
	t := &trial{Journey: j, ctx: ctx, result: &Result{CPU: cmp.Or(j.Options.CPU, 1)}}
	t.model, err = j.start(ctx, j.Options)
	if err != nil {
		return nil, err
	}
	defer t.model.page.Close()
	defer t.witnesses.close()
	t.server, err = j.serve(t.model.page.Document().URL)
	if err != nil {
		return nil, err
	}
	defer t.server.close()
	t.tab, err = browser.Open(ctx, browser.Settings{
		Path:      chrome,
		Proxy:     t.server.address,
		Page:      j.Options,
		UserAgent: j.Options.Profile.UserAgent,
		Script:    sameChance(j.Options.Seed),
	})
	if err != nil {
		return nil, err
	}
	defer t.tab.Close()
	t.result.Browser = t.tab.Version
	for _, s := range j.steps() {
		if err := t.play(s); err != nil {
			return nil, fmt.Errorf("%s: %w", s, err)
		}
		if t.result.Difference != nil {
			break
		}
	}
	t.result.Gaps = t.model.gaps()
	t.result.Notes = append(t.result.Notes, j.unshared()...)
	return t.result, nil
}

// unshared names what the model has and Chrome is not given.
func (j Journey) unshared() (notes []string) {
	if strings.Contains(string(j.Options.Storage.State), `"indexedDB"`) {
		notes = append(notes, "Chrome was not given the IndexedDB of the storage state.")
	}
	if cmp.Or(j.Options.Hz, 60) != 60 {
		notes = append(notes, "Chrome ran at 60 Hz.")
	}
	return notes
}

func (t *trial) play(s step) error {
	modelled, err := t.model.play(s)
	if err != nil {
		return fmt.Errorf("the model was stopped: %w", err)
	}
	row := Step{Name: s.String(), Model: modelled.Times}
	row.Chrome, err = t.playInChrome(s, modelled)
	obstacle, _ := errors.AsType[browser.Obstacle](err)
	switch {
	case err != nil && obstacle == "":
		return err
	case obstacle != "" && modelled.obstacle != "":
		return fmt.Errorf("neither the model nor Chrome can play it: %s", modelled.obstacle)
	case obstacle != "" || modelled.obstacle != "":
		t.result.Difference = &Difference{
			Place: "the input", Model: cmp.Or(modelled.obstacle, "played"), Chrome: cmp.Or(string(obstacle), "played"),
		}
	default:
		c, err := t.compare(len(t.result.Steps), modelled)
		if err != nil {
			return err
		}
		row.Excused = c.excused
		t.result.Difference = c.first
		t.noteOrder(c)
	}
	t.result.Steps = append(t.result.Steps, row)
	return nil
}

// playInChrome makes a step's action, and gives the page as long as the model gave it.
func (t *trial) playInChrome(s step, modelled outcome) (times Times, err error) {
	act := func() error { return t.tab.Load(t.server.page) }
	var since time.Duration
	if s.action != nil {
		since, err = t.tab.Idle()
		if err != nil {
			return times, err
		}
		act, err = t.tab.Aim(*s.action)
	}
	before, workErr := t.tab.Work()
	if err := cmp.Or(err, workErr); err != nil {
		return times, err
	}
	start := time.Now()
	if err := act(); err != nil {
		return times, err
	}
	if err := t.tab.Sleep(max(modelled.duration-time.Since(start), restTime)); err != nil {
		return times, err
	}
	_, idleErr := t.tab.Idle()
	after, workErr := t.tab.Work()
	times.Work = max(after-before, 0)
	times.Latency, err = t.tab.Slowest(since)
	times.Interacted = modelled.Interacted
	return times, cmp.Or(idleErr, workErr, err)
}

// compare looks for a moment at which Chrome is as the model is at rest, or as it becomes if it is left alone.
func (t *trial) compare(index int, modelled outcome) (*comparison, error) {
	rested := t.model.state()
	seen, err := t.look(rested)
	if err != nil {
		return nil, err
	}
	if c := compare(rested, seen, testimony{}); c.first == nil {
		return c, nil
	}
	others := t.witnesses.after(t.ctx, t.Journey, index)
	if err := t.respell(slices.Concat(others.time, others.chance)...); err != nil {
		return nil, err
	}
	states := []state{rested}
	start := time.Now()
	for changed := start; time.Since(changed) < patience && time.Since(start) < patienceLimit; {
		later, err := t.model.linger(restTime / 2)
		if err != nil {
			return nil, fmt.Errorf("the model was stopped: %w", err)
		}
		if err := t.respell(later...); err != nil {
			return nil, err
		}
		states = append(states, later...)
		if modelled.isRestless {
			others.moments = states
		}
		for _, candidate := range slices.Concat(states, others.time) {
			if c := compare(candidate, seen, others.besides(rested)); c.first == nil {
				return c, nil
			}
		}
		if err := t.tab.Sleep(restTime / 2); err != nil {
			return nil, err
		}
		previous := seen
		seen, err = t.look()
		if err != nil {
			return nil, err
		}
		if compare(previous, seen, testimony{}).first != nil {
			changed = time.Now()
		}
	}
	return compare(rested, seen, others), nil
}

// look returns Chrome's state, and makes some of the model's comparable with it.
func (t *trial) look(modelled ...state) (seen state, err error) {
	seen.document, err = t.tab.Snapshot()
	if err != nil {
		return seen, err
	}
	seen.console = t.tab.Console()
	return seen, t.respell(append(slices.Clip(modelled), seen)...)
}

func (t *trial) noteOrder(c *comparison) {
	if c.first == nil && c.reordered != "" && len(t.result.Notes) == 0 {
		t.result.Notes = append(t.result.Notes,
			fmt.Sprintf("The console has the same lines in another order, from %q.", shorten(c.reordered, 0)))
	}
}
