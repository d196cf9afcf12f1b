package layout

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
)

// tracking decides whether styles are computed each time that a browser's would be. They must
// be if there are style sheets, transitions, skipped contents or images. Other pages compute them when they measure.
type tracking struct {
	tracked  bool
	measured bool // a script has forced style or layout
	// past has, until the engine starts, the style attributes as of the last style change.
	past map[*dom.Node]style.Declarations
	// containersDue is set if there has been a layout since query containers were measured.
	containersDue bool
}

func (v *View) track(c *dom.Change) {
	switch n := c.Target; {
	case style.ChangesSheets(c):
		v.tracked = true
		v.window.Rendering.Need(rendering.Layout)
	case isStyleAttribute(c):
		if _, known := v.past[n]; !known && !v.Styles.Started() {
			if v.past == nil {
				v.past = map[*dom.Node]style.Declarations{}
			}
			v.past[n] = style.Former(n, c.OldValue)
		}
		v.tracked = v.tracked || needsTracking(n)
	case c.Kind == dom.Inserted && !v.tracked:
		v.tracked = dom.Find(n.ShadowIncluding(), needsTracking) != nil
	}
}

func needsTracking(n *dom.Node) bool {
	text := n.Attr("style")
	inStyle := func(word string) bool { return strings.Contains(text, word) }
	return text != "" && (inStyle("transition") || inStyle("content-visibility") || inStyle("url("))
}

// StyleChange brings styles up to date at no cost. It is the moment at which transitions start.
//
// https://drafts.csswg.org/css-transitions-1/#style-change-event
func (v *View) StyleChange() {
	if v.tracked || v.measured || v.Styles.Started() {
		v.updateStyles()
	}
	clear(v.past)
}

func (v *View) updateStyles() {
	if len(v.past) > 0 && !v.Styles.Started() {
		v.Styles.Recall(v.past)
	}
	if v.tracked || v.measured {
		v.Styles.Count()
	}
	v.Styles.Update()
	// Each round settles one more level of nested query containers.
	const maxRounds = 32
	for round := 0; round < maxRounds && v.Styles.HasContainers(); round++ {
		v.startCounting()
		v.layOut()
		if !v.containersDue || !v.Styles.ResizeContainers(v.containerSize) {
			break
		}
		v.Styles.Update()
	}
	v.containersDue = v.containersDue && !v.Styles.HasContainers()
}

func (v *View) containerSize(e *dom.Node) *geom.Vector {
	if b := v.tree.Of(e); b != nil && b.CanContain() {
		return new(b.ContentBox().Size())
	}
	return nil
}
