package engine

import (
	"math"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// fractions counts the numbers that V8 calls its runtime to turn into text. It has a cache for those that recur, which
// are mostly integers.
func (c builtinCall) fractions(values ...lib.TJSValue) (count int) {
	for _, raw := range values {
		if raw.Ftag != lib.EJS_TAG_FLOAT64 {
			continue
		}
		if _, fraction := math.Modf(Value{c.Context, raw}.Float()); math.Abs(fraction) > 0 {
			count++
		}
	}
	return count
}

func fractionInThis(c builtinCall) int       { return c.fractions(c.this.raw) }
func fractionsInArguments(c builtinCall) int { return c.fractions(c.args...) }

func joins(c builtinCall) {
	c.Work(cost.Element, c.length)
	c.Work(cost.RuntimeCall, c.fractions(c.this.denseElements()...))
}
