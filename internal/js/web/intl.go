package web

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A formatter is an object of one of Intl's classes.
type formatter struct {
	resolved dict
	methods  map[string]func(call) any
}

// An intlClass makes formatters from options. The first of its methods may be bound, as format and compare are.
type intlClass struct {
	create  func(r *Realm, options value) formatter
	methods string
	bound   bool
}

var intlClasses = sortedMap[intlClass]{
	"NumberFormat":       {(*Realm).numberFormat, "format formatToParts", true},
	"DateTimeFormat":     {dateFormatFor("date", "any"), "format formatToParts formatRange", true},
	"Collator":           {(*Realm).collator, "compare", true},
	"RelativeTimeFormat": {(*Realm).relativeTimeFormat, "format formatToParts", false},
	"PluralRules":        {(*Realm).pluralRules, "select", false},
	"ListFormat":         {(*Realm).listFormat, "format formatToParts", false},
	"Segmenter":          {(*Realm).segmenter, "segment", false},
}

// https://tc39.es/ecma402/
func (r *Realm) installIntl() {
	r.DefineLazily("Intl", 0, func() value {
		namespace := r.rt.Object()
		for name, class := range intlClasses.all() {
			namespace.Define(name, r.defineIntlClass(name, class), engine.Writable|engine.Configurable)
		}
		namespace.Define("Locale", r.Interface("Locale").Function, engine.Writable|engine.Configurable)
		namespace.Set("getCanonicalLocales", r.Operation("getCanonicalLocales", 0, func(a call) any {
			return r.locales(a.Arg(0))
		}))
		for _, name := range []string{"DisplayNames", "DurationFormat"} {
			namespace.DefineAccessor(name, r.Operation(name, 0, func(call) any {
				r.loop.Gap("api:Intl."+name, "the page looked for Intl."+name+", which is not modelled")
				return webidl.Undefined
			}), r.rt.Undefined(), engine.Configurable)
		}
		return namespace
	})
	r.defineLocaleMethod("Number", "toLocaleString", "NumberFormat", (*Realm).numberFormat)
	r.defineLocaleMethod("BigInt", "toLocaleString", "NumberFormat", (*Realm).numberFormat)
	r.defineLocaleMethod("String", "localeCompare", "Collator", (*Realm).collator)
	r.defineLocaleMethod("Date", "toLocaleString", "DateTimeFormat", dateFormatFor("date time", "any"))
	r.defineLocaleMethod("Date", "toLocaleDateString", "DateTimeFormat", dateFormatFor("date", "date"))
	r.defineLocaleMethod("Date", "toLocaleTimeString", "DateTimeFormat", dateFormatFor("time", "time"))
}

// defineLocaleMethod defines a method that makes a formatter for each call. As in V8, one with no options is kept.
func (r *Realm) defineLocaleMethod(owner, name, class string, create func(*Realm, value) formatter) {
	var kept formatter
	r.rt.Global().Get(owner).Get("prototype").Define(name, r.Operation(name, 0, func(a call) any {
		method := "format"
		operands := []value{a.This}
		settings := a
		if class == "Collator" {
			method = "compare"
			operands = append(operands, a.Arg(0))
			settings = call{This: a.This, Args: a.Rest(1)}
		} else if class == "DateTimeFormat" && math.IsNaN(a.This.Float()) {
			return "Invalid Date"
		}
		f := kept
		r.requireEnglish(settings.Arg(0))
		if f.methods == nil || !settings.Arg(1).IsUndefined() {
			f = r.newFormatter(class, create, settings.Arg(1))
			if settings.Arg(1).IsUndefined() {
				kept = f
			}
		}
		return f.methods[method](call{This: a.This, Args: operands})
	}), engine.Writable|engine.Configurable)
}

func (r *Realm) newFormatter(class string, create func(*Realm, value) formatter, options value) formatter {
	type loaded map[string]bool
	if data := *stateOf(r, func() *loaded { return &loaded{} }); !data[class] {
		data[class] = true
		r.loop.Work(cost.IntlData, intlWeight(class))
	}
	r.loop.Work(cost.IntlFormatter, intlWeight(class))
	return create(r, options)
}

