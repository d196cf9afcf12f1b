package node

import (
	"hash/crc32"

	"github.com/loopsim/loopsim/internal/node/zlib"
)

// codecSize is about what a codec holds, in bytes.
const codecSize = 1 << 20

// defineZlib defines the primitives of builtins/_zlib.d.ts.
func (p *process) defineZlib(h primitives) {
	h.define("crc32", func(a call) any {
		return float64(crc32.Update(uint32(a.Arg(1).Uint()), crc32.IEEETable, a.Arg(0).Bytes()))
	})
	h.define("codec", func(a call) any {
		p.rt.Reserve(codecSize)
		codec := p.newCodec(a.Arg(0))
		return p.Operation("step", 0, func(a call) any {
			step := codec.Step(a.Arg(0).Bytes(), zlib.Flush(a.Arg(1).Int()), a.Arg(2).Int())
			p.work("zlib", step.Takes, a.Arg(3))
			result := dict{{"output", p.rt.Uint8Array(step.Output)}, {"unused", step.Unused}}
			if step.Err != nil {
				result = append(result, dict{{"code", step.Err.Code}, {"message", step.Err.Message}}...)
			}
			return result
		})
	})
}

func (p *process) newCodec(settings value) zlib.Codec {
	options := zlib.Options{
		Format: zlib.Format(settings.Get("format").String()),
		Level:  settings.Get("level").Int(),
		Window: settings.Get("window").Int(),
	}
	if dictionary := settings.Get("dictionary"); !dictionary.IsUndefined() {
		options.Dictionary = dictionary.CopyBytes()
	}
	if !settings.Get("compresses").Bool() {
		return zlib.NewDecompressor(options)
	}
	codec, err := zlib.NewCompressor(options)
	p.Check(err)
	return codec
}
