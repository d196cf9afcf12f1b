// Package webidl shows Go values to scripts as Web IDL says. From the tables of package idl it makes interface objects,
// converts arguments, and defines whatever needs no steps of its own. It knows no interface by name.
//
// https://webidl.spec.whatwg.org/#javascript-binding
package webidl

import (
	"iter"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/idl"
)

// A Definition is an interface with the steps of its members.
type Definition struct {
	*idl.Interface
	// Holds reports whether a value has the Go type that the interface's objects stand for.
	Holds func(native any) bool
	// Accepts, if set, narrows those values to the ones that implement the interface.
	Accepts func(native any) bool

	hasIDL bool
	parts  []func(*Interface)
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

// Declare returns the definition of an interface, which it adds if it is new.
func (s *Set) Declare(name string) *Definition {
	if d := s.byName[name]; d != nil {
		return d
	}
	standard := idl.Lookup(name)
	if standard == nil {
		panic("webidl: no IDL for " + name + "; see tools/idl")
	}
	return s.add(&Definition{Interface: standard, hasIDL: true})
}

// DeclareClass adds a class that has no IDL. It is not exposed, and its members convert their own arguments.
func (s *Set) DeclareClass(name string) *Definition {
	return s.add(&Definition{Interface: &idl.Interface{Name: name}})
}

func (s *Set) add(d *Definition) *Definition {
	if s.byName == nil {
		s.byName = make(map[string]*Definition, 440) // about as many as the web has
	}
	s.byName[d.Name] = d
	s.inOrder = append(s.inOrder, d)
	return d
}

// Extend adds a part to each of the interfaces named. It defines their members when a realm first needs them.
func (s *Set) Extend(names string, part func(*Interface)) {
	for name := range strings.FieldsSeq(names) {
		d := s.Declare(name)
		d.parts = append(d.parts, part)
	}
}

// member returns the IDL of a member. Chromium has some on a descendant of the interface that the standard names.
func (d *Definition) member(name string, static bool) *idl.Member {
	if !d.hasIDL {
		return &idl.Member{Name: name}
	}
	for i := d.Interface; i != nil; i = idl.Lookup(i.Parent) {
		if m := i.Member(name, static); m != nil {
			return m
		}
	}
	panic("webidl: no IDL for " + d.Name + "." + name + "; see tools/idl")
}
