// Package compression has CompressionStream and DecompressionStream.
//
// https://compression.spec.whatwg.org/
package compression

import (
	"errors"
	"fmt"
	"math"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
	"github.com/loopsim/loopsim/internal/zlib"
)

// A Format is "gzip", "deflate" or "deflate-raw".
type Format string

var formats = map[Format]zlib.Format{"gzip": zlib.Gzip, "deflate": zlib.Deflate, "deflate-raw": zlib.Raw}

func (f Format) options() (zlib.Options, error) {
	format, ok := formats[f]
	if !ok {
		return zlib.Options{}, fmt.Errorf("%q is not a compression format", f)
	}
	return zlib.Options{Format: format, Level: zlib.DefaultLevel, OneMember: true}, nil
}

// What the library holds for a stream, in bytes.
const (
	compressorSize   = 1 << 20
	decompressorSize = 128 << 10
)

// chunkSize is the most that one chunk of decompressed output has, as in Chromium.
const chunkSize = 64 << 10

var errChunk = errors.New("the chunk is not a buffer source")

// A Compressor is a CompressionStream.
type Compressor struct {
	streams.Conversion

	options zlib.Options
	codec   zlib.Codec // nil before the first chunk and after the last, since it is large
}

// NewCompressor returns a pair of streams that compresses bytes.
func NewCompressor(realm ecma.Realm, format Format) (*Compressor, error) {
	options, err := format.options()
	if err != nil {
		return nil, err
	}
	c := &Compressor{options: options}
	c.SetUp(realm, c)
	return c, nil
}

func (c *Compressor) open() zlib.Codec {
	if c.codec == nil {
		c.Realm.Reserve(compressorSize)
		c.codec, _ = zlib.NewCompressor(c.options) // only the level can be wrong
	}
	return c.codec
}

// Convert implements [streams.Converter].
func (c *Compressor) Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error {
	view, ok := c.Realm.ViewOf(chunk)
	if !ok {
		return errChunk
	}
	c.Realm.Work(cost.DeflatedByte, view.Length)
	step := c.open().Step(view.Bytes(c.Realm), zlib.NoFlush, math.MaxInt)
	return emit(c.Realm, step.Output, enqueue)
}

// Flush implements [streams.Converter].
func (c *Compressor) Flush(enqueue func(ecma.Value) error) error {
	step := c.open().Step(nil, zlib.Finish, math.MaxInt)
	c.codec = nil
	return emit(c.Realm, step.Output, enqueue)
}

// A Decompressor is a DecompressionStream.
type Decompressor struct {
	streams.Conversion

	options zlib.Options
	codec   zlib.Codec // nil before the first chunk
}

// NewDecompressor returns a pair of streams that decompresses bytes.
func NewDecompressor(realm ecma.Realm, format Format) (*Decompressor, error) {
	options, err := format.options()
	if err != nil {
		return nil, err
	}
	d := &Decompressor{options: options}
	d.SetUp(realm, d)
	return d, nil
}

// Convert implements [streams.Converter].
func (d *Decompressor) Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error {
	view, ok := d.Realm.ViewOf(chunk)
	if !ok {
		return errChunk
	}
	if d.codec == nil {
		d.Realm.Reserve(decompressorSize)
		d.codec = zlib.NewDecompressor(d.options)
	}
	for input := view.Bytes(d.Realm); ; input = nil {
		step := d.codec.Step(input, zlib.NoFlush, chunkSize)
		d.Realm.Work(cost.InflatedByte, len(step.Output))
		switch err := emit(d.Realm, step.Output, enqueue); {
		case err != nil:
			return err
		case step.Err != nil:
			return errors.New("the compressed data is not valid")
		case step.Unused > 0:
			return errors.New("something follows the end of the compressed data")
		case len(step.Output) < chunkSize:
			return nil
		}
	}
}

// Flush implements [streams.Converter].
func (d *Decompressor) Flush(func(ecma.Value) error) error {
	if d.codec == nil || d.codec.Step(nil, zlib.Finish, math.MaxInt).Err != nil {
		return errors.New("the compressed data is cut short")
	}
	return nil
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
