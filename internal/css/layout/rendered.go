package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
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
