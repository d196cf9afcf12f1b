package style

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// A Value is a computed value. Its lengths are in px, and may still hold percentages.
type Value struct {
	Text string

	number   float64
	numeric  bool
	relative bool // it has a percentage
}

func newValue(text string) *Value {
	v := &Value{Text: text, relative: strings.Contains(text, "%")}
	v.number, v.numeric = evaluate(text, 0)
	if v.numeric && !v.relative && strings.HasSuffix(text, ")") {
		v.Text = FormatNumber(v.number)
		if strings.Contains(text, "px") {
			v.Text += "px"
		}
	}
	return v
}

// Number returns a number, a length in px or a time in ms. Percentages are of base. It
// fails for a keyword, and for a percentage of a base that is negative because it is not known.
func (v *Value) Number(base float64) (n float64, ok bool) {
	if !v.relative || !v.numeric {
		return v.number, v.numeric
	}
	if base < 0 {
		return 0, false
	}
	return evaluate(v.Text, base)
}

// Or returns the number, or otherwise if there is none.
func (v *Value) Or(base, otherwise float64) float64 {
	if n, ok := v.Number(base); ok {
		return n
	}
	return otherwise
}

// Evaluate is [Value.Number] for a part of a computed value. It gives 0 if that is no number.
func Evaluate(text string, base float64) float64 {
	n, _ := evaluate(text, base)
	return n
}

// FormatNumber writes a number with six significant digits, as browsers do.
func FormatNumber(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 6, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

var absoluteUnits = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "ms": 1, "s": 1000,
	"deg": 1, "turn": 360, "rad": 180 / math.Pi, "dppx": 1, "x": 1, "dpi": 1.0 / 96,
}

// maxMagnitude keeps every sum of lengths finite. Browsers clamp at about the same size.
const maxMagnitude = 1 << 25

// evaluate computes a number with a unit, or a math function.
//
// https://drafts.csswg.org/css-values-4/#math
func evaluate(text string, base float64) (float64, bool) {
	if text == "" {
		return 0, false
	}
	if text[len(text)-1] != ')' {
		digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
		scale, known := absoluteUnits[text[len(digits):]]
		if text[len(digits):] == "%" {
			scale = base / 100
			known = true
		}
		if !known || digits == "" {
			return 0, false
		}
		n, err := strconv.ParseFloat(digits, 64)
		return max(min(n*scale, maxMagnitude), -maxMagnitude), err == nil && !math.IsNaN(n*scale)
	}
	name, arguments := Function(text)
	if strings.Count(text, "(") > maxNesting || !slices.Contains([]string{"", "calc", "min", "max", "clamp"}, name) {
		return 0, false
	}
	var terms []float64
	for _, argument := range Split(arguments, ',') {
		n, ok := sum(argument, base)
		terms = append(terms, n)
		if !ok {
			return 0, false
		}
	}
	switch {
	case name == "clamp" && len(terms) == 3:
		return max(terms[0], min(terms[1], terms[2])), true
	case name == "min" && terms != nil:
		return slices.Min(terms), true
	case terms != nil:
		return slices.Max(terms), true
	}
	return 0, false
}

var spaceOperators = strings.NewReplacer("*", " * ", "/", " / ")

func sum(expression string, base float64) (total float64, ok bool) {
	tokens := append([]string{"+"}, Split(spaceOperators.Replace(expression), ' ')...)
	var term float64
	for pair := range slices.Chunk(tokens, 2) {
		n, ok := evaluate(pair[len(pair)-1], base)
		switch operator := pair[0]; {
		case !ok || operator == "/" && n == 0:
			return 0, false
		case operator == "*":
			term = float64(term * n) // the conversion rules out a fused multiply-add, which only some processors have
		case operator == "/":
			term /= n
		case operator == "+" || operator == "-":
			total += term
			term = n
			if operator == "-" {
				term = -n
			}
		default:
			return 0, false
		}
	}
	return max(min(total+term, maxMagnitude), -maxMagnitude), !math.IsNaN(total + term)
}

// units are the sizes that relative lengths refer to.
type units struct {
	em, rem  float64
	viewport Viewport
}

var relativeLength = lazy.Regexp(`(^|[^\w.#-])([+-]?\d*\.?\d+)(r?em|ch|ex|[dsl]?v(?:w|h|min|max))\b`)

// absolute rewrites the font- and viewport-relative lengths in a value as px.
func (u units) absolute(value string) string {
	if !strings.ContainsAny(value, "ecv") {
		return value
	}
	w := u.viewport.Width / 100
	h := u.viewport.Height / 100
	scales := map[string]float64{
		"em":   u.em,
		"rem":  u.rem,
		"ch":   u.em / 2,
		"ex":   u.em / 2,
		"vw":   w,
		"vh":   h,
		"vmin": min(w, h),
		"vmax": max(w, h),
	}
	return relativeLength().ReplaceAllStringFunc(value, func(length string) string {
		m := relativeLength().FindStringSubmatch(length)
		n, _ := strconv.ParseFloat(m[2], 64)
		return m[1] + FormatNumber(n*scales[strings.TrimLeft(m[3], "dsl")]) + "px"
	})
}

// maxSubstituted bounds a value that custom properties double again and again.
const maxSubstituted = 1 << 16

// substitute replaces each var(). It fails if one has neither a value nor a fallback.
//
// https://drafts.csswg.org/css-variables/#substitute-a-var
func substitute(value string, lookup func(name string) (string, bool)) (string, bool) {
	var out strings.Builder
	for {
		start := strings.Index(value, "var(")
		if start < 0 || out.Len() > maxSubstituted {
			return out.String() + value, start < 0
		}
		end := start + len("var(")
		for depth := 1; depth > 0 && end < len(value); end++ {
			depth += strings.Count(value[end:end+1], "(") - strings.Count(value[end:end+1], ")")
		}
		name, fallback, hasFallback := strings.Cut(strings.TrimSuffix(value[start+len("var("):end], ")"), ",")
		replacement, ok := lookup(strings.TrimSpace(name))
		if !ok && hasFallback && strings.Count(fallback, "(") <= maxNesting {
			replacement, ok = substitute(strings.TrimSpace(fallback), lookup)
		}
		if !ok {
			return "", false
		}
		out.WriteString(value[:start] + replacement)
		value = value[end:]
	}
}
