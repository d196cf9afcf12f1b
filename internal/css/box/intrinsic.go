package box

import "slices"

// knownWidths are the widths of a box's content, for a height of its content box.
type knownWidths struct {
	height float64
	widths limits
}

// widths returns the min-content and the max-content width of the box, whatever its own width property.
//
// https://drafts.csswg.org/css-sizing-3/#intrinsic-sizes
func (s *sizer) widths() limits {
	if s.kind == replaced {
		width := s.automaticReplacedWidth()
		return limits{width, width}
	}
	height := s.givenHeight()
	inner := float64(unknown)
	if height != unknown && !s.c.indefinite {
		inner = max(height-s.frame[Y], 0)
	} else if s.passesHeightOn() {
		inner = s.c.base[Y]
	}
	w := s.contentWidths(inner).plus(s.frame[X])
	if s.ratio() == 0 {
		return w
	}
	if height == unknown {
		l := s.transferredLimits(Y)
		return limits{l.clamp(w.least), l.clamp(w.greatest)}
	}
	width := s.transfer(height, Y)
	if s.hasAutomaticMinimum() {
		width = max(width, w.least)
	}
	return limits{width, width}
}

// contentWidths returns the widths of what is in the box.
func (b *Box) contentWidths(height float64) limits {
	if b.stale {
		b.reset()
	}
	for _, known := range b.widths {
		if known.height == height {
			return known.widths
		}
	}
	var w limits
	switch {
	case b.containsSize(X):
		w = limits{b.standInSize(X), b.standInSize(X)}
	case b.kind == control:
		w = b.controlWidths()
	case b.kind == flexContainer:
		w = b.flexWidths(height)
	case b.kind == gridContainer:
		w = b.gridWidths(height)
	case b.kind == table:
		w = b.tableWidths(b.letsPercentagesWiden())
	default:
		w = b.flowWidths(height)
	}
	b.countWidths()
	if len(b.widths) == maxResults {
		b.widths = slices.Delete(b.widths, 0, 1)
	}
	b.widths = append(b.widths, knownWidths{height, w})
	return w
}

// measurer returns the sizer of a box whose parent's width is not known yet.
func (b *Box) measurer(height float64) sizer { return b.sizer(within(vector{unknown, height})) }

// contribution returns the least and the greatest width that the box asks of its parent, with its margins.
//
// https://drafts.csswg.org/css-sizing-3/#contributions
func (s *sizer) contribution() limits {
	width := s.length(s.Style.Size[X], X)
	w := limits{width, width}
	if s.kind == replaced {
		width = s.replacedSize()[X]
		w = limits{width, width}
	} else if width == unknown {
		w = s.widths()
	}
	if s.isCompressible() {
		w.least = s.frame[X]
	}
	l := s.limits(X, unknown)
	if s.kind == table {
		l.least = max(l.least, s.widths().least)
	}
	return limits{l.clamp(w.least), l.clamp(w.greatest)}.plus(s.margin.Along(X))
}

// https://drafts.csswg.org/css-sizing-3/#min-content-zero
func (b *Box) isCompressible() bool {
	return b.kind == replaced && (b.Style.Size[X].Relative || b.Style.MaxSize[X].Relative) ||
		b.kind == control && b.Style.Size[X].Relative && !isInput(b.Node, "button", "submit", "reset")
}

func (b *Box) contribution(height float64) limits {
	s := b.measurer(height)
	return s.contribution()
}
