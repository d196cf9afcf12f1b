package idl

import (
	"slices"
	"strings"
)

// A Type is the type of an argument, an attribute or a dictionary's member.
//
// https://webidl.spec.whatwg.org/#idl-types
type Type struct {
	Kind     Kind
	Name     string // as the IDL writes it, without "?"
	Nullable bool

	Bits   uint8 // of an integer or a floating-point number
	Signed bool
	// The extended attributes that change a conversion. Unrestricted lets a number be infinite or NaN.
	Clamp, EnforceRange, Unrestricted, NullToEmpty bool

	Of     []*Type  // the members of a union, the items of a sequence, or the keys and values of a record
	Values []string // of an enumeration
	Parent *Type    // of a dictionary
	Fields []Field  // of a dictionary, by name, which is the order in which they are read
}

// A Kind says how a value is converted to a type.
type Kind uint8

// The kinds. Object includes callback interfaces, and Sequence includes frozen and observable arrays.
const (
	Any Kind = iota
	Undefined
	Boolean
	Integer
	Float
	DOMString
	ByteString
	USVString
	Enumeration
	Object
	Callback
	Platform // an object that implements an interface
	Buffer   // an ArrayBuffer, a DataView or one kind of typed array
	Promise
	Sequence
	Record
	Dictionary
	Union
)

// IsString reports whether values of the kind are strings.
func (k Kind) IsString() bool { return k >= DOMString && k <= Enumeration }

// Named returns a dictionary or an enumeration, for steps that convert a value themselves.
func Named(name string) *Type {
	i, found := slices.BinarySearchFunc(namedTypes, name, func(t *Type, name string) int {
		return strings.Compare(t.Name, name)
	})
	if !found {
		return nil
	}
	return namedTypes[i]
}

// Field returns a member of a dictionary, or of those that it inherits from, or nil.
func (t *Type) Field(name string) *Field {
	for ; t != nil; t = t.Parent {
		for i := range t.Fields {
			if t.Fields[i].Name == name {
				return &t.Fields[i]
			}
		}
	}
	return nil
}
