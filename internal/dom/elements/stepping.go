package elements

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// arrow returns 1 for a key that points down or along the text of e, -1 for one that points back, and otherwise 0.
func arrow(e *dom.Node, key string) int {
	along := 1
	if direction(e) == "rtl" {
		along = -1
	}
	switch key {
	case "ArrowDown":
		return 1
	case "ArrowUp":
		return -1
	case "ArrowRight":
		return along
	case "ArrowLeft":
		return -along
	}
	return 0
}

// moveInGroup focuses and clicks the radio button that an arrow key points to.
func moveInGroup(host Host, e *dom.Node, k keys.Key) bool {
	way := arrow(e, k.Value)
	if way == 0 || k.IsShortcut() {
		return false
	}
	group := radioGroup(e)
	at := slices.Index(group, e)
	others := slices.Concat(group[at+1:], group[:at])
	if way < 0 {
		slices.Reverse(others)
	}
	next := dom.Find(slices.Values(others), isFocusable)
	if next == nil {
		return false
	}
	Focus(host, next)
	Click(host, next, true)
	return true
}

// stepSlider moves a range input by a key.
func stepSlider(host Host, e *dom.Node, key string) bool {
	s := scaleOf(e)
	low, high := s.limits(e)
	step := (high - low) / 100
	if g := s.gridOf(e); g != nil {
		step, _ = g.step.Float64()
	}
	page := max((high-low)/10, step)
	to := Number(e)
	switch key {
	case "ArrowUp", "ArrowDown":
		to -= float64(float64(arrow(e, key)) * step)
	case "ArrowLeft", "ArrowRight":
		to += float64(float64(arrow(e, key)) * step)
	case "PageUp":
		to += page
	case "PageDown":
		to -= page
	case "Home":
		to = low
	case "End":
		to = high
	default:
		return false
	}
	slideTo(host, e, to)
	Commit(host, e)
	return true
}

func slideTo(host Host, e *dom.Node, number float64) {
	s := scaleOf(e)
	low, high := s.limits(e)
	if value := sanitize(e, s.format(max(low, min(number, high)))); value != Value(e) {
		setTyped(e, value)
		fireInput(host, e)
	}
}

// Spun returns the value that an arrow key gives a number field, in a direction of 1 or -1, if it gives any.
func Spun(e *dom.Node, direction int) (value string, ok bool) {
	s := scaleOf(e)
	low, high := s.limits(e)
	before, hadValue := s.parse(Value(e))
	after := max(low, min(before+float64(direction), high))
	if g := s.gridOf(e); g != nil {
		from := math.Floor(g.position(before))
		if direction < 0 {
			from = math.Ceil(g.position(before))
		}
		after = g.fit(from+float64(direction), low, high)
	}
	moves := !hadValue || (after-before)*float64(direction) > 0
	return s.format(after), moves && after >= low && after <= high && !math.IsInf(after, 0)
}

// Spin gives a number field such a value. The change event waits for [Commit].
func Spin(host Host, e *dom.Node, value string) {
	setTyped(e, value)
	MoveCaretToEnd(e)
	CaretMoved(host, e)
	fireInput(host, e)
}
