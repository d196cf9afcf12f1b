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

// AncestorOrigins returns the origins of the windows around w, nearest first.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-location-ancestororigins
func (w *Window) AncestorOrigins() (origins []string) {
	for outer := w.Frame.Parent; outer != nil; outer = outer.Frame.Parent {
		origins = append(origins, outer.Origin)
	}
	return origins
}
