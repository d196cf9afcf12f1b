package window

// A Relation is what one window of an agent is to another, in the words of long animation frames.
//
// https://w3c.github.io/long-animation-frames/#enumdef-scriptwindowattribution
type Relation string

// The relations.
const (
	Self       Relation = "self"
	Ancestor   Relation = "ancestor"
	Descendant Relation = "descendant"
	Unrelated  Relation = "same-page"
)

// RelationOf returns what other is to w.
func (w *Window) RelationOf(other *Window) Relation {
	switch {
	case w == other:
		return Self
	case other.encloses(w):
		return Ancestor
	case w.encloses(other):
		return Descendant
	}
	return Unrelated
}

func (w *Window) encloses(other *Window) bool {
	for other != nil && other != w {
		other = other.Frame.Parent
	}
	return other != nil
}
