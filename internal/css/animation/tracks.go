package animation

import (
	"cmp"
	"slices"
	"sort"

	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/interpolation"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/style"
)

// A track is the keyframes of one longhand, from offset 0 to offset 1.
type track struct {
	property string
	stops    []stop
}

type stop struct {
	offset    float64
	easing    easing.Function
	composite string
	specified style.Declaration // with no value, it stands for the underlying one
	keyframe  int

	value       string
	computedFor *style.Computed
}

// tracksFor returns the tracks, for an element whose text has a direction.
func (e *Effect) tracksFor(direction keyword.Keyword) []track {
	if e.direction == direction {
		return e.tracks
	}
	e.direction = direction
	e.tracks = nil
	e.properties = nil
	for i, offset := range ComputedOffsets(e.keyframes) {
		f := e.keyframes[i]
		f.eachLonghand(direction, func(name string, d style.Declaration) {
			e.addStop(name, stop{offset: offset, easing: f.Easing, composite: f.Composite, specified: d, keyframe: i})
		})
	}
	for i := range e.tracks {
		t := &e.tracks[i]
		if t.stops[0].offset != 0 {
			t.stops = slices.Insert(t.stops, 0, stop{})
		}
		if t.stops[len(t.stops)-1].offset != 1 {
			t.stops = append(t.stops, stop{offset: 1})
		}
	}
	return e.tracks
}

func (e *Effect) addStop(name string, s stop) {
	i := slices.Index(e.properties, name)
	if i < 0 {
		i = len(e.tracks)
		e.tracks = append(e.tracks, track{property: name})
		e.properties = append(e.properties, name)
	}
	t := &e.tracks[i]
	if last := len(t.stops) - 1; last >= 0 && t.stops[last].keyframe == s.keyframe {
		t.stops = t.stops[:last]
	}
	t.stops = append(t.stops, s)
}

// properties returns the physical longhands that the animation's effect has.
func (a *Animation) properties() []string {
	if a.effect == nil {
		return nil
	}
	a.effect.tracksFor(cmp.Or(a.effect.direction, keyword.Ltr))
	return a.effect.properties
}

func contextOf(s *style.Computed, name string) interpolation.Context {
	if property.IsCustom(name) {
		return interpolation.Context{Colour: s.Text("color"), Syntax: s.SyntaxOf(name)}
	}
	return interpolation.Context{Colour: s.Text("color"), SizeKeywords: s.Text("interpolate-size") == "allow-keywords"}
}

// valueOf returns the value of one of the effect's tracks, on an element with a style.
//
// https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect
func (e *Effect) valueOf(t track, at Sample, s *style.Computed, underlying string) string {
	context := contextOf(s, t.property)
	valueAt := func(stop *stop) string {
		if stop.specified.Value == "" {
			return underlying
		}
		if stop.computedFor != s {
			stop.computedFor = s
			stop.value = s.ValueOf(t.property, stop.specified)
		}
		switch cmp.Or(stop.composite, e.composite) {
		case "add":
			return context.Add(t.property, underlying, stop.value)
		case "accumulate":
			return context.Accumulate(t.property, underlying, stop.value)
		}
		return stop.value
	}
	last := len(t.stops) - 1
	switch {
	case at.Progress < 0 && t.stops[1].offset == 0:
		return valueAt(&t.stops[0])
	case at.Progress >= 1 && t.stops[last-1].offset == 1:
		return valueAt(&t.stops[last])
	}
	next := 1 + sort.Search(last-1, func(i int) bool { return t.stops[i+1].offset > at.Progress })
	from, to := &t.stops[next-1], &t.stops[next]
	part := from.easing.At((at.Progress-from.offset)/(to.offset-from.offset), at.early)
	value, _ := context.Interpolate(t.property, valueAt(from), valueAt(to), part)
	return value
}
