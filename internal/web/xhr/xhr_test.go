package xhr

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

const file = fetch.Origin + "/a.txt"

func newRequest(g *agent.Global) *Request {
	root := fstest.MapFS{"a.txt": {Data: []byte("caf\xe9")}}
	return New(g, &fetch.Network{Root: root, Latency: 10 * time.Millisecond}, fetch.Origin)
}

func TestEvents(t *testing.T) {
	shorten := func(x *Request) { _ = x.SetTimeout(time.Millisecond) }
	reopen := func(x *Request) { _ = x.Open("GET", file, true) }
	for _, test := range []struct {
		name, method, url string
		synchronous       bool
		at                string // the event at which to act
		act               func(*Request)
		want              string // a state, or an event; "^" marks the upload's
	}{
		{name: "a file", want: "1 loadstart 2 3 progress 4 load loadend"},
		{name: "no body", method: "head", want: "1 loadstart 2 4 load loadend"},
		{name: "an upload", method: "POST", want: "1 loadstart ^loadstart ^progress ^load ^loadend 2 4 load loadend"},
		{name: "no answer", url: "https://other.example/", want: "1 loadstart 4 error loadend"},
		{name: "synchronous", synchronous: true, want: "1 4 load loadend"},
		{name: "abort at once", at: "loadstart", act: (*Request).Abort, want: "1 loadstart 4 abort loadend"},
		{name: "abort midway", at: "2", act: (*Request).Abort, want: "1 loadstart 2 4 abort loadend"},
		{
			name: "abort an upload", method: "PUT", at: "^loadstart", act: (*Request).Abort,
			want: "1 loadstart ^loadstart 4 ^abort ^loadend abort loadend",
		},
		{name: "open again", at: "3", act: reopen, want: "1 loadstart 2 3 1"},
		{name: "a timeout set late", at: "loadstart", act: shorten, want: "1 loadstart 4 timeout loadend"},
	} {
		a := agent.New(agent.Options{})
		x := newRequest(a.Global)
		var log []string
		note := func(event string) {
			log = append(log, event)
			if event == test.at {
				test.act(x)
			}
		}
		x.On("readystatechange", func(*dom.Event) { note(fmt.Sprint(x.State())) })
		for name := range strings.FieldsSeq("loadstart progress abort error load timeout loadend") {
			x.On(name, func(*dom.Event) { note(name) })
			x.Upload.On(name, func(*dom.Event) { note("^" + name) })
		}
		_ = x.Open(cmp.Or(test.method, "GET"), cmp.Or(test.url, file), !test.synchronous)
		_ = x.Send(fetch.TextContent("body"), true)
		_ = a.Run()
		if got := strings.Join(log, " "); got != test.want || x.HasPendingActivity() {
			t.Errorf("%s: got %q, want %q; pending: %v", test.name, got, test.want, x.HasPendingActivity())
		}
	}
}

func TestErrors(t *testing.T) {
	for _, test := range []struct {
		want string
		use  func(*Request) error
	}{
		{"InvalidStateError", func(x *Request) error { return x.Send(nil, false) }},
		{"InvalidStateError", func(x *Request) error { return x.SetHeader("a", "b") }},
		{"SyntaxError", func(x *Request) error { return x.Open("G T", file, true) }},
		{"SecurityError", func(x *Request) error { return x.Open("trace", file, true) }},
		{"SyntaxError", func(x *Request) error { return cmp.Or(x.Open("GET", file, true), x.SetHeader("a", "b\nc")) }},
		{"InvalidAccessError", func(x *Request) error { return cmp.Or(x.SetTimeout(1), x.Open("GET", file, false)) }},
		{"NetworkError", func(x *Request) error {
			return cmp.Or(x.Open("GET", "http://x/", false), x.Send(nil, false))
		}},
	} {
		err := test.use(newRequest(agent.New(agent.Options{}).Global))
		if e, ok := errors.AsType[*dom.Exception](err); !ok || e.Name != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestText(t *testing.T) {
	for override, want := range map[string]string{"": "caf\uFFFD", "text/plain; charset=latin1": "café"} {
		x := newRequest(agent.New(agent.Options{}).Global)
		_ = cmp.Or(x.OverrideMIMEType(override), x.Open("GET", file, false), x.Send(nil, false))
		if got, _ := x.Text(); got != want {
			t.Errorf("as %q: got %q, want %q", override, got, want)
		}
	}
}

func TestARemovedFrameLeavesNoWork(t *testing.T) {
	a := agent.New(agent.Options{})
	frame := a.Window.NewFrame(trace.Document{}, nil)
	x := newRequest(frame.Global)
	_ = cmp.Or(x.SetTimeout(time.Hour), x.Open("GET", file, true), x.Send(nil, false))
	before := len(a.Pending())
	frame.Discard()
	if after := len(a.Pending()); after != before-2 {
		t.Errorf("of %d pieces of work, %d are left", before, after)
	}
}
