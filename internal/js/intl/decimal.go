package intl

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// A Number is an exact decimal, so that rounding it avoids the errors of binary fractions.
//
// https://tc39.es/ecma402/#intl-mathematical-value
type Number struct {
	negative, infinite, nan bool

	// The value is 0.digits times ten to the power of point. Neither end of digits has a zero.
	digits string
	point  int
}

// Float returns the shortest decimal that reads as x.
func Float(x float64) Number {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Number{negative: x < 0, infinite: !math.IsNaN(x), nan: math.IsNaN(x)}
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return newNumber(math.Signbit(x), strings.Replace(mantissa, ".", "", 1), power+1)
}

var decimalSyntax = lazy.Regexp(`^\s*([+-]?)(\d*)\.?(\d*)(?:[eE]([+-]?\d{1,4}))?\s*$`)

// Exact returns the value of a string or of a BigInt's digits. approximate is what a script reads it as.
func Exact(text string, approximate float64) Number {
	m := decimalSyntax().FindStringSubmatch(text)
	if m == nil || approximate == 0 || math.IsNaN(approximate) {
		return Float(approximate)
	}
	power, _ := strconv.Atoi(m[4])
	if math.IsInf(approximate, 0) && power != 0 {
		return Float(approximate)
	}
	return newNumber(m[1] == "-", m[2]+m[3], len(m[2])+power)
}

func newNumber(negative bool, digits string, point int) Number {
	significant := strings.TrimLeft(digits, "0")
	if significant == "" {
		return Number{negative: negative, point: 1}
	}
	point -= len(digits) - len(significant)
	return Number{negative: negative, digits: strings.TrimRight(significant, "0"), point: point}
}

func (n Number) isFinite() bool { return !n.infinite && !n.nan }
func (n Number) isZero() bool   { return n.isFinite() && n.digits == "" }

// shift multiplies by a power of ten.
func (n Number) shift(power int) Number {
	if n.digits != "" {
		n.point += power
	}
	return n
}

// slice returns the digits between two places, which count from the first significant one.
func (n Number) slice(start, end int) string {
	text := make([]byte, 0, max(end-start, 0))
	for i := start; i < end; i++ {
		if i >= 0 && i < len(n.digits) {
			text = append(text, n.digits[i])
		} else {
			text = append(text, '0')
		}
	}
	return string(text)
}

// round keeps some digits, the last of which then count a multiple of the increment. That divides 10,000.
//
// https://tc39.es/ecma402/#sec-applyunsignedroundingmode
func (n Number) round(keep, increment int, mode string) Number {
	const window = 5 // digits, enough for twice any increment to divide their base
	if n.digits == "" || keep >= len(n.digits) && increment == 1 {
		return n
	}
	last, _ := strconv.Atoi(n.slice(keep-window, keep))
	excess := last % increment
	isCut := keep < len(n.digits)
	if excess == 0 && !isCut {
		return n
	}
	direction, toNearest := strings.CutPrefix(strings.ToLower(mode), "half")
	up := direction == "expand" || direction == "ceil" && !n.negative || direction == "floor" && n.negative ||
		direction == "even" && last/increment%2 == 1
	next, _ := strconv.Atoi(n.slice(keep, keep+1))
	overHalf := excess*10 + next - increment*5 // in tenths of the last place
	if isTie := overHalf == 0 && keep+1 >= len(n.digits); toNearest && !isTie {
		up = overHalf >= 0
	}
	change := -excess
	if up {
		change += increment
	}
	start := min(0, keep-window) - 1 // with room for a carry
	digits := []byte(n.slice(start, keep))
	sum := last + change
	for i := len(digits) - 1; i >= 0; i-- {
		if i < len(digits)-window {
			sum += int(digits[i] - '0')
		}
		digits[i] = '0' + byte(sum%10)
		sum /= 10
	}
	return newNumber(n.negative, string(digits), n.point-start)
}
