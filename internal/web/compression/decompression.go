package compression

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"iter"
	"runtime"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// chunkSize is the most that one chunk of output has, as in Chromium.
const chunkSize = 64 << 10

// A Decompressor is a DecompressionStream.
type Decompressor struct {
	streams.Conversion

	inflater *inflater
	resume   func() (struct{}, bool) // nil before the first chunk
}

// NewDecompressor returns a pair of streams that decompresses bytes.
func NewDecompressor(realm ecma.Realm, format Format) (*Decompressor, error) {
	if err := format.validate(); err != nil {
		return nil, err
	}
	d := &Decompressor{inflater: &inflater{format: format}}
	d.SetUp(realm, d)
	return d, nil
}

// Convert implements [streams.Converter].
func (d *Decompressor) Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error {
	view, ok := d.Realm.ViewOf(chunk)
	if !ok {
		return errChunk
	}
	if d.resume == nil {
		d.start()
	}
	f := d.inflater
	f.input = bytes.Clone(view.Bytes(d.Realm)) // enqueueing can run a script
	for f.starved = false; !f.starved && f.err == nil; {
		d.resume()
		if err := d.emit(enqueue); err != nil {
			return err
		}
	}
	switch {
	case f.err != nil && !errors.Is(f.err, io.EOF):
		return errors.New("the compressed data is not valid")
	case len(f.input) > 0:
		return errors.New("something follows the end of the compressed data")
	}
	return nil
}

func (d *Decompressor) start() {
	d.Realm.Reserve(decompressorSize)
	d.inflater.output = make([]byte, 0, decompressorSize)
	var stop func()
	d.resume, stop = iter.Pull(d.inflater.run)
	// The coroutine refers only to the inflater, so it cannot keep a stream that is dropped half way.
	runtime.AddCleanup(d, func(stop func()) { stop() }, stop)
}

func (d *Decompressor) emit(enqueue func(ecma.Value) error) error {
	output := d.inflater.output
	d.inflater.output = output[:0]
	d.Realm.Work(cost.InflatedByte, len(output))
	return emit(d.Realm, output, enqueue)
}

// Flush implements [streams.Converter].
func (d *Decompressor) Flush(func(ecma.Value) error) error {
	if d.inflater.err == nil {
		return errors.New("the compressed data is cut short")
	}
	return nil
}

// An inflater runs as a coroutine, because the library asks for input where a stream is handed it.
// It pauses when it has a full chunk of output, or no more input.
type inflater struct {
	format        Format
	input, output []byte
	starved       bool
	err           error // io.EOF at the proper end
	pause         func(struct{}) bool
}

func (f *inflater) run(pause func(struct{}) bool) {
	f.pause = pause
	reader, err := f.open()
	// The library may pause in a read, while the output is taken, so it cannot read straight into that.
	piece := make([]byte, chunkSize)
	for err == nil {
		var n int
		n, err = reader.Read(piece[:chunkSize-len(f.output)])
		f.output = append(f.output, piece[:n]...)
		if len(f.output) == chunkSize && !pause(struct{}{}) {
			return
		}
	}
	f.err = err
}

func (f *inflater) open() (io.Reader, error) {
	switch f.format {
	case "gzip":
		reader, err := gzip.NewReader(f)
		if err == nil {
			reader.Multistream(false)
		}
		return reader, err
	case "deflate":
		return zlib.NewReader(f)
	default:
		return flate.NewReader(f), nil
	}
}

func (f *inflater) Read(to []byte) (int, error) {
	for len(f.input) == 0 {
		f.starved = true
		if !f.pause(struct{}{}) {
			return 0, io.ErrClosedPipe
		}
	}
	n := copy(to, f.input)
	f.input = f.input[n:]
	return n, nil
}

// ReadByte keeps the library from reading ahead, past the end of the compressed data.
func (f *inflater) ReadByte() (byte, error) {
	var one [1]byte
	_, err := f.Read(one[:])
	return one[0], err
}
