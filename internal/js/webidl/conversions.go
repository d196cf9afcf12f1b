package webidl

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// A converter turns what a script passes into values of IDL types. These stay JavaScript values, so that one that
// already has its type costs nothing: a sequence is a new array, a record is an array of pairs, and a dictionary is a
// new object with no prototype.
//
// https://webidl.spec.whatwg.org/#js-type-mapping
type converter struct {
	*Realm
	callee    callee // for messages
	parameter int    // from 1; 0 for anything else
}

// ToIDL converts a value to a type, for steps that get one from a script in some other way than as an argument.
func (r *Realm) ToIDL(v engine.Value, t *idl.Type) engine.Value {
	return converter{Realm: r}.convert(v, t)
}

func (c converter) fail(format string, args ...any) value {
	c.rt.ThrowTypeError(c.callee.failure() + fmt.Sprintf(format, args...))
	panic("unreachable")
}

func (c converter) mismatch(t *idl.Type) value {
	if c.parameter > 0 {
		return c.fail("parameter %d is not of type '%s'.", c.parameter, t.Name)
	}
	return c.fail("The provided value is not of type '%s'.", t.Name)
}

func (c converter) convert(v value, t *idl.Type) value {
	if t.Nullable && v.IsNullish() {
		return c.rt.Null()
	}
	switch t.Kind {
	case idl.Any:
		return v
	case idl.Undefined:
		return c.rt.Undefined()
	case idl.Boolean:
		return c.rt.Bool(v.Bool())
	case idl.Integer:
		return c.rt.Number(c.integer(v.Float(), t))
	case idl.Float:
		return c.rt.Number(c.float(v.Float(), t))
	case idl.DOMString, idl.ByteString, idl.USVString, idl.Enumeration:
		return c.string(v, t)
	case idl.Promise:
		return c.promise(v)
	case idl.Sequence:
		return c.sequence(v, t)
	case idl.Record:
		return c.record(v, t)
	case idl.Dictionary:
		return c.dictionary(v, t)
	case idl.Union:
		chosen := c.choose(v, t.Of)
		if chosen < 0 {
			return c.mismatch(t)
		}
		return c.convert(v, t.Of[chosen])
	}
	if !c.is(v, t) {
		return c.mismatch(t)
	}
	return v
}

// is reports whether v has one of the types that are not converted, only checked.
func (c converter) is(v value, t *idl.Type) bool {
	switch t.Kind {
	case idl.Object:
		return v.IsObject()
	case idl.Callback:
		return v.IsFunction()
	case idl.Buffer:
		return v.BufferType() == t.Name
	case idl.Platform:
		return c.Implements(v, t.Name)
	}
	return false
}

// https://webidl.spec.whatwg.org/#abstract-opdef-converttoint
func (c converter) integer(x float64, t *idl.Type) float64 {
	modulus := 2 * float64(uint64(1)<<(t.Bits-1))
	lower := 0.0
	upper := min(modulus, 1<<53) - 1
	if t.Signed {
		lower = max(-modulus/2, 1-1<<53)
		upper = min(modulus/2, 1<<53) - 1
	}
	whole := math.Trunc(x) + 0 // which turns -0 into 0
	switch {
	case t.Clamp && !math.IsNaN(x):
		return math.RoundToEven(min(max(x, lower), upper)) + 0
	case whole >= lower && whole <= upper:
		return whole
	case t.EnforceRange:
		c.fail("Value is outside the '%s' value range.", t.Name)
	case math.IsNaN(x) || math.IsInf(x, 0):
		return 0
	}
	wrapped := math.Mod(whole, modulus)
	switch {
	case t.Signed && wrapped >= modulus/2:
		wrapped -= modulus
	case t.Signed && wrapped < -modulus/2, !t.Signed && wrapped < 0:
		wrapped += modulus
	}
	return wrapped + 0
}

// https://webidl.spec.whatwg.org/#js-float
func (c converter) float(x float64, t *idl.Type) float64 {
	if t.Bits == 32 {
		x = float64(float32(x))
	}
	if !t.Unrestricted && (math.IsNaN(x) || math.IsInf(x, 0)) {
		c.fail("The provided %s value is non-finite.", t.Name)
	}
	return x
}

