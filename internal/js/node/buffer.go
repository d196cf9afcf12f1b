package node

import (
	"bytes"
	"unicode/utf8"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/node/codec"
)

// defineBytes defines the loops that Buffer is written on: see builtins/bytes.d.ts.
func (p *process) defineBytes(h primitives) {
	// window returns the memory of a view between two further arguments.
	window := func(a call, first int) []byte {
		start, end := a.Arg(first+1).Int(), a.Arg(first+2).Int()
		data := p.memory(a.Arg(first))
		end = min(max(end, 0), len(data))
		return data[min(max(start, 0), end):end]
	}
	encode := func(a call) []byte {
		text := a.Arg(0).String()
		p.rt.Reserve(2 * len(text))
		p.rt.Work(cost.AllocatedByte, len(text))
		return codec.Encoding(a.Arg(1).String()).Encode(text)
	}
	h.define("encode", func(a call) any { return p.rt.ArrayBuffer(encode(a)) })
	h.define("byteLength", func(a call) any { return len(encode(a)) })
	h.define("write", func(a call) any {
		encoding, data := codec.Encoding(a.Arg(1).String()), encode(a)
		room := window(a, 2)
		return copy(room, encoding.Fit(data, len(room)))
	})
	h.define("decode", func(a call) any {
		encoding, data := codec.Encoding(a.Arg(0).String()), window(a, 1)
		p.rt.Reserve(2 * len(data))
		text := encoding.Decode(data)
		p.rt.Work(cost.AllocatedByte, len(text))
		return p.rt.String(text)
	})
	h.define("compare", func(a call) any {
		x, y := p.memory(a.Arg(0)), p.memory(a.Arg(1))
		order := bytes.Compare(x, y)
		p.rt.Work(cost.AllocatedByte, min(len(x), len(y)))
		return order
	})
	h.define("search", func(a call) any {
		backwards := a.Arg(4).Bool()
		data, needle := window(a, 0), p.memory(a.Arg(3))
		var at, passed int
		if backwards {
			at = bytes.LastIndex(data, needle)
			passed = len(data) - max(at, 0)
		} else if at = bytes.Index(data, needle); at < 0 {
			passed = len(data)
		} else {
			passed = at
		}
		p.rt.Work(cost.AllocatedByte, passed)
		return at
	})
	h.define("isUTF8", func(a call) any {
		data := p.memory(a.Arg(0))
		valid := utf8.Valid(data)
		p.rt.Work(cost.AllocatedByte, len(data))
		return valid
	})
}

// memory returns the bytes of a view or a buffer, which are good until a script runs.
func (p *process) memory(v value) []byte {
	if kind := v.Kind(); kind != engine.TypedArray && !v.IsBufferSource() {
		p.throwNode("TypeError", "ERR_INVALID_ARG_TYPE", "argument must be a buffer")
	}
	return v.Bytes()
}
