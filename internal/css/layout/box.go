package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// Most of layout is the same along both axes, so a vector is indexed by one.
const (
	horizontal = iota
	vertical
)

type vector [2]float64

func (a vector) plus(b vector) vector  { return vector{a[0] + b[0], a[1] + b[1]} }
func (a vector) minus(b vector) vector { return vector{a[0] - b[0], a[1] - b[1]} }

// unknown stands for a size that depends on the content.
const unknown = -1

var unconstrained = vector{unknown, unknown}

// edges are the thicknesses around a box.
type edges struct{ start, end vector }

func (e edges) total() vector { return e.start.plus(e.end) }

// The sides that start and end each axis, counted clockwise from the top as package style does.
var startSide, endSide = [2]style.Property{3, 0}, [2]style.Property{1, 2}

// A constraint is all that the layout of a box depends on, besides its own content.
type constraint struct {
	container    vector // the size of the containing block
	size         vector // the size of the border box, where the parent has settled it
	fit          bool   // the width is that of the content, rather than all that is available
	ignoreHeight bool   // the height is that of the content, whatever the style says
	indefinite   bool   // the height is settled, but percentages inside do not refer to it
	isolated     bool   // the margins inside do not collapse with those outside
}

// A box is the layout of an element, or of a piece of text.
type box struct {
	node  *dom.Node
	style *style.Computed

	children []*box
	parent   *box
	fresh    bool
	listed   bool // whether children is valid
	traits   traits

	// The results of layout:
	origin                  *box // what position is relative to: the parent, or the containing block if out of flow
	position, size          vector
	staticPosition          vector // where an out-of-flow box would have been in its parent
	margin, border, padding edges
	escaping                [2]margins // those that collapse through the top and the bottom
	collapsesThrough        bool
	outOfFlow               []*box // the descendants whose containing block is further up

	last      *constraint // what the results are for
	measured  map[constraint]vector
	intrinsic *[2]float64 // min-content and max-content width
	extent    *vector     // how far the content reaches

	scroll vector
}

var boxes dom.Key[box]

// invalidate drops the children and the results of a node's box, and the results of the boxes around it.
func invalidate(n *dom.Node) {
	for listing := true; n != nil; n = traversal.FlatParent(n) {
		b := boxes.Peek(n)
		s := style.Of(n)
		if b == nil || b.style == nil {
			continue
		}
		// Whether text has a box, and what stands in for display: contents, is the parent's business.
		parents := b.isText() || s != nil && s.Is(style.Display, "contents")
		if !b.fresh && !listing && !parents {
			return
		}
		b.fresh = false
		b.listed = b.listed && !listing
		listing = listing && parents
	}
}

// refresh makes sure that the box has its present style and children.
func (b *box) refresh() {
	if b.fresh {
		return
	}
	b.fresh = true
	b.last = nil
	b.measured = nil
	b.intrinsic = nil
	b.extent = nil
	if !b.listed {
		b.listed = true
		b.children = b.children[:0]
		if _, replaced := b.naturalSize(); !replaced {
			b.addChildren(b.node)
		}
	}
	b.traits = traits{outOfFlow: b.is(style.Position, "absolute", "fixed"), relative: b.is(style.Position, "relative")}
	b.traits.block = !b.isText() && !strings.HasPrefix(b.style.Get(style.Display).Text, "inline")
	b.traits.centred = b.is(style.Margin+startSide[horizontal], "auto")
}

// traits are what a parent asks of each child in every layout. They are valid while the box is fresh.
type traits struct{ outOfFlow, relative, block, centred bool }

func (b *box) addChildren(parent *dom.Node) {
	for n := range traversal.FlatChildren(parent) {
		s := style.Of(n)
		if n.Type() == dom.TextNode && (strings.Trim(n.Data(), infra.Whitespace) != "" || b.preservesLines()) {
			s = style.Of(parent)
		}
		switch {
		case s == nil || s.Is(style.Display, "none"):
		case n.IsElement() && s.Is(style.Display, "contents"):
			b.addChildren(n)
		default:
			child := boxes.Of(n)
			if child.style != s || child.parent != b {
				child.fresh = false
				child.listed = false
			}
			child.node = n
			child.style = s
			child.parent = b
			b.children = append(b.children, child)
		}
	}
}

func (b *box) isText() bool { return b.node.Type() == dom.TextNode }

// is reports whether a property of the box's own is one of the keywords. Text has none.
func (b *box) is(p style.Property, keywords ...string) bool {
	return !b.isText() && b.style.Is(p, keywords...)
}

// length returns a property of the box's own as a number, or otherwise.
func (b *box) length(p style.Property, base, otherwise float64) float64 {
	if b.isText() {
		return otherwise
	}
	return snap(b.style.Get(p).Or(base, otherwise))
}

// snap rounds down to the 1/64 px in which browsers lay out.
func snap(length float64) float64 { return math.Trunc(length*64) / 64 }

func (b *box) preservesLines() bool {
	return strings.HasPrefix(b.style.Get(style.WhiteSpace).Text, "pre")
}

func (b *box) isOutOfFlow() bool {
	b.refresh()
	return b.traits.outOfFlow
}

func (b *box) clips() bool {
	return !b.isText() && (!b.is(style.OverflowX, "visible") || !b.is(style.OverflowY, "visible"))
}
func (b *box) isFlex() bool { return b.is(style.Display, "flex", "inline-flex", "table-row") }
func (b *box) isGrid() bool { return b.is(style.Display, "grid", "inline-grid") }

