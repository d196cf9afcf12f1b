// Package elementary has Math.sin and its kin, with the same bits on every machine.
//
// The engine's come from a different library on each operating system, and Go's vary with the processor. These use only
// the operations that IEEE 754 fixes. They work to about 70 bits and round once, so nearly every result is the nearest
// float, as most of Chromium's are. Package math still answers for zeros, infinities and the like, which are exact.
package elementary

import "math"

var (
	ln2  = wide{0.6931471805599453, 2.3190468138462996e-17}
	ln10 = wide{2.302585092994046, -2.1707562233822494e-16}

	expm1Series = inverseFactorials(1, 1, 18)
	atanhSeries = inverseOdds(17)
)

const (
	// Below tiny, an odd function with slope 1 rounds to its argument.
	tiny = 0x1p-30
	// Beyond maxExponent, an exponential is zero or infinite.
	maxExponent = 750
	// Beyond saturated, the exponential of -x is lost beside that of x or beside 1.
	saturated = 50
)

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func positive(x float64) bool { return x > 0 && finite(x) }

// reduceExp returns m and k such that the exponential of x is (1+m) times 2 to the k.
func reduceExp(x wide) (m wide, k int) {
	n := math.Round(x.hi / ln2.hi)
	r := x.sub(ln2.mul(exact(n)))
	return expm1Series.at(r).mul(r), int(n)
}

// scaledExp returns the exponential of x times 2 to the shift.
func scaledExp(x wide, shift int) float64 {
	m, k := reduceExp(x)
	return math.Ldexp(m.add(one).hi, k+shift)
}

func expm1(x float64) wide {
	m, k := reduceExp(exact(x))
	if k == 0 {
		return m
	}
	return m.add(one).scale(k).sub(one)
}

// logRatio returns the logarithm of (1+s)/(1-s), for a small s.
func logRatio(s wide) wide {
	half := atanhSeries.at(s.mul(s)).mul(s)
	return half.add(half)
}

func log(x wide) wide {
	fraction, k := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		k--
	}
	m := x.scale(-k)
	return logRatio(m.sub(one).div(m.add(one))).add(ln2.mul(exact(float64(k))))
}

// Exp returns e to the x.
func Exp(x float64) float64 {
	if !(math.Abs(x) < maxExponent) {
		return math.Exp(x)
	}
	return scaledExp(exact(x), 0)
}

// Expm1 returns e to the x, less 1.
func Expm1(x float64) float64 {
	switch {
	case math.Abs(x) < tiny*tiny:
		return x
	case math.Abs(x) < saturated:
		return expm1(x).hi
	}
	return Exp(x) - 1
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logarithm(x, one) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return logarithm(x, ln2) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return logarithm(x, ln10) }

func logarithm(x float64, logOfBase wide) float64 {
	if !positive(x) {
		return math.Log(x)
	}
	return log(exact(x)).div(logOfBase).hi
}

// Log1p returns the natural logarithm of 1+x.
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny*tiny:
		return x
	case !positive(1 + x):
		return math.Log1p(x)
	}
	return log(sum(1, x)).hi
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if !positive(math.Abs(x)) {
		return x
	}
	return math.Copysign(scaledExp(log(exact(math.Abs(x))).div(exact(3)), 0), x)
}

// Hypot returns the length of a vector.
func Hypot(sides ...float64) float64 {
	longest := 0.0
	for _, side := range sides {
		if math.IsInf(side, 0) {
			return math.Inf(1)
		}
		longest = max(longest, math.Abs(side))
	}
	if !positive(longest) {
		return longest
	}
	_, k := math.Frexp(longest)
	var squares wide
	for _, side := range sides {
		scaled := math.Ldexp(side, -k)
		squares = squares.add(product(scaled, scaled))
	}
	return math.Ldexp(squares.sqrt().hi, k)
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < saturated:
		m := expm1(size)
		return math.Copysign(m.add(m.div(m.add(one))).hi/2, x)
	}
	return math.Copysign(Cosh(x), x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < saturated:
		e := expm1(size).add(one)
		return e.add(one.div(e)).hi / 2
	case size < maxExponent:
		return scaledExp(exact(size), -1)
	}
	return math.Exp(size)
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if !(size >= tiny && size < saturated) {
		return max(-1, min(x, 1))
	}
	m := expm1(size + size)
	return math.Copysign(m.div(m.add(exact(2))).hi, x)
}

// logOfSum returns the logarithm of x plus the root of x*x+offset.
func logOfSum(x, offset float64) float64 {
	if x > 1/(tiny*tiny) {
		return log(exact(x)).add(ln2).hi
	}
	return log(product(x, x).add(exact(offset)).sqrt().add(exact(x))).hi
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if math.Abs(x) < tiny || !finite(x) {
		return x
	}
	return math.Copysign(logOfSum(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if !positive(x - 1) {
		return math.Acosh(x)
	}
	return logOfSum(x, -1)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < 1:
		return log(sum(1, x).div(sum(1, -x))).hi / 2
	}
	return math.Atanh(x)
}
