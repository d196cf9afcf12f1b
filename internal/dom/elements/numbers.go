package elements

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
)

// A scale is how a type of input writes its numbers, and how far apart they are.
//
// https://html.spec.whatwg.org/multipage/input.html#concept-input-value-string-number
type scale struct {
	parse            func(string) (float64, bool)
	format           func(float64) string
	step, unit, base float64 // the default step, in units; and the default step base
	whole            bool    // whether a step is a whole number of units
}

// scaleOf returns the scale of an input, or nil if its value is no number.
func scaleOf(e *dom.Node) *scale {
	const day = 24 * 60 * 60 * 1000
	of := func(m microsyntax.Moment, step, unit, base float64) *scale {
		return &scale{m.Parse, m.Format, step, unit, base, unit >= day}
	}
	switch Type(e) {
	case "number", "range":
		return &scale{parse: microsyntax.ValidFloat, format: microsyntax.FormatFloat, step: 1, unit: 1}
	case "date":
		return of(microsyntax.Date, 1, day, 0)
	case "month":
		return &scale{parse: parseMonths, format: formatMonths, step: 1, unit: 1, whole: true}
	case "week":
		return of(microsyntax.Week, 1, 7*day, -3*day)
	case "time":
		return of(microsyntax.Time, 60, 1000, 0)
	case "datetime-local":
		return of(microsyntax.DateTime, 60, 1000, 0)
	}
	return nil
}

// parseMonths counts from January 1970.
func parseMonths(text string) (float64, bool) {
	start, ok := microsyntax.Month.Parse(text)
	t := time.UnixMilli(int64(start)).UTC()
	return float64((t.Year()-1970)*12 + int(t.Month()-time.January)), ok
}

func formatMonths(months float64) string {
	const tooMany = 1 << 24
	month := time.January + time.Month(math.Floor(max(-tooMany, min(months, tooMany))))
	return microsyntax.Month.Format(float64(time.Date(1970, month, 1, 0, 0, 0, 0, time.UTC).UnixMilli()))
}

func (s *scale) attr(e *dom.Node, name string, otherwise float64) float64 {
	if number, ok := s.parse(e.Attr(name)); ok {
		return number
	}
	return otherwise
}

// limits returns the minimum and the maximum, which are infinite if there is none.
func (s *scale) limits(e *dom.Node) (low, high float64) {
	if isInput(e, "range") {
		low = s.attr(e, "min", 0)
		return low, max(low, s.attr(e, "max", 100))
	}
	return s.attr(e, "min", math.Inf(-1)), s.attr(e, "max", math.Inf(1))
}

func hasRange(e *dom.Node) bool {
	s := scaleOf(e)
	if s == nil {
		return false
	}
	low, high := s.limits(e)
	return !math.IsInf(low, 0) || !math.IsInf(high, 0)
}

// A grid is the numbers that an input's step allows. It counts in decimal, so that 0.3 is three steps of 0.1.
type grid struct{ base, step *big.Rat }

// gridOf returns nil if any number is allowed.
//
// https://html.spec.whatwg.org/multipage/input.html#concept-input-step
func (s *scale) gridOf(e *dom.Node) *grid {
	if infra.Lower(e.Attr("step")) == "any" {
		return nil
	}
	step, _ := microsyntax.ValidFloat(e.Attr("step"))
	if step <= 0 {
		step = s.step
	}
	if s.whole {
		step = max(math.Round(step), 1)
	}
	base := s.attr(e, "min", s.attr(e, "value", s.base))
	return &grid{decimal(base), new(big.Rat).Mul(decimal(step), decimal(s.unit))}
}

func decimal(finite float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(finite, 'e', -1, 64))
	return r
}

// position returns how many steps a finite number is from the base.
func (g *grid) position(number float64) float64 {
	distance := new(big.Rat).Sub(decimal(number), g.base)
	steps, _ := distance.Quo(distance, g.step).Float64()
	return max(-math.MaxFloat64, min(steps, math.MaxFloat64))
}

// at is the inverse of [grid.position].
func (g *grid) at(position float64) float64 {
	distance := new(big.Rat).Mul(decimal(position), g.step)
	number, _ := distance.Add(distance, g.base).Float64()
	return number
}

// fit returns the allowed number at a position, or the nearest that is within the limits.
func (g *grid) fit(position, low, high float64) float64 {
	switch number := g.at(position); {
	case number < low:
		return g.at(math.Ceil(g.position(low)))
	case number > high:
		return g.at(math.Floor(g.position(high)))
	default:
		return number
	}
}

// https://html.spec.whatwg.org/multipage/input.html#range-state-(type=range):value-sanitization-algorithm
func clampToRange(e *dom.Node, value string) float64 {
	s := scaleOf(e)
	low, high := s.limits(e)
	number, ok := s.parse(value)
	if !ok {
		number = float64(low/2) + float64(high/2)
	}
	number = max(low, min(number, high))
	if g := s.gridOf(e); g != nil {
		if allowed := g.fit(math.Floor(g.position(number)+0.5), low, high); allowed >= low && allowed <= high {
			return allowed
		}
	}
	return number
}

func errNotApplicable(e *dom.Node) error {
	return dom.Errorf("InvalidStateError", "that does not apply to this input of type %s", Type(e))
}

// Number returns an input's value as a number, or NaN.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-valueasnumber
func Number(e *dom.Node) float64 {
	if s := scaleOf(e); s != nil {
		if number, ok := s.parse(Value(e)); ok {
			return number
		}
	}
	return math.NaN()
}

// SetNumber sets that.
func SetNumber(host Host, e *dom.Node, number float64) error {
	switch s := scaleOf(e); {
	case math.IsInf(number, 0):
		return errors.New("the value is infinite")
	case s == nil:
		return errNotApplicable(e)
	case math.IsNaN(number):
		return SetValue(host, e, "")
	default:
		return SetValue(host, e, s.format(number))
	}
}

func momentOf(e *dom.Node) (microsyntax.Moment, bool) {
	moments := [...]string{
		microsyntax.Date: "date", microsyntax.Month: "month", microsyntax.Week: "week", microsyntax.Time: "time",
	}
	i := slices.Index(moments[:], Type(e))
	return microsyntax.Moment(i), i >= 0
}

// Date returns an input's value in milliseconds since 1970, and whether it is a date.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-valueasdate
func Date(e *dom.Node) (float64, bool) {
	if m, ok := momentOf(e); ok {
		return m.Parse(Value(e))
	}
	return 0, false
}

// SetDate sets that, or with NaN empties the input.
func SetDate(host Host, e *dom.Node, milliseconds float64) error {
	if m, ok := momentOf(e); ok {
		return SetValue(host, e, m.Format(milliseconds))
	}
	return errNotApplicable(e)
}

// Step moves an input's value by some steps.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup
func Step(host Host, e *dom.Node, steps int) error {
	s := scaleOf(e)
	if s == nil || s.gridOf(e) == nil {
		return errNotApplicable(e)
	}
	g := s.gridOf(e)
	low, high := s.limits(e)
	before, hadValue := s.parse(Value(e))
	// A value between two steps takes one of its steps to reach the nearer in that direction.
	from := math.Floor(g.position(before))
	if steps < 0 {
		from = math.Ceil(g.position(before))
	}
	after := g.fit(from+float64(steps), low, high)
	backwards := hadValue && (steps > 0 && after < before || steps < 0 && after > before)
	if after < low || after > high || math.IsInf(after, 0) || backwards {
		return nil
	}
	return SetValue(host, e, s.format(after))
}