// intlWeight is how much dearer a class is than the others: dates need patterns and a calendar.
func intlWeight(class string) int {
	if class == "DateTimeFormat" {
		return 3
	}
	return 1
}

func (r *Realm) defineIntlClass(name string, class intlClass) value {
	prototype := r.rt.Object()
	prototype.Ref()
	self := func(this value) formatter { return webidl.As[formatter](r, this, "Intl."+name) }
	constructor := r.rt.Constructor(name, 0, prototype, func(a call) value {
		r.requireEnglish(a.Arg(0))
		actual := prototype
		if a.New {
			actual = a.This.Get("prototype")
		}
		return r.attach(actual, r.newFormatter(name, class.create, a.Arg(1))).Value()
	})
	for i, method := range strings.Fields(class.methods) {
		function := r.Operation(method, 0, func(a call) any {
			own := self(a.This).methods[method]
			if own == nil {
				r.rt.ThrowTypeError("the receiver is not an Intl." + name)
			}
			return own(a)
		})
		if i > 0 || !class.bound {
			prototype.Define(method, function, engine.Writable|engine.Configurable)
			continue
		}
		function.Ref()
		prototype.DefineAccessor(method, r.Operation(method, 0, func(a call) any {
			self(a.This)
			return a.This.Object().SlotOr(method, func() value { return function.Invoke("bind", a.This) })
		}), r.rt.Undefined(), engine.Configurable)
	}
	prototype.Set("resolvedOptions", r.Operation("resolvedOptions", 0, func(a call) any {
		return slices.DeleteFunc(append(dict{{"locale", "en-US"}}, self(a.This).resolved...), func(m member) bool {
			return m.Value == "" || m.Value == -1
		})
	}))
	constructor.Set("supportedLocalesOf", r.Operation("supportedLocalesOf", 0, func(a call) any {
		return slices.DeleteFunc(r.locales(a.Arg(0)), func(tag string) bool { return !english().MatchString(tag) })
	}))
	return constructor
}

var english = lazy.Regexp(`^(?i)(default|en(-US)?(-u(-ca-gregory|-nu-latn)+)?)$`)

func (r *Realm) locales(v value) []string {
	if v.Kind() == engine.Array {
		return webidl.Sequence(v, value.String)
	}
	if v.IsUndefined() {
		return []string{}
	}
	return []string{v.String()}
}

func (r *Realm) requireEnglish(locales value) {
	if tags := r.locales(locales); len(tags) > 0 && !english().MatchString(tags[0]) {
		r.checkRange(intl.Unmodelled("the locale " + tags[0] + ", only en-US"))
	}
}

// checkRange throws an error as a RangeError. One for what is not modelled is a gap too, since the page may catch it.
func (r *Realm) checkRange(err error) {
	if _, ok := errors.AsType[intl.Unmodelled](err); ok {
		r.loop.Gap("api:Intl", err.Error())
	}
	if err != nil {
		r.rt.Throw(r.rt.NewError("RangeError", err.Error()))
	}
}

// choice returns an option that is one of some words, the first of which is the default. "-" stands for none.
func (r *Realm) choice(options value, name, words string) string {
	allowed := strings.Fields(words)
	text := webidl.StringOr(webidl.Option(options, name), allowed[0])
	if !slices.Contains(allowed, text) {
		r.checkRange(errors.New("the value " + text + " is out of range for the option " + name))
	}
	return strings.TrimPrefix(text, "-")
}

func (r *Realm) digits(options value, name string, least, most float64) int {
	v := webidl.Option(options, name)
	if v.IsUndefined() {
		return -1
	}
	if n := v.Float(); !(n >= least && n <= most) {
		r.checkRange(errors.New(name + " is out of range"))
	}
	return v.Int()
}

// formatting returns format and formatToParts.
func (r *Realm) formatting(parts func(call) []intl.Part) map[string]func(call) any {
	charged := func(a call) []intl.Part {
		r.loop.Work(cost.IntlFormat, 1)
		return parts(a)
	}
	return map[string]func(call) any{
		"format": func(a call) any { return intl.Join(charged(a)) },
		"formatToParts": func(a call) any {
			return sequences.Map(charged(a), func(p intl.Part) any {
				return dict{{"type", p.Type}, {"value", p.Value}}
			})
		},
	}
}

