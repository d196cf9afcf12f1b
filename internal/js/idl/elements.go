package idl

import (
	"slices"
	"strings"
)

// An Element is a tag, with the interface that such elements implement.
type Element struct{ Tag, Interface string }

// InterfaceOf returns the interface of a tag in [HTMLElements] or [SVGElements], or "".
func InterfaceOf(elements []Element, tag string) string {
	i, found := slices.BinarySearchFunc(elements, tag, func(e Element, tag string) int {
		return strings.Compare(e.Tag, tag)
	})
	if !found {
		return ""
	}
	return elements[i].Interface
}
