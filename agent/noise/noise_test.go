package noise_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/trace"
)

const ms = time.Millisecond

func Example() {
	a := agent.New(agent.Options{Seed: 1, Noise: noise.Model{Cost: noise.Constant(2), Lateness: noise.Constant(3)}})
	a.Timers.SetTimeout(func() {
		fmt.Println("starts at", a.Now())
		a.Charge(5 * time.Millisecond)
	}, 10*time.Millisecond)
	_ = a.Run()
	fmt.Println("ends at", a.Now())
	// Output:
	// starts at 13ms
	// ends at 23ms
}

func TestQuantiles(t *testing.T) {
	for _, test := range []struct {
		noise.Distribution
		p, want float64
	}{
		{noise.Uniform{Min: 2, Max: 6}, 0.25, 3},
		{noise.Exponential{Mean: 2}, 1 - 1/math.E, 2},
		{noise.LogNormal{Median: 3, Sigma: 1}, 0.5, 3},
		{noise.LogNormal{Median: 3, Sigma: 1}, 0.841345, 3 * math.E},
		{noise.Pareto{Min: 1, Shape: 2}, 0.99, 10},
		{noise.Samples{1, 2, 7}, 0.7, 7},
		{noise.Samples{}, 0.5, 0},
	} {
		if got := test.Quantile(test.p); math.Abs(got-test.want) > 1e-3 {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

// timed returns how late a timer is and how long its millisecond of work takes, as the means of many.
func timed(options agent.Options, inWorker bool) (late, took time.Duration) {
	const rounds = 2000
	page := agent.New(options)
	a := page
	if inWorker {
		a = page.Global.NewWorker()
	}
	for i := range time.Duration(rounds) {
		due := (i + 1) * time.Second
		a.Timers.SetTimeout(func() {
			start := a.Now()
			a.Charge(ms)
			late += start - due
			took += a.Now() - start
		}, due)
	}
	_ = page.Run()
	return late / rounds, took / rounds
}

func TestARunFollowsItsDistributions(t *testing.T) {
	model := noise.Model{Cost: noise.Uniform{Min: 1, Max: 5}, Lateness: noise.Exponential{Mean: 2}}
	wild := noise.Model{Cost: noise.Constant(math.Inf(1)), Lateness: noise.Constant(math.Inf(1))}
	wrong := noise.Model{Cost: noise.Constant(math.NaN()), Lateness: noise.Constant(-1)}
	for name, test := range map[string]struct {
		options    agent.Options
		late, took time.Duration
	}{
		"with a seed":    {agent.Options{Seed: 1, Noise: model}, 2 * ms, 3 * ms},
		"with no seed":   {agent.Options{Noise: model}, 0, ms},
		"with a chooser": {agent.Options{Seed: 1, Noise: model, Chooser: core.Seeded(1)}, 0, ms},
		"at the most":    {agent.Options{Seed: 1, Noise: wild, Jitter: 7 * ms}, 7 * ms, 100 * ms},
		"at the least":   {agent.Options{Seed: 1, Noise: wrong}, 0, ms / 100},
	} {
		for _, inWorker := range []bool{false, true} {
			late, took := timed(test.options, inWorker)
			if (late-test.late).Abs() > test.late/20 || (took-test.took).Abs() > test.took/20 {
				t.Errorf("%s, in a worker %v: %v late and %v long", name, inWorker, late, took)
			}
			if lateAgain, tookAgain := timed(test.options, inWorker); lateAgain != late || tookAgain != took {
				t.Errorf("%s: a second run differs", name)
			}
		}
	}
}

func TestAnIdleAnimationDropsNoFrame(t *testing.T) {
	for seed := range uint64(200) {
		read := func(e trace.Event) {
			if _, skipped := e.Data.(trace.FrameSkipped); skipped {
				t.Errorf("seed %d dropped a frame at %v", seed, e.Time)
			}
		}
		profile := []agent.Profile{agent.Spec(), agent.Chromium()}[seed%2]
		a := agent.New(agent.Options{Profile: profile, Seed: seed, Prices: cost.Default(), Trace: read})
		var animate func(time.Duration)
		animate = func(time.Duration) {
			a.Charge(ms)
			a.Window.Rendering.RequestAnimationFrame(animate)
		}
		a.Window.Rendering.RequestAnimationFrame(animate)
		a.Timers.SetInterval(func() {}, 40*ms)
		_ = a.RunUntil(2 * time.Second)
	}
}
