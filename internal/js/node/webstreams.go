package node

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// defineWebStreams lets the stream module look into the web's streams: see builtins/webstreams.d.ts.
func (p *process) defineWebStreams(h primitives) {
	stream := func(a call) streams.Observable {
		return webidl.As[streams.Observable](p.Realm, a.Arg(0), "ReadableStream or WritableStream")
	}
	h.define("state", func(a call) any { return stream(a).State() })
	h.define("ended", func(a call) any { return stream(a).Ended() })
	h.action("fail", func(a call) { stream(a).Fail(a.Arg(1)) })
	h.define("isDisturbed", func(a call) any {
		return webidl.As[*streams.Readable](p.Realm, a.Arg(0), "ReadableStream").Disturbed()
	})
}
