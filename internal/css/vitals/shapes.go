package vitals

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// paintShapes considers the images and the texts inside an svg element, which have no boxes.
func (s *search) paintShapes(r *record) (done bool) {
	root := r.box.Node
	if root == nil || root.Name().Namespace != infra.SVGNamespace {
		return true
	}
	done = true
	for e := range root.ShadowIncluding() {
		image := elements.ImageOf(e)
		if !image.Available && e.Name().Local != "text" {
			continue
		}
		own := &records.Of(e).painting
		if slices.Contains(own.images, image.URL) {
			continue
		}
		bounds := enclosing(s.Shape(e))
		size := area(intersection(bounds, s.placementOf(r).inner))
		if size == 0 || isUnpainted(r.box) || !isShapeVisible(e, root) {
			done = false
			continue
		}
		own.remember(image.URL)
		if image.Available {
			size = s.effectiveSize(image, size, area(bounds))
		}
		s.offer(Paint{Element: e, Image: image, Size: math.Floor(size), Box: r.box})
	}
	return done
}

func isShapeVisible(e, root *dom.Node) bool {
	for p := e; p != nil && p != root; p = traversal.FlatParent(p) {
		if s := style.Of(p); s == nil || s.Opacity <= 0 || p == e && s.Visibility != keyword.Visible {
			return false
		}
	}
	return true
}
