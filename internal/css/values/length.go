package values

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

// A Length is a keyword, or so many px plus a percentage. The zero value is 0px.
type Length struct {
	Keyword keyword.Keyword
	// Relative is set if it has a percentage, even one of 0.
	Relative bool

	// Browsers keep these in single precision, which shows in the last 1/64 px.
	px, percent float32
	formula     *string // stands for both where a percentage is inside a function such as min()
}

// Px returns a length with no percentage.
func Px(px float64) Length { return Length{px: float32(px)} }

// Parse sets the length.
func (l *Length) Parse(text string) bool {
	*l = Length{}
	px, isNumber := Calculate(text, 0)
	if !isNumber {
		l.Keyword = sizeKeyword(text)
		return l.Keyword != 0
	}
	l.Relative = strings.Contains(text, "%")
	l.px = float32(px)
	if !l.Relative {
		return true
	}
	if isLinear(text) {
		l.percent = float32(Evaluate(text, 100) - px)
	} else {
		l.formula = new(text)
	}
	return true
}

func sizeKeyword(text string) keyword.Keyword {
	if text == "-webkit-fill-available" {
		return keyword.Stretch
	}
	return keyword.Of(strings.TrimPrefix(text, "-webkit-"))
}

// isLinear reports whether a value has no function but calc().
func isLinear(text string) bool {
	for before := range strings.SplitSeq(strings.ReplaceAll(text, "calc(", "("), "(") {
		if before != "" && before != text && before[len(before)-1] >= 'a' {
			return false
		}
	}
	return true
}

// IsAuto reports whether the length is the keyword auto.
func (l Length) IsAuto() bool { return l.Keyword == keyword.Auto }

// IsFixed reports whether the length is a number of px alone.
func (l Length) IsFixed() bool { return l.Keyword == 0 && !l.Relative }

// Percentage returns the percentage of a length that is nothing else.
func (l Length) Percentage() (float64, bool) {
	return float64(l.percent), l.Relative && l.px == 0 && l.formula == nil
}

// Exact returns the length in px, with percentages of base. A keyword is 0.
func (l Length) Exact(base float64) float64 {
	switch {
	case l.formula != nil:
		return Evaluate(*l.formula, base)
	case l.Relative:
		return limit(float64(l.px + float32(float32(base)*l.percent)/100))
	}
	return float64(l.px)
}

// Of is [Length.Exact] in the units of layout. A base that is negative, because it is not known, counts as 0.
func (l Length) Of(base float64) float64 { return Snap(l.Exact(max(base, 0))) }

// Resolve is like [Length.Of], but fails for a keyword, and for a percentage of a base that is not known.
func (l Length) Resolve(base float64) (px float64, ok bool) {
	if l.Keyword != 0 || l.Relative && base < 0 {
		return 0, false
	}
	return l.Of(base), true
}

// Simplify returns a math function as short as it can be written. Any other text stays as it is.
//
// https://drafts.csswg.org/css-values-4/#calc-serialize
func Simplify(text string) string {
	var l Length
	if !strings.HasSuffix(text, ")") || !l.Parse(text) || l.formula != nil {
		return text
	}
	px := Evaluate(text, 0)
	percentage := FormatNumber(float64(l.percent)) + "%"
	switch {
	case l.Relative && px == 0:
		return percentage
	case l.Relative && px < 0:
		return "calc(" + percentage + " - " + Pixels(-px) + ")"
	case l.Relative:
		return "calc(" + percentage + " + " + Pixels(px) + ")"
	case strings.Contains(text, "px"):
		return Pixels(px)
	case strings.Contains(text, "deg") || strings.Contains(text, "turn"):
		return FormatNumber(px) + "deg"
	}
	return FormatNumber(px)
}

// Unit is the least length of layout, as in browsers. Sums of its multiples are exact.
const Unit = 1.0 / 64

// Snap rounds a length toward 0, to a multiple of [Unit].
func Snap(length float64) float64 { return math.Trunc(length/Unit) / (1 / Unit) }

// SnapUp rounds a length up to a multiple of [Unit].
func SnapUp(length float64) float64 { return math.Ceil(length/Unit) / (1 / Unit) }

// A Multiple is a length, or a number that multiplies one, as in line-height.
type Multiple struct {
	Length
	IsFactor bool
}

// Parse sets the value.
func (m *Multiple) Parse(text string) bool {
	ok := m.Length.Parse(text)
	m.IsFactor = m.IsFixed() && !strings.Contains(text, "px")
	return ok
}

// Times returns the value in px.
func (m Multiple) Times(unit float64) float64 {
	if m.IsFactor {
		return limit(float64(m.px * float32(unit)))
	}
	return m.Exact(unit)
}
