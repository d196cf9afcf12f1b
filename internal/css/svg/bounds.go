package svg

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

func isGroup(kind string) bool {
	return slices.Contains([]string{"g", "a", "svg", "switch", "use"}, kind)
}

func isGraphic(kind string) bool {
	return isGroup(kind) || isShape(kind) || kind == "text" || kind == "image" || kind == "foreignObject"
}

func isDisplayed(e *dom.Node) bool { return style.IsDisplayed(style.Of(e)) }

// IsRendered reports whether an element is a part of the picture, as against a definition or one that is not displayed.
//
// https://svgwg.org/svg2-draft/render.html#Rendered-vs-NonRendered
func (s *Scene) IsRendered(e *dom.Node) bool {
	if !isDisplayed(e) {
		return false
	}
	if text := textAround(e); text != nil {
		e = text
	}
	for ; e != s.Root; e = e.Parent() {
		parent := kindOf(e.Parent())
		if !isPart(e) || !isGroup(parent) || parent == "use" {
			return false
		}
	}
	return true
}

// isPart reports whether the group that an element is in would show it.
func isPart(e *dom.Node) bool {
	return isGraphic(kindOf(e)) && (kindOf(e.Parent()) != "switch" || chosen(e.Parent()) == e)
}

// chosen returns the child that a switch element shows, or nil.
//
// https://svgwg.org/svg2-draft/struct.html#ConditionalProcessing
func chosen(e *dom.Node) *dom.Node {
	return dom.Find(e.Children(), func(child *dom.Node) bool {
		extensions := child.Attr("requiredExtensions")
		return isGraphic(kindOf(child)) && (extensions == "" || extensions == infra.HTMLNamespace) &&
			(!child.HasAttr("systemLanguage") || strings.Contains(child.Attr("systemLanguage"), "en"))
	})
}

func hrefOf(e *dom.Node) string {
	return strings.TrimSpace(cmp.Or(e.Attr("href"), e.Attr("xlink:href")))
}

// targetOf returns the element in its own tree that a use element shows, or nil.
func targetOf(use *dom.Node) *dom.Node {
	if id, isLocal := strings.CutPrefix(hrefOf(use), "#"); isLocal {
		return use.Root().ElementByID(id)
	}
	return nil
}

// Use elements can show each other many times over, so both their depth and their content have limits.
const (
	maxUseDepth = 16
	maxUsed     = 100_000
)

// parts yields what a group shows, in painting order, with the transform from each to the group's coordinates.
func (s *Scene) parts(e *dom.Node) iter.Seq2[*dom.Node, geom.Matrix] {
	return func(yield func(*dom.Node, geom.Matrix) bool) {
		if kindOf(e) == "use" {
			s.yieldUsed(e, yield)
			return
		}
		for child := range e.Children() {
			if !isPart(child) || !style.IsDisplayed(s.styleOf(child)) {
				continue
			}
			if len(s.uses) > 0 {
				s.spent++
			}
			if !yield(child, s.toParent(child)) {
				return
			}
		}
	}
}

// NOT MODELLED: the content keeps its own font and visibility, where a browser has it inherit the use element's.
//
// https://svgwg.org/svg2-draft/struct.html#UseElement
func (s *Scene) yieldUsed(use *dom.Node, yield func(*dom.Node, geom.Matrix) bool) {
	target := targetOf(use)
	isCircular := func(outer *dom.Node) bool { return target.Contains(outer) || targetOf(outer) == target }
	switch href := hrefOf(use); {
	case href != "" && href[0] != '#':
		s.Gap("a use element that shows another file")
	case !isGraphic(kindOf(target)) && kindOf(target) != "symbol" || !style.IsDisplayed(s.styleOf(target)):
	case target.Contains(use) || slices.ContainsFunc(s.uses, isCircular):
	case len(s.uses) == maxUseDepth || s.spent > maxUsed:
		s.Gap("use elements that show too much")
	default:
		s.spent++
		offset := geom.Translation(s.point(use, "x", "y"))
		outer := s.known
		s.known = memory{}
		s.uses = append(s.uses, use)
		yield(target, offset.Times(s.toParent(target)))
		s.uses = s.uses[:len(s.uses)-1]
		s.known = outer
	}
}

// BoundingBox returns the extent of an element in its own coordinates, without its stroke.
//
// https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
func (s *Scene) BoundingBox(e *dom.Node) geom.Rect {
	if s.Root == nil || !isDisplayed(e) {
		return geom.Rect{}
	}
	r, _ := s.bounds(e)
	return inSinglePrecision(r)
}

// ScreenBounds returns the extent of a rendered element in the window.
func (s *Scene) ScreenBounds(e *dom.Node) geom.Rect {
	return inSinglePrecision(s.ToScreen(e).Bounds(s.BoundingBox(e)))
}

func inSinglePrecision(r geom.Rect) geom.Rect {
	return geom.Rect{X: single(r.X), Y: single(r.Y), Width: single(r.Width), Height: single(r.Height)}
}

// bounds also reports whether the element has anything for the group around it to include.
func (s *Scene) bounds(e *dom.Node) (r geom.Rect, counts bool) {
	switch kind := kindOf(e); {
	case kind == "path" || kind == "line" || kind == "polyline" || kind == "polygon":
		outline := s.Outline(e)
		return outline.Bounds(), !outline.IsEmpty()
	case textAround(e) != nil:
		return s.Text(e).bounds()
	case isGroup(kind) || kind == "symbol":
		group := recall(&s.known.groups, e, s.groupExtent)
		return group.Rect, group.counts
	case kind == "image" && (s.specified(e, "width") == "" || s.specified(e, "height") == ""):
		s.Gap("an image element with no size of its own")
	case !isGraphic(kind):
		return r, false
	}
	r = s.rectOf(e)
	return r, !r.Empty()
}

func (s *Scene) groupExtent(e *dom.Node) (all extent) {
	for part, m := range s.parts(e) {
		switch own, counts := s.bounds(part); {
		case counts && all.counts:
			all.Rect = all.Union(m.Bounds(own))
		case counts:
			all = extent{m.Bounds(own), true}
		}
	}
	return all
}
