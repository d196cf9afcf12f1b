package user

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A touchAction is a set of things that the browser may do with a finger. A pan is named for where it scrolls to.
//
// https://w3c.github.io/pointerevents/#the-touch-action-css-property
type touchAction uint8

const (
	panLeft touchAction = 1 << iota
	panRight
	panUp
	panDown
	pinchZoom
	doubleTapZoom

	panX = panLeft | panRight
	panY = panUp | panDown
)

var touchActions = map[string]touchAction{
	"auto": panX | panY | pinchZoom | doubleTapZoom, "manipulation": panX | panY | pinchZoom, "pinch-zoom": pinchZoom,
	"pan-x": panX, "pan-left": panLeft, "pan-right": panRight, "pan-y": panY, "pan-up": panUp, "pan-down": panDown,
}

// touchAction returns what an element and those around it all allow. Panning is up to those within its scroller.
//
// https://w3c.github.io/pointerevents/#determining-supported-direct-manipulation-behavior
func (p spot) touchAction() touchAction {
	allowed := touchActions["auto"]
	if isSlider(p.element) {
		allowed = panY
	}
	var regained touchAction
	for _, e := range lineage(p.element) {
		b := p.view.Peek(e).Box()
		if b == nil || b.IsInline() {
			continue
		}
		own := regained
		for word := range strings.FieldsSeq(b.Style.Text("touch-action")) {
			own |= touchActions[word]
		}
		allowed &= own
		if scrollsForUser(b.Style) {
			regained = panX | panY
		}
	}
	return allowed
}

func isSlider(e *dom.Node) bool { return e.Is("input") && elements.Type(e) == "range" }

// pans reports whether a finger that has set off one way may scroll. Its main direction decides.
func (a touchAction) pans(way geom.Vector) bool {
	direction := panUp
	switch way = mainPart(way); {
	case way[geom.X] > 0:
		direction = panLeft
	case way[geom.X] < 0:
		direction = panRight
	case way[geom.Y] < 0:
		direction = panDown
	}
	return a&direction != 0
}

// along returns the part of a way that is on the axes that may be panned.
func (a touchAction) along(way geom.Vector) geom.Vector {
	for axis, pan := range []touchAction{panX, panY} {
		if a&pan == 0 {
			way[axis] = 0
		}
	}
	return way
}

func scrollsForUser(s *style.Computed) bool {
	return s.Overflow[geom.X].In(keyword.Auto, keyword.Scroll) || s.Overflow[geom.Y].In(keyword.Auto, keyword.Scroll)
}
