package animation

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// keyframesOfRule returns the keyframes that an @keyframes rule has for an element with a style.
//
// https://drafts.csswg.org/css-animations-2/#keyframe-processing
func keyframesOfRule(blocks []style.Keyframe, defaultEasing string, s *style.Computed) (frames []Keyframe) {
	usual, _ := easing.Parse(defaultEasing)
	for _, block := range blocks {
		frames = merge(frames, keyframeOf(block, usual, s))
	}
	// A property that the first or the last keyframe lacks has its underlying value there.
	for _, offset := range []float64{0, 1} {
		implicit := Keyframe{Offset: offset, Easing: usual, Declarations: missingAt(offset, frames, s)}
		if len(implicit.Declarations) == 0 {
			continue
		}
		if !slices.ContainsFunc(frames, implicit.isLike) {
			implicit.Composite = "replace"
		}
		frames = merge(frames, implicit)
	}
	return frames
}

func keyframeOf(block style.Keyframe, usual easing.Function, s *style.Computed) Keyframe {
	f := Keyframe{Offset: block.Offset, Easing: usual}
	first := func(d style.Declaration) string {
		return append(values.Split(s.ValueOf(d.Property, d), ','), "")[0]
	}
	for _, d := range block.Declarations {
		switch {
		case d.Important:
		case d.Property == "animation-timing-function":
			f.Easing, _ = easing.Parse(first(d))
		case d.Property == "animation-composition":
			f.Composite = first(d)
		default:
			f.Declarations = append(f.Declarations, d)
		}
	}
	return f
}

func (f Keyframe) isLike(other Keyframe) bool {
	return f.Offset == other.Offset && f.Easing.String() == other.Easing.String() && f.Composite == other.Composite
}

// merge adds a keyframe to one that is like it, or else after all that have no greater offset.
func merge(frames []Keyframe, f Keyframe) []Keyframe {
	end := len(frames)
	for end > 0 && frames[end-1].Offset > f.Offset {
		end--
	}
	for i := end - 1; i >= 0 && frames[i].Offset == f.Offset; i-- {
		if frames[i].isLike(f) {
			frames[i].Declarations = append(frames[i].Declarations, f.Declarations...)
			return frames
		}
	}
	return slices.Insert(frames, end, f)
}

// missingAt returns a declaration with no value for each longhand that is animated, but not at an offset.
func missingAt(offset float64, frames []Keyframe, s *style.Computed) (missing style.Declarations) {
	given := map[string]bool{}
	for _, isAtOffset := range []bool{true, false} {
		for _, f := range frames {
			if (f.Offset == offset) != isAtOffset {
				continue
			}
			f.eachLonghand(s.Direction, func(name string, _ style.Declaration) {
				if !given[name] && !isAtOffset {
					missing = append(missing, style.Declaration{Property: name})
				}
				given[name] = true
			})
		}
	}
	return missing
}
