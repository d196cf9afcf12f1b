package animation

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// A Keyframe gives properties their values at an offset from 0 to 1.
type Keyframe struct {
	Offset       float64
	Easing       Easing // from this keyframe to the next
	Declarations style.Declarations
}

// An Effect animates the style of an element. After changing one, call [Effect.Changed].
//
// https://drafts.csswg.org/web-animations-1/#keyframe-effects
type Effect struct {
	Timing
	Target    *dom.Node // may be nil
	Keyframes []Keyframe

	animation   *Animation
	firstEasing Easing  // from an implicit first keyframe
	tracks      []track // for the style in base
	base        *style.Computed
}

// A track is the keyframes of one longhand.
type track struct {
	property string
	stops    []stop
}

type stop struct {
	offset float64
	easing Easing
	value  string // "" for the value that the property would otherwise have
}

// Changed makes the effect's animation take account of new timing or keyframes.
func (e *Effect) Changed() {
	e.base = nil
	if e.animation != nil {
		e.animation.changed(false)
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

// properties returns the longhands that the effect animates.
func (e *Effect) properties() (names []string) {
	for _, frame := range e.Keyframes {
		for _, d := range frame.Declarations {
			names = append(names, style.LonghandsOf(d.Property)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *Effect) resolve(base *style.Computed) {
	e.base = base
	e.tracks = nil
	for _, frame := range e.Keyframes {
		for _, d := range frame.Declarations {
			base.Resolve(d, func(property, value string) {
				i := slices.IndexFunc(e.tracks, func(t track) bool { return t.property == property })
				if i < 0 {
					i = len(e.tracks)
					e.tracks = append(e.tracks, track{property: property})
				}
				e.tracks[i].stops = append(e.tracks[i].stops, stop{frame.Offset, frame.Easing, value})
			})
		}
	}
	for i := range e.tracks {
		t := &e.tracks[i]
		if t.stops[0].offset != 0 {
			t.stops = slices.Insert(t.stops, 0, stop{easing: e.firstEasing})
		}
		if t.stops[len(t.stops)-1].offset != 1 {
			t.stops = append(t.stops, stop{offset: 1})
		}
	}
}

// apply adds the effect's present values to those of the effects below it.
//
// https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect
func (e *Effect) apply(base *style.Computed, values style.Declarations) style.Declarations {
	progress := e.Sample().Progress
	if !resolved(progress) {
		return values
	}
	if e.base != base {
		e.resolve(base)
	}
	for _, t := range e.tracks {
		i := 0
		for i < len(t.stops)-2 && t.stops[i+1].offset <= progress {
			i++
		}
		from := t.stops[i]
		to := t.stops[i+1]
		part := 1.0
		if to.offset > from.offset {
			part = from.easing.at((progress - from.offset) / (to.offset - from.offset))
		}
		underlying := cmp.Or(values.Get(t.property).Value, base.Text(t.property))
		value, _ := interpolate(t.property, cmp.Or(from.value, underlying), cmp.Or(to.value, underlying), part)
		values = values.With(style.Declaration{Property: t.property, Value: value})
	}
	return values
}
