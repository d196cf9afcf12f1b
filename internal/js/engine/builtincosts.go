package engine

import (
	"math/bits"
	"slices"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

const bufferConstructors = `ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
	Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array`

// typedArrays share their methods.
const typedArrays = "Uint8Array.prototype"

// meteredBuiltins has what V8 does for each built-in that is dearer than a call. A test lists all the others.
//
// Each size is one that a script could work out for itself. What the allocator was asked for is not: that depends on
// what else is on the heap.
var meteredBuiltins = []struct {
	owner, names string
	charge       func(builtinCall)
}{
	{"JSON", "parse", per(cost.JSONByte, ofFirst)},
	{"JSON", "stringify", per(cost.JSONByte, ofResult)},

	{"Object", "keys getOwnPropertyNames getOwnPropertySymbols", listsKeys},
	{"Reflect", "ownKeys", listsKeys},
	{"Object", "values entries freeze seal", readsProperties},
	{"Object", "assign", assigns},
	{"Object", "fromEntries", buildsObject},
	{"Object", "getOwnPropertyDescriptors", per(cost.RuntimeCall, propertiesOfResult)},
	{"Object", "defineProperties", per(cost.RuntimeCall, propertiesOfSecond)},
	{"Object", "defineProperty setPrototypeOf", per(cost.RuntimeCall, once)},
	{"Reflect", "defineProperty deleteProperty setPrototypeOf", per(cost.RuntimeCall, once)},
	{"Object", "groupBy", per(cost.Lookup, ofFirst)},

	{"Array", "from", collects},
	{"globalThis", "Array", per(cost.AllocatedByte, ofResult)},
	{"Array.prototype", "concat toReversed toSpliced with", per(cost.AllocatedByte, ofResult)},
	{"Array.prototype", "fill reverse copyWithin", per(cost.AllocatedByte, ofThis)},
	{"Array.prototype", "flat flatMap", per(cost.Visit, ofResult)},
	{"Array.prototype", "join", joins},
	{"Array.prototype", visitors, per(cost.Visit, visited)},
	{"Array.prototype", "indexOf includes", searches(searched)},
	{"Array.prototype", "lastIndexOf", searches(searchedBack)},
	{"Array.prototype", "shift splice", removes},
	{"Array.prototype", "unshift", per(cost.Comparison, ofThis)},
	{"Array.prototype", "sort toSorted", per(cost.SortStep, sorted)},
	{"Function.prototype", "apply", per(cost.AllocatedByte, ofSecond)},
	{"Promise", "all allSettled any race", per(cost.Lookup, ofFirst)},

	{"globalThis", bufferConstructors, per(cost.AllocatedByte, ofNewBuffer)},
	{"ArrayBuffer.prototype", "transfer transferToFixedLength", per(cost.RuntimeCall, once)},
	{typedArrays, "toReversed with", per(cost.AllocatedByte, bytesOfResult)},
	{typedArrays, "set", per(cost.Comparison, ofFirst)},
	{typedArrays, "fill copyWithin reverse", per(cost.Comparison, ofThis)},
	{typedArrays, "indexOf includes", per(cost.Character, searched)},
	{typedArrays, "lastIndexOf", per(cost.Character, searchedBack)},
	{typedArrays, "join", per(cost.Element, ofThis)},
	{typedArrays, visitors, per(cost.Visit, visited)},
	{typedArrays, "sort toSorted", per(cost.Visit, sorted)}, // numbers are compared with no call
	{"Uint8Array", "from", per(cost.Visit, ofResult)},
	{"Uint8Array", "fromBase64 fromHex", per(cost.Character, ofFirst)},
	{"Uint8Array.prototype", "setFromBase64 setFromHex", per(cost.Character, ofFirst)},
	{"Uint8Array.prototype", "toBase64 toHex", per(cost.Character, ofResult)},

	// These only flatten a string that was made by concatenation, as each of the next does too.
	{"String.prototype", "charAt charCodeAt codePointAt at slice substring substr startsWith endsWith trim", nil},
	{"String.prototype", "indexOf includes", per(cost.Character, searched)},
	{"String.prototype", "lastIndexOf", per(cost.Character, searchedBack)},
	{"String.prototype", "toLowerCase toUpperCase isWellFormed toWellFormed", per(cost.Character, ofThis)},
	{"String", "fromCharCode fromCodePoint", per(cost.Visit, ofResult)},
	{"String.prototype", "normalize", per(cost.JSONByte, ofThis)},
	{"String.prototype", "replace replaceAll", replaces},
	{"String.prototype", "split", splits},
	{"String.prototype", "repeat padStart padEnd", per(cost.AllocatedByte, ofResult)},
	{"globalThis", uriFunctions, per(cost.JSONByte, ofFirst)},
	{"globalThis", "RegExp", makesRegExp},

	{"Number.prototype", "toFixed toPrecision toExponential", per(cost.RuntimeCall, once)},
	{"Number.prototype", "toString", per(cost.RuntimeCall, fractionInThis)},
	{"globalThis", "String", per(cost.RuntimeCall, fractionsInArguments)},
	{"String.prototype", "concat", per(cost.RuntimeCall, fractionsInArguments)}, // which a template literal calls
	{"globalThis", "parseFloat", per(cost.Lookup, once)},
	{"BigInt.prototype", "toString", per(cost.Element, ofResult)},
	{"Date", "parse", per(cost.RuntimeCall, once)},
	{"Date.prototype", "toISOString toUTCString", per(cost.FormattedDate, once)},

	{"Map", "groupBy", per(cost.Lookup, ofFirst)},
	{"Map.prototype", "get set has delete getOrInsert getOrInsertComputed", per(cost.Lookup, once)},
	{"Set.prototype", "add has delete", per(cost.Lookup, once)},
	{"Map.prototype", "forEach", per(cost.Visit, visited)},
	{"Set.prototype", "forEach", per(cost.Visit, visited)},
	{"Set.prototype", "union symmetricDifference", per(cost.Lookup, ofBoth)},
	{"Set.prototype", "intersection difference isSubsetOf isSupersetOf isDisjointFrom", per(cost.Lookup, ofSmaller)},
	{"WeakMap.prototype", "get has delete", per(cost.Lookup, once)},
	{"WeakSet.prototype", "has delete", per(cost.Lookup, once)},
	{"WeakMap.prototype", "set getOrInsert getOrInsertComputed", per(cost.RuntimeCall, once)},
	{"WeakSet.prototype", "add", per(cost.RuntimeCall, once)},
}

const (
	visitors     = "forEach map filter reduce reduceRight some every find findIndex findLast findLastIndex"
	uriFunctions = "encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape"
)

func per(kind cost.Kind, size func(builtinCall) int) func(builtinCall) {
	return func(c builtinCall) { c.Work(kind, size(c)) }
}

func (c builtinCall) second() Value {
	if len(c.args) < 2 {
		return c.Undefined()
	}
	return Value{c.Context, c.args[1]}
}

func once(builtinCall) int                 { return 1 }
func ofThis(c builtinCall) int             { return c.length }
func ofFirst(c builtinCall) int            { return c.first.length() }
func ofSecond(c builtinCall) int           { return c.second().length() }
func ofResult(c builtinCall) int           { return c.result.length() }
func ofBoth(c builtinCall) int             { return c.length + c.first.length() }
func ofSmaller(c builtinCall) int          { return min(c.length, c.first.length()) }
func bytesOfResult(c builtinCall) int      { return c.result.byteLength() }
func propertiesOfResult(c builtinCall) int { return c.result.properties() }
func propertiesOfSecond(c builtinCall) int { return c.second().properties() }

// sorted is how many comparisons a sort takes. V8's merges runs, so an element that stays near its place needs one.
func sorted(c builtinCall) int {
	displaced := c.length
	if after := c.this.denseElements(); len(after) == len(c.order) {
		for i, v := range after {
			near := c.order[max(i-1, 0):min(i+2, len(after))]
			if slices.ContainsFunc(near, func(old lib.TJSValue) bool { return identical(old, v) }) {
				displaced--
			}
		}
	}
	return c.length + max(displaced, 0)*(bits.Len(uint(c.length))-1)
}

// visited is how many elements were passed to a callback, each call of which is a step.
func visited(c builtinCall) int { return min(c.length, c.steps) }

// searched is how far a search went: to its answer, or else about half way if that is only true.
func searched(c builtinCall) int {
	from := 0
	if start := c.second(); start.raw.Ftag == lib.EJS_TAG_INT {
		from = min(max(start.Int(), 0), c.length)
	}
	switch {
	case c.result.raw.Ftag == lib.EJS_TAG_INT && c.result.Int() >= from:
		return c.result.Int() - from
	case c.result.raw.Ftag == lib.EJS_TAG_BOOL && c.result.Bool():
		return (c.length - from) / 2
	}
	return c.length - from
}

func searchedBack(c builtinCall) int {
	from := c.length
	if start := c.second(); start.raw.Ftag == lib.EJS_TAG_INT && start.Int() >= 0 {
		from = min(start.Int(), from)
	}
	if c.result.raw.Ftag != lib.EJS_TAG_INT {
		return 0
	}
	return max(from-max(c.result.Int(), 0), 0)
}

// searches charges for a search of an array. V8 compares numbers and objects several at a time, but not strings.
func searches(distance func(builtinCall) int) func(builtinCall) {
	return func(c builtinCall) {
		if c.first.IsString() {
			c.Work(cost.TextComparison, distance(c))
		} else {
			c.Work(cost.Comparison, distance(c))
		}
	}
}

// ofNewBuffer is the size of the buffer that a constructor made. A view of an existing buffer makes none.
func ofNewBuffer(c builtinCall) int {
	if class := c.first.class(); class == lib.EJS_CLASS_ARRAY_BUFFER || class == lib.EJS_CLASS_SHARED_ARRAY_BUFFER {
		return 0
	}
	return c.result.byteLength()
}

// largeArray is the length above which V8 keeps an array in a page of its own, where its start cannot be moved.
const largeArray = 32 << 10

// removes charges for shift and splice, which move the elements that follow, unless they can move the array's start.
func removes(c builtinCall) {
	start := 0
	if c.first.raw.Ftag == lib.EJS_TAG_INT {
		start = c.first.Int()
	}
	if start < 0 {
		start += c.length
	}
	c.Work(cost.Lookup, 1)
	if start > 0 || c.length > largeArray || c.this.length() > c.length {
		c.Work(cost.Comparison, max(c.length-max(start, 0), 0))
	}
}

func collects(c builtinCall) {
	switch {
	case c.second().IsFunction() || c.first.length() == 0:
		c.Work(cost.Element, c.result.length())
	case c.first.class() == lib.EJS_CLASS_ARRAY:
		c.Work(cost.AllocatedByte, c.result.length())
	default:
		c.chargeIteration(c.first)
	}
}

func listsKeys(c builtinCall)       { c.chargeKeys(c.first) }
func readsProperties(c builtinCall) { c.chargeProperties(c.first) }
func buildsObject(c builtinCall)    { c.chargeProperties(c.result) }

func assigns(c builtinCall) {
	for _, source := range c.args[min(len(c.args), 1):] {
		c.chargeProperties(Value{c.Context, source})
	}
}

// replaces charges for a search for a string. A regular expression has been charged as it ran.
func replaces(c builtinCall) {
	if c.first.IsString() {
		c.Work(cost.Character, c.length)
	}
	c.Work(cost.Lookup, 1)
}

func splits(c builtinCall) {
	c.Work(cost.Character, c.length)
	c.Work(cost.Element, c.result.length())
}

// keptPatterns is about how many regular expressions V8's cache holds before a collection empties it.
const keptPatterns = 4096

// makesRegExp charges for a call of the constructor, which compiles a pattern unless it has done so lately.
func makesRegExp(c builtinCall) {
	c.Work(cost.RuntimeCall, 1)
	if c.first.raw.Ftag != lib.EJS_TAG_STRING {
		return
	}
	hash := c.first.hash()
	if c.patterns[hash] {
		return
	}
	if len(c.patterns) == keptPatterns {
		clear(c.patterns)
	}
	c.patterns[hash] = true
	c.Work(cost.PatternCharacter, c.first.length())
}
