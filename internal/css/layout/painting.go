package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
)

// Repaint tells the view that an element looks different, although its style and its boxes are the same.
func (v *View) Repaint(e *dom.Node) {
	if v.tree != nil && v.tree.Of(e) != nil {
		v.tree.Of(e).Repaint()
	}
	v.window.Rendering.Need(rendering.Paint)
}

// useImages asks for the images of a new style. An element that is not displayed needs none.
func (v *View) useImages(e *dom.Node, before, after *style.Computed) {
	of := func(s *style.Computed) []style.ImageRef {
		if !style.IsDisplayed(s) {
			return nil
		}
		return s.Images
	}
	if v.UseImages != nil && !slices.Equal(of(before), of(after)) {
		v.UseImages(e, of(after))
	}
}
