package elementary

import "math"

// A wide is the unevaluated sum of two floats, which holds about 106 bits.
// Every product is converted or fused explicitly, since Go otherwise fuses on some processors only.
type wide struct{ hi, lo float64 }

var one = wide{hi: 1}

func exact(x float64) wide { return wide{hi: x} }

// sum is Knuth's error-free addition.
func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

// normal is sum for a first term that is the larger.
func normal(hi, lo float64) wide {
	s := hi + lo
	return wide{s, lo - (s - hi)}
}

func product(a, b float64) wide {
	p := float64(a * b)
	return wide{p, math.FMA(a, b, -p)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return normal(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return normal(p.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, p.lo)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	return normal(q, a.sub(b.mul(exact(q))).hi/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	return normal(root, a.sub(product(root, root)).hi/(root+root))
}

// scale multiplies by a power of two.
func (a wide) scale(exponent int) wide {
	return wide{math.Ldexp(a.hi, exponent), math.Ldexp(a.lo, exponent)}
}

// A series has the coefficients of a power series. Only the first few terms need more than a float.
type series []wide

func (s series) at(x wide) wide {
	const wideTerms = 6
	tail := 0.0
	for i := len(s) - 1; i >= wideTerms; i-- {
		tail = math.FMA(tail, x.hi, s[i].hi)
	}
	total := exact(tail)
	for i := wideTerms - 1; i >= 0; i-- {
		total = total.mul(x).add(s[i])
	}
	return total
}

// inverseFactorials returns 1/first!, 1/(first+step)! and so on.
func inverseFactorials(first, step, count int) (s series) {
	term := one
	for n := 0; len(s) < count; n++ {
		term = term.div(exact(float64(max(n, 1))))
		if n >= first && (n-first)%step == 0 {
			s = append(s, term)
		}
	}
	return s
}

// inverseOdds returns 1, 1/3, 1/5 and so on.
func inverseOdds(count int) (s series) {
	for n := range count {
		s = append(s, one.div(exact(float64(2*n+1))))
	}
	return s
}
