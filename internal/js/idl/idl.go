// Package idl holds the standards' Web IDL as static data, for package webidl to act on.
//
// The data is generated from @webref/idl, with partial interfaces merged and typedefs resolved. tools/idl lists the
// standards, and adds the IDL of what they leave to prose or only Chromium defines.
//
// https://webidl.spec.whatwg.org/#idl
package idl

//go:generate sh ../../../tools/idl/generate.sh

import (
	"iter"
	"slices"
	"strings"
)

// Exposure is a set of kinds of global object.
type Exposure uint8

// The kinds of global object.
const (
	InWindow Exposure = 1 << iota
	InWorker
	Everywhere = InWindow | InWorker
)

// An Interface is an interface or a mixin.
type Interface struct {
	Name, Parent string
	Exposed      Exposure
	Global       bool // its members belong to the global object itself
	Indexed      bool // it has a getter of indexed properties
	ListLike     bool // it is declared iterable over those
	Aliases      []string
	Constructor  []Signature
	Members      []Member
	Mixins       []*Interface
}

// Lookup returns the interface of a name, or nil.
func Lookup(name string) *Interface {
	i, found := slices.BinarySearchFunc(interfaces, name, func(i *Interface, name string) int {
		return strings.Compare(i.Name, name)
	})
	if !found {
		return nil
	}
	return interfaces[i]
}

// Inherits reports whether the interface is, or descends from, the one named.
func (i *Interface) Inherits(name string) bool {
	for i != nil && i.Name != name {
		i = Lookup(i.Parent)
	}
	return i != nil
}

// Member returns a member of the interface or of one of its mixins, or nil.
func (i *Interface) Member(name string, static bool) *Member {
	for j := range i.Members {
		if m := &i.Members[j]; m.Name == name && m.Is(Static) == static {
			return m
		}
	}
	for _, mixin := range i.Mixins {
		if m := mixin.Member(name, static); m != nil {
			return m
		}
	}
	return nil
}

// All yields the members of the interface and of its mixins.
func (i *Interface) All() iter.Seq[*Member] {
	return func(yield func(*Member) bool) {
		for _, part := range append([]*Interface{i}, i.Mixins...) {
			for j := range part.Members {
				if !yield(&part.Members[j]) {
					return
				}
			}
		}
	}
}

// A Member is an operation if it has overloads, and otherwise an attribute or a constant.
type Member struct {
	Name       string
	Flags      Flags
	Type       *Type // of an attribute
	Overloads  []Signature
	Value      float64 // of a constant
	ForwardsTo string  // the attribute of its value that a read-only attribute assigns to
	Reflects   *Reflection
}

// Is reports whether the member has a flag.
func (m *Member) Is(flag Flags) bool { return m.Flags&flag != 0 }

// Flags are a member's keywords and extended attributes.
type Flags uint16

// The flags.
const (
	Constant Flags = 1 << iota
	Static
	ReadOnly
	Stringifier
	Promising // it returns a promise, and so never throws
	EventHandler
	Replaceable
	Unforgeable
	Unscopable
	DefaultToJSON
)

// A Reflection ties an attribute to a content attribute.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#using-reflect-via-idl-extended-attributes
type Reflection struct {
	Attribute string
	Manner    Manner
	Default   float64
	Range     [2]float64 // zero if there is none

	// An enumerated attribute has keywords, and states for other values. "" is no state.
	Keywords                []string
	Missing, Invalid, Empty string
}

// A Manner is the extended attribute that asks for reflection.
type Manner uint8

// The manners.
const (
	Reflect Manner = iota
	ReflectSetter
	ReflectURL
	ReflectNonNegative
	ReflectPositive
	ReflectPositiveWithFallback
)

// A Signature is the arguments of one overload.
type Signature []Field

// Required returns the least number of arguments that a call must have.
func (s Signature) Required() int {
	n := len(s)
	for n > 0 && s[n-1].Optional {
		n--
	}
	return n
}

// A Field is an argument, or a member of a dictionary.
type Field struct {
	Name     string
	Type     *Type
	Optional bool
	Variadic bool
	// Default is nil if there is none, and otherwise a bool, a float64, a string or a [Literal].
	Default any
}

// A Literal is a default value that Go has no type for.
type Literal uint8

// The literals.
const (
	Null Literal = iota
	EmptySequence
	EmptyDictionary
)