// isInlineFlow reports whether the box is a piece of a line, whose width and height properties do not apply.
func (b *box) isInlineFlow() bool {
	_, replaced := b.naturalSize()
	return b.is(style.Display, "inline") && !replaced && !b.isOutOfFlow() && b.parent != nil && !b.parent.isFlex() &&
		!b.parent.isGrid()
}

// isInlineLevel reports whether the box goes on a line. An inline that holds a block counts as a block.
func (b *box) isInlineLevel() bool {
	b.refresh()
	if b.traits.block {
		return false
	}
	if b.isInlineFlow() {
		return !slices.ContainsFunc(b.children, func(c *box) bool { return !c.isInlineLevel() && !c.isOutOfFlow() })
	}
	return true
}

// characterWidth is the average for Latin text, in em. No font is read.
const characterWidth = 0.5

// TextWidth returns the width of one line at a font size.
func TextWidth(line string, size float64) float64 {
	return snap(float64(utf8.RuneCountInString(line)) * size * characterWidth)
}

// naturalSize returns the content size of text, or of an element such as a canvas, whose children have no boxes.
func (b *box) naturalSize() (size vector, ok bool) {
	n := b.node
	attribute := func(name string, otherwise float64) float64 {
		return cmp.Or(max(style.Evaluate(n.Attr(name), 0), 0), otherwise)
	}
	if b.isText() {
		return b.textSize(n.Data()), true
	}
	switch n.Name().Local {
	case "canvas", "svg", "video", "iframe":
		return vector{attribute("width", 300), attribute("height", 150)}, true
	case "img":
		image := elements.ImageOf(n)
		ratio := float64(image.Height) / float64(max(image.Width, 1))
		fromHeight := attribute("height", 0) * float64(image.Width) / float64(max(image.Height, 1))
		width := attribute("width", cmp.Or(fromHeight, float64(image.Width)))
		return vector{width, attribute("height", snap(width*ratio))}, true
	case "input", "select", "textarea":
		font, line := b.style.Font()
		if n.Is("textarea") {
			line *= attribute("rows", 2)
		}
		return vector{math.Round(attribute("size", 20)*font*characterWidth + font), line}, true
	}
	return size, false
}

// textSize is that of one line, however long, unless the text keeps its line breaks.
func (b *box) textSize(text string) (size vector) {
	font, lineHeight := b.style.Font()
	lines := []string{strings.Join(infra.Fields(text), " ")}
	if b.preservesLines() {
		lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	for _, line := range lines {
		size = vector{max(size[horizontal], TextWidth(line, font)), size[vertical] + snap(lineHeight)}
	}
	return size
}

// resolveEdges computes the margin, border and padding. An auto margin counts as 0.
func (b *box) resolveEdges(containerWidth float64) {
	for axis := range 2 {
		start := startSide[axis]
		end := endSide[axis]
		b.margin.start[axis] = b.length(style.Margin+start, containerWidth, 0)
		b.margin.end[axis] = b.length(style.Margin+end, containerWidth, 0)
		b.padding.start[axis] = b.length(style.Padding+start, containerWidth, 0)
		b.padding.end[axis] = b.length(style.Padding+end, containerWidth, 0)
		if !b.isText() {
			b.border.start[axis] = b.style.Border(int(start))
			b.border.end[axis] = b.style.Border(int(end))
		}
	}
}

// autoMargins returns how many of an axis's margins are auto at its start and at its end: 0 or 1 each.
func (b *box) autoMargins(axis int) (start, end float64) {
	if b.is(style.Margin+startSide[axis], "auto") {
		start = 1
	}
	if b.is(style.Margin+endSide[axis], "auto") {
		end = 1
	}
	return start, end
}

// frame is the border and padding together.
func (b *box) frame() edges {
	return edges{b.border.start.plus(b.padding.start), b.border.end.plus(b.padding.end)}
}

// specified returns the size of the border box that a property such as width gives along an axis, or unknown.
func (b *box) specified(p style.Property, axis int, container vector) float64 {
	size := max(b.length(p, container[axis], math.NaN()), 0)
	frame := b.frame().total()[axis]
	switch {
	case math.IsNaN(size) || b.isInlineFlow():
		return unknown
	case b.is(style.BoxSizing, "border-box"):
		return max(size, frame)
	}
	return size + frame
}

func (b *box) preferred(axis int, container vector) float64 {
	return b.specified(style.Width+style.Property(axis), axis, container)
}

// limits returns the least and the greatest size of the border box along an axis.
func (b *box) limits(axis int, container vector) (least, greatest float64) {
	greatest = b.specified(style.MaxWidth+style.Property(axis), axis, container)
	if greatest == unknown {
		greatest = math.Inf(1)
	}
	return max(b.specified(style.MinWidth+style.Property(axis), axis, container), b.frame().total()[axis]), greatest
}

func (b *box) clamp(axis int, size float64, container vector) float64 {
	least, greatest := b.limits(axis, container)
	return max(least, min(size, greatest))
}

// ratio returns the preferred ratio of width to height, or 0.
func (b *box) ratio() float64 {
	if !b.isText() && !b.is(style.AspectRatio, "auto") {
		return max(style.Evaluate("calc("+b.style.Get(style.AspectRatio).Text+")", 0), 0)
	}
	size, _ := b.naturalSize()
	if size[vertical] > 0 && (b.node.Is("canvas") || b.node.Is("img") || b.node.Is("video")) {
		return size[horizontal] / size[vertical]
	}
	return 0
}
