package cost

import (
	"math"
	"math/bits"
)

// A Factor multiplies a time, in integers. The zero value changes nothing.
type Factor struct{ parts uint64 } // of a whole

const whole = 1 << 12

// FactorOf returns the factor nearest to a positive number.
func FactorOf(x float64) Factor { return Factor{uint64(math.Round(x * whole))} }

// Times returns the product with n, which is not negative.
func (f Factor) Times(n int64) int64 {
	if f.parts == 0 {
		return n
	}
	return product(n/whole, int64(f.parts)) + n%whole*int64(f.parts)/whole
}

// product stops at 53 days of picoseconds, so that an absurd price meets the limit on a task's time and does not wrap.
func product(a, b int64) int64 {
	const most = 1 << 62
	high, low := bits.Mul64(uint64(max(a, 0)), uint64(max(b, 0)))
	if high != 0 || low > most {
		return most
	}
	return int64(low)
}
