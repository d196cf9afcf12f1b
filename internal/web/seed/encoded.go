package seed

import (
	"encoding/base64"
	"errors"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// A decoder reads Playwright's encoding of the values that JSON cannot express. Each is an object whose first property
// names its kind, such as {"d": "2025-01-01T00:00:00Z"}. A container is an array that starts with its kind, such as
// ["a", 1, 2], or in older versions an object too: {"a": [1, 2], "id": 1}.
type decoder struct {
	containers []*structured.Object // in the order that they are met, which is how references count them
	failed     bool
}

func decode(encoded structured.Value) (structured.Value, error) {
	var d decoder
	v := d.value(encoded)
	if d.failed {
		return nil, errors.New("it has an encoded value, such as a date, that is not as Playwright writes it")
	}
	return v, nil
}

func (d *decoder) fail() structured.Value {
	d.failed = true
	return nil
}

func (d *decoder) value(encoded structured.Value) structured.Value {
	o, isObject := encoded.(*structured.Object)
	switch {
	case !isObject:
		return encoded
	case len(o.Entries) == 0:
		return d.fail()
	case o.Slots != nil:
		items := itemsIn(o)
		return d.container(items[0], items[1:])
	}
	kind, content := o.Entries[0].Key, o.Entries[0].Value
	switch kind {
	case "a":
		return d.container(kind, itemsIn(content))
	case "o":
		pair := func(p structured.Value) []structured.Value { return []structured.Value{field(p, "k"), field(p, "v")} }
		return d.container(kind, slices.Concat(sequences.Map(itemsIn(content), pair)...))
	case "ref":
		return d.reference(content)
	case "v":
		return special(content)
	}
	return d.leaf(kind, content)
}

func (d *decoder) container(kind structured.Value, encoded []structured.Value) structured.Value {
	o := &structured.Object{}
	d.containers = append(d.containers, o)
	items := sequences.Map(encoded, d.value)
	switch {
	case kind == "a":
		return fillArray(o, items)
	case kind == "s":
		o.Slots = structured.Set{}
		for _, item := range items {
			o.Entries = append(o.Entries, structured.Entry{Key: item})
		}
		return o
	case kind != "m" && kind != "o", len(items)%2 != 0:
		return d.fail()
	case kind == "m":
		o.Slots = structured.Map{}
	}
	for pair := range slices.Chunk(items, 2) {
		if _, isName := pair[0].(string); !isName && kind == "o" {
			return d.fail()
		}
		o.Entries = append(o.Entries, structured.Entry{Key: pair[0], Value: pair[1]})
	}
	return o
}

func (d *decoder) reference(id structured.Value) structured.Value {
	n, _ := id.(float64)
	if n < 1 || n > float64(len(d.containers)) {
		return d.fail()
	}
	o := d.containers[int(n)-1]
	o.Shared = true
	return o
}

func special(name structured.Value) structured.Value {
	switch name {
	case "null":
		return nil
	case "NaN":
		return math.NaN()
	case "Infinity":
		return math.Inf(1)
	case "-Infinity":
		return math.Inf(-1)
	case "-0":
		return math.Copysign(0, -1)
	}
	return structured.Undefined{}
}

func (d *decoder) leaf(kind, content structured.Value) structured.Value {
	written, _ := content.(string)
	switch kind {
	case "bi":
		if _, ok := new(big.Int).SetString(written, 10); ok {
			return structured.BigInt(written)
		}
	case "d":
		if date, err := time.Parse(time.RFC3339, written); err == nil {
			return &structured.Object{Slots: structured.Date(date.UnixMilli())}
		}
		if content == nil {
			return &structured.Object{Slots: structured.Date(math.NaN())}
		}
	case "r":
		return &structured.Object{Slots: structured.RegExp{Source: textIn(content, "p"), Flags: textIn(content, "f")}}
	case "e":
		e := &structured.Object{Slots: structured.ErrorNamed(textIn(content, "n"))}
		e.Define("message", textIn(content, "m"))
		e.Define("stack", textIn(content, "s"))
		return e
	case "ab", "ta":
		return d.binary(textIn(content, "b"), textIn(content, "k"))
	}
	return d.fail()
}

// binary returns a buffer, or a typed array if it has a kind.
func (d *decoder) binary(encoded, kind string) structured.Value {
	bytes, err := base64.StdEncoding.DecodeString(encoded)
	buffer := &structured.Object{Slots: structured.Buffer{Bytes: bytes}}
	name := map[string]string{
		"i8": "Int8", "ui8": "Uint8", "ui8c": "Uint8Clamped", "i16": "Int16", "ui16": "Uint16", "i32": "Int32",
		"ui32": "Uint32", "f32": "Float32", "f64": "Float64", "bi64": "BigInt64", "bui64": "BigUint64",
	}[kind]
	switch {
	case err != nil, kind != "" && name == "":
		return d.fail()
	case kind == "":
		return buffer
	}
	return &structured.Object{Slots: structured.View{Buffer: buffer, Type: name + "Array", Length: len(bytes)}}
}

func itemsIn(array structured.Value) []structured.Value {
	o, isObject := array.(*structured.Object)
	if !isObject {
		return nil
	}
	return sequences.Map(o.Entries, func(e structured.Entry) structured.Value { return e.Value })
}

func field(object structured.Value, name string) (v structured.Value) {
	if o, ok := object.(*structured.Object); ok {
		v, _ = o.Property(name)
	}
	return v
}

func textIn(object structured.Value, name string) string {
	s, _ := field(object, name).(string)
	return s
}
