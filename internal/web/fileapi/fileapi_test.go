package fileapi

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
)

func TestSlice(t *testing.T) {
	for bounds, want := range map[[2]int]string{
		{0, 99}: "abcde", {1, 3}: "bc", {-2, 99}: "de", {-99, -4}: "a", {3, 1}: "", {9, 99}: "",
	} {
		if got := NewBlob([]byte("abcde"), "").Slice(bounds[0], bounds[1], "").Data; string(got) != want {
			t.Errorf("%v: got %q, want %q", bounds, got, want)
		}
	}
}

func TestText(t *testing.T) {
	for _, test := range []struct{ data, mediaType, label, want string }{
		{"é", "", "", "é"},
		{"\xe9", "", "latin1", "é"},
		{"\xe9", "Text/Plain;Charset=Latin1", "unknown", "é"},
		{"\xe9", "é;charset=latin1", "", "\uFFFD"},
		{"\xff\xfe\xe9\x00", "", "latin1", "é"},
	} {
		if got := NewBlob([]byte(test.data), test.mediaType).Text(test.label); got != test.want {
			t.Errorf("%+q: got %q", test, got)
		}
	}
}

func TestReader(t *testing.T) {
	read := func(r *Reader, text string) error {
		return r.Read(NewBlob([]byte(text), ""), func() any { return text })
	}
	for _, test := range []struct {
		text, at string
		act      func(*Reader)
		want     string
		result   any
	}{
		{"x", "", nil, "loadstart progress load loadend", "x"},
		{"", "", nil, "loadstart load loadend", ""},
		{"x", "loadstart", (*Reader).Abort, "loadstart abort loadend", nil},
		{"x", "progress", func(r *Reader) { _ = read(r, "busy") }, "loadstart progress load loadend", "x"},
		{"x", "load", func(r *Reader) { _ = read(r, "") }, "loadstart progress load loadstart load loadend", ""},
	} {
		a := agent.New(agent.Options{})
		r := NewReader(a.Global)
		var log []string
		for name := range strings.FieldsSeq("loadstart progress abort load loadend") {
			r.On(name, func(*dom.Event) {
				log = append(log, name)
				if name == test.at {
					test.at = ""
					test.act(r)
				}
			})
		}
		_ = read(r, test.text)
		_ = a.Run()
		if got := strings.Join(log, " "); got != test.want || r.Result() != test.result || r.State() != Done {
			t.Errorf("got %q and %v in state %d, want %q and %v", got, r.Result(), r.State(), test.want, test.result)
		}
	}
}
