package webidl

import (
	"slices"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// choose returns the index of the type that a value is converted to, or -1. A union and a set of overloads choose in
// the same way.
//
// https://webidl.spec.whatwg.org/#js-union
func (c converter) choose(v value, types []*idl.Type) int {
	first := func(kinds ...idl.Kind) int {
		for _, kind := range kinds {
			if i := slices.IndexFunc(types, func(t *idl.Type) bool { return t.Kind == kind }); i >= 0 {
				return i
			}
		}
		return -1
	}
	chosen := -1
	switch {
	case v.IsUndefined():
		chosen = first(idl.Undefined, idl.Dictionary)
	case v.IsNull():
		chosen = first(idl.Dictionary)
	case v.IsObject():
		chosen = slices.IndexFunc(types, func(t *idl.Type) bool { return t.Kind != idl.Object && c.is(v, t) })
		if i := first(idl.Sequence); chosen < 0 && i >= 0 && !v.GetKey(c.rt.Symbol("iterator")).IsNullish() {
			chosen = i
		}
		if chosen < 0 {
			chosen = first(idl.Dictionary, idl.Record, idl.Object)
		}
	case v.IsString():
	case v.Kind() == engine.Boolean:
		chosen = first(idl.Boolean)
	case v.Kind() == engine.Number:
		chosen = first(idl.Integer, idl.Float)
	}
	if chosen >= 0 {
		return chosen
	}
	return first(idl.DOMString, idl.USVString, idl.ByteString, idl.Enumeration, idl.Integer, idl.Float, idl.Boolean)
}

// resolve returns the overload that a call is to, or nil.
//
// https://webidl.spec.whatwg.org/#dfn-overload-resolution-algorithm
func (c converter) resolve(overloads []idl.Signature, args []value) *idl.Signature {
	longest := 0
	for _, s := range overloads {
		longest = max(longest, len(s))
	}
	args = args[:min(len(args), longest)]
	var fitting []*idl.Signature
	for i, s := range overloads {
		if s.Required() <= len(args) && len(args) <= len(s) {
			fitting = append(fitting, &overloads[i])
		}
	}
	if len(fitting) == 0 {
		return nil
	}
	for i, v := range args {
		differs := func(s *idl.Signature) bool { return (*s)[i].Type != (*fitting[0])[i].Type }
		if slices.ContainsFunc(fitting, differs) {
			return c.distinguish(fitting, i, v)
		}
	}
	return fitting[0]
}

// distinguish chooses among overloads by the first argument in whose type they differ.
func (c converter) distinguish(overloads []*idl.Signature, index int, v value) *idl.Signature {
	var types []*idl.Type
	var owners []*idl.Signature
	for _, s := range overloads {
		f := (*s)[index]
		if v.IsUndefined() && f.Optional || v.IsNullish() && f.Type.Nullable {
			return s
		}
		members := []*idl.Type{f.Type}
		if f.Type.Kind == idl.Union {
			members = f.Type.Of
		}
		types = append(types, members...)
		owners = append(owners, slices.Repeat([]*idl.Signature{s}, len(members))...)
	}
	if chosen := c.choose(v, types); chosen >= 0 {
		return owners[chosen]
	}
	return nil
}
