package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A drain reads a stream to its end.
type drain struct {
	ecma.Object

	reader         *Reader
	data           []byte
	reading, again bool
	done           func(data []byte)
	failed         func(reason value)
}

// ReadAll locks the stream for good, and passes all its bytes to done. Each chunk must be a Uint8Array.
//
// https://streams.spec.whatwg.org/#readablestreamdefaultreader-read-all-bytes
func (s *Readable) ReadAll(done func(data []byte), failed func(reason ecma.Value)) {
	reader, err := s.GetReader(false)
	if err != nil {
		failed(err)
		return
	}
	d := &drain{reader: reader, done: done, failed: failed}
	s.Realm.Adopt(d)
	d.Keep(reader)
	d.read()
}

// read loops, since a long queue would otherwise be as deep a recursion.
func (d *drain) read() {
	d.again = true
	if d.reading {
		return
	}
	d.reading = true
	for d.again {
		d.again = false
		d.reader.read(d)
	}
	d.reading = false
}

func (d *drain) chunkSteps(chunk value) {
	view, ok := d.Realm.ViewOf(d.Realm.Realize(chunk))
	if !ok || view.Type != (ecma.ViewType{}) {
		d.failed(errors.New("a chunk of a body is not a Uint8Array"))
		return
	}
	d.Realm.Reserve(view.Length)
	d.data = append(d.data, view.Bytes(d.Realm)...)
	d.read()
}

func (d *drain) closeSteps(value)        { d.done(d.data) }
func (d *drain) errorSteps(reason value) { d.failed(reason) }
