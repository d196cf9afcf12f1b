// Package easing has the functions that bend the progress of an animation.
//
// https://drafts.csswg.org/css-easing-2/
package easing

import (
	"cmp"
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A Function is an easing function. The zero value is linear.
type Function struct {
	text  string
	curve curve
}

type curve interface {
	at(progress float64, before bool) float64
	String() string
}

// String serializes the function.
func (f Function) String() string { return cmp.Or(f.text, "linear") }

// At returns the output for a progress. before says that the progress has yet to be reached, and with it a step that
// is there.
func (f Function) At(progress float64, before bool) float64 {
	if f.curve == nil {
		return progress
	}
	return f.curve.at(progress, before)
}

var comment = lazy.Regexp(`(?s)/\*.*?\*/`)

// Parse reads an easing function.
func Parse(text string) (f Function, ok bool) {
	if strings.ContainsAny(text, `/\`) {
		text = values.Unquote(comment().ReplaceAllString(text, " "))
	}
	switch text = strings.ToLower(strings.TrimSpace(text)); text {
	case "linear":
		return Function{}, true
	case "ease":
		return Function{text, bezier{0.25, 0.1, 0.25, 1}}, true
	case "ease-in":
		return Function{text, bezier{0.42, 0, 1, 1}}, true
	case "ease-out":
		return Function{text, bezier{0, 0, 0.58, 1}}, true
	case "ease-in-out":
		return Function{text, bezier{0.42, 0, 0.58, 1}}, true
	case "step-start":
		text = "steps(1, start)"
	case "step-end":
		text = "steps(1)"
	}
	if !property.Matches("<easing-function>", text) {
		return Function{}, false
	}
	name, list := values.Function(strings.TrimSuffix(text, ")") + ")")
	arguments := values.Split(list, ',')
	switch {
	case name == "cubic-bezier" && len(arguments) == 4:
		f.curve = parseBezier(arguments)
	case name == "steps" && len(arguments) > 0:
		f.curve = parseSteps(arguments[0], append(arguments, "end")[1])
	case name == "linear":
		f.curve = parseLinear(arguments)
	}
	if f.curve == nil {
		return Function{}, false
	}
	f.text = f.curve.String()
	return f, true
}

// https://drafts.csswg.org/css-easing-2/#step-easing-functions
type steps struct {
	count, jumps float64
	position     string
}

func parseSteps(count, position string) curve {
	n := math.Floor(values.Evaluate(count, 0) + 0.5)
	least := 1.0
	s := steps{position: position}
	switch position {
	case "jump-both":
		s.jumps = 1
	case "jump-none":
		s.jumps = -1
		least = 2
	}
	// What a math function gives is clamped.
	if n < least && !strings.Contains(count, "(") {
		return nil
	}
	s.count = max(n, least)
	s.jumps += s.count
	return s
}

func (s steps) at(progress float64, before bool) float64 {
	scaled := float64(progress * s.count)
	step := math.Floor(scaled)
	if before && step == scaled {
		step--
	}
	if strings.HasSuffix(s.position, "start") || s.position == "jump-both" {
		step++
	}
	if progress >= 0 {
		step = max(step, 0)
	}
	if progress <= 1 {
		step = min(step, s.jumps)
	}
	return step / s.jumps
}

func (s steps) String() string {
	if strings.HasSuffix(s.position, "end") {
		return "steps(" + values.FormatNumber(s.count) + ")"
	}
	return "steps(" + values.FormatNumber(s.count) + ", " + s.position + ")"
}
