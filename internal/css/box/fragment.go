package box

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
)

// A Fragment is the result of laying a box out. Its coordinates are those of its border box.
//
// https://drafts.csswg.org/css-break-4/#fragment
type Fragment struct {
	box *Box
	outside
	border, padding edges
	children        []placed
	lines           []line
	// flowed is what the content that is in flow takes up, with its margins.
	flowed geom.Rect
	grid   *gridResult
	// firstDoubt is the first box in it whose size may be wrong, even if its own size does not depend on that.
	firstDoubt *Box

	outOfFlow []staticPosition // of the descendants whose containing block is further out
	floats    []float          // those that the formatting context around has to avoid
}

// outside is all that the parent's layout depends on, besides floats and what is out of flow.
type outside struct {
	size   vector
	margin edges // with auto as 0
	// contentHeight is how high the content alone would make the border box.
	contentHeight float64
	// baselines are the first, the last, and the one that an inline block around it takes. Any may be noBaseline.
	baselines        [3]float64
	escaping         [2]margins // those that collapse through the top and the bottom
	collapsesThrough bool
	doubt            *Box // the first in it whose size may be wrong
}

const (
	firstBaseline = iota
	lastBaseline
	inlineBaseline

	noBaseline = math.MaxFloat32
)

// baseline returns one of the baselines, or else the bottom of the border box.
//
// https://drafts.csswg.org/css-align-3/#synthesize-baseline
func (f *Fragment) baseline(which int) float64 {
	if f.baselines[which] == noBaseline {
		return f.size[Y]
	}
	return f.baselines[which]
}

func (f *Fragment) outerSize() vector { return f.size.Plus(f.margin.Total()) }

func (f *Fragment) looksLike(other *Fragment) bool {
	return f.outside == other.outside && len(f.outOfFlow)+len(other.outOfFlow) == 0 &&
		slices.Equal(f.floats, other.floats) && !f.box.isClamped()
}

type placed struct {
	*Fragment
	at   vector
	used edges // the margins, with what auto has come to
}

// A line is the pieces of text and of inline boxes on one line box.
type line struct {
	geom.Rect
	pieces []piece
}

// A piece is what an inline box or a text has on one line.
type piece struct {
	geom.Rect
	box *Box
	// Of text:
	paragraph *paragraph
	from, to  int32
	isRTL     bool
	// holdsBlock is set if it stands for a block that splits an inline box.
	holdsBlock bool
}

// link is where a box is shown.
type link struct {
	fragment *Fragment
	pieces   []piece // of an inline box, in place of a fragment
	// container is the box whose fragment holds this one's: the containing block, or the block around its lines.
	container *Box
	position  vector
	used      edges
	overflow  *geom.Rect // nil until it is asked for
}

// adopt makes a fragment the one that is shown. It goes no further into what is shown already.
func (b *Box) adopt(f *Fragment) {
	b.fragment = f
	b.overflow = nil
	b.announce(true)
	b.countShown()
	for _, p := range f.children {
		child := p.box
		if child.position != p.at {
			child.countShown()
		}
		child.container = b
		child.position = p.at
		child.used = p.used
		if child.fragment != p.Fragment {
			child.adopt(p.Fragment)
		}
	}
	for _, r := range b.runs {
		if r.paragraph == nil {
			continue
		}
		for _, inline := range r.paragraph.inlines {
			inline.container = b
			inline.pieces = nil
			inline.countShown()
		}
	}
	for _, l := range f.lines {
		for _, p := range l.pieces {
			p.box.container = b
			p.box.pieces = append(p.box.pieces, p)
		}
	}
}
