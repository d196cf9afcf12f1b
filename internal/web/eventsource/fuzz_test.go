package eventsource

import (
	"slices"
	"testing"
)

func FuzzChunksMayEndAnywhere(f *testing.F) {
	f.Add([]byte("\ufeffevent: a\r\ndata: é\rid: 1\nretry: 5\n\n: b\ndata\r\n\r\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var whole, piecemeal parser
		var got []event
		for chunk := range slices.Chunk(stream, 1) {
			got = append(got, piecemeal.parse(chunk)...)
		}
		if want := whole.parse(stream); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
