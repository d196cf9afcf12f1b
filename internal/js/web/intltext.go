package web

import (
	"math"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

var collators = service[*intl.Collator]{"Collator", (*intl.Host).Collator}

// defineIntlText defines the classes that work on strings.
func (r *Realm) defineIntlText(namespace value) {
	collators.define(r, namespace).bound("compare", 2, func(c *intl.Collator, a call) any {
		return c.Compare(a.Arg(0).String(), a.Arg(1).String())
	})

	lists := service[*intl.ListFormat]{"ListFormat", (*intl.Host).ListFormat}.define(r, namespace)
	lists.formats(lists.method, "format", 1, func(f *intl.ListFormat, a call) ([]intl.Part, error) {
		return f.Parts(r.stringList(a.Arg(0))), nil
	})

	names := service[*intl.DisplayNames]{"DisplayNames", (*intl.Host).DisplayNames}.define(r, namespace)
	names.method("of", 1, func(d *intl.DisplayNames, a call) any {
		name, err := d.Of(a.Arg(0).String())
		return r.orThrow(orUndefined(name), err)
	})

	r.defineSegmenter(namespace)
}

func orUndefined(text string) any {
	if text == "" {
		return webidl.Undefined
	}
	return text
}

// https://tc39.es/ecma402/#sec-createstringlistfromiterable
func (r *Realm) stringList(iterable value) (list []string) {
	if iterable.IsUndefined() {
		return nil
	}
	r.rt.Builtin("Object").Call(r.rt.Undefined(), iterable).Each(func(v value) {
		if !v.IsString() {
			r.rt.ThrowTypeError("Iterable yielded a value which is not a string")
		}
		list = append(list, v.String())
		r.rt.Reserve(reservedValue + len(list[len(list)-1]))
	})
	return list
}

// The objects that stand for these keep the text in their slot "input".
type (
	segments        struct{ intl.Cursor }
	segmentIterator struct{ *intl.Cursor }
)

// https://tc39.es/ecma402/#sec-segments-objects
func (r *Realm) defineSegmenter(namespace value) {
	all := intlClass[segments]{r: r, name: "%Segments%", prototype: r.rt.Object()}
	iterators := intlClass[segmentIterator]{r: r, name: "%SegmentIterator%", prototype: r.rt.Object()}
	all.prototype.Ref()
	iterators.prototype.Ref()
	create := func(prototype value, native any, input value) value {
		object := r.attach(prototype, native)
		object.SetSlot("input", input)
		return object.Value()
	}
	inputOf := func(this value) value {
		input, _ := this.Object().Slot("input")
		return input
	}
	describe := func(s intl.Segment, found bool, c *intl.Cursor, this value) any {
		if !found {
			return webidl.Undefined
		}
		data := dict{{"segment", s.Text}, {"index", s.Start}, {"input", inputOf(this)}}
		if c.FindsWords() {
			data = append(data, member{"isWordLike", s.IsWordLike()})
		}
		return data
	}

	segmenters := service[*intl.Segmenter]{"Segmenter", (*intl.Host).Segmenter}.define(r, namespace)
	segmenters.method("segment", 1, func(s *intl.Segmenter, a call) any {
		input := a.Arg(0).ToString()
		text := input.String()
		r.memory.Expect(len(text))
		return create(all.prototype, segments{s.Start(text)}, input)
	})
	all.method("containing", 1, func(s segments, a call) any {
		index := a.Arg(0).Float()
		if math.IsNaN(index) {
			index = 0
		}
		segment, found := s.Containing(int(min(max(index, -1), math.MaxInt32)))
		return describe(segment, found, &s.Cursor, a.This)
	})
	all.prototype.DefineKey(r.rt.Symbol("iterator"), r.builtin("[Symbol.iterator]", 0, func(a call) any {
		cursor := all.self(a.This, "[Symbol.iterator]").Cursor
		return create(iterators.prototype, segmentIterator{&cursor}, inputOf(a.This))
	}), engine.Writable|engine.Configurable)

	arrayIterator := r.rt.Array().Invoke("values")
	iterators.prototype.SetPrototype(arrayIterator.Prototype().Prototype())
	r.setTag(iterators.prototype, "Segmenter String Iterator")
	iterators.method("next", 0, func(i segmentIterator, a call) any {
		segment, found := i.Next()
		return dict{{"value", describe(segment, found, i.Cursor, a.This)}, {"done", !found}}
	})
}
