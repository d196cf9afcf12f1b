package web

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
)

// installLocaleMethods replaces the engine's methods that should heed a locale.
//
// https://tc39.es/ecma402/#locale-sensitive-functions
func (r *Realm) installLocaleMethods() {
	prototypeOf := func(name string) value { return r.rt.Global().Get(name).Get("prototype") }
	text := func(parts []intl.Part) string {
		r.loop.Work(cost.IntlFormat, 1)
		return intl.Join(parts)
	}
	number := numberFormats.reusing(r)
	for _, name := range []string{"Number", "BigInt"} {
		r.defineBuiltin(prototypeOf(name), "toLocaleString", 0, func(a call) any {
			n := a.This
			if n.Kind() == engine.Boxed {
				n = n.Unbox()
			}
			if n.Kind() != engine.Number && n.Kind() != engine.BigInt {
				r.rt.ThrowTypeError(name + ".prototype.toLocaleString requires that 'this' be a " + name)
			}
			return text(number(a.Arg(0), a.Arg(1)).Parts(exactNumber(n)))
		})
	}

	dateMethod := func(name string, fields intl.Fields) {
		date := dateFormats(fields, fields).reusing(r)
		r.defineBuiltin(prototypeOf("Date"), name, 0, func(a call) any {
			ms := r.timeValue(a.This)
			if math.IsNaN(ms) {
				return "Invalid Date"
			}
			return text(date(a.Arg(0), a.Arg(1)).Parts(r.moment(r.rt.Number(ms))))
		})
	}
	dateMethod("toLocaleString", intl.Date|intl.Time)
	dateMethod("toLocaleDateString", intl.Date)
	dateMethod("toLocaleTimeString", intl.Time)

	r.defineStringLocaleMethods(prototypeOf("String"))
	r.defineBuiltin(prototypeOf("Array"), "toLocaleString", 0, r.listToLocaleString)
}

// reusing returns a maker of formatters that, as V8 does, keeps the last one that had no options.
func (s service[T]) reusing(r *Realm) func(locales, options value) T {
	var kept *T
	var keptFor string
	return func(locales, options value) T {
		if !options.IsUndefined() || !locales.IsUndefined() && !locales.IsString() {
			return s.make(r, locales, options)
		}
		if tag := locales.String(); kept == nil || tag != keptFor {
			kept = new(s.make(r, locales, options))
			keptFor = tag
		}
		return *kept
	}
}

func (r *Realm) defineStringLocaleMethods(prototype value) {
	self := func(a call) string {
		if a.This.IsNullish() {
			r.rt.ThrowTypeError("a method of String.prototype was called on null or undefined")
		}
		return a.This.String()
	}
	collator := collators.reusing(r)
	r.defineBuiltin(prototype, "localeCompare", 1, func(a call) any {
		first, other := self(a), a.Arg(0).String()
		return collator(a.Arg(1), a.Arg(2)).Compare(first, other)
	})
	for _, name := range []string{"toLocaleUpperCase", "toLocaleLowerCase"} {
		plain := prototype.Get(name).Ref()
		r.defineBuiltin(prototype, name, 0, func(a call) any {
			text, err := r.intl().PrepareCase(self(a), r.locales(a.Arg(0)), name == "toLocaleUpperCase")
			r.checkIntl(err)
			return plain.Value().Call(r.rt.String(text))
		})
	}
}

// https://tc39.es/ecma402/#sup-array.prototype.tolocalestring
func (r *Realm) listToLocaleString(a call) any {
	var text strings.Builder
	for i, length := 0, a.This.Get("length").Float(); float64(i) < length; i++ {
		mark := r.rt.Mark()
		var piece string
		if item := a.This.Index(i); !item.IsNullish() {
			piece = item.Invoke("toLocaleString", a.Arg(0), a.Arg(1)).String()
		}
		if i > 0 {
			piece = "," + piece
		}
		r.rt.Reserve(reservedValue + len(piece))
		text.WriteString(piece)
		r.rt.Release(mark)
	}
	return text.String()
}
