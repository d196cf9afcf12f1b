// Package zlib has the codecs behind compression streams and Node's module of that name, and the time that they take
// in Node.
//
// The formats are the standard ones. The bytes that deflate makes are Go's, and so differ from Node's and a browser's.
package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"time"

	brrr "github.com/molecule-man/go-brrr"
)

// A Format is a way to compress.
type Format string

// The formats. Unzip reads either of the first two.
const (
	Gzip    Format = "gzip"
	Deflate Format = "deflate"
	Raw     Format = "raw"
	Brotli  Format = "brotli"
	Unzip   Format = "unzip"
)

// A Flush says how much of the input so far must reach the output.
type Flush int

// The kinds of flush.
const (
	NoFlush Flush = iota
	SyncFlush
	Finish
)

// Options choose a codec.
type Options struct {
	Format     Format
	Level      int
	Window     int // Brotli's, in bits
	Dictionary []byte
	OneMember  bool // ends a gzip file after its first
}

// DefaultLevel is the level of compression that zlib chooses.
const DefaultLevel = flate.DefaultCompression

// An Error has zlib's code and words.
type Error struct{ Code, Message string }

// A Step is what one trip to the thread pool yields.
type Step struct {
	Output []byte
	Unused int // input that follows the end of the compressed data
	Takes  time.Duration
	Err    *Error
}

// A Codec turns one stream of bytes into another.
type Codec interface {
	// Step takes input, and returns no more output than there is room for. If that is filled, there may be more.
	Step(input []byte, flush Flush, room int) Step
}

type flusher interface {
	io.WriteCloser
	Flush() error
}

type compressor struct {
	writer   flusher // nil after the end
	output   bytes.Buffer
	perByte  time.Duration
	hasInput bool // since the last flush
}

// NewCompressor returns a codec that compresses.
func NewCompressor(o Options) (Codec, error) {
	c := &compressor{perByte: timePerByte(o), hasInput: true}
	var err error
	switch o.Format {
	case Gzip:
		const unix = 3
		var w *gzip.Writer
		if w, err = gzip.NewWriterLevel(&c.output, o.Level); err == nil {
			w.OS = unix
		}
		c.writer = w
	case Deflate:
		c.writer, err = zlib.NewWriterLevelDict(&c.output, o.Level, o.Dictionary)
	case Brotli:
		c.writer, err = brrr.NewWriterOptions(&c.output, o.Level, brrr.WriterOptions{LGWin: o.Window})
	default:
		c.writer, err = flate.NewWriterDict(&c.output, o.Level, o.Dictionary)
	}
	return c, err
}

// timePerByte is Node 24's on an x86-64 server, for JavaScript's source as the input.
func timePerByte(o Options) time.Duration {
	switch {
	case o.Format == Brotli && o.Level >= 10:
		return 1200
	case o.Level >= 0 && o.Level <= 4:
		return 8
	default:
		return 25
	}
}

func (c *compressor) Step(input []byte, flush Flush, room int) Step {
	if c.writer == nil {
		return Step{Output: c.output.Next(room), Unused: len(input)}
	}
	// No write can fail, since a buffer takes all.
	_, _ = c.writer.Write(input)
	c.hasInput = c.hasInput || len(input) > 0
	if flush == Finish {
		_ = c.writer.Close()
		c.writer = nil
	} else if flush == SyncFlush && c.hasInput {
		_ = c.writer.Flush()
		c.hasInput = false
	}
	return Step{Output: c.output.Next(room), Takes: time.Duration(len(input)) * c.perByte}
}
