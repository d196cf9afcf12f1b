package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/textcodec"
)

type textEncoder struct{}

// https://encoding.spec.whatwg.org/#api
func declareEncoding(s *webidl.Set) {
	declare(s, "TextEncoder", func(c class[textEncoder]) {
		c.Constructor(func(call) textEncoder { return textEncoder{} })
		c.Fixed(dict{{"encoding", "utf-8"}})
		c.Method("encode", func(_ textEncoder, a call) any { return c.r.rt.Uint8Array([]byte(a.Arg(0).String())) })
		c.Method("encodeInto", func(_ textEncoder, a call) any {
			read, written := textcodec.EncodeInto(a.Arg(0).String(), c.r.memoryOf(a.Arg(1)))
			return dict{{"read", read}, {"written", written}}
		})
	})
	declare(s, "TextEncoderStream", func(c class[*textcodec.EncoderStream]) {
		c.Constructor(func(call) *textcodec.EncoderStream { return textcodec.NewEncoderStream(c.r.ecma()) })
		c.Fixed(dict{{"encoding", "utf-8"}})
		defineSides(c)
	})
	declare(s, "TextDecoder", func(c class[*textcodec.Decoder]) {
		c.Constructor(c.r.newDecoder)
		defineDecoder(c, func(d *textcodec.Decoder) *textcodec.Decoder { return d })
		c.Method("decode", func(d *textcodec.Decoder, a call) any {
			return must(d.Decode(c.r.memoryOf(a.Arg(0)), a.Arg(1).Get("stream").Bool()))(c.r)
		})
	})
	declare(s, "TextDecoderStream", func(c class[*textcodec.DecoderStream]) {
		c.Constructor(func(a call) *textcodec.DecoderStream {
			return textcodec.NewDecoderStream(c.r.ecma(), c.r.newDecoder(a))
		})
		defineDecoder(c, func(s *textcodec.DecoderStream) *textcodec.Decoder { return s.Decoder })
		defineSides(c)
	})
}

func (r *Realm) newDecoder(a call) *textcodec.Decoder {
	d := textcodec.NewDecoder(a.Arg(0).String())
	if d == nil {
		r.Check(ecma.RangeError("the encoding is not known"))
	}
	d.Fatal = a.Arg(1).Get("fatal").Bool()
	d.IgnoreBOM = a.Arg(1).Get("ignoreBOM").Bool()
	return d
}

// https://encoding.spec.whatwg.org/#interface-mixin-textdecodercommon
func defineDecoder[T any](c class[T], decoder func(T) *textcodec.Decoder) {
	c.Get("encoding", func(self T) any { return decoder(self).Name })
	c.Get("fatal", func(self T) any { return decoder(self).Fatal })
	c.Get("ignoreBOM", func(self T) any { return decoder(self).IgnoreBOM })
}
