// Package keyword has a constant for each keyword of the properties that layout reads.
package keyword

import "slices"

// A Keyword is a word that is a whole value, or a part of one. The zero value is no keyword.
type Keyword uint16

// Of returns the keyword of a name in lower case, or 0.
func Of(name string) Keyword {
	i, found := slices.BinarySearch(names[:], name)
	if !found {
		return 0
	}
	return Keyword(i + 1)
}

// Parse sets the keyword, and reports whether the text is one.
func (k *Keyword) Parse(text string) bool {
	*k = Of(text)
	return *k != 0
}

// In reports whether the keyword is one of some others.
func (k Keyword) In(others ...Keyword) bool { return slices.Contains(others, k) }

func (k Keyword) String() string {
	if k == 0 {
		return ""
	}
	return names[k-1]
}
