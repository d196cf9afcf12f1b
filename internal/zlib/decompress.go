package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"iter"
	"runtime"
	"time"

	brrr "github.com/molecule-man/go-brrr"
)

const (
	timePerOutputByte = 4 * time.Nanosecond
	gzipMagic         = 0x1f
	pieceSize         = 32 << 10
)

type decompressor struct {
	*inflater
	resume func() (struct{}, bool)
}

// NewDecompressor returns a codec that decompresses.
func NewDecompressor(o Options) Codec {
	d := &decompressor{inflater: &inflater{Options: o}}
	var stop func()
	d.resume, stop = iter.Pull(d.run)
	// The coroutine refers only to the inflater, so it cannot keep a codec that is dropped half way.
	runtime.AddCleanup(d, func(stop func()) { stop() }, stop)
	return d
}

func (d *decompressor) Step(input []byte, flush Flush, room int) Step {
	d.input = append(d.input, input...)
	d.last = d.last || flush == Finish
	for d.starved = false; !d.starved && d.err == nil && d.output.Len() < room; {
		d.resume()
	}
	step := Step{Output: d.output.Next(room)}
	step.Takes = time.Duration(len(step.Output)) * timePerOutputByte
	switch {
	case d.err == nil || len(step.Output) == room:
	case errors.Is(d.err, io.EOF):
		step.Unused = len(d.input)
		d.input = nil
	default:
		step.Err = d.describe(d.err)
	}
	return step
}

// An inflater runs as a coroutine, because the library asks for input where a stream is handed it.
// It pauses when it has a piece of output, or no more input.
type inflater struct {
	Options
	input         []byte
	output        bytes.Buffer
	starved, last bool
	err           error // io.EOF at the proper end
	pause         func(struct{}) bool
}

func (f *inflater) run(pause func(struct{}) bool) {
	f.pause = pause
	if f.Format == Unzip {
		f.Format = Deflate
		if f.wait() && f.input[0] == gzipMagic {
			f.Format = Gzip
		}
	}
	err := f.member()
	// A gzip file may have further members, or end in zeros.
	for errors.Is(err, io.EOF) && f.Format == Gzip && !f.OneMember && f.wait() && f.input[0] != 0 {
		err = f.member()
	}
	f.err = err
}

func (f *inflater) member() error {
	reader, err := f.open()
	piece := make([]byte, pieceSize)
	for err == nil {
		var n int
		n, err = reader.Read(piece)
		f.output.Write(piece[:n])
		if err == nil && !f.pause(struct{}{}) {
			return io.ErrClosedPipe
		}
	}
	return err
}

func (f *inflater) open() (io.Reader, error) {
	switch f.Format {
	case Gzip:
		// The library would wait for a whole header before it looks at the first byte.
		if f.wait() && len(f.input) > 1 && f.input[0] != gzipMagic {
			return nil, gzip.ErrHeader
		}
		reader, err := gzip.NewReader(f)
		if err == nil {
			reader.Multistream(false)
		}
		return reader, err
	case Deflate:
		return zlib.NewReaderDict(f, f.Dictionary)
	case Brotli:
		return brrr.NewReader(f), nil
	default:
		return flate.NewReaderDict(f, f.Dictionary), nil
	}
}

// wait reports whether there is input, once there is some or none can come.
func (f *inflater) wait() bool {
	for len(f.input) == 0 && !f.last {
		f.starved = true
		f.last = !f.pause(struct{}{}) || f.last
	}
	return len(f.input) > 0
}

func (f *inflater) Read(to []byte) (int, error) {
	if !f.wait() {
		return 0, io.ErrUnexpectedEOF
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

func (f *inflater) describe(err error) *Error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &Error{"Z_BUF_ERROR", "unexpected end of file"}
	case errors.Is(err, gzip.ErrHeader) || errors.Is(err, zlib.ErrHeader):
		return &Error{"Z_DATA_ERROR", "incorrect header check"}
	case errors.Is(err, gzip.ErrChecksum) || errors.Is(err, zlib.ErrChecksum):
		return &Error{"Z_DATA_ERROR", "incorrect data check"}
	case errors.Is(err, zlib.ErrDictionary) && f.Dictionary == nil:
		return &Error{"Z_NEED_DICT", "Missing dictionary"}
	case errors.Is(err, zlib.ErrDictionary):
		return &Error{"Z_NEED_DICT", "Bad dictionary"}
	case f.Format == Brotli:
		return &Error{"Z_DATA_ERROR", "Decompression failed"}
	default:
		return &Error{"Z_DATA_ERROR", "invalid compressed data"} // the library does not say which rule is broken
	}
}
