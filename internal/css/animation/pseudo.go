package animation

import (
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// A pseudo-element has no box. As the target of effects, an element that is in no tree stands in for it.
type pseudoElement struct {
	origin   *dom.Node
	selector string
}

var (
	pseudoElements dom.Key[pseudoElement]        // of a stand-in
	standIns       dom.Key[map[string]*dom.Node] // of an element, by selector
)

// PseudoElement returns the target that stands for a pseudo-element of origin.
func PseudoElement(origin *dom.Node, selector string) *dom.Node {
	all := standIns.Of(origin)
	if *all == nil {
		*all = map[string]*dom.Node{}
	}
	if (*all)[selector] == nil {
		standIn := origin.Document().CreateElement("span")
		*pseudoElements.Of(standIn) = pseudoElement{origin, selector}
		(*all)[selector] = standIn
	}
	return (*all)[selector]
}

// Origin returns the element of an effect's target, and the selector of its pseudo-element or "".
func Origin(target *dom.Node) (element *dom.Node, selector string) {
	if target != nil {
		if p := pseudoElements.Peek(target); p != nil {
			return p.origin, p.selector
		}
	}
	return target, ""
}

// StylePseudoElement starts and stops the CSS animations of a pseudo-element.
func (t *Timeline) StylePseudoElement(origin *dom.Node, selector string, s *style.Computed) {
	t.updateCSSAnimations(PseudoElement(origin, selector), s)
}

// RemovePseudoElements ends those of origin whose selectors have a prefix, with their CSS animations.
func (t *Timeline) RemovePseudoElements(origin *dom.Node, prefix string) {
	all := *standIns.Of(origin)
	for _, selector := range slices.Sorted(maps.Keys(all)) {
		if strings.HasPrefix(selector, prefix) {
			t.updateCSSAnimations(all[selector], nil)
			delete(all, selector)
		}
	}
}

// OfPseudoElements returns the animations of those pseudo-elements of origin whose selectors have a prefix.
func OfPseudoElements(origin *dom.Node, prefix string) (found []*Animation) {
	if all := standIns.Peek(origin); all != nil {
		for selector, standIn := range *all {
			if strings.HasPrefix(selector, prefix) {
				found = append(found, *stacks.Of(standIn)...)
			}
		}
	}
	slices.SortFunc(found, compositeOrder)
	return found
}
