package chrome

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func packed(t *testing.T, file io.Reader) io.Reader {
	out, in := io.Pipe()
	t.Cleanup(func() { _ = out.Close() })
	go func() {
		w, _ := gzip.NewWriterLevel(in, gzip.HuffmanOnly)
		_, _ = io.Copy(w, file) // until the pipe is closed
	}()
	return out
}

func TestAnEndlessTraceIsRefused(t *testing.T) {
	most := limits{trace: 100_000, value: 20_000, events: 100}
	for _, c := range []struct{ start, repeated, want string }{
		{`[`, `{"name":"Other"},`, "GiB; record a shorter trace"},
		{`{`, `"metadata":[1],`, "GiB; record a shorter trace"},
		{`[{"name":"`, `name`, "a single value of over"},
		{`{"metadata":"`, `text`, "a single value of over"},
		{`[`, `{"name":"RunTask","ph":"X","dur":1},`, "million events or samples"},
	} {
		file := func() io.Reader { return io.MultiReader(strings.NewReader(c.start), &endless{text: c.repeated}) }
		for _, form := range []io.Reader{file(), packed(t, file())} {
			if _, err := read(form, most); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s%s gives %v, want %s", c.start, c.repeated, err, c.want)
			}
		}
	}
}
