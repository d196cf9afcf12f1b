package engine

import (
	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/elementary"
)

// portableMath has the functions whose last bits would otherwise depend on the operating system.
// Math.pow is not among them: it must agree with the ** operator, which cannot be redirected.
var portableMath = []struct {
	name     string
	function any
}{
	{"sin", unary(elementary.Sin)}, {"cos", unary(elementary.Cos)}, {"tan", unary(elementary.Tan)},
	{"asin", unary(elementary.Asin)}, {"acos", unary(elementary.Acos)}, {"atan", unary(elementary.Atan)},
	{"sinh", unary(elementary.Sinh)}, {"cosh", unary(elementary.Cosh)}, {"tanh", unary(elementary.Tanh)},
	{"asinh", unary(elementary.Asinh)}, {"acosh", unary(elementary.Acosh)}, {"atanh", unary(elementary.Atanh)},
	{"exp", unary(elementary.Exp)}, {"expm1", unary(elementary.Expm1)}, {"cbrt", unary(elementary.Cbrt)},
	{"log", unary(elementary.Log)}, {"log2", unary(elementary.Log2)}, {"log10", unary(elementary.Log10)},
	{"log1p", unary(elementary.Log1p)}, {"atan2", onAtan2}, {"hypot", onHypot},
}

func unary(f func(float64) float64) any {
	return func(_ *libc.TLS, x float64) float64 { return f(x) }
}

func onAtan2(_ *libc.TLS, y, x float64) float64 { return elementary.Atan2(y, x) }

func onHypot(tls *libc.TLS, ctx uintptr, _ lib.TJSValue, argc int32, argv uintptr) lib.TJSValue {
	r := contextAt(ctx)
	sides := make([]float64, argc)
	for i := range sides {
		if lib.XJS_ToFloat64(tls, ctx, r.scratch, valueAt(argv, i)) < 0 {
			return exception
		}
		sides[i] = *at[float64](r.scratch)
	}
	return r.Number(elementary.Hypot(sides...)).raw
}

func (r *Context) replaceMath() {
	object := r.Global().Get("Math")
	for _, f := range portableMath {
		object.Get(f.name).native().function = pointerTo(f.function)
	}
}
