package fetch

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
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
	typed := &BodyInit{Content: Content{Type: "a/b"}}
	for _, test := range []struct {
		init RequestInit
		want string // the method, the type, and whether the original's body is used
	}{
		{RequestInit{}, "POST text/plain;charset=UTF-8 true"},
		{RequestInit{Method: new("put")}, "PUT text/plain;charset=UTF-8 true"},
		{RequestInit{Method: new("patch"), Headers: [][2]string{}}, "patch  true"},
		{RequestInit{Body: typed}, "POST text/plain;charset=UTF-8 true"},
		{RequestInit{Body: typed, Headers: [][2]string{}}, "POST a/b true"},
		{RequestInit{Method: new("get")}, "a GET request cannot have a body"},
		{RequestInit{Method: new("connect")}, ErrMethodForbidden.Error()},
	} {
		plain, _ := NewRequest(Client{}, Origin)
		text := &BodyInit{Content: *TextContent("x")}
		original, _ := plain.With(Client{}, RequestInit{Method: new("POST"), Body: text})
		made, err := original.With(Client{}, test.init)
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
		body   *BodyInit
		valid  bool
	}{{200, &BodyInit{}, true}, {204, nil, true}, {204, &BodyInit{}, false}, {199, nil, false}, {600, nil, false}} {
		if _, err := NewResponse(Client{}, test.body, ResponseInit{Status: test.status}); (err == nil) != test.valid {
			t.Errorf("%d with the body %v: got %v", test.status, test.body, err)
		}
	}
}

func TestGuards(t *testing.T) {
	pairs := [][2]string{
		{"Accept", "*/*"}, {"Content-Type", "application/json"}, {"Sec-A", "1"}, {"Set-Cookie", "a"},
		{"X-HTTP-Method", "GET, trace"},
	}
	for g, want := range map[guard]string{
		unguarded:     "accept content-type sec-a set-cookie x-http-method",
		requestGuard:  "accept content-type",
		noCORSGuard:   "accept",
		responseGuard: "accept content-type sec-a x-http-method",
	} {
		h, _ := guarded(g, pairs)
		if got := strings.Join(slices.Sorted(maps.Keys(h.values)), " "); got != want {
			t.Errorf("guard %d admits %q, want %q", g, got, want)
		}
	}
}

func TestDataURL(t *testing.T) {
	for data, want := range map[string]string{
		",a%20b":                  "text/plain;charset=US-ASCII a b",
		"Text/HTML; BASE64 ,aGk=": "text/html hi",
		";charset=utf-8,hi":       "text/plain;charset=utf-8 hi",
		"a/b;base64;c=d,aGk=":     "a/b;c=d aGk=",
		"nonsense,hi":             "text/plain;charset=US-ASCII hi",
	} {
		if r := fromDataURL(data); r.Type+" "+string(r.Body) != want {
			t.Errorf("%s: got %s %s, want %s", data, r.Type, r.Body, want)
		}
	}
}
