package easing

import "testing"

func FuzzParse(f *testing.F) {
	f.Add(`cubic-bezier(0.1, -2, 1, 3)`)
	f.Add(`steps(2, jump-none)`)
	f.Add(`linear(0, 0.5 25% 75%, 1)`)
	f.Fuzz(func(_ *testing.T, text string) {
		if curve, ok := Parse(text); ok {
			curve.At(0.5, false)
		}
	})
}
