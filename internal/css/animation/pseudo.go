package animation

import (
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// StylePseudoElement starts and stops the CSS animations of a pseudo-element.
func (t *Timeline) StylePseudoElement(origin *dom.Node, selector string, s *style.Computed) {
	t.updateCSSAnimations(style.PseudoElement(origin, selector), s)
}

// RemovePseudoElements ends those of origin whose selectors have a prefix, with their CSS animations.
func (t *Timeline) RemovePseudoElements(origin *dom.Node, prefix string) {
	all := style.PseudoElements(origin)
	for _, selector := range slices.Sorted(maps.Keys(all)) {
		if strings.HasPrefix(selector, prefix) {
			t.updateCSSAnimations(all[selector], nil)
			delete(all, selector)
		}
	}
}

// OfPseudoElements returns the animations of those pseudo-elements of origin whose selectors have a prefix.
func OfPseudoElements(origin *dom.Node, prefix string) (found []*Animation) {
	for selector, standIn := range style.PseudoElements(origin) {
		if strings.HasPrefix(selector, prefix) {
			found = append(found, *stacks.Of(standIn)...)
		}
	}
	slices.SortFunc(found, compositeOrder)
	return found
}
