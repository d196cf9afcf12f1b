package node

import (
	"hash/crc32"

	"github.com/loopsim/loopsim/internal/zlib"
)

// About what a codec holds until its stream ends, in bytes.
const (
	compressorSize   = 800 << 10
	decompressorSize = 100 << 10
)

// defineZlib defines the primitives of builtins/_zlib.d.ts.
func (p *process) defineZlib(h primitives) {
	h.define("crc32", func(a call) any {
		return float64(crc32.Update(uint32(a.Arg(1).Uint()), crc32.IEEETable, a.Arg(0).Bytes()))
	})
	h.define("codec", p.codec)
}

// codec returns a Codec of builtins/_zlib.d.ts.
func (p *process) codec(a call) any {
	size := decompressorSize
	if a.Arg(0).Get("compresses").Bool() {
		size = compressorSize
	}
	codec := p.newCodec(a.Arg(0))
	var held *holding
	function := p.Operation("step", 0, func(a call) any {
		flush := zlib.Flush(a.Arg(1).Int())
		step := codec.Step(a.Arg(0).Bytes(), flush, a.Arg(2).Int())
		if flush == zlib.Finish || step.Err != nil {
			held.resize(0)
		}
		p.work("zlib", step.Takes, a.Arg(3))
		result := dict{{"output", p.rt.Uint8Array(step.Output)}, {"unused", step.Unused}}
		if step.Err != nil {
			result = append(result, dict{{"code", step.Err.Code}, {"message", step.Err.Message}}...)
		}
		return result
	})
	held = p.holdFor(function)
	held.resize(size)
	return function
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
