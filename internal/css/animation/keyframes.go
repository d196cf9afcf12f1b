package animation

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/interpolation"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A Keyframe gives properties their values at an offset from 0 to 1.
type Keyframe struct {
	Offset    float64         // [Unresolved] for one that is spaced evenly
	Easing    easing.Function // from this keyframe to the next
	Composite string          // "" for that of the effect
	// Declarations come weakest first. One with no value stands for the value that the property would otherwise have.
	Declarations style.Declarations
}

// ComputedOffsets returns the offset of each keyframe, given or not.
func ComputedOffsets(frames []Keyframe) []float64 {
	offsets := sequences.Map(frames, func(f Keyframe) float64 { return f.Offset })
	easing.SpaceEvenly(offsets)
	return offsets
}

// eachLonghand visits the physical longhands that a keyframe animates, weakest first.
func (f Keyframe) eachLonghand(direction keyword.Keyword, visit func(longhand string, d style.Declaration)) {
	for _, d := range f.Declarations {
		for _, name := range property.LonghandsOf(d.Property) {
			if interpolation.IsAnimatable(name) {
				visit(style.Physical(name, direction), d)
			}
		}
	}
}

// computed returns the longhands of a keyframe, as they are on an element with a style.
func (f Keyframe) computed(s *style.Computed) (longhands style.Declarations) {
	f.eachLonghand(s.Direction, func(name string, d style.Declaration) {
		value := s.Text(name)
		if d.Value != "" {
			value = s.ValueOf(name, d)
		}
		if value == "currentcolor" {
			value = s.Text("color")
		}
		longhands = longhands.With(style.Declaration{Property: name, Value: value})
	})
	return longhands
}

// IsAnimatable reports whether a keyframe from a script can have a property, which may be a shorthand.
func IsAnimatable(name string) bool {
	return !strings.HasPrefix(name, "-webkit-") &&
		slices.ContainsFunc(property.LonghandsOf(name), interpolation.IsAnimatable)
}

// A PropertyValues is a property with its value in each of some keyframes.
type PropertyValues struct {
	Property string
	Values   []string
}

// KeyframesOf spaces the values of each property evenly, and merges the keyframes that then have the same offset.
// Their own offsets are left unresolved.
//
// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
func KeyframesOf(properties []PropertyValues) (frames []Keyframe) {
	type placed struct {
		offset float64
		style.Declaration
	}
	var all []placed
	for _, p := range properties {
		offsets := slices.Repeat([]float64{Unresolved}, len(p.Values))
		easing.SpaceEvenly(offsets)
		for i, value := range p.Values {
			all = append(all, placed{offsets[i], style.Declaration{Property: p.Property, Value: value}})
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Compare(a.offset, b.offset) })
	for i, p := range all {
		if i == 0 || p.offset != all[i-1].offset {
			frames = append(frames, Keyframe{Offset: Unresolved})
		}
		last := &frames[len(frames)-1]
		last.Declarations = append(last.Declarations, p.Declaration)
	}
	return frames
}

// CheckKeyframes checks the offsets of keyframes from a script, drops the values that are not valid, and puts the
// others in the order of their precedence.
func CheckKeyframes(frames []Keyframe) error {
	previous := 0.0
	for i, f := range frames {
		if f.Offset < previous || f.Offset > 1 {
			return errors.New("offsets must rise from 0 to 1")
		}
		if resolved(f.Offset) {
			previous = f.Offset
		}
		valid := slices.DeleteFunc(f.Declarations, func(d style.Declaration) bool {
			return d.Value == "" || !style.Supports(d.Property, d.Value)
		})
		slices.SortStableFunc(valid, byPrecedence)
		frames[i].Declarations = valid
	}
	return nil
}

// byPrecedence puts a shorthand before one with fewer longhands, and a logical property before a physical one.
//
// https://drafts.csswg.org/web-animations-1/#calculating-computed-keyframes
func byPrecedence(a, b style.Declaration) int {
	weakness := func(d style.Declaration) int {
		longhands := property.LonghandsOf(d.Property)
		if style.Physical(longhands[0], keyword.Ltr) != longhands[0] {
			return 2*len(longhands) + 1
		}
		return 2 * len(longhands)
	}
	return weakness(b) - weakness(a)
}
