package fetch

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
)

const ms = time.Millisecond

func chunk(delay time.Duration, text string) network.Message {
	return network.Message{Delay: delay, Data: []byte(text)}
}

func answering(response network.Response) *Network {
	return &Network{Latency: ms, Intercept: func(network.Request) *network.Response { return &response }}
}

func TestRead(t *testing.T) {
	three := []network.Message{chunk(10*ms, "a"), chunk(10*ms, "b"), chunk(10*ms, "c")}
	cut := []network.Message{{Delay: ms, Err: errors.New("cut")}}
	for _, test := range []struct {
		name     string
		body     string
		messages []network.Message
		busy     time.Duration // for each chunk
		cancelAt string
		want     string
	}{
		{name: "whole", body: "all", want: "1ms all, 1ms end"},
		{name: "empty", want: "1ms end"},
		{name: "timed", body: "0", messages: three, want: "1ms 0, 11ms a, 21ms b, 31ms c, 31ms end"},
		{name: "a busy loop joins chunks", messages: three, busy: 25 * ms, want: "11ms a, 36ms bc, 61ms end"},
		{name: "cancelled", messages: three, cancelAt: "b", want: "11ms a, 21ms b"},
		{name: "cancelled before its end", body: "all", cancelAt: "all", want: "1ms all"},
		{name: "closed", messages: []network.Message{{Delay: ms, Close: true}, chunk(0, "x")}, want: "2ms end"},
		{name: "broken", body: "a", messages: cut, want: "1ms a, 2ms cut"},
	} {
		a := agent.New(agent.Options{})
		var log []string
		note := func(text string) { log = append(log, fmt.Sprint(a.Now(), " ", text)) }
		n := answering(network.Response{Status: 200, Body: []byte(test.body), Next: network.Sequence(test.messages...)})
		n.Open(a.Global, network.Request{URL: Origin + "/"}, Options{}, func(transfer *Transfer) {
			transfer.Read(Reader{
				Chunk: func(data []byte) {
					note(string(data))
					a.Loop.Charge(test.busy)
					if string(data) == test.cancelAt {
						transfer.Cancel()
					}
				},
				End:  func() { note("end") },
				Fail: func(err error) { note(err.Error()) },
			})
		})
		_ = a.Run()
		if got := strings.Join(log, ", "); got != test.want || n.inFlight != 0 {
			t.Errorf("%s: got %q, want %q; %d in flight", test.name, got, test.want, n.inFlight)
		}
	}
}

func TestAnEndlessBodyIsBounded(t *testing.T) {
	n := answering(network.Response{Status: 200, Next: func() (network.Message, bool) { return chunk(0, "x"), true }})
	request := network.Request{URL: Origin + "/"}
	if n.Get(request).Err == nil {
		t.Error("it was read whole")
	}
	a := agent.New(agent.Options{})
	var size int
	n.Open(a.Global, request, Options{}, func(transfer *Transfer) {
		transfer.Read(Reader{Chunk: func(data []byte) {
			size = len(data)
			transfer.Cancel()
		}})
	})
	_ = a.Run()
	if size != maxBacklog {
		t.Errorf("the first chunk has %d bytes", size)
	}
}

// oneCookie keeps the last cookie that it was given, for every URL.
type oneCookie struct{ line string }

func (c *oneCookie) Header(string) string   { return c.line }
func (c *oneCookie) Receive(_, line string) { c.line = line }

func TestRedirects(t *testing.T) {
	for _, test := range []struct {
		status   int
		location string
		options  Options
		want     string // the last request, and the status that it got
	}{
		{302, "/b#x", Options{}, "GET b [] [secret] [id=1] : 200"},
		{303, "b", Options{Credentials: "omit"}, "GET b [] [secret] [] : 200"},
		{307, "/b", Options{}, "POST b [text/plain] [secret] [id=1] hi: 200"},
		{
			308, "https://b.example/", Options{Credentials: "same-origin", Origin: Origin},
			"POST https://b.example/ [text/plain] [] [] hi: 200",
		},
		{302, "/b", Options{Redirect: "manual"}, "POST a [text/plain] [secret] [] hi: 302"},
		{302, "/b", Options{Redirect: "error"}, "POST a [text/plain] [secret] [] hi: 0"},
		{302, "data:,x", Options{}, "POST a [text/plain] [secret] [] hi: 0"},
		{302, "/a", Options{}, "GET a [] [secret] [id=1] : 0"},
	} {
		var last string
		n := &Network{Cookies: &oneCookie{}, Intercept: func(q network.Request) *network.Response {
			h := q.Header
			last = fmt.Sprintf("%s %s %v %v %v %s",
				q.Method, Short(q.URL), h["content-type"], h["authorization"], h["cookie"], q.Body)
			if q.URL != Origin+"/a" {
				return &network.Response{Status: 200}
			}
			header := network.Header{"Location": {test.location}, "Set-Cookie": {"id=1"}}
			return &network.Response{Status: test.status, Header: header}
		}}
		request := network.Request{Method: "POST", URL: Origin + "/a", Body: []byte("hi")}
		request.Header = network.Header{"content-type": {"text/plain"}, "authorization": {"secret"}}
		response := n.Wait(agent.New(agent.Options{}).Global, request, test.options)
		if got := fmt.Sprint(last, ": ", response.Status); got != test.want {
			t.Errorf("%d to %s: got %q, want %q", test.status, test.location, got, test.want)
		}
	}
}

func TestCleanURLs(t *testing.T) {
	files := fstest.MapFS{}
	for name := range strings.FieldsSeq("index.html a.html b/index.html c c.html d.html d/index.html .html") {
		files[name] = &fstest.MapFile{}
	}
	for path, want := range map[string]string{
		"/": "index.html", "/a": "a.html", "/a/": "a.html", "/b": "b/index.html", "/b/": "b/index.html", "/c": "c",
		"/d": "d.html", "/d/": "d/index.html", "/%61": "a.html", "/../a": "a.html", "/e": "",
	} {
		if got, _ := FindFile(files, path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestPrices(t *testing.T) {
	prices := cost.Prices{cost.Request: 1e9, cost.Response: 10e9, cost.NetworkByte: 100e9} // in picoseconds
	for url, want := range map[string]time.Duration{Origin + "/": 212 * ms, "data:,ab": 200 * ms} {
		a := agent.New(agent.Options{Prices: prices})
		n := answering(network.Response{Status: 200, Body: []byte("ab")})
		n.Open(a.Global, network.Request{URL: url}, Options{}, func(transfer *Transfer) {
			transfer.Read(Reader{Chunk: func([]byte) {}, End: func() {}})
		})
		_ = a.Run()
		if a.Now() != want {
			t.Errorf("%s took %v, want %v", url, a.Now(), want)
		}
	}
}
