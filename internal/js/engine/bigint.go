package engine

import (
	"math/big"
	"strings"
)

// maxBigIntBits is the size of the engine's largest BigInt.
const maxBigIntBits = 1 << 20

// mendAsUintN makes BigInt.asUintN unsigned. The engine's gives a negative result when the top bit of a word is set.
//
// https://tc39.es/ecma262/#sec-bigint.asuintn
func (r *Context) mendAsUintN() {
	r.builtin["asIntN"] = r.Builtin("BigInt").Get("asIntN").Ref()
	r.Builtin("BigInt").Set("asUintN", r.Function("asUintN", 2, func(c Call) Value {
		bits := c.Arg(0).Float()
		signed := r.Builtin("asIntN").Call(r.Undefined(), r.Number(bits), c.Arg(1))
		digits := signed.String()
		if !strings.HasPrefix(digits, "-") {
			return signed
		}
		if bits > maxBigIntBits {
			r.Throw(r.NewError("RangeError", "Maximum BigInt size exceeded"))
		}
		n, _ := new(big.Int).SetString(digits, 10)
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
		return r.Builtin("BigInt").Call(r.Undefined(), r.String("0x"+n.Text(16)))
	}))
}
