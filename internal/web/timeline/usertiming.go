package timeline

import (
	"errors"
	"math"

	"github.com/loopsim/loopsim/dom"
)

// UserTiming makes the marks and measures of a timeline. It adds none of them.
//
// https://w3c.github.io/user-timing/
type UserTiming struct {
	Timeline *Timeline
	Now      func() float64
	// Milestone returns the time for a name of navigation timing. It is nil in a worker.
	Milestone func(name string) (at float64, reached bool)
}

// A Point is where a measure starts or ends: a string for a mark or a milestone, a float64 for a time, or nil.
type Point any

// A Span is what a measure is of.
type Span struct {
	Start, End Point
	Duration   *float64
}

var errNegative = errors.New("a time must not be negative")

// Mark returns a mark at start, or at the present if that is nil.
//
// https://w3c.github.io/user-timing/#the-performancemark-constructor
func (u UserTiming) Mark(name string, start *float64) (*Entry, error) {
	e := &Entry{Name: name, Type: "mark", Start: u.Now()}
	if u.Milestone != nil && isMilestone(name) {
		return nil, dom.Errorf("SyntaxError", "%s is a name of navigation timing", name)
	}
	if start != nil {
		e.Start = *start
	}
	if e.Start < 0 {
		return nil, errNegative
	}
	return e, nil
}

// WithOptions returns the span for a measure that was given options, with or without a detail, and an end mark.
//
// https://w3c.github.io/user-timing/#measure-method
func WithOptions(options Span, detailed bool, endMark Point) (Span, error) {
	switch {
	case options == Span{} && !detailed:
		return Span{End: endMark}, nil
	case endMark != nil:
		return Span{}, errors.New("an end mark cannot follow options")
	case options.Start == nil && options.End == nil:
		return Span{}, errors.New("the options must have a start or an end")
	case options.Start != nil && options.End != nil && options.Duration != nil:
		return Span{}, errors.New("the options cannot have all of start, duration and end")
	}
	return options, nil
}

// Measure returns a measure. By default it starts at the time origin, and ends at the present.
//
// https://w3c.github.io/user-timing/#measure-method
func (u UserTiming) Measure(name string, span Span) (*Entry, error) {
	end, err := u.timeOf(span.End)
	if err != nil {
		return nil, err
	}
	start, err := u.timeOf(span.Start)
	switch {
	case err != nil:
		return nil, err
	case span.Duration != nil && *span.Duration < 0:
		return nil, errNegative
	case span.Duration != nil && span.End == nil:
		end = start + *span.Duration
	case span.Duration != nil:
		start = end - *span.Duration
	case span.End == nil:
		end = u.Now()
	}
	return &Entry{Name: name, Type: "measure", Start: start, Duration: end - start}, nil
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
func (u UserTiming) timeOf(point Point) (float64, error) {
	name, named := point.(string)
	if !named {
		at, _ := point.(float64)
		if at < 0 {
			return 0, errNegative
		}
		return at, nil
	}
	if isMilestone(name) {
		return u.timeOfMilestone(name)
	}
	e := u.Timeline.Latest("mark", name)
	if e == nil {
		return 0, dom.Errorf("SyntaxError", "there is no mark named %s", name)
	}
	return e.Start, nil
}

// https://w3c.github.io/user-timing/#convert-a-name-to-a-timestamp
func (u UserTiming) timeOfMilestone(name string) (float64, error) {
	if u.Milestone == nil {
		return 0, errors.New("a worker has no navigation timing")
	}
	at, reached := u.Milestone(name)
	if !reached {
		return 0, dom.Errorf("InvalidAccessError", "%s has not happened", name)
	}
	return math.Floor(at), nil
}
