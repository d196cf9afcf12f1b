package animation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// ParsePseudoElement returns the usual form of the selector of a pseudo-element that can be a target.
//
// https://drafts.csswg.org/web-animations-1/#dom-keyframeeffect-pseudoelement
func ParsePseudoElement(text string) (string, error) {
	selector := style.PseudoSelector(text)
	switch strings.TrimPrefix(selector, "::") {
	case "after", "backdrop", "before", "checkmark", "cue", "details-content", "file-selector-button", "first-letter",
		"first-line", "grammar-error", "marker", "picker-icon", "placeholder", "selection", "spelling-error",
		"target-text", "view-transition":
		return selector, nil
	}
	kind, name := values.Function(text)
	part, isPart := strings.CutPrefix(kind, style.TransitionPrefix+"-")
	if isPart && slices.Contains([]string{"group", "image-pair", "old", "new"}, part) && name != "" {
		return style.TransitionPart{Kind: part, Name: strings.TrimSpace(name)}.Selector(), nil
	}
	return "", dom.Errorf("SyntaxError", "%q is not a pseudo-element", text)
}

// StylePseudoElement starts and stops the CSS animations of a pseudo-element that the style engine does not know.
func (an *Animator) StylePseudoElement(origin *dom.Node, selector string, s *style.Computed) {
	an.animate(style.PseudoElement(origin, selector), style.Change{After: s})
}

// RemovePseudoElements ends those of origin whose selectors have a prefix, with their CSS animations.
func (an *Animator) RemovePseudoElements(origin *dom.Node, prefix string) {
	all := style.PseudoElements(origin)
	for _, selector := range slices.Sorted(maps.Keys(all)) {
		if strings.HasPrefix(selector, prefix) {
			an.disownAll(all[selector])
			delete(all, selector)
		}
	}
}

// OfPseudoElements returns the animations of those pseudo-elements of origin whose selectors have a prefix.
func OfPseudoElements(origin *dom.Node, prefix string) []*Animation {
	standIns := style.PseudoElements(origin)
	if len(standIns) == 0 {
		return nil
	}
	var found []*Animation
	for _, selector := range slices.Sorted(maps.Keys(standIns)) {
		if strings.HasPrefix(selector, prefix) {
			found = append(found, stackOf(standIns[selector])...)
		}
	}
	slices.SortFunc(found, func(a, b *Animation) int {
		return cmp.Or(placeOfPseudoElement(a.effect.pseudo)-placeOfPseudoElement(b.effect.pseudo), compositeOrder(a, b))
	})
	return found
}

// placeOfPseudoElement orders those of one element, with negative numbers.
//
// https://drafts.csswg.org/css-animations-2/#animation-composite-order
func placeOfPseudoElement(selector string) int {
	switch selector {
	case style.Marker:
		return -4
	case style.Before:
		return -3
	case style.After:
		return -1
	}
	return -2
}
