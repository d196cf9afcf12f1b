package layout

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// tracking decides whether styles are computed each time that a browser's would be. They must
// be if there are style sheets or transitions. Other pages only compute them when they measure.
type tracking struct {
	tracked bool
	past    map[*dom.Node]string // until the engine starts, the style attributes as of the last style change
}

func (v *View) track(c dom.Change) {
	switch n := c.Target; {
	case style.ChangesSheets(c):
		v.tracked = true
		v.oweSheets()
	case isStyleAttribute(c):
		if _, known := v.past[n]; !known && !v.Styles.Started() {
			if v.past == nil {
				v.past = map[*dom.Node]string{}
			}
			v.past[n] = c.OldValue
		}
		v.tracked = v.tracked || hasTransition(n)
	case c.Kind == dom.Inserted && !v.tracked:
		v.tracked = dom.Find(n.ShadowIncluding(), hasTransition) != nil
	}
}

func hasTransition(n *dom.Node) bool {
	return n.IsElement() && strings.Contains(n.Attr("style"), "transition")
}

// StyleChange brings styles up to date at no cost. It is the moment at which transitions start.
//
// https://drafts.csswg.org/css-transitions-1/#style-change-event
func (v *View) StyleChange() {
	if v.tracked || v.Styles.Started() {
		v.updateStyles()
	}
	v.past = nil
}

func (v *View) updateStyles() {
	if len(v.past) > 0 && !v.Styles.Started() {
		v.Styles.Recall(v.past, func(e *dom.Node) bool { return v.owed.nodes[e]&restyle.deep() == restyle.deep() })
	}
	v.Styles.Update()
}
