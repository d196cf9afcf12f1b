package webidl

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/sequences"
)

type undefinedType struct{}

// Undefined becomes undefined, where nil becomes null.
var Undefined undefinedType

type (
	// A Dict becomes a plain object with its members in order.
	Dict []Member
	// A Member is a name with its value.
	Member = struct {
		Name  string
		Value any
	}
)

// ToJS converts what a binding returns.
func (r *Realm) ToJS(x any) engine.Value {
	rt := r.rt
	switch x := x.(type) {
	case nil:
		return rt.Null()
	case undefinedType:
		return rt.Undefined()
	case value:
		return x
	case bool:
		return rt.Bool(x)
	case int:
		return rt.Number(float64(x))
	case float64:
		return rt.Number(x)
	case string:
		return rt.String(x)
	case time.Duration:
		return rt.Number(Milliseconds(x))
	case *engine.Ref:
		if x == nil {
			return rt.Null()
		}
		return x.Value()
	case Dict:
		object := rt.Object()
		for _, m := range x {
			object.Define(m.Name, r.ToJS(m.Value), engine.Plain)
		}
		return object
	case []any:
		return List(r, x)
	case []string:
		return List(r, x)
	}
	return r.Platform.Convert(x)
}

// List converts a sequence.
func List[T any](r interface{ ToJS(any) engine.Value }, items []T) engine.Value {
	rt := r.ToJS(nil).Context()
	return rt.Array(sequences.Map(items, func(item T) value { return r.ToJS(item) })...)
}

// Nullable returns s, or null if it is empty.
func Nullable(s string) any {
	if s == "" {
		return nil
	}
	return s
}

// Milliseconds rounds to a binary fraction, as Chromium's times are, so that a script's sums and differences of them
// are exact.
func Milliseconds(d time.Duration) float64 {
	const steps = 1 << 26
	return math.Round(float64(d)/float64(time.Millisecond)*steps) / steps
}
