// Package compression has CompressionStream and DecompressionStream.
//
// The formats are the standard's. The compressed bytes are Go's, and so differ from a browser's.
//
// https://compression.spec.whatwg.org/
package compression

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// A Format is "gzip", "deflate" or "deflate-raw".
type Format string

func (f Format) validate() error {
	if !slices.Contains([]Format{"gzip", "deflate", "deflate-raw"}, f) {
		return fmt.Errorf("%q is not a compression format", f)
	}
	return nil
}

// What the library holds for a stream, in bytes.
const (
	compressorSize   = 1 << 20
	decompressorSize = 128 << 10
)

var errChunk = errors.New("the chunk is not a buffer source")

// A Compressor is a CompressionStream.
type Compressor struct {
	streams.Conversion

	format Format
	writer io.WriteCloser // nil before the first chunk and after the last, since it is large
	output bytes.Buffer
}

// NewCompressor returns a pair of streams that compresses bytes.
func NewCompressor(realm ecma.Realm, format Format) (*Compressor, error) {
	if err := format.validate(); err != nil {
		return nil, err
	}
	c := &Compressor{format: format}
	c.SetUp(realm, c)
	return c, nil
}

func (c *Compressor) open() io.WriteCloser {
	if c.writer != nil {
		return c.writer
	}
	c.Realm.Reserve(compressorSize)
	switch c.format {
	case "gzip":
		const unix = 3
		w := gzip.NewWriter(&c.output)
		w.OS = unix
		c.writer = w
	case "deflate":
		c.writer = zlib.NewWriter(&c.output)
	default:
		c.writer, _ = flate.NewWriter(&c.output, flate.DefaultCompression) // only the level can be wrong
	}
	return c.writer
}

// Convert implements [streams.Converter].
func (c *Compressor) Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error {
	view, ok := c.Realm.ViewOf(chunk)
	if !ok {
		return errChunk
	}
	c.Realm.Work(cost.DeflatedByte, view.Length)
	_, _ = c.open().Write(view.Bytes(c.Realm)) // a buffer takes all
	return c.emit(enqueue)
}

// Flush implements [streams.Converter].
func (c *Compressor) Flush(enqueue func(ecma.Value) error) error {
	_ = c.open().Close() // a buffer takes all
	c.writer = nil
	return c.emit(enqueue)
}

func (c *Compressor) emit(enqueue func(ecma.Value) error) error {
	return emit(c.Realm, c.output.Next(c.output.Len()), enqueue)
}

func emit(realm ecma.Realm, output []byte, enqueue func(ecma.Value) error) error {
	if len(output) == 0 {
		return nil
	}
	chunk, err := ecma.NewBytes(realm, output)
	if err != nil {
		return err
	}
	return enqueue(chunk)
}
