package eventloop

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/internal/cost"
)

// Noise is what a seed does to the loops of one run. It draws their times, and answers their choices.
//
// Draws are rounded far above the last bits of a float, in which processors differ.
type Noise struct {
	Chooser core.Chooser

	model noise.Model
	// Each has its own stream, so that a study can change one distribution and keep the other's draws.
	costs, wakeUps *rand.Rand
}

// NewNoise returns the noise of a seed.
func NewNoise(seed uint64, model noise.Model) *Noise {
	if model.Cost == nil {
		model.Cost = noise.Default().Cost
	}
	if model.Lateness == nil {
		model.Lateness = noise.Default().Lateness
	}
	return &Noise{
		Chooser: core.SeededWith(seed, model.Lateness),
		model:   model,
		costs:   rand.New(rand.NewPCG(seed, 1)),
		wakeUps: rand.New(rand.NewPCG(seed, 2)),
	}
}

func draw(d noise.Distribution, random *rand.Rand, least, most float64) float64 {
	value := d.Quantile(max(random.Float64(), math.SmallestNonzeroFloat64))
	if math.IsNaN(value) {
		return least
	}
	return min(max(value, least), most)
}

func (n *Noise) slowdown() cost.Factor { return cost.FactorOf(draw(n.model.Cost, n.costs, 0.01, 100)) }

// SleepUntil is [Loop.SkipTo] for a loop that waits to be woken, which with noise takes a little longer.
func (l *Loop) SleepUntil(t time.Duration) {
	if n := l.Noise; n != nil && t > l.now {
		ms := draw(n.model.Lateness, n.wakeUps, 0, float64(time.Hour/time.Millisecond))
		t = Add(t, min(time.Duration(math.Round(ms*1000))*time.Microsecond, l.Jitter))
	}
	l.SkipTo(t)
}

// Declare charges for work whose time a Go callback states. Unlike a wait, that is subject to noise.
func (l *Loop) Declare(d time.Duration) {
	l.Charge(time.Duration(l.Meter.Noise.Times(int64(max(d, 0)))))
}
