package webidl

import (
	"math"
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

// Finite converts a Web IDL double.
func Finite(v engine.Value) float64 {
	f := v.Float()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		v.Context().ThrowTypeError("the number is not finite")
	}
	return f
}

// Delay returns the time that an argument gives in whole milliseconds, short of what a clock could overflow with.
func Delay(v engine.Value) time.Duration {
	return time.Duration(min(v.Float(), 1<<42)) * time.Millisecond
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
