package fetch

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/abort"
)

func TestHeaders(t *testing.T) {
	for _, test := range []struct {
		add  [][2]string
		want string
	}{
		{[][2]string{{"B", " 1\t"}, {"a", "2"}, {"b", "3"}}, "[[a 2] [b 1, 3]] <nil>"},
		{[][2]string{{"Set-Cookie", "x"}, {"set-cookie", "y"}}, "[[set-cookie x] [set-cookie y]] <nil>"},
		{[][2]string{{"a b", "1"}}, "[] " + errHeaderName.Error()},
		{[][2]string{{"é", "1"}}, "[] " + errHeaderName.Error()},
		{[][2]string{{"a", "1\n2"}}, "[] " + errHeaderValue.Error()},
		{[][2]string{{"a", "€"}}, "[] " + errHeaderValue.Error()},
	} {
		var h Headers
		var err error
		for _, pair := range test.add {
			err = h.Append(pair[0], pair[1])
		}
		if got := fmt.Sprint(h.Sorted(), " ", err); got != test.want {
			t.Errorf("%q: got %s, want %s", test.add, got, test.want)
		}
	}
	if NetworkError().Headers.Set("a", "b") == nil {
		t.Error("the headers of a network error could be changed")
	}
}

func TestRequestWith(t *testing.T) {
	for _, test := range []struct {
		init RequestInit
		want string // the method, the type, and whether the original's body is used
	}{
		{RequestInit{}, "POST text/plain;charset=UTF-8 true"},
		{RequestInit{Method: new("put")}, "PUT text/plain;charset=UTF-8 true"},
		{RequestInit{Method: new("patch"), Headers: &Headers{}}, "patch  true"},
		{RequestInit{Body: &Content{Type: "a/b"}}, "POST text/plain;charset=UTF-8 false"},
		{RequestInit{Body: &Content{Type: "a/b"}, Headers: &Headers{}}, "POST a/b false"},
		{RequestInit{Method: new("get")}, "a GET request cannot have a body"},
		{RequestInit{Method: new("connect")}, ErrMethodForbidden.Error()},
	} {
		original, _ := NewRequest(Origin).With(RequestInit{Method: new("POST"), Body: TextContent("x")})
		made, err := original.With(test.init)
		got := fmt.Sprint(err)
		if err == nil {
			mediaType, _ := made.Headers.Get("Content-Type")
			got = fmt.Sprintf("%s %s %v", made.Method, mediaType, original.BodyUsed())
		}
		if got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestNewResponse(t *testing.T) {
	for _, test := range []struct {
		status int
		body   *Content
		valid  bool
	}{{200, &Content{}, true}, {204, nil, true}, {204, &Content{}, false}, {199, nil, false}, {600, nil, false}} {
		if _, err := NewResponse(test.status, "", &Headers{}, test.body); (err == nil) != test.valid {
			t.Errorf("%d with the body %v: got %v", test.status, test.body, err)
		}
	}
}

func TestSendAndConsume(t *testing.T) {
	for abortAt, want := range map[string]string{
		"never":    "response again:true body:text",
		"start":    "rejected:start",
		"sent":     "rejected:sent",
		"response": "response again:true rejected:response",
	} {
		a := agent.New(agent.Options{})
		signal := &abort.Signal{}
		reach := func(point string) {
			if point == abortAt {
				signal.Abort(a.Global.Host(), point)
			}
		}
		var got string
		reject := func(reason any) { got += fmt.Sprint("rejected:", reason) }
		read := func(body Content) { got += "body:" + string(body.Data) }
		q, _ := NewRequest(Origin + "/a").With(RequestInit{Signal: signal, HasSignal: true})
		n := &Network{Root: fstest.MapFS{"a": {Data: []byte("text")}}}
		reach("start")
		n.Send(a.Global, Origin, q, func(s *Response) {
			_ = s.Consume(a.Global, read, reject)
			got += fmt.Sprintf("response again:%v ", s.Consume(a.Global, read, reject) != nil)
			reach("response")
		}, reject)
		reach("sent")
		_ = a.Run()
		if got != want {
			t.Errorf("aborted at %s: got %q, want %q", abortAt, got, want)
		}
	}
}
