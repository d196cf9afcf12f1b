package trace

import "testing"

func TestOutput(t *testing.T) {
	tests := []struct {
		data Payload
		want bool
	}{
		{Console{"log", "line"}, true},
		{Console{"info", "line"}, true},
		{Console{"debug", "line"}, true},
		{Console{"warn", "line"}, false},
		{Console{"error", "line"}, false},
		{Error{"line"}, false},
		{nil, false},
	}
	for _, test := range tests {
		if line, ok := (Event{Data: test.data}).Output(); ok != test.want || ok != (line == "line") {
			t.Errorf("%#v: got %q, %v", test.data, line, ok)
		}
	}
}

func TestSiteString(t *testing.T) {
	for want, site := range map[string]Site{
		"a.js":     {URL: "a.js"},
		"a.js:2:5": {URL: "a.js", Line: 2, Column: 5, Function: "f"},
	} {
		if got := site.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTee(t *testing.T) {
	var order string
	a := func(Event) { order += "a" }
	b := func(Event) { order += "b" }
	for want, reader := range map[string]Reader{"ab": Tee(a, b), "a": Tee(a, nil), "b": Tee(nil, b)} {
		order = ""
		reader(Event{})
		if order != want {
			t.Errorf("got %s, want %s", order, want)
		}
	}
	if Tee(nil, nil) != nil {
		t.Error("two nil readers make one that is not nil")
	}
}
