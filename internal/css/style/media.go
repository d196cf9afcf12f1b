package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A Viewport is what media queries can ask about a window.
type Viewport struct {
	Width, Height float64 // in px
	Pointer       string  // "fine" for a mouse, "coarse" for a touch screen, or "" for none
}

// IsTouch reports whether the window is on a touch screen.
func (v Viewport) IsTouch() bool { return v.Pointer == "coarse" }

// The answers are those of the headless Chromium that the model is checked against.
var discreteFeatures = map[string]string{
	"hover": "none", "any-hover": "none", "pointer": "none", "any-pointer": "none", "prefers-color-scheme": "light",
	"prefers-reduced-motion": "no-preference", "prefers-contrast": "no-preference", "forced-colors": "none",
	"display-mode": "browser", "color-gamut": "srgb", "scripting": "enabled",
}

// Matches evaluates a media query list.
//
// https://drafts.csswg.org/mediaqueries-4/
func (v Viewport) Matches(queries string) bool {
	list := values.Split(inPixels(strings.ToLower(queries), v.scale), ',')
	return len(list) == 0 || strings.Count(queries, "(") <= values.MaxNesting && slices.ContainsFunc(list, v.condition)
}

func (v Viewport) condition(text string) bool {
	terms := values.Split(text, ' ')
	negated := len(terms) > 0 && terms[0] == "not"
	terms = slices.DeleteFunc(terms, func(t string) bool { return t == "not" || t == "only" || t == "and" })
	if slices.Contains(terms, "or") {
		return slices.ContainsFunc(terms, v.term)
	}
	return negated == slices.ContainsFunc(terms, func(t string) bool { return !v.term(t) })
}

var comparison = lazy.Regexp(`[<>]=?|=`)

func (v Viewport) term(text string) bool {
	_, inner := values.Function(text)
	inner = strings.TrimSpace(inner)
	switch {
	case inner == "":
		return text == "all" || text == "screen"
	case inner[0] == '(' || strings.HasPrefix(inner, "not "):
		return v.condition(inner)
	}
	name, wanted, hasValue := strings.Cut(strings.TrimPrefix(inner, "-webkit-"), ":")
	name = strings.TrimSpace(name)
	wanted = strings.TrimSpace(wanted)
	actual, discrete := discreteFeatures[name]
	switch feature := strings.TrimPrefix(name, "any-"); {
	case name == "orientation":
		actual = v.orientation()
		discrete = true
	case feature == "pointer" && v.Pointer != "":
		actual = v.Pointer
	case feature == "hover" && v.Pointer == "fine":
		actual = "hover"
	}
	switch {
	case discrete:
		return actual == wanted || !hasValue && actual != "none" && actual != "no-preference"
	case strings.HasPrefix(name, "min-"):
		inner = name[len("min-"):] + ">=" + wanted
	case strings.HasPrefix(name, "max-"):
		inner = name[len("max-"):] + "<=" + wanted
	case hasValue:
		inner = name + "=" + wanted
	}
	operands := comparison().Split(inner, -1)
	for i, operator := range comparison().FindAllString(inner, -1) {
		a, aKnown := v.operand(operands[i])
		b, bKnown := v.operand(operands[i+1])
		holds := a < b && operator[0] == '<' || a > b && operator[0] == '>' ||
			a == b && strings.HasSuffix(operator, "=")
		if !aKnown || !bKnown || !holds {
			return false
		}
	}
	_, known := v.operand(operands[0])
	return known
}

func (v Viewport) operand(text string) (float64, bool) {
	n, ok := map[string]float64{
		"width":        v.Width,
		"height":       v.Height,
		"aspect-ratio": v.Width / v.Height,
		"resolution":   1,
		"pixel-ratio":  1,
		"color":        8,
	}[strings.TrimPrefix(strings.TrimSpace(text), "device-")]
	if ok {
		return n, true
	}
	return values.Sum(text, 0)
}

func (v Viewport) orientation() string {
	if v.Width > v.Height {
		return "landscape"
	}
	return "portrait"
}
