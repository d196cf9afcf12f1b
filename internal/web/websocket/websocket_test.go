package websocket

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

const ms = time.Millisecond

// connect opens a socket whose server answers a round trip of 10 ms later.
func connect(g *agent.Global, response *network.Response, protocols ...string) *Socket {
	n := &fetch.Network{Latency: 10 * ms, Intercept: func(network.Request) *network.Response { return response }}
	s, _ := New(g, n, fetch.Origin, fetch.Origin+"/", "live", protocols)
	s.Data = func(m network.Message) any { return string(m.Data) }
	return s
}

func message(delay time.Duration, text string) network.Message {
	return network.Message{Delay: delay, Data: []byte(text)}
}

func TestEvents(t *testing.T) {
	echo := func(m network.Message) []network.Message { return []network.Message{m} }
	for _, test := range []struct {
		name     string
		response *network.Response
		onOpen   func(*Socket)
		want     string
	}{
		{name: "no answer", want: "10ms error, 10ms close 1006"},
		{name: "refused", response: &network.Response{Status: 403}, want: "10ms error, 10ms close 1006"},
		{
			name:     "a subprotocol that was not offered",
			response: &network.Response{Status: 101, Header: network.Header{"Sec-WebSocket-Protocol": {"b"}}},
			want:     "10ms error, 10ms close 1006",
		},
		{
			name:     "an answer passes a later message",
			response: &network.Response{Status: 101, Next: network.Sequence(message(15*ms, "late")), Reply: echo},
			onOpen:   func(s *Socket) { _ = s.Send([]byte("hi"), false) },
			want:     "10ms open, 20ms message hi, 25ms message late",
		},
		{
			name:     "closing drops what is on its way",
			response: &network.Response{Status: 200, Next: network.Sequence(message(ms, "a"), message(time.Hour, "b"))},
			onOpen:   func(s *Socket) { _ = s.Close(nil, "bye") },
			want:     "10ms open, 20ms close 1000",
		},
	} {
		a := agent.New(agent.Options{})
		s := connect(a.Global, test.response, "a")
		var log []string
		for _, name := range []string{"open", "message", "error", "close"} {
			s.On(name, func(e *dom.Event) {
				text := fmt.Sprintln(a.Now(), name, e.Fields["data"], e.Fields["code"])
				log = append(log, strings.TrimSpace(strings.ReplaceAll(text, " <nil>", "")))
				if name == "open" && test.onOpen != nil {
					test.onOpen(s)
				}
			})
		}
		_ = a.Run()
		if got := strings.Join(log, ", "); got != test.want || a.Now() > time.Second {
			t.Errorf("%s: got %q by %v, want %q", test.name, got, a.Now(), test.want)
		}
	}
}

func TestExploringKeepsEachSocketsOrder(t *testing.T) {
	for _, profile := range []agent.Profile{agent.Spec(), agent.Chromium()} {
		report := explore.Search(t.Context(), func(c core.Chooser) (order string) {
			a := agent.New(agent.Options{Profile: profile, Chooser: c})
			for _, texts := range []string{"ab", "12"} {
				next := network.Sequence(message(ms, texts[:1]), message(ms, texts[1:]))
				s := connect(a.Global, &network.Response{Status: 101, Next: next})
				s.On("message", func(e *dom.Event) { order += e.Fields["data"].(string) })
			}
			_ = a.Run()
			return order
		}, explore.Options{})
		var orders []string
		for _, outcome := range report.Outcomes {
			orders = append(orders, outcome.Value)
		}
		slices.Sort(orders)
		if got := strings.Join(orders, " "); got != "12ab 1a2b 1ab2 a12b a1b2 ab12" {
			t.Errorf("%s: got %s", profile.Name, got)
		}
	}
}

func TestARemovedFrameLeavesNoWork(t *testing.T) {
	a := agent.New(agent.Options{})
	frame := a.Window.NewFrame(trace.Document{}, nil)
	endless := func() (network.Message, bool) { return message(time.Hour, "tick"), true }
	s := connect(frame.Global, &network.Response{Status: 101, Next: endless})
	s.On("message", func(*dom.Event) { frame.Discard() })
	_ = a.Run()
	if a.Now() >= 2*time.Hour {
		t.Errorf("the run went on until %v", a.Now())
	}
}
