package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

// https://drafts.csswg.org/css-overflow-4/#webkit-line-clamp
func (b *Box) clampsLines() bool {
	s := b.Style
	return s.LineClamp.Given && s.BoxOrient == keyword.Vertical &&
		s.Display.In(keyword.WebkitBox, keyword.WebkitInlineBox)
}

// isClamped reports whether a box around this one counts its lines.
func (b *Box) isClamped() bool {
	for p := b.parent; p != nil; p = p.parent {
		if p.clampsLines() {
			return true
		}
	}
	return false
}

// clampLines returns the height of the content up to the last line that is allowed.
func (x *context) clampLines(content float64) float64 {
	if !x.clampsLines() {
		return content
	}
	bottoms := x.fragment.appendLineBottoms(nil, -x.corner()[Y])
	if len(bottoms) <= x.Style.LineClamp.N {
		return content
	}
	slices.Sort(bottoms)
	return bottoms[max(x.Style.LineClamp.N, 1)-1]
}

func (f *Fragment) appendLineBottoms(bottoms []float64, top float64) []float64 {
	for _, l := range f.lines {
		if l.Height > 0 {
			bottoms = append(bottoms, top+l.Y+l.Height)
		}
	}
	for _, child := range f.children {
		if !child.box.isFormattingRoot() {
			bottoms = child.appendLineBottoms(bottoms, top+child.at[Y])
		}
	}
	return bottoms
}
