package web

import (
	"errors"
	"slices"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// intlState is a realm's use of the user's locale and time zone.
type intlState struct {
	*intl.Host
	loaded map[string]bool // the classes that have made a formatter
}

func (r *Realm) intl() *intlState {
	return stateOf(r, func() *intlState {
		host := &intl.Host{Locale: r.Locale, Zone: r.TimeZone, Gap: func(text string) { r.loop.Gap("api:Intl", text) }}
		return &intlState{host, map[string]bool{}}
	})
}

// https://tc39.es/ecma402/#intl-object
func (r *Realm) installIntl() {
	r.DefineLazily("Intl", 0, func() value {
		namespace := r.rt.Object()
		r.setTag(namespace, "Intl")
		r.defineBuiltin(namespace, "getCanonicalLocales", 1, func(a call) any {
			return r.orThrow(intl.Canonical(r.locales(a.Arg(0))))
		})
		r.defineBuiltin(namespace, "supportedValuesOf", 1, func(a call) any {
			return r.orThrow(intl.SupportedValues(a.Arg(0).String()))
		})
		r.defineIntlFormats(namespace)
		r.defineIntlText(namespace)
		r.defineIntlLocale(namespace)
		return namespace
	})
	r.installLocaleMethods()
}

func (r *Realm) setTag(object value, tag string) {
	object.DefineKey(r.rt.Symbol("toStringTag"), r.rt.String(tag), engine.Configurable)
}

// builtin returns a function of the language, which unlike one of Web IDL takes any number of arguments.
func (r *Realm) builtin(name string, length int, steps func(call) any) value {
	return r.rt.Function(name, length, func(a call) value { return r.ToJS(steps(a)) })
}

func (r *Realm) defineBuiltin(owner value, name string, length int, steps func(call) any) {
	owner.Define(name, r.builtin(name, length, steps), builtinMethod)
}

// checkIntl throws an error of package intl.
func (r *Realm) checkIntl(err error) {
	if _, ok := errors.AsType[intl.TypeError](err); ok {
		r.rt.ThrowTypeError(err.Error())
	} else if err != nil {
		r.rt.Throw(r.rt.NewError("RangeError", err.Error()))
	}
}

func (r *Realm) orThrow(result any, err error) any {
	r.checkIntl(err)
	return result
}

// https://tc39.es/ecma402/#sec-canonicalizelocalelist
func (r *Realm) locales(v value) (tags []string) {
	const most = 10_000
	switch _, isLocale := r.Native(v).(intl.Tag); {
	case v.IsUndefined():
		return nil
	case v.IsString() || isLocale:
		return []string{r.tagOf(v)}
	case v.IsNull():
		r.rt.ThrowTypeError("Cannot convert undefined or null to object")
	}
	list := r.rt.Builtin("Object").Call(r.rt.Undefined(), v)
	for i, length := 0, min(list.Get("length").Float(), most); float64(i) < length; i++ {
		if key := r.rt.Number(float64(i)); list.Has(key) {
			tags = append(tags, r.tagOf(list.GetKey(key)))
		}
	}
	return tags
}

func (r *Realm) tagOf(v value) string {
	if tag, ok := r.Native(v).(intl.Tag); ok {
		return tag.String()
	}
	if !v.IsString() && !v.IsObject() {
		r.rt.ThrowTypeError("Language ID should be string or object.")
	}
	return v.String()
}

// intlOptions are a script's object, or undefined.
type intlOptions struct{ object value }

func (r *Realm) intlOptions(v value) intl.Options {
	if v.IsNull() {
		r.rt.ThrowTypeError("Cannot convert undefined or null to object")
	}
	return intlOptions{v}
}

func option[T any](o intlOptions, name string, convert func(value) T) (converted T, given bool) {
	if o.object.IsObject() {
		if v := o.object.Get(name); !v.IsUndefined() {
			return convert(v), true
		}
	}
	return converted, false
}

func (o intlOptions) Text(name string) (string, bool)    { return option(o, name, value.String) }
func (o intlOptions) Number(name string) (float64, bool) { return option(o, name, value.Float) }
func (o intlOptions) Flag(name string) (bool, bool)      { return option(o, name, value.Bool) }

// A formatter is an object of one of Intl's services.
type formatter interface{ Settings() []intl.Setting }

// A service is a class of Intl that takes locales and options.
type service[T formatter] struct {
	name   string
	create func(*intl.Host, []string, intl.Options) (T, error)
}

// make charges for a formatter, and returns it.
func (s service[T]) make(r *Realm, locales, options value) T {
	weight := 1
	if s.name == "DateTimeFormat" { // which needs patterns and a calendar
		weight = 3
	}
	state := r.intl()
	if !state.loaded[s.name] {
		state.loaded[s.name] = true
		r.loop.Work(cost.IntlData, weight)
	}
	r.loop.Work(cost.IntlFormatter, weight)
	made, err := s.create(state.Host, r.locales(locales), r.intlOptions(options))
	r.checkIntl(err)
	return made
}

// An intlClass defines the members of a class whose objects stand for values of type T.
type intlClass[T any] struct {
	r                      *Realm
	name                   string
	constructor, prototype value
}

func newIntlClass[T any](r *Realm, namespace value, name string, create func(call) T) intlClass[T] {
	c := intlClass[T]{r: r, name: "Intl." + name, prototype: r.rt.Object()}
	c.prototype.Ref()
	r.setTag(c.prototype, c.name)
	length := map[string]int{"Locale": 1, "DisplayNames": 2}[name]
	c.constructor = r.rt.Constructor(name, length, c.prototype, func(a call) value {
		prototype := c.prototype
		if a.New {
			prototype = a.This.Get("prototype")
		} else if name != "Collator" && name != "NumberFormat" && name != "DateTimeFormat" {
			r.rt.ThrowTypeError("Constructor " + c.name + " requires 'new'")
		}
		if !prototype.IsObject() {
			prototype = c.prototype
		}
		return r.attach(prototype, create(a)).Value()
	})
	namespace.Define(name, c.constructor, builtinMethod)
	return c
}

// define makes the class, with the members that every service has.
func (s service[T]) define(r *Realm, namespace value) intlClass[T] {
	c := newIntlClass(r, namespace, s.name, func(a call) T { return s.make(r, a.Arg(0), a.Arg(1)) })
	r.defineBuiltin(c.constructor, "supportedLocalesOf", 1, func(a call) any {
		return r.orThrow(r.intl().Supported(r.locales(a.Arg(0))))
	})
	c.method("resolvedOptions", 0, func(f T, _ call) any { return withoutEmpty(f.Settings()) })
	return c
}

func withoutEmpty(members dict) dict {
	return slices.DeleteFunc(members, func(m member) bool { return m.Value == "" })
}

func (c intlClass[T]) self(this value, member string) T {
	native, ok := c.r.Native(this).(T)
	if !ok {
		c.r.rt.ThrowTypeError("Method " + c.name + ".prototype." + member + " called on incompatible receiver")
	}
	return native
}

func (c intlClass[T]) method(name string, length int, steps func(T, call) any) {
	c.r.defineBuiltin(c.prototype, name, length, func(a call) any { return steps(c.self(a.This, name), a) })
}

func (c intlClass[T]) getter(name string, get func(self T, this value) any) {
	steps := func(a call) any { return get(c.self(a.This, name), a.This) }
	c.prototype.DefineAccessor(name, c.r.builtin("get "+name, 0, steps), c.r.rt.Undefined(), engine.Configurable)
}

// bound defines a method that keeps its object when it is passed on, as format and compare do.
func (c intlClass[T]) bound(name string, length int, steps func(T, call) any) {
	c.getter(name, func(self T, this value) any {
		return this.Object().SlotOr(name, func() value {
			return c.r.builtin("", length, func(a call) any { return steps(self, a) })
		})
	})
}

// formats defines a method that returns text, and its sibling that returns the parts.
func (c intlClass[T]) formats(
	define func(string, int, func(T, call) any), name string, length int, parts func(T, call) ([]intl.Part, error),
) {
	charged := func(self T, a call) []intl.Part {
		c.r.loop.Work(cost.IntlFormat, 1)
		all, err := parts(self, a)
		c.r.checkIntl(err)
		return all
	}
	define(name, length, func(self T, a call) any { return intl.Join(charged(self, a)) })
	c.method(name+"ToParts", length, func(self T, a call) any {
		return sequences.Map(charged(self, a), func(p intl.Part) any {
			more := withoutEmpty(dict{{"unit", p.Unit}, {"source", p.Source}})
			return append(dict{{"type", p.Type}, {"value", p.Value}}, more...)
		})
	})
}
