package har

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A conversation plays the server's side of a WebSocket. A message waits for those of the page's that came before it.
type conversation struct {
	left     []Message
	expected []Message // the page's, that it has not sent yet
	unread   int       // how many the page has sent ahead of left
	clock    float64   // when the message before was recorded
	doubt    func(string)
}

// socket accepts a WebSocket.
func (a *Archive) socket(x *exchange, doubt func(string)) *network.Response {
	r := &network.Response{Status: 101, Header: maps.Clone(x.header), Delay: x.untilHeaders()}
	c := &conversation{left: a.messages(x), clock: x.opened(), doubt: doubt}
	if len(c.left) == 0 {
		doubt("is a WebSocket of which the HAR file has no messages")
	}
	c.expected = slices.DeleteFunc(slices.Clone(c.left), func(m Message) bool { return m.Type != "send" })
	r.Next = c.next
	// Vite's client pings its server for as long as the page is open, and gets no answer.
	if x.header.Get("sec-websocket-protocol") == "vite-hmr" {
		c.doubt = func(string) {}
	}
	r.Reply = c.hear
	return r
}

// messages returns those of a WebSocket, without its control frames. Playwright attaches them one a line.
func (a *Archive) messages(x *exchange) []Message {
	all := slices.Clone(x.Messages)
	for line := range bytes.Lines(a.attached[x.Response.Content.File]) {
		var m Message
		if json.Unmarshal(line, &m) == nil && m.Type != "" {
			all = append(all, m)
		}
	}
	return slices.DeleteFunc(all, func(m Message) bool { return m.Opcode > 2 || m.Opcode < 0 })
}

func (c *conversation) next() (network.Message, bool) {
	for len(c.left) > 0 {
		m := c.left[0]
		if m.Type == "send" && c.unread == 0 {
			break
		}
		c.left = c.left[1:]
		delay := duration(milliseconds(m.Time) - c.clock)
		c.clock = milliseconds(m.Time)
		if m.Type != "send" {
			return network.Message{Delay: delay, Data: m.bytes(), Binary: m.Opcode == 2}, true
		}
		c.unread--
	}
	return network.Message{}, false
}

func (c *conversation) hear(m network.Message) []network.Message {
	if m.Close {
		return nil
	}
	c.unread++
	if len(c.expected) == 0 {
		c.doubt("sent more messages than in the HAR file, which has no answers to them")
		return nil
	}
	if !bytes.Equal(m.Data, c.expected[0].bytes()) {
		c.doubt("sent other messages than in the HAR file, and got the recorded answers")
	}
	c.expected = c.expected[1:]
	return nil
}

func (m Message) bytes() []byte {
	if m.Opcode == 2 {
		if data, err := fetch.DecodeBase64(m.Data); err == nil {
			return data
		}
	}
	return []byte(m.Data)
}

// milliseconds converts a time since 1970, which DevTools has in seconds and Playwright in milliseconds.
func milliseconds(time float64) float64 {
	if time > 1e11 {
		return time
	}
	return float64(time * 1000) // rounded, lest it be fused with a sum
}

func (x *exchange) untilHeaders() time.Duration {
	t := x.Timings
	return duration(t.Blocked) + duration(t.DNS) + duration(t.Connect) + duration(t.Send) + duration(t.Wait)
}

// opened returns when the headers came, in milliseconds since 1970.
func (x *exchange) opened() float64 {
	return float64(x.Started.Add(x.untilHeaders()).UnixMicro()) / 1000
}

// stream makes a response's server-sent events come one by one.
func (x *exchange) stream(r *network.Response, doubt func(string)) error {
	body := r.Body
	r.Body = nil
	r.Delay = x.untilHeaders()
	isSanitized := slices.ContainsFunc(x.Events, func(e Event) bool { return e.Data == nil })
	switch {
	case len(x.Events) > 0 && !isSanitized:
		r.Next = network.Sequence(x.timedEvents()...)
	case isSanitized && body == nil:
		return errors.New("the HAR file was sanitized, so its events have no data; export it with sensitive data")
	default:
		doubt("is a stream whose events have no times in the HAR file, so they were spread evenly")
		r.Next = spread(body, duration(x.Timings.Receive))
	}
	return nil
}

func (x *exchange) timedEvents() (chunks []network.Message) {
	clock := x.opened()
	for _, e := range x.Events {
		data := strings.ReplaceAll(*e.Data, "\n", "\ndata: ")
		text := fmt.Appendf(nil, "event: %s\nid: %s\ndata: %s\n\n", e.Name, e.ID, data)
		chunks = append(chunks, network.Message{Delay: duration(milliseconds(e.Time) - clock), Data: text})
		clock = milliseconds(e.Time)
	}
	return chunks
}

// spread returns a [network.Response.Next] that gives the events of a body at equal intervals.
func spread(body []byte, over time.Duration) func() (network.Message, bool) {
	end := []byte("\n\n")
	if bytes.Contains(body, []byte("\r\n\r\n")) {
		end = []byte("\r\n\r\n")
	}
	interval := over / time.Duration(max(bytes.Count(body, end), 1))
	return func() (network.Message, bool) {
		event, _, _ := bytes.Cut(body, end)
		chunk := body[:min(len(event)+len(end), len(body))]
		body = body[len(chunk):]
		return network.Message{Delay: interval, Data: chunk}, len(chunk) > 0
	}
}
