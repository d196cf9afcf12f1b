package inspect

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// A shape is an object without its properties.
type shape struct {
	base        string // stands alone when there are no properties
	open, close string
	items       func(level int) []string
	isList      bool
}

func (in *inspector) shapeOf(v engine.Value) shape {
	name := constructorName(v)
	s := shape{open: name + " {", close: "}"}
	switch kind := v.Kind(); {
	case kind == engine.Array || kind == engine.TypedArray:
		length := v.Get("length").Uint()
		s = shape{open: fmt.Sprintf("%s(%d) [", name, length), close: "]", isList: true}
		if name == "Array" {
			s.open = "["
		}
		if kind == engine.TypedArray {
			if tag := v.GetKey(v.Context().Symbol("toStringTag")); tag.IsString() && tag.String() != name {
				s.open += tag.String() + "] ["
			}
		}
		if length > 0 {
			s.items = func(level int) []string { return in.elements(v, length, level) }
		}
	case kind == engine.Map || kind == engine.Set:
		size := v.Get("size").Uint()
		s.open = fmt.Sprintf("%s(%d) {", name, size)
		if size > 0 {
			s.items = func(level int) []string { return in.members(v, level) }
		}
	case kind == engine.Promise:
		s.items = func(level int) []string {
			state, result := v.PromiseState()
			return []string{map[engine.State]string{
				engine.Pending:   "<pending>",
				engine.Fulfilled: in.value(result, level),
				engine.Rejected:  "<rejected> " + in.value(result, level),
			}[state]}
		}
	case kind == engine.Function || kind == engine.Date || kind == engine.RegExp || kind == engine.Boxed || isError(v):
		s.base = in.paint(kind, in.baseOf(v, name))
		s.open = "{"
	case in.Custom != nil && !in.Old && (kind == engine.ArrayBuffer || kind == engine.Other && hasContents(v)):
		s.items = func(int) []string { return in.contents(v) }
	case name == "":
		s.open = "[Object: null prototype] {"
		if tag := v.GetKey(v.Context().Symbol("toStringTag")); tag.Kind() == engine.String && tag.String() == "Module" {
			s.open = "[Module: null prototype] {"
		}
	default:
		if tag := v.GetKey(v.Context().Symbol("toStringTag")); tag.Kind() == engine.String && tag.String() != name {
			s.open = name + " [" + tag.String() + "] {"
		} else if name == "Object" {
			s.open = "{"
		}
	}
	return s
}

func (in *inspector) baseOf(v engine.Value, constructor string) string {
	switch v.Kind() {
	case engine.Function:
		return in.describeFunction(v, constructor)
	case engine.Date:
		if math.IsNaN(v.Unbox().Float()) {
			return "Invalid Date"
		}
		return v.Invoke("toISOString").String()
	case engine.RegExp:
		return v.String()
	case engine.Boxed:
		return "[" + constructor + ": " + primitive(v.Unbox()) + "]"
	default:
		return in.describeError(v, constructor)
	}
}

func (in *inspector) describeFunction(v engine.Value, kind string) string {
	var name string
	if own, _ := v.Own(v.Context().String("name")); own.Value.Kind() == engine.String {
		name = own.Value.String()
	}
	source := v.Context().Builtin("then").Get("toString").Call(v).String()
	if strings.HasPrefix(source, "class") && !in.Old {
		if parent := v.Prototype().Get("name"); parent.Bool() {
			return "[class " + cmp.Or(name, "(anonymous)") + " extends " + parent.String() + "]"
		}
		return "[class " + cmp.Or(name, "(anonymous)") + "]"
	}
	if name == "" && in.Old {
		return "[" + kind + "]"
	}
	if name == "" {
		return "[" + kind + " (anonymous)]"
	}
	return "[" + kind + ": " + name + "]"
}

func (in *inspector) elements(v engine.Value, length, level int) (items []string) {
	next := 0
	skipTo := func(index int) {
		if index > next {
			items = append(items, "<"+count(index-next, "empty item")+">")
		}
	}
	for _, key := range v.Keys(false) {
		if len(items) >= in.maxItems() {
			return append(items, "... "+count(length-next, "more item"))
		}
		if index, err := strconv.Atoi(key.String()); err == nil && index >= 0 {
			skipTo(index)
			items = append(items, in.property(v, key, level))
			next = index + 1
		}
	}
	skipTo(length)
	return items
}

func (in *inspector) members(v engine.Value, level int) (items []string) {
	v.Each(func(item engine.Value) {
		switch {
		case len(items) == in.maxItems():
			items = append(items, "... "+count(v.Get("size").Uint()-in.maxItems(), "more item"))
		case len(items) < in.maxItems() && v.Kind() == engine.Map:
			items = append(items, in.value(item.Index(0), level)+" => "+in.value(item.Index(1), level))
		case len(items) < in.maxItems():
			items = append(items, in.value(item, level))
		}
	})
	return items
}