// https://webidl.spec.whatwg.org/#js-DOMString
func (c converter) string(v value, t *idl.Type) value {
	if t.NullToEmpty && v.IsNull() {
		return c.rt.String("")
	}
	v = v.ToString()
	if t.Kind == idl.DOMString {
		return v
	}
	text := v.String()
	switch {
	case t.Kind == idl.ByteString && strings.ContainsFunc(text, func(c rune) bool { return c > 0xFF }):
		return c.fail("String contains non ISO-8859-1 code point.")
	case t.Kind == idl.Enumeration && !slices.Contains(t.Values, text):
		return c.fail("The provided value '%s' is not a valid enum value of type %s.", text, t.Name)
	}
	if mended := WellFormed(text); mended != text {
		return c.rt.String(mended)
	}
	return v
}

// https://webidl.spec.whatwg.org/#js-promise
func (c converter) promise(v value) value {
	promise, resolve, _ := c.rt.NewPromise()
	resolve.Call(c.rt.Undefined(), v)
	return promise
}

// https://webidl.spec.whatwg.org/#js-sequence
func (c converter) sequence(v value, t *idl.Type) value {
	if !v.IsObject() {
		return c.fail("The provided value cannot be converted to a sequence.")
	}
	c.parameter = 0
	var items []value
	v.Each(func(item value) { items = append(items, c.convert(item, t.Of[0])) })
	return c.rt.Array(items...)
}

// https://webidl.spec.whatwg.org/#js-record
func (c converter) record(v value, t *idl.Type) value {
	if !v.IsObject() {
		return c.mismatch(t)
	}
	c.parameter = 0
	var pairs []value
	places := map[string]int{} // two keys can become one when they are converted
	reflect := c.rt.Builtin("Reflect")
	for _, key := range Items(reflect.Invoke("ownKeys", v)) {
		property := reflect.Invoke("getOwnPropertyDescriptor", v, key)
		if property.IsUndefined() || !property.Get("enumerable").Bool() {
			continue
		}
		name := c.convert(key, t.Of[0])
		pair := c.rt.Array(name, c.convert(v.GetKey(key), t.Of[1]))
		if i, seen := places[name.String()]; seen {
			pairs[i] = pair
			continue
		}
		places[name.String()] = len(pairs)
		pairs = append(pairs, pair)
	}
	return c.rt.Array(pairs...)
}

// https://webidl.spec.whatwg.org/#js-dictionary
func (c converter) dictionary(v value, t *idl.Type) value {
	c.parameter = 0
	if !v.IsNullish() && !v.IsObject() {
		return c.mismatch(t)
	}
	if defaults := c.defaults[t]; defaults != nil && v.IsNullish() {
		return defaults.Value()
	}
	result := c.rt.BareObject()
	c.copyFields(v, t, result)
	if v.IsNullish() {
		c.defaults[t] = result.Ref() // most calls pass no options, and steps only read them
	}
	return result
}

func (c converter) copyFields(from value, t *idl.Type, to value) {
	if t.Parent != nil {
		c.copyFields(from, t.Parent, to)
	}
	for i := range t.Fields {
		f := &t.Fields[i]
		v := c.rt.Undefined()
		if from.IsObject() {
			v = from.Get(f.Name)
		}
		if v.IsUndefined() && !f.Optional {
			c.fail("Failed to read the '%s' property from '%s': Required member is undefined.", f.Name, t.Name)
		}
		if v = c.field(v, f); !v.IsUndefined() {
			to.Define(f.Name, v, engine.Plain)
		}
	}
}

// field converts an argument or a dictionary's member. An optional one with no default stays undefined.
func (c converter) field(v value, f *idl.Field) value {
	if !v.IsUndefined() || !f.Optional || f.Variadic {
		return c.convert(v, f.Type)
	}
	switch f.Default {
	case nil:
		return v
	case idl.Null:
		return c.rt.Null()
	case idl.EmptySequence:
		return c.rt.Array()
	case idl.EmptyDictionary:
		return c.convert(v, f.Type)
	}
	return c.convert(c.ToJS(f.Default), f.Type)
}
