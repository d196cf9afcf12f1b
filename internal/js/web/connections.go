package web

import (
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/eventsource"
	"github.com/loopsim/loopsim/internal/web/fileapi"
	"github.com/loopsim/loopsim/internal/web/streams"
	"github.com/loopsim/loopsim/internal/web/websocket"
)

func declareConnections(s *webidl.Set) {
	declare(s, "WebSocket", defineWebSocket)
	declareEventInterface(s, "CloseEvent")
	declare(s, "EventSource", defineEventSource)
	extend(s, "Navigator", func(c class[navigator]) {
		c.Method("sendBeacon", func(_ navigator, a call) any {
			if _, ok := c.r.Native(a.Arg(1)).(*streams.Readable); ok {
				c.r.rt.ThrowTypeError("the body of a beacon cannot be a stream")
			}
			url := c.r.parseURL(a.Arg(0).String(), c.r.baseURL(), "TypeError").Href(false)
			return must(c.r.Network.SendBeacon(c.r.global, url, c.r.bodyOf(a.Arg(1))))(c.r)
		})
	})
}

// https://websockets.spec.whatwg.org/#the-websocket-interface
func defineWebSocket(c class[*websocket.Socket]) {
	c.Constructor(c.r.newWebSocket)
	c.Get("url", func(s *websocket.Socket) any { return s.URL })
	c.Get("readyState", func(s *websocket.Socket) any { return int(s.State()) })
	c.Get("bufferedAmount", func(s *websocket.Socket) any { return s.BufferedAmount() })
	c.Get("protocol", func(s *websocket.Socket) any { return s.Protocol })
	c.Get("extensions", func(s *websocket.Socket) any { return s.Extensions })
	c.Attribute("binaryType",
		func(s *websocket.Socket) any { return s.BinaryType },
		func(s *websocket.Socket, v value) { s.BinaryType = v.String() },
	)
	c.Action("send", func(s *websocket.Socket, a call) {
		data := c.r.BytesOf(a.Arg(0))
		c.r.rt.Reserve(len(data)) // the answer may be as long
		c.r.Check(s.Send(data, a.Arg(0).IsObject()))
	})
	c.Action("close", func(s *websocket.Socket, a call) {
		c.r.Check(s.Close(webidl.Optional(a.Arg(0), value.Int), webidl.StringOr(a.Arg(1), "")))
	})
}

func (r *Realm) newWebSocket(a call) *websocket.Socket {
	offered := []value{a.Arg(1)}
	if a.Arg(1).IsObject() {
		offered = webidl.Items(a.Arg(1))
	}
	protocols := sequences.Map(offered, value.String)
	s := must(websocket.New(r.global, r.Network, r.originName(), r.baseURL(), a.Arg(0).String(), protocols))(r)
	s.Data = func(m network.Message) any {
		switch {
		case !m.Binary:
			return utf8Text(m.Data)
		case s.BinaryType == "blob":
			return blob{fileapi.NewBlob(m.Data, "")}
		}
		return r.rt.ArrayBuffer(m.Data)
	}
	return s
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#the-eventsource-interface
func defineEventSource(c class[*eventsource.Source]) {
	c.Constructor(func(a call) *eventsource.Source {
		withCredentials := a.Arg(1).Get("withCredentials").Bool()
		return eventsource.New(c.r.global, c.r.Network, c.r.originName(), c.r.resolve(a.Arg(0)), withCredentials)
	})
	c.Get("url", func(s *eventsource.Source) any { return s.URL })
	c.Get("withCredentials", func(s *eventsource.Source) any { return s.WithCredentials })
	c.Get("readyState", func(s *eventsource.Source) any { return int(s.State()) })
	c.Action("close", func(s *eventsource.Source, _ call) { s.Close() })
}
