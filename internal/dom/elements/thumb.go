package elements

import "github.com/loopsim/loopsim/dom"

// Fraction returns how far a range input's value is from its minimum to its maximum.
func Fraction(e *dom.Node) float64 {
	low, high := scaleOf(e).limits(e)
	if high == low {
		return 0
	}
	return (Number(e) - low) / (high - low)
}

// MoveThumb gives a range input the allowed value that is nearest to a fraction of its way.
func MoveThumb(host Host, e *dom.Node, fraction float64) {
	if !isInput(e, "range") {
		return
	}
	low, high := scaleOf(e).limits(e)
	before := Value(e)
	if SetNumber(host, e, low+float64(fraction*(high-low))) == nil && Value(e) != before {
		dom.Fire(host, e, &dom.Event{Type: "input", Bubbles: true, Composed: true})
	}
}

// DropThumb commits the value that [MoveThumb] has given.
func DropThumb(host Host, e *dom.Node) {
	controls.Of(e).interacted = true
	dom.Fire(host, e, &dom.Event{Type: "change", Bubbles: true})
}
