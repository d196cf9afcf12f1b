// Package selectors describes what a selector asks of elements. Package dom parses and matches selectors, and
// a style engine reads their outlines to find the few that can match, and the few elements that a change can reach.
package selectors

// A Complex selector is compounds, of which the last is the subject.
type Complex []Compound

// A Compound is the simple selectors that one element must match.
type Compound struct {
	Combinator byte // what joins it to the compound before: ' ', '>', '+' or '~'
	Simples    []Simple
}

// FollowsSibling reports whether the compound before this one is that of a sibling.
func (c Compound) FollowsSibling() bool { return c.Combinator == '+' || c.Combinator == '~' }

// A Simple selector is one test.
type Simple struct {
	Kind      Kind
	Feature   Feature   // for the kinds up to Empty
	Valued    Feature   // of an attribute selector that asks for one value, or 0
	Arguments []Complex // those of :has() start with an empty compound, for the anchor
}

// A Kind is a sort of simple selector.
type Kind uint8

// The kinds up to ID are in the order of how few elements have them.
const (
	Type Kind = iota
	Attribute
	Class
	ID

	State    // a pseudo-class such as :hover
	Language // :lang()
	First    // :first-child
	Last     // :last-child
	Nth      // any other position among siblings
	Empty

	Is // or :where()
	Not
	Has
	Host
	HostContext
	Slotted
)

// Named returns a simple selector that has no arguments.
func Named(kind Kind, name string) Simple { return Simple{Kind: kind, Feature: kind.Of(name)} }

// A Feature is the hash of something that an element has, such as a class. It ignores case, so elements that have
// a selector's features may match it, and others cannot.
type Feature uint64

// Of returns the feature of this kind that has a name.
func (k Kind) Of(name string) Feature {
	const offsetBasis = 14695981039346656037
	return (offsetBasis + Feature(k)<<32).with(name)
}

// MaxValue is the length of the longest value of an attribute that makes a feature.
const MaxValue = 64

// Equal returns the feature of an attribute that has a value, or 0 if that is too long.
func (f Feature) Equal(value string) Feature {
	if len(value) > MaxValue {
		return 0
	}
	return f.with("=").with(value)
}

// with is a round of FNV-1a for each byte.
func (f Feature) with(text string) Feature {
	const prime = 1099511628211
	for _, c := range []byte(text) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		f = (f ^ Feature(c)) * prime
	}
	return f
}

// Required calls found with each type, attribute, class and id that an element must have to match the compound.
func (c Compound) Required(found func(Simple)) {
	for _, s := range c.Simples {
		if s.Kind <= ID {
			found(s)
		} else if s.Kind == Is && len(s.Arguments) == 1 {
			s.Arguments[0].Subject().Required(found)
		}
	}
}

// Rarest returns the most telling of the required selectors.
func (c Compound) Rarest() (rarest Simple, exists bool) {
	c.Required(func(s Simple) {
		if !exists || s.Kind >= rarest.Kind {
			rarest = s
			exists = true
		}
	})
	return rarest, exists
}

// Slotted returns the argument of the compound's ::slotted(), or nil.
func (c Compound) Slotted() []Complex {
	for _, s := range c.Simples {
		if s.Kind == Slotted {
			return s.Arguments
		}
	}
	return nil
}

// Subject returns the last compound.
func (c Complex) Subject() Compound {
	if len(c) == 0 {
		return Compound{}
	}
	return c[len(c)-1]
}

// A Dependency is something beyond an element's own features that a match has looked at.
type Dependency uint8

// The first four are noted on the parent.
const (
	OnEdges     Dependency = 1 << iota // which children are the first and the last
	OnEarlier                          // how many children come before one
	OnLater                            // or after it
	OnSiblings                         // what a child's earlier siblings are
	OnRelatives                        // the element is the anchor of a :has()
)

// Unlimited is a distance that no tree has.
const Unlimited = 1 << 30

// Extent returns how far the subject of a relative selector can be from its anchor: first along the later siblings,
// and then down.
func (c Complex) Extent() (siblings, depth int) {
	for _, compound := range c[min(1, len(c)):] {
		switch {
		case !compound.FollowsSibling():
			depth = min(depth+compound.Span(), Unlimited)
		case depth == 0:
			siblings = min(siblings+compound.Span(), Unlimited)
		}
	}
	return siblings, depth
}

// Span returns how many steps the compound's combinator can take.
func (c Compound) Span() int {
	if c.Combinator == '+' || c.Combinator == '>' {
		return 1
	}
	return Unlimited
}
