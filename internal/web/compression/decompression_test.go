package compression

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"slices"
	"testing"
)

func TestInflaterTakesInputInAnyPieces(t *testing.T) {
	want := bytes.Repeat([]byte("orders "), 30_000)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(want)
	_ = w.Close()
	for _, size := range []int{1, 7, packed.Len()} {
		f := &inflater{format: "gzip"}
		resume, stop := iter.Pull(f.run)
		var got []byte
		for f.input = range slices.Chunk(packed.Bytes(), size) {
			for f.starved = false; !f.starved && f.err == nil; {
				resume()
				if len(f.output) > chunkSize {
					t.Errorf("a chunk has %d bytes", len(f.output))
				}
				got = append(got, f.output...)
				f.output = nil
			}
		}
		stop()
		if !bytes.Equal(got, want) || !errors.Is(f.err, io.EOF) {
			t.Errorf("pieces of %d gave %d bytes and %v", size, len(got), f.err)
		}
	}
}
