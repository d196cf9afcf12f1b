package box

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
)

// https://html.spec.whatwg.org/multipage/rendering.html#replaced-elements
func isReplaced(e *dom.Node) bool {
	switch e.Name().Local {
	case "img", "canvas", "video", "audio", "iframe", "embed":
		return e.IsHTML()
	case "object":
		return e.IsHTML() && (e.HasAttr("data") || e.FirstChild() == nil)
	case "input":
		return e.IsHTML() && elements.Type(e) == "image"
	case "svg":
		return e.Name().Namespace == infra.SVGNamespace
	}
	return false
}

// A natural size may lack any of its parts.
//
// https://drafts.csswg.org/css-images-3/#natural-dimensions
type natural struct {
	size  vector
	ratio float64
}

var defaultObjectSize = vector{300, 150}

func naturalOf(width, height float64) natural {
	n := natural{size: vector{width, height}}
	if width > 0 && height > 0 {
		n.ratio = width / height
	}
	return n
}

func (b *Box) naturalSize() natural {
	n := naturalSizeOf(b.Node)
	for axis := range 2 {
		if b.containsSize(axis) {
			n.size[axis] = b.standInSize(axis)
			n.ratio = 0
		}
	}
	return n
}

func naturalSizeOf(e *dom.Node) natural {
	switch e.Name().Local {
	case "img", "input":
		return naturalSizeOfImage(e)
	case "video":
		if elements.ImageOf(e).Available {
			return naturalSizeOfImage(e)
		}
	case "canvas":
		return naturalOf(attribute(e, "width", defaultObjectSize[X]), attribute(e, "height", defaultObjectSize[Y]))
	case "audio":
		return natural{size: vector{300, 54}}
	case "svg":
		return naturalSizeOfSVG(e)
	}
	return natural{size: unsettled}
}

func naturalSizeOfImage(e *dom.Node) natural {
	image := elements.ImageOf(e)
	n := naturalOf(image.NaturalSize())
	if image.Vector {
		n.ratio = image.Ratio
		for axis, given := range []int{image.Width, image.Height} {
			if given == 0 {
				n.size[axis] = unknown
			}
		}
	}
	return n
}

// HasUnreadableImage reports whether the box would take its size from an image whose own is not known.
func (b *Box) HasUnreadableImage() bool {
	return b.kind == replaced && elements.ImageOf(b.Node).Unreadable &&
		(b.Style.Size[X].IsAuto() || b.Style.Size[Y].IsAuto())
}

// attribute returns an attribute that is a non-negative integer, or otherwise.
func attribute(e *dom.Node, name string, otherwise float64) float64 {
	if e == nil {
		return otherwise
	}
	if n, ok := microsyntax.Integer(e.Attr(name)); ok && n >= 0 {
		return min(float64(n), maxLength)
	}
	return otherwise
}

// https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS
func naturalSizeOfSVG(e *dom.Node) natural {
	size := unsettled
	for axis, name := range []string{"width", "height"} {
		if length, ok := values.Calculate(e.Attr(name), 0); ok && !strings.HasSuffix(e.Attr(name), "%") {
			size[axis] = max(length, 0)
		}
	}
	n := naturalOf(size[X], size[Y])
	if box := infra.Fields(strings.ReplaceAll(e.Attr("viewBox"), ",", " ")); n.ratio == 0 && len(box) == 4 {
		n.ratio = naturalOf(values.Evaluate(box[2], 0), values.Evaluate(box[3], 0)).ratio
	}
	return n
}

// ownReplacedSize returns the size of a replaced box that nothing constrains.
//
// https://drafts.csswg.org/css2/#inline-replaced-width
func (s *sizer) ownReplacedSize() vector {
	size := s.naturalSize().size
	hasRatio := s.ratio() > 0
	switch {
	case hasRatio && size[X] == unknown && size[Y] != unknown:
		size[X] = s.transfer(size[Y]+s.frame[Y], Y) - s.frame[X]
	case hasRatio && size[X] == unknown && s.c.room[X] != unknown:
		size[X] = s.stretched(X) - s.frame[X]
	case hasRatio && size[X] == unknown && !s.Style.Size[X].Relative:
		size[X] = 0
	}
	for axis := range size {
		if size[axis] == unknown {
			size[axis] = defaultObjectSize[axis]
		}
	}
	size = size.Plus(s.frame)
	if hasRatio {
		size[Y] = s.transfer(size[X], X)
	}
	return size
}

// automaticReplacedWidth returns the width whatever the width properties say.
func (s *sizer) automaticReplacedWidth() float64 {
	if height := s.givenHeight(); height != unknown && s.ratio() > 0 {
		return s.transfer(height, Y)
	}
	return s.transferredLimits(Y).clamp(s.ownReplacedSize()[X])
}

// https://drafts.csswg.org/css2/#min-max-widths
func (s *sizer) replacedSize() vector {
	width := s.c.size[X]
	if width == unknown {
		width = s.length(s.Style.Size[X], X)
		if width == unknown {
			width = s.automaticReplacedWidth()
		}
		width = s.limits(X, unknown).clamp(width)
	}
	height := s.definiteHeight(width)
	if height == unknown {
		height = s.ownReplacedSize()[Y]
		if !s.c.ignoresHeight {
			height = s.limits(Y, height).clamp(height)
		}
	}
	return vector{width, height}
}
