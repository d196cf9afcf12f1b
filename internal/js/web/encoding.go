package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/textcodec"
)

type textEncoder struct{}

// https://encoding.spec.whatwg.org/#api
func declareEncoding(s *webidl.Set) {
	declare(s, "TextEncoder", func(c class[textEncoder]) {
		c.Constructor(func(call) textEncoder { return textEncoder{} })
		c.Fixed(dict{{"encoding", "utf-8"}})
		c.Method("encode", func(_ textEncoder, a call) any {
			return c.rt.Uint8Array([]byte(webidl.WellFormed(webidl.StringOr(a.Arg(0), ""))))
		})
		c.Method("encodeInto", func(_ textEncoder, a call) any {
			read, written := textcodec.EncodeInto(usvString(a.Arg(0)), a.Arg(1).Bytes())
			return dict{{"read", read}, {"written", written}}
		})
	})
	declare(s, "TextDecoder", defineTextDecoder)
}

func defineTextDecoder(c class[*textcodec.Decoder]) {
	c.Constructor(func(a call) *textcodec.Decoder {
		d := textcodec.NewDecoder(webidl.StringOr(a.Arg(0), "utf-8"))
		if d == nil {
			c.rt.Throw(c.rt.NewError("RangeError", "the encoding is not known"))
		}
		d.Fatal = webidl.Option(a.Arg(1), "fatal").Bool()
		d.IgnoreBOM = webidl.Option(a.Arg(1), "ignoreBOM").Bool()
		return d
	})
	c.Get("encoding", func(d *textcodec.Decoder) any { return d.Name })
	c.Get("fatal", func(d *textcodec.Decoder) any { return d.Fatal })
	c.Get("ignoreBOM", func(d *textcodec.Decoder) any { return d.IgnoreBOM })
	c.Method("decode", func(d *textcodec.Decoder, a call) any {
		more := webidl.Option(a.Arg(1), "stream").Bool()
		var input []byte
		if !a.Arg(0).IsUndefined() {
			input = a.Arg(0).Bytes()
		}
		return must(d.Decode(input, more))(c.Realm)
	})
}
