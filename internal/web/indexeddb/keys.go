package indexeddb

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// A Key is a float64, a [structured.Date], a string, a [Binary] or a []Key. nil stands for no key.
//
// https://w3c.github.io/IndexedDB/#key-construct
type Key = any

// Binary is the bytes of a key that was made from a buffer.
type Binary string

// MaxKeyDepth is how deep the arrays of a key may be in Chromium.
const MaxKeyDepth = 2000

// ErrInvalidKey is for a value that cannot be converted to a key.
var ErrInvalidKey error = &dom.Exception{Name: "DataError", Message: "the value is not a valid key"}

// highest is above every key, as nil is below.
type highest struct{}

func rank(k Key) int {
	switch k.(type) {
	case nil:
		return 0
	case float64:
		return 1
	case structured.Date:
		return 2
	case string:
		return 3
	case Binary:
		return 4
	case []Key:
		return 5
	}
	return 6
}

// Compare returns -1, 0 or 1.
//
// https://w3c.github.io/IndexedDB/#compare-two-keys
func Compare(a, b Key) int {
	if order := cmp.Compare(rank(a), rank(b)); order != 0 {
		return order
	}
	switch a := a.(type) {
	case float64:
		return cmp.Compare(a, b.(float64))
	case structured.Date:
		return cmp.Compare(a, b.(structured.Date))
	case string:
		return compareCodeUnits(a, b.(string))
	case Binary:
		return cmp.Compare(a, b.(Binary))
	case []Key:
		return slices.CompareFunc(a, b.([]Key), Compare)
	}
	return 0
}

// compareCodeUnits differs from the order of bytes only where a surrogate pair meets a character from U+D800 to U+FFFF.
//
// https://infra.spec.whatwg.org/#code-unit-less-than
func compareCodeUnits(a, b string) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case min(a[i], b[i]) >= 0xED:
			return slices.Compare(infra.UTF16(a[i:]), infra.UTF16(b[i:]))
		default:
			return cmp.Compare(a[i], b[i])
		}
	}
	return cmp.Compare(len(a), len(b))
}

// https://w3c.github.io/IndexedDB/#create-a-sorted-name-list
func sortedNames[T any](named map[string]T) []string {
	return slices.SortedFunc(maps.Keys(named), compareCodeUnits)
}

// A Range is an interval of keys. A nil bound is none, so the zero value has every key.
//
// https://w3c.github.io/IndexedDB/#range-construct
type Range struct {
	Lower, Upper         Key
	LowerOpen, UpperOpen bool
}

// Only returns the range of one key.
func Only(k Key) Range { return Range{Lower: k, Upper: k} }

// Bound returns the range between two keys, unless that is empty.
//
// https://w3c.github.io/IndexedDB/#dom-idbkeyrange-bound
func Bound(lower, upper Key, lowerOpen, upperOpen bool) (Range, error) {
	if order := Compare(lower, upper); order > 0 || order == 0 && (lowerOpen || upperOpen) {
		return Range{}, dom.Errorf("DataError", "the lower bound is not below the upper bound")
	}
	return Range{lower, upper, lowerOpen, upperOpen}, nil
}

// Includes reports whether a key is in the range.
//
// https://w3c.github.io/IndexedDB/#in
func (r Range) Includes(k Key) bool {
	precedes := func(a, b Key, strictly bool) bool {
		order := Compare(a, b)
		return order < 0 || order == 0 && !strictly
	}
	return precedes(r.Lower, k, r.LowerOpen) && (r.Upper == nil || precedes(k, r.Upper, r.UpperOpen))
}
