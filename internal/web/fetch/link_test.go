package fetch_test

import (
	"fmt"
	"path"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// A slowLink has a latency of 10 ms, and carries 1 kB a millisecond. It answers a path such as /20 with so many kB.
type slowLink struct {
	*fetch.Network
	*agent.Agent
	log []string
}

func newSlowLink() *slowLink {
	l := &slowLink{Agent: agent.New(agent.Options{})}
	l.Network = &fetch.Network{Latency: 10 * time.Millisecond, Bandwidth: 8e6}
	l.Intercept = func(request network.Request) *network.Response {
		size, _ := strconv.Atoi(path.Base(request.URL))
		return &network.Response{Status: 200, Body: make([]byte, size*1000)}
	}
	l.Timed = func(_ *agent.Global, t fetch.Timing) { l.note(t.Size/1000, " kB at ", t.End) }
	return l
}

func (l *slowLink) note(words ...any) { l.log = append(l.log, fmt.Sprint(words...)) }

func kilobytes(n int) network.Request { return network.Request{URL: fmt.Sprint(fetch.Origin, "/", n)} }

var listed = fetch.Initiator{Type: "other"}

func (l *slowLink) load(size int) (cancel func()) {
	return l.Load(l.Global, kilobytes(size), listed, func(*network.Response, fetch.Timing) {})
}

func (l *slowLink) at(ms time.Duration, run func()) {
	l.Global.QueueAt(ms*time.Millisecond, tasksources.Networking, tasksources.Task{Run: run})
}

func (l *slowLink) read(t *fetch.Transfer) {
	t.Read(fetch.Reader{Chunk: func(data []byte) { l.note(len(data), " bytes at ", l.Now()) }, End: func() {}})
}

func TestBandwidth(t *testing.T) {
	options := fetch.Options{Initiator: listed}
	for name, test := range map[string]struct {
		start func(*slowLink)
		want  []string
	}{
		"alone": {func(l *slowLink) { l.load(100) }, []string{"100 kB at 110ms"}},
		"shared": {
			func(l *slowLink) {
				l.load(100)
				l.load(20)
			},
			[]string{"20 kB at 50ms", "100 kB at 130ms"},
		},
		"overtaken": {
			func(l *slowLink) {
				l.load(100)
				l.at(50, func() { l.load(10) })
			},
			[]string{"10 kB at 80ms", "100 kB at 120ms"},
		},
		"withdrawn": {
			func(l *slowLink) {
				l.load(100)
				l.at(30, l.load(100))
			},
			[]string{"100 kB at 120ms"},
		},
		"unread": {
			func(l *slowLink) { l.Open(l.Global, kilobytes(100), options, func(*fetch.Transfer) {}) },
			[]string{"100 kB at 110ms"},
		},
		"read in chunks": {
			func(l *slowLink) { l.Open(l.Global, kilobytes(100), options, l.read) },
			[]string{"65536 bytes at 75.536ms", "34464 bytes at 110ms", "100 kB at 110ms"},
		},
		"read late": {
			func(l *slowLink) {
				l.Open(l.Global, kilobytes(100), options, func(t *fetch.Transfer) { l.at(60, func() { l.read(t) }) })
			},
			[]string{"50000 bytes at 60ms", "50000 bytes at 110ms", "100 kB at 110ms"},
		},
		"blocking": {
			func(l *slowLink) { l.at(0, func() { l.Wait(l.Global, kilobytes(100), options) }) },
			[]string{"100 kB at 110ms"},
		},
	} {
		l := newSlowLink()
		test.start(l)
		if err := l.Run(); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(test.want, l.log); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAFloodKeepsTheLinkBusy(t *testing.T) {
	l := newSlowLink()
	for i := range 1000 {
		l.load(10 - i%10)
	}
	if err := l.Run(); err != nil {
		t.Fatal(err)
	}
	if len(l.log) != 1000 || l.log[0] != "1 kB at 1.01s" || l.log[999] != "10 kB at 5.51s" {
		t.Errorf("%d came, from %q to %q", len(l.log), l.log[0], l.log[len(l.log)-1])
	}
}

func TestABodyTakesTheLinkForItsEncodedSize(t *testing.T) {
	const ms = time.Millisecond
	identity := network.Header{"content-encoding": {"identity"}}
	for name, test := range map[string]struct {
		response network.Response
		from, to time.Duration
	}{
		"text":                 {network.Response{Type: "text/javascript"}, 10 * ms, 11 * ms},
		"an image":             {network.Response{Type: "image/png"}, 109 * ms, 110 * ms},
		"text as it is":        {network.Response{Type: "text/css", Header: identity}, 109 * ms, 110 * ms},
		"a size that is known": {network.Response{Type: "text/css", EncodedSize: 30_000}, 39 * ms, 41 * ms},
	} {
		l := newSlowLink()
		test.response.Status = 200
		test.response.Body = make([]byte, 100_000)
		l.Intercept = func(network.Request) *network.Response { return &test.response }
		var got fetch.Timing
		l.Timed = func(_ *agent.Global, timing fetch.Timing) { got = timing }
		l.Open(l.Global, kilobytes(100), fetch.Options{Initiator: listed}, l.read)
		if err := l.Run(); err != nil || got.End <= test.from || got.End > test.to || got.Size != 100_000 {
			t.Errorf("%s: %d bytes at %v, and %v", name, got.Size, got.End, err)
		}
	}
}
