package elementary

import (
	"math"
	"math/big"
	"sync"
)

var (
	quarterTurn = wide{1.5707963267948966, 6.123233995736766e-17}

	sinSeries = inverseFactorials(1, 2, 12)
	cosSeries = inverseFactorials(0, 2, 12)
)

// quarterTurnRest is what quarterTurn lacks.
const quarterTurnRest = -1.4973849048591698e-33

// reduceAngle returns x as a rest within an eighth of a turn, and a number of quarter turns modulo 4.
func reduceAngle(x float64) (rest wide, quarters int) {
	if math.Abs(x) > 0x1p45 {
		return reduceHugeAngle(x)
	}
	n := math.Round(x / quarterTurn.hi)
	whole := product(n, quarterTurn.hi)
	rest = sum(x-whole.hi, -whole.lo).sub(product(n, quarterTurn.lo)).sub(product(n, quarterTurnRest))
	return rest, int(int64(n) & 3)
}

// hugeBits is enough for the largest float to leave a rest of full precision.
const hugeBits = 1280

// hugeQuarterTurn is half of pi times 2 to the hugeBits, by Machin's formula.
var hugeQuarterTurn = sync.OnceValue(func() *big.Int {
	total := new(big.Int)
	addArccot := func(factor, x int64) {
		power := new(big.Int).Lsh(big.NewInt(factor), hugeBits)
		power.Quo(power, big.NewInt(x))
		for n := int64(1); power.Sign() != 0; n += 2 {
			total.Add(total, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-x*x))
		}
	}
	addArccot(8, 5)
	addArccot(-2, 239)
	return total
})

func reduceHugeAngle(x float64) (rest wide, quarters int) {
	quarter := hugeQuarterTurn()
	eighth := new(big.Int).Rsh(quarter, 1)
	angle, _ := new(big.Float).SetMantExp(big.NewFloat(x), hugeBits).Int(nil)
	n, remainder := new(big.Int).DivMod(angle.Add(angle, eighth), quarter, new(big.Int))
	r := new(big.Float).SetInt(remainder.Sub(remainder, eighth))
	r.SetMantExp(r, -hugeBits)
	rest.hi, _ = r.Float64()
	rest.lo, _ = r.Sub(r, big.NewFloat(rest.hi)).Float64()
	return rest, int(n.Mod(n, big.NewInt(4)).Int64())
}

func sine(rest wide, quarters int) wide {
	square := rest.mul(rest).neg()
	if quarters&2 != 0 {
		return sine(rest, quarters&1).neg()
	}
	if quarters&1 != 0 {
		return cosSeries.at(square)
	}
	return sinSeries.at(square).mul(rest)
}

// Sin returns the sine.
func Sin(x float64) float64 {
	switch {
	case !finite(x):
		return math.NaN()
	case math.Abs(x) < tiny:
		return x
	}
	return sine(reduceAngle(x)).hi
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	rest, quarters := reduceAngle(x)
	return sine(rest, quarters+1).hi
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !finite(x) || math.Abs(x) < tiny {
		return Sin(x)
	}
	rest, quarters := reduceAngle(x)
	return sine(rest, quarters).div(sine(rest, quarters+1)).hi
}

// angle returns the direction of a point with y >= 0, from 0 to pi.
func angle(y, x wide) wide {
	switch {
	case x.hi < 0:
		return quarterTurn.add(quarterTurn).sub(angle(y, x.neg()))
	case y.hi > x.hi:
		return quarterTurn.sub(angle(x, y))
	}
	// Halving the angle twice brings it to where the series is quick.
	slope := y.div(x)
	for range 2 {
		slope = slope.div(slope.mul(slope).add(one).sqrt().add(one))
	}
	return atanhSeries.at(slope.mul(slope).neg()).mul(slope).mul(exact(4))
}

// Atan2 returns the direction of a point.
func Atan2(y, x float64) float64 {
	switch {
	case !positive(math.Abs(y)) || !positive(math.Abs(x)):
		return math.Atan2(y, x)
	case x > 0 && math.Abs(y/x) < tiny*tiny:
		return y / x
	}
	_, k := math.Frexp(max(math.Abs(y), math.Abs(x)))
	return math.Copysign(angle(exact(math.Abs(y)).scale(-k), exact(x).scale(-k)).hi, y)
}

// Atan returns the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherSide returns the root of 1 - x*x.
func otherSide(x float64) wide { return sum(1, x).mul(sum(1, -x)).sqrt() }

// Asin returns the inverse sine.
func Asin(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size <= 1:
		return math.Copysign(angle(exact(size), otherSide(x)).hi, x)
	}
	return math.NaN()
}

// Acos returns the inverse cosine.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return angle(otherSide(x), exact(x)).hi
	}
	return math.NaN()
}