func (r *Realm) collator(options value) formatter {
	sensitivity := r.choice(options, "sensitivity", "variant base accent case")
	numeric := webidl.Option(options, "numeric").Bool()
	settings := map[string][]collate.Option{
		"base":   {collate.Loose},
		"accent": {collate.IgnoreCase},
		"case":   {collate.IgnoreDiacritics},
	}[sensitivity]
	if numeric {
		settings = append(settings, collate.Numeric)
	}
	if webidl.Option(options, "ignorePunctuation").Bool() ||
		r.choice(options, "caseFirst", "false lower upper") == "upper" {
		r.checkRange(intl.Unmodelled("ignorePunctuation or caseFirst"))
	}
	// each has large buffers, and a page may ask for one in every comparison
	type collators map[string]*collate.Collator
	all := *stateOf(r, func() *collators { return &collators{} })
	key := sensitivity
	if numeric {
		key += " numeric"
	}
	if all[key] == nil {
		all[key] = collate.New(language.AmericanEnglish, settings...)
	}
	return formatter{
		dict{{"usage", "sort"}, {"sensitivity", sensitivity}, {"numeric", numeric}},
		map[string]func(call) any{
			"compare": func(a call) any { return all[key].CompareString(a.Arg(0).String(), a.Arg(1).String()) },
		},
	}
}

func (r *Realm) relativeTimeFormat(options value) formatter {
	style := r.choice(options, "style", "long short narrow")
	numeric := r.choice(options, "numeric", "always auto")
	return formatter{
		dict{{"style", style}, {"numeric", numeric}, {"numberingSystem", "latn"}},
		r.formatting(func(a call) []intl.Part {
			n := a.Arg(0).Float()
			parts := intl.Relative(n, a.Arg(1).String(), style, numeric == "auto")
			if parts == nil || math.IsNaN(n-n) {
				r.checkRange(errors.New("format needs a finite number and a unit of time"))
			}
			return parts
		}),
	}
}

func (r *Realm) pluralRules(options value) formatter {
	kind := r.choice(options, "type", "cardinal ordinal")
	hasFraction := r.digits(options, "minimumFractionDigits", 0, 100) > 0
	categories := map[string][]string{"cardinal": {"one", "other"}, "ordinal": {"one", "two", "few", "other"}}[kind]
	choose := func(a call) any {
		category := intl.Plural(a.Arg(0).Float(), kind == "ordinal")
		if hasFraction {
			return "other"
		}
		return category
	}
	return formatter{
		dict{{"type", kind}, {"pluralCategories", categories}},
		map[string]func(call) any{"select": choose},
	}
}

func (r *Realm) listFormat(options value) formatter {
	kind := r.choice(options, "type", "conjunction disjunction unit")
	style := r.choice(options, "style", "long short narrow")
	return formatter{dict{{"type", kind}, {"style", style}}, r.formatting(func(a call) []intl.Part {
		return intl.List(webidl.Sequence(r.rt.Builtin("Array").Invoke("from", a.Arg(0)), value.String), kind, style)
	})}
}

var wordLike = lazy.Regexp(`[\pL\pN]`)

func (r *Realm) segmenter(options value) formatter {
	granularity := r.choice(options, "granularity", "grapheme word sentence")
	next := map[string]func(string, int) (string, string, int){
		"word": uniseg.FirstWordInString, "sentence": uniseg.FirstSentenceInString,
		"grapheme": func(text string, state int) (string, string, int) {
			first, rest, _, state := uniseg.FirstGraphemeClusterInString(text, state)
			return first, rest, state
		},
	}[granularity]
	return formatter{dict{{"granularity", granularity}}, map[string]func(call) any{"segment": func(a call) any {
		segments := []any{}
		input := r.rt.String(a.Arg(0).String())
		for first, rest, state, index := "", input.String(), -1, 0; rest != ""; index += len(infra.UTF16(first)) {
			first, rest, state = next(rest, state)
			segment := dict{{"segment", first}, {"index", index}, {"input", input}}
			if granularity == "word" {
				segment = append(segment, member{"isWordLike", wordLike().MatchString(first)})
			}
			segments = append(segments, segment)
		}
		return segments
	}}}
}
