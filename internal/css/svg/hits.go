package svg

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// Hits returns the elements at a point of the window, topmost first. The root is not among them.
//
// NOT MODELLED: clipping paths, markers, dashes, and the shapes of a stroke's ends and corners, which count as round.
//
// https://svgwg.org/svg2-draft/interact.html#hit-testing
func (s *Scene) Hits(point geom.Vector) []*dom.Node {
	hits := s.appendHits(nil, s.Root, s.ToScreen(s.Root).Inverse().Apply(point))
	slices.Reverse(hits)
	return hits
}

func (s *Scene) appendHits(hits []*dom.Node, group *dom.Node, point geom.Vector) []*dom.Node {
	for e, m := range s.parts(group) {
		inside := m.Inverse().Apply(point)
		switch kind := kindOf(e); {
		case isViewport(e) && s.clips(e) && !s.shows(e, inside):
		case kind == "use":
			if len(s.appendHits(nil, e, inside)) > 0 {
				hits = append(hits, e)
			}
		case isGroup(kind) || kind == "symbol":
			hits = s.appendHits(hits, e, inside)
		case kind == "text":
			if owner := s.Text(e).ownerAt(inside); owner != nil && s.takesPointer(owner, "fill") {
				hits = append(hits, owner)
			}
		case s.isHit(e, inside):
			hits = append(hits, e)
		}
	}
	return hits
}

// shows reports whether a point of an element's view box is inside its viewport.
func (s *Scene) shows(e *dom.Node, point geom.Vector) bool {
	size := s.viewportOf(e).Size()
	return geom.Sized(size).Contains(fit(e, size).Apply(point))
}

func (s *Scene) clips(e *dom.Node) bool {
	return style.Scrolls(s.styleOf(e).Overflow[geom.X])
}

func (s *Scene) isHit(e *dom.Node, point geom.Vector) bool {
	bounds, _ := s.bounds(e)
	if s.styleOf(e).PointerEvents == keyword.BoundingBox || !isShape(kindOf(e)) {
		hit := bounds.Contains(point) && s.takesPointer(e, "")
		if hit && kindOf(e) == "foreignObject" {
			s.Gap("what is inside a foreignObject element")
		}
		return hit
	}
	// Most shapes of a chart are far from the point.
	reach := s.strokeWidth(e)
	if !bounds.Outset(geom.Edges{{reach, reach}, {reach, reach}}).Contains(point) {
		return false
	}
	return s.takesPointer(e, "fill") && s.InFill(e, point) || s.takesPointer(e, "stroke") && s.InStroke(e, point)
}

// takesPointer reports whether a part of an element can be hit: its "fill", its "stroke", or "" for all of it.
//
// https://svgwg.org/svg2-draft/interact.html#PointerEventsProperty
func (s *Scene) takesPointer(e *dom.Node, part string) bool {
	rule := strings.Replace(s.inherited(e, "pointer-events"), "auto", "visiblepainted", 1)
	rule, mustShow := strings.CutPrefix(rule, "visible")
	switch {
	case rule == "none" || mustShow && s.styleOf(e).Visibility != keyword.Visible:
		return false
	case part == "" || rule == "" || rule == "all":
		return true
	case rule == "painted":
		return s.inherited(e, part) != "none"
	}
	return rule == part
}

// InFill reports whether a point, in a shape's own coordinates, is inside it.
func (s *Scene) InFill(e *dom.Node, point geom.Vector) bool {
	turns := s.Outline(e).winding(point)
	return turns%2 != 0 || turns != 0 && s.inherited(e, "fill-rule") != "evenodd"
}

// InStroke reports whether a point, in a shape's own coordinates, is on its outline.
func (s *Scene) InStroke(e *dom.Node, point geom.Vector) bool {
	width := s.strokeWidth(e)
	return width > 0 && s.Outline(e).isNear(point, width/2)
}

func (s *Scene) strokeWidth(e *dom.Node) float64 {
	return max(s.resolve(e, "stroke", s.inherited(e, "stroke-width")), 0)
}
