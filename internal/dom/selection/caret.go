package selection

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// Enter takes the selection to a text field that has got the focus.
func (s *Selection) Enter(field *dom.Node) { s.hold(ranges.At(ranges.Before(field)), false) }

// Place selects between two points of one tree, for the user or for an edit. Unlike a script's change, it moves no
// focus, and leaves selectionchange to the caller.
func (s *Selection) Place(anchor, focus ranges.Point) {
	if focus.Compare(anchor) < 0 {
		s.hold(&ranges.Range{Start: focus, End: anchor}, true)
	} else {
		s.hold(&ranges.Range{Start: anchor, End: focus}, false)
	}
}
