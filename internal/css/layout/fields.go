package layout

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
)

// Hides reports whether an element's own style gives it no box, whatever the elements around it do.
func (v *View) Hides(e *dom.Node) bool {
	v.updateStyles()
	return style.Of(e) != nil && !style.IsDisplayed(style.Of(e))
}

// A FieldText is the text of a text field, in the rows that it is shown in. Offsets are in UTF-16 code units.
type FieldText struct {
	Geometry

	text []uint16
	rows []row
}

// A row goes from its first offset to its last, which is also the first of the next if the line wraps there.
type row struct{ start, end int }

// FieldText returns the rows of a text field, at no cost in virtual time. One with no box has a row for each line.
func (v *View) FieldText(e *dom.Node) FieldText {
	f := FieldText{Geometry: v.Peek(e), text: elements.ShownText(e)}
	if elements.Type(e) == "password" {
		f.text = infra.UTF16(strings.Repeat("•", len(f.text)))
	}
	var laidOut *box.Box
	if f.box != nil && e.Is("textarea") {
		for text := range f.box.Texts() {
			laidOut = text
			break
		}
	}
	for start := 0; start <= len(f.text); {
		end := len(f.text)
		if i := slices.Index(f.text[start:], '\n'); i >= 0 {
			end = start + i
		}
		f.addRows(laidOut, start, end)
		start = end + 1
	}
	return f
}

// addRows adds a line, which layout may have wrapped.
func (f *FieldText) addRows(laidOut *box.Box, start, end int) {
	for laidOut != nil && f.width(start, end) > f.box.ContentBox().Width {
		wraps := func(length int) bool {
			rects := laidOut.TextRects(start, start+length+1)
			return slices.ContainsFunc(rects, func(r geom.Rect) bool { return r.Y > rects[0].Y })
		}
		next := start + sort.Search(end-start, wraps)
		if next == start || next == end {
			break
		}
		f.rows = append(f.rows, row{start, next})
		start = next
	}
	f.rows = append(f.rows, row{start, end})
}

func (f *FieldText) width(from, to int) float64 {
	if f.box == nil {
		return float64(to - from)
	}
	return f.box.Style.Font().Width(infra.FromUTF16(f.text[from:to]))
}

// indent returns how far a row starts from the left of the content box.
func (f *FieldText) indent(r row) float64 {
	if f.box == nil {
		return 0
	}
	switch free := max(f.box.ContentBox().Width-f.width(r.start, r.end), 0); f.box.Style.TextAlign {
	case keyword.Center:
		return free / 2
	case keyword.Right, keyword.End:
		return free
	default:
		return 0
	}
}

// Place returns the row that an offset is in, and how far it is from the left of the content box.
func (f *FieldText) Place(offset int) (index int, x float64) {
	index = sort.Search(len(f.rows)-1, func(i int) bool { return f.rows[i+1].start > offset })
	r := f.rows[index]
	return index, f.indent(r) + f.width(r.start, min(offset, r.end))
}

// RowEnd returns how far the end of a row is from the left of the content box.
func (f *FieldText) RowEnd(index int) float64 {
	r := f.rows[min(index, len(f.rows)-1)]
	return f.indent(r) + f.width(r.start, r.end)
}

// Offset is the inverse of [FieldText.Place]. Above the first row it is the text's start, and below the last its end.
func (f *FieldText) Offset(index int, x float64) int {
	switch {
	case index < 0:
		return 0
	case index >= len(f.rows):
		return len(f.text)
	}
	r := f.rows[index]
	x -= f.indent(r)
	return r.start + sort.Search(r.end-r.start, func(i int) bool {
		return f.width(r.start, r.start+i)+f.width(r.start, r.start+i+1) > 2*x
	})
}

// OffsetAt returns the offset that is nearest to a point of the viewport.
func (f *FieldText) OffsetAt(point geom.Vector) int {
	if f.box == nil {
		return len(f.text)
	}
	local := f.box.ToViewport().Inverse().Apply(point).Plus(f.box.ScrollOffset()).Minus(f.box.ContentBox().Low())
	index := min(max(local[geom.Y], 0)/max(f.box.Style.UsedLineHeight(), 1), float64(len(f.rows)-1))
	return f.Offset(int(index), local[geom.X])
}

// Reveal scrolls a textarea as little as shows a row.
func (f *FieldText) Reveal(index int) {
	if f.box == nil {
		return
	}
	height := f.box.Style.UsedLineHeight()
	port := f.box.PaddingBox()
	to := f.box.ScrollOffset()
	top := f.box.ContentBox().Y - port.Y + float64(float64(index)*height)
	to[geom.Y] += math.Round(Alignment("nearest").distance(top-to[geom.Y], height, port.Height))
	f.ScrollTo(to, Instant)
}
