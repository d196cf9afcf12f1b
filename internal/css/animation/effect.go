package animation

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// An Effect animates the style of an element, or of one of its pseudo-elements.
//
// https://drafts.csswg.org/web-animations-1/#keyframe-effects
type Effect struct {
	Timing
	composite string // "replace", "add" or "accumulate"
	keyframes []Keyframe
	element   *dom.Node // may be nil
	pseudo    string
	animation *Animation

	// What a script has set, which a style then no longer does:
	scriptedTiming                       TimingUpdate
	scriptedKeyframes, scriptedComposite bool

	// These follow from the keyframes, and the direction of the element's text:
	tracks     []track
	properties []string
	direction  keyword.Keyword
}

// NewEffect returns an effect with no keyframes and no duration.
func NewEffect(element *dom.Node, pseudo string) *Effect {
	timing := Timing{Iterations: 1, Direction: "normal", Fill: "auto", AutoDuration: true}
	return &Effect{Timing: timing, composite: "replace", element: element, pseudo: pseudo}
}

// Clone returns a copy that no animation plays.
func (e *Effect) Clone() *Effect {
	clone := NewEffect(e.element, e.pseudo)
	clone.Timing = e.Timing
	clone.composite = e.composite
	clone.keyframes = e.Keyframes()
	return clone
}

func (e *Effect) changed() {
	if e.animation != nil {
		e.animation.changed(false)
	}
}

// Target returns the element, which may be nil, and the selector of its pseudo-element or "".
func (e *Effect) Target() (element *dom.Node, pseudo string) { return e.element, e.pseudo }

// SetTarget moves the effect to another element or pseudo-element.
func (e *Effect) SetTarget(element *dom.Node, pseudo string) {
	if e.animation != nil {
		e.animation.restyle()
		e.animation.leaveStack()
	}
	e.element = element
	e.pseudo = pseudo
	e.changed()
}

// subject returns the node that has the target's style, or nil.
func (e *Effect) subject() *dom.Node {
	if e.element == nil || e.pseudo == "" {
		return e.element
	}
	return style.PseudoElement(e.element, e.pseudo)
}

// hasTarget reports whether the target is in a document. A pseudo-element is if a style has made it.
func (e *Effect) hasTarget() bool {
	return e.element.IsConnected() && (e.pseudo == "" || e.isOfViewTransition() || style.Of(e.subject()) != nil)
}

func (e *Effect) isOfViewTransition() bool {
	return strings.HasPrefix(e.pseudo, style.TransitionPrefix)
}

// Composite returns how values combine with those below them, unless a keyframe says otherwise.
func (e *Effect) Composite() string { return e.composite }

// SetComposite sets that.
func (e *Effect) SetComposite(operation string) {
	e.composite = operation
	e.scriptedComposite = true
	e.changed()
}

// SetKeyframes replaces the keyframes, whose offsets must not fall.
func (e *Effect) SetKeyframes(frames []Keyframe) {
	e.scriptedKeyframes = true
	e.setKeyframes(frames)
	e.changed()
}

func (e *Effect) setKeyframes(frames []Keyframe) {
	if e.animation != nil {
		e.animation.restyle() // for the properties that it no longer has
	}
	e.keyframes = frames
	e.direction = 0
}

// Keyframes returns the keyframes. Those of an @keyframes rule come as longhands with computed values.
func (e *Effect) Keyframes() []Keyframe {
	a := e.animation
	if a == nil || a.Kind != CSSAnimation || e.scriptedKeyframes || e.element == nil || !e.element.IsConnected() {
		return e.keyframes
	}
	base := a.animator.of(e.element).view.Styles.Compute(e.subject()).WithoutAnimations()
	frames := slices.Clone(e.keyframes)
	for i := range frames {
		frames[i].Declarations = frames[i].computed(base)
	}
	return frames
}

// Flush applies the changes of style that can bear on the effect.
func (e *Effect) Flush() {
	if e.animation != nil {
		e.animation.Flush()
	}
}

// LocalTime returns the current time of the effect's animation.
func (e *Effect) LocalTime() float64 {
	if e.animation == nil {
		return Unresolved
	}
	return e.animation.CurrentTime()
}

// Sample returns where the effect is now.
func (e *Effect) Sample() Sample {
	return e.sample(e.LocalTime(), e.animation != nil && e.animation.rate < 0)
}

// A TimingUpdate has the parts of a [Timing] that are to change.
type TimingUpdate struct {
	Delay, EndDelay, Duration, Iterations, IterationStart *float64
	Direction, Fill                                       *string
	Easing                                                *easing.Function
	AutoDuration                                          *bool
}

// UpdateTiming changes all that it is given, or fails and changes nothing.
//
// https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect
func (e *Effect) UpdateTiming(u TimingUpdate) error {
	t := u.applyTo(e.Timing)
	if least := min(t.Duration, t.Iterations, t.IterationStart); least < 0 || math.IsNaN(least) {
		return errors.New("duration, iterations and iterationStart must be numbers that are not negative")
	}
	e.Timing = t
	old := e.scriptedTiming
	e.scriptedTiming = TimingUpdate{
		cmp.Or(u.Delay, old.Delay), cmp.Or(u.EndDelay, old.EndDelay), cmp.Or(u.Duration, old.Duration),
		cmp.Or(u.Iterations, old.Iterations), cmp.Or(u.IterationStart, old.IterationStart),
		cmp.Or(u.Direction, old.Direction), cmp.Or(u.Fill, old.Fill), cmp.Or(u.Easing, old.Easing),
		cmp.Or(u.AutoDuration, old.AutoDuration),
	}
	e.changed()
	return nil
}

func (u TimingUpdate) applyTo(t Timing) Timing {
	return Timing{
		Delay:          *cmp.Or(u.Delay, &t.Delay),
		EndDelay:       *cmp.Or(u.EndDelay, &t.EndDelay),
		Duration:       *cmp.Or(u.Duration, &t.Duration),
		Iterations:     *cmp.Or(u.Iterations, &t.Iterations),
		IterationStart: *cmp.Or(u.IterationStart, &t.IterationStart),
		Direction:      *cmp.Or(u.Direction, &t.Direction),
		Fill:           *cmp.Or(u.Fill, &t.Fill),
		Easing:         *cmp.Or(u.Easing, &t.Easing),
		AutoDuration:   *cmp.Or(u.AutoDuration, &t.AutoDuration),
	}
}
