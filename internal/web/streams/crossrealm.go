package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// A Notice is the type of a message between the two halves of a stream that has been transferred.
type Notice string

const (
	chunkNotice Notice = "chunk"
	pullNotice  Notice = "pull"
	closeNotice Notice = "close"
	errorNotice Notice = "error"
)

// A Port leads to the other half of a stream that has been transferred.
type Port interface {
	// Post sends a structured clone of v, or returns why there can be none.
	Post(notice Notice, v ecma.Value) error
	// Listen passes each message to receive, in a task of its own.
	Listen(receive func(Notice, ecma.Value))
	Close()
}

// A half is what stands behind a stream at one end of a port. Its realm keeps it until that closes.
type half struct {
	ecma.Object

	port Port
	pin  ecma.Ref
	// backpressure is pending until the readable half has asked for a chunk.
	backpressure ecma.Slot[promise]
}

func newHalf(realm ecma.Realm, port Port) *half {
	h := &half{port: port}
	realm.Adopt(h)
	h.pin = realm.Keep(nil, h)
	return h
}

func (h *half) disentangle() {
	h.port.Close()
	h.pin.Release()
}

// https://streams.spec.whatwg.org/#abstract-opdef-packandpostmessagehandlingerror
func (h *half) post(notice Notice, v value) error {
	err := h.port.Post(notice, v)
	if err != nil {
		_ = h.port.Post(errorNotice, err) // there is no other way to tell
		h.disentangle()
	}
	return err
}

func (h *half) postLast(notice Notice, v value) promise {
	defer h.disentangle()
	return settled(h.Realm, h.post(notice, v))
}

func (h *half) giveUp(reason value) promise { return h.postLast(errorNotice, reason) }

// ReadableFrom returns a stream of what is written at the other end of a port.
//
// https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformreadable
func ReadableFrom(realm ecma.Realm, port Port) *Readable {
	h := newHalf(realm, port)
	pull := func(*Controller) promise { return settled(realm, h.post(pullNotice, nil)) }
	c := newController(realm, Source[*Controller]{Pull: pull, Cancel: h.giveUp, Owner: h}, Strategy{})
	h.Keep(c)
	port.Listen(func(notice Notice, v value) {
		switch notice {
		case chunkNotice:
			_ = c.Enqueue(v) // a cancellation may have crossed it
		case closeNotice:
			_ = c.Close()
			h.disentangle()
		default:
			c.Error(v)
			h.disentangle()
		}
	})
	return c.stream
}

// WritableTo returns a stream whose chunks are read at the other end of a port.
//
// https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformwritable
func WritableTo(realm ecma.Realm, port Port) *Writable {
	h := newHalf(realm, port)
	h.backpressure.Set(h, realm.NewPromise())
	s, _ := NewWritable(realm, Sink{
		Write: h.write,
		Close: func(*WritableController) promise { return h.postLast(closeNotice, nil) },
		Abort: h.giveUp,
		Owner: h,
	}, Strategy{HighWaterMark: 1})
	h.Keep(s)
	port.Listen(func(notice Notice, v value) {
		if notice == errorNotice {
			s.controller.Error(v)
			h.disentangle()
		}
		h.backpressure.Get().Resolve(nil)
	})
	return s
}

func (h *half) write(chunk value) promise {
	kept := h.Keep(chunk)
	return h.backpressure.Get().Then(h, func(value) (value, error) {
		h.backpressure.Set(h, h.Realm.NewPromise())
		return nil, h.post(chunkNotice, ecma.Take(kept))
	}, nil)
}

// TransferTo locks the stream, and sends its chunks to the [ReadableFrom] at the other end of a port.
//
// https://streams.spec.whatwg.org/#rs-transfer
func (s *Readable) TransferTo(port Port) error {
	return s.PipeThrough(WritableTo(s.Realm, port), PipeOptions{})
}

// TransferTo locks the stream, and gives it the chunks of the [WritableTo] at the other end of a port.
//
// https://streams.spec.whatwg.org/#ws-transfer
func (s *Writable) TransferTo(port Port) error {
	return ReadableFrom(s.Realm, port).PipeThrough(s, PipeOptions{})
}

// Pair returns a transform whose sides exist already, as one that has been transferred has.
//
// https://streams.spec.whatwg.org/#ts-transfer
func Pair(readable *Readable, writable *Writable) *Transform {
	t := &Transform{Readable: readable, Writable: writable}
	readable.Realm.Adopt(t)
	t.Keep(readable)
	t.Keep(writable)
	return t
}
