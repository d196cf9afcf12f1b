// Package footprint says what a piece of work on the thread pool touches, so that a search tries both orders of two
// only when they could give different results.
package footprint

// A Use is a way of touching something.
type Use uint8

// The uses. Two looks give the same result in either order, and so do two amendments, such as truncations of one file
// or new names in one folder.
const (
	Looks Use = iota
	Amends
	Changes
)

// A Mark is one use of one thing, which may be any comparable value.
type Mark struct {
	Thing any
	Use   Use
}

// A Footprint is all that a piece of work would touch if it ran now.
type Footprint []Mark

// Conflicts reports whether the order of two pieces of work may matter.
func (f Footprint) Conflicts(other Footprint) bool {
	for _, a := range f {
		for _, b := range other {
			if (a.Use != b.Use || a.Use == Changes) && a.Thing == b.Thing {
				return true
			}
		}
	}
	return false
}
