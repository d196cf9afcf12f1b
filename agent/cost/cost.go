// Package cost has the prices that turn a page's work into virtual time.
//
// The model is linear: each kind of work, such as a task, a step of a script or a box that is laid out, has a price,
// and a task takes the sum of its counts times their prices. Go callbacks declare their own cost instead.
package cost

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	counted "github.com/loopsim/loopsim/internal/cost"
)

// Prices are those of one device, for each kind of work. The zero value charges nothing.
type Prices counted.Prices

// Default returns the prices on the reference machine, a 2.6 GHz Xeon running Chromium 156.
func Default() Prices { return counted.Default() }

// Scaled returns the prices on a device that is slower by a factor.
func (p Prices) Scaled(factor float64) Prices {
	for kind := range p {
		p[kind] = int64(math.Round(float64(p[kind]) * factor))
	}
	return p
}

const picoseconds = 1000 // in a nanosecond

// All returns the name of each kind of work, such as "task" or "layoutBox", and the nanoseconds that one unit takes.
func (p Prices) All() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for kind, name := range counted.Names {
			if !yield(name, float64(p[kind])/picoseconds) {
				return
			}
		}
	}
}

// Set changes the price of a kind of work that [Prices.All] names, to between 0 and a second.
func (p *Prices) Set(kind string, nanoseconds float64) error {
	i := slices.Index(counted.Names[:], kind)
	if i < 0 {
		return fmt.Errorf("%q is no kind of work", kind)
	}
	if !(nanoseconds >= 0 && nanoseconds <= 1e9) {
		return errors.New("a price must be between 0 and 1e9 nanoseconds")
	}
	p[i] = int64(math.Round(nanoseconds * picoseconds))
	return nil
}
