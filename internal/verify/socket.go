package verify

import (
	"cmp"
	"context"
	"encoding/binary"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/websocket"

	"github.com/loopsim/loopsim/agent/network"
)

// messages is the codec of a [network.Message].
var messages = websocket.Codec{
	Marshal: func(value any) ([]byte, byte, error) {
		switch m := value.(network.Message); {
		case m.Close && m.Code == 0:
			return nil, websocket.CloseFrame, nil
		case m.Close:
			return append(binary.BigEndian.AppendUint16(nil, uint16(m.Code)), m.Data...), websocket.CloseFrame, nil
		case m.Binary:
			return m.Data, websocket.BinaryFrame, nil
		default:
			return m.Data, websocket.TextFrame, nil
		}
	},
	Unmarshal: func(data []byte, kind byte, value any) error {
		*value.(*network.Message) = network.Message{Data: data, Binary: kind == websocket.BinaryFrame}
		return nil
	},
}

// A socket is a WebSocket on which a mock is played.
type socket struct {
	*server

	ctx        context.Context
	end        func()
	connection *websocket.Conn
	response   *network.Response
	heard      chan struct{} // wakes a feed that waits for the page
	closing    atomic.Bool   // the mock has sent its close frame
}

func (s *server) playSocket(w http.ResponseWriter, r *http.Request, response *network.Response) {
	handshake := func(config *websocket.Config, _ *http.Request) error {
		if len(config.Protocol) > 0 {
			config.Protocol = []string{cmp.Or(response.Header.Get("Sec-WebSocket-Protocol"), config.Protocol[0])}
		}
		return nil
	}
	websocket.Server{Handshake: handshake, Handler: func(connection *websocket.Conn) {
		ctx, end := context.WithCancel(r.Context())
		k := &socket{server: s, ctx: ctx, end: end, connection: connection, response: response}
		k.heard = make(chan struct{}, 1)
		context.AfterFunc(ctx, func() { _ = connection.SetDeadline(time.Now()) })
		var senders sync.WaitGroup
		senders.Go(k.feed)
		k.listen(&senders)
		if ctx.Err() == nil && !k.closing.Load() {
			_ = connection.Close() // the page has closed it, and waits for an answer
		}
		end()
		senders.Wait()
	}}.ServeHTTP(w, r)
}

func (k *socket) feed() {
	if len(k.response.Body) > 0 {
		k.send(network.Message{Data: k.response.Body}, time.Now())
	}
	for due := time.Now(); k.ctx.Err() == nil && !k.closing.Load(); {
		if message, ok := k.next(k.response); ok {
			due = k.send(message, due)
			continue
		}
		select {
		case <-k.heard:
			due = time.Now().Add(k.latency)
		case <-k.ctx.Done():
		}
	}
}

func (k *socket) listen(senders *sync.WaitGroup) {
	for {
		var message network.Message
		if messages.Receive(k.connection, &message) != nil {
			return
		}
		if replies := k.reply(message); len(replies) > 0 {
			senders.Go(func() {
				due := time.Now().Add(k.latency)
				for _, reply := range replies {
					due = k.send(reply, due)
				}
			})
		}
		select {
		case k.heard <- struct{}{}:
		default:
		}
	}
}

func (k *socket) reply(message network.Message) []network.Message {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.response.Reply == nil {
		return nil
	}
	return k.response.Reply(message)
}

// send sends a message once its delay has passed since a time, and returns when that was.
func (k *socket) send(message network.Message, since time.Time) time.Time {
	due := since.Add(message.Delay)
	if !sleep(k.ctx, time.Until(due)) || k.closing.Load() {
		return due
	}
	k.closing.CompareAndSwap(false, message.Close)
	if message.Err != nil || messages.Send(k.connection, message) != nil {
		k.end()
	}
	return due
}
