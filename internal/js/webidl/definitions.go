// Package webidl shows Go values to scripts as Web IDL says: it converts arguments and results, and makes interface
// objects with their operations and attributes. It knows no interface of its own.
//
// https://webidl.spec.whatwg.org/#javascript-binding
package webidl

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

// A Definition is an interface, with the partial interfaces that other standards add to it.
type Definition struct {
	Name, Parent string
	Exposed      Exposure
	// Global puts the members on the global object instead of the prototype.
	Global bool
	// Accepts, if set, narrows the values of the interface's Go type to those that implement it.
	Accepts func(native any) bool
	// Data belongs to the platform.
	Data any

	parts []func(*Interface)
}

// A Set is the definitions that realms share. It must not change once a realm uses it. The zero value is empty.
type Set struct {
	byName  map[string]*Definition
	inOrder []*Definition
}

// Lookup returns the definition of a name, or nil.
func (s *Set) Lookup(name string) *Definition { return s.byName[name] }

// All yields the definitions in the order that they were first named.
func (s *Set) All() iter.Seq[*Definition] { return slices.Values(s.inOrder) }

// Declare declares an interface, written "Name" or "Name : Parent".
func (s *Set) Declare(heading string, exposed Exposure) *Definition {
	name, parent, _ := strings.Cut(heading, " : ")
	d := s.definition(name)
	d.Parent = parent
	d.Exposed = exposed
	return d
}

// Extend adds a part to each of the interfaces named. It defines their members when a realm first needs them.
func (s *Set) Extend(names string, part func(*Interface)) {
	for name := range strings.FieldsSeq(names) {
		d := s.definition(name)
		d.parts = append(d.parts, part)
	}
}

func (s *Set) definition(name string) *Definition {
	if s.byName == nil {
		s.byName = map[string]*Definition{}
	}
	if s.byName[name] == nil {
		s.byName[name] = &Definition{Name: name}
		s.inOrder = append(s.inOrder, s.byName[name])
	}
	return s.byName[name]
}
