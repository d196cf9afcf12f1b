package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// Rendered returns the style of an element that is being rendered, or else nil. Like [View.Peek], it takes no time.
//
// https://html.spec.whatwg.org/multipage/rendering.html#being-rendered
func (v *View) Rendered(e *dom.Node) *style.Computed {
	v.updateStyles()
	// What is inside an element that is not displayed, or is in no slot, has no style.
	if s := style.Of(e); style.IsDisplayed(s) {
		return s
	}
	return nil
}

// Shows reports whether an element has a box that is visible, and is not in contents that are hidden.
func (v *View) Shows(e *dom.Node) bool { return style.ShowsBox(v.Rendered(e)) && !v.isHidden(e) }

func (v *View) isHidden(n *dom.Node) bool {
	for p := traversal.FlatParent(n); p.IsElement() && len(v.skipping) > 0; p = traversal.FlatParent(p) {
		if skips(p) && style.Of(p).ContentVisibility == keyword.Hidden {
			return true
		}
	}
	return false
}
