// Package cost has the prices that turn a page's work into virtual time.
//
// The model is linear: each kind of work, such as a task, a step of a script or a box that is laid out, has a price,
// and a task takes the sum of its counts times their prices. Go callbacks declare their own cost instead.
package cost

import (
	"math"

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
