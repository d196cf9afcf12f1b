package style

import (
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/sequences"
)

// Longhands returns the names of all longhands, in order. They must not be changed.
var Longhands = sync.OnceValue(func() (names []string) {
	for p := range property.All() {
		if p.Initial != "" && p.AliasOf == "" {
			names = append(names, p.Name)
		}
	}
	return names
})

// LonghandsOf returns the physical longhands of a property, which may be itself, in a text from left to right.
func LonghandsOf(name string) []string {
	physical := func(longhand string) string { return Physical(longhand, keyword.Ltr) }
	return sequences.Map(property.LonghandsOf(name), physical)
}

// AffectsLayout reports whether a change to a property can move or size a box.
func AffectsLayout(name string) bool {
	if p := property.Lookup(name); p == nil || p.Dirties != property.Paint {
		return p != nil && p.Dirties == property.Layout
	}
	return slices.ContainsFunc(LonghandsOf(name), func(longhand string) bool {
		return property.Lookup(longhand).Dirties == property.Layout
	})
}

// Physical returns the longhand that a logical one stands for in a horizontal text. Any other name stays as it is.
//
// https://drafts.csswg.org/css-logical-1/#box
func Physical(name string, direction keyword.Keyword) string {
	isLogical := strings.Contains(name, "inline") || strings.Contains(name, "block") ||
		strings.HasPrefix(name, "border-start-") || strings.HasPrefix(name, "border-end-")
	if !isLogical || property.IsCustom(name) {
		return name
	}
	replacer := leftToRight()
	if direction == keyword.Rtl {
		replacer = rightToLeft()
	}
	if physical := strings.TrimPrefix(replacer.Replace(name), "inset-"); property.Lookup(physical) != nil {
		return physical
	}
	return name
}

var (
	leftToRight = sync.OnceValue(func() *strings.Replacer { return physicalNames("left", "right") })
	rightToLeft = sync.OnceValue(func() *strings.Replacer { return physicalNames("right", "left") })
)

func physicalNames(start, end string) *strings.Replacer {
	return strings.NewReplacer(
		"inline-start", start, "inline-end", end, "block-start", "top", "block-end", "bottom",
		"inline-size", "width", "block-size", "height", "inline", "x", "block", "y",
		"start-start", "top-"+start, "start-end", "top-"+end, "end-start", "bottom-"+start, "end-end", "bottom-"+end,
	)
}
