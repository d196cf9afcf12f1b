package webidl

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// OrEmpty converts v to a string, with null and undefined as "".
func OrEmpty(v engine.Value) string {
	if v.IsNullish() {
		return ""
	}
	return v.String()
}

// NullAsEmpty converts v to a string, with null as "".
//
// https://webidl.spec.whatwg.org/#LegacyNullToEmptyString
func NullAsEmpty(v engine.Value) string {
	if v.IsNull() {
		return ""
	}
	return v.String()
}

// StringOr converts an optional argument.
func StringOr(v engine.Value, otherwise string) string {
	if v.IsUndefined() {
		return otherwise
	}
	return v.String()
}

// Optional converts an argument that has no default. undefined gives nil.
func Optional[T any](v engine.Value, convert func(engine.Value) T) *T {
	if v.IsUndefined() {
		return nil
	}
	return new(convert(v))
}

// ClampedOr converts an optional argument to the nearest integer.
//
// https://webidl.spec.whatwg.org/#Clamp
func ClampedOr(v engine.Value, otherwise int) int {
	if v.IsUndefined() {
		return otherwise
	}
	f := v.Float()
	if math.IsNaN(f) {
		return 0
	}
	return int(math.RoundToEven(min(max(f, -1<<53), 1<<53)))
}

// Option returns a member of a dictionary argument, or undefined.
func Option(dictionary engine.Value, name string) engine.Value {
	if dictionary.IsNullish() {
		return dictionary.Context().Undefined()
	}
	if !dictionary.IsObject() {
		dictionary.Context().ThrowTypeError("the argument is not a dictionary")
	}
	return dictionary.Get(name)
}

// Sequence converts an iterable argument. undefined gives nil.
func Sequence[T any](v engine.Value, convert func(engine.Value) T) []T {
	if v.IsUndefined() {
		return nil
	}
	items := []T{}
	v.Each(func(item value) { items = append(items, convert(item)) })
	return items
}

// Items returns those of a sequence that has been converted. undefined gives nil.
func Items(sequence engine.Value) []engine.Value {
	if sequence.IsUndefined() {
		return nil
	}
	items := make([]value, sequence.Get("length").Int())
	for i := range items {
		items[i] = sequence.Index(i)
	}
	return items
}

// Enumeration converts a string that must be one of those allowed. undefined gives the first.
func Enumeration[T ~string](v engine.Value, allowed ...T) T {
	s := T(StringOr(v, string(allowed[0])))
	if !slices.Contains(allowed, s) {
		v.Context().ThrowTypeError(fmt.Sprintf("%q is not one of %q", s, allowed))
	}
	return s
}

// Finite converts a Web IDL double.
func Finite(v engine.Value) float64 {
	f := v.Float()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		v.Context().ThrowTypeError("the number is not finite")
	}
	return f
}

// Delay converts whole milliseconds that must not be negative. undefined gives 0.
//
// https://webidl.spec.whatwg.org/#EnforceRange
func Delay(v engine.Value) time.Duration {
	if v.IsUndefined() {
		return 0
	}
	ms := math.Trunc(Finite(v))
	if ms < 0 || ms >= 1<<53 {
		v.Context().ThrowTypeError("the delay is out of range")
	}
	return time.Duration(min(ms, 1<<42)) * time.Millisecond
}

// Callable returns v, which must be a function.
func (r *Realm) Callable(v engine.Value) engine.Value {
	if !v.IsFunction() {
		r.rt.ThrowTypeError("the callback is not a function")
	}
	return v
}

// WellFormed replaces lone surrogates, as converting to a USVString does.
func WellFormed(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	// Each is three bytes, of which only the first could start a character.
	var text strings.Builder
	for i, c := range s {
		if utf8.RuneStart(s[i]) {
			text.WriteRune(c)
		}
	}
	return text.String()
}
