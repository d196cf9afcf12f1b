package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A ByteController is a ReadableByteStreamController.
//
// https://streams.spec.whatwg.org/#rbs-controller-class
type ByteController struct {
	puller[*ByteController]

	autoAllocate int // the size of the buffer that a plain read offers the source, or 0
	queue        []*span
	total        int
	pullIntos    []*pullInto
	request      ecma.Slot[*BYOBRequest]
}

// A span is part of a buffer that only the stream has.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-queue-entry
type span struct {
	buffer         ecma.Slot[value]
	offset, length int
}

func (s *span) view() ecma.View {
	return ecma.View{Buffer: s.buffer.Get(), Offset: s.offset, Length: s.length}
}

var errEmptyView = errors.New("the view is empty, or its buffer has been detached")

// NewByteStream returns a stream of bytes. The error is that of the mark or of the source's start.
//
// https://streams.spec.whatwg.org/#set-up-readable-byte-stream-controller
func NewByteStream(
	realm ecma.Realm, source Source[*ByteController], highWaterMark float64, autoAllocate int,
) (*Readable, error) {
	if err := (Strategy{HighWaterMark: highWaterMark}).Validate(); err != nil {
		return nil, err
	}
	c := &ByteController{autoAllocate: autoAllocate}
	c.setUp(realm, c, source, highWaterMark)
	return c.stream, c.start()
}

// NewByteController returns the controller of a new stream, for a source of the platform's that needs no start.
//
// https://streams.spec.whatwg.org/#readablestream-set-up-with-byte-reading-support
func NewByteController(realm ecma.Realm, source Source[*ByteController]) *ByteController {
	s, _ := NewByteStream(realm, source, 0, 0)
	return s.controller.(*ByteController)
}

func (c *ByteController) queued() float64 { return float64(c.total) }

// Close closes the stream, once its queue has been read.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-close
func (c *ByteController) Close() error {
	switch {
	case !c.accepting():
		return errNotAccepting
	case c.total > 0:
		c.closeRequested = true
	case len(c.pullIntos) > 0 && c.pullIntos[0].remainder() != 0:
		return ecma.Thrown{Value: c.failMidElement()}
	default:
		c.clearSource()
		c.stream.close()
	}
	return nil
}

func (c *ByteController) failMidElement() (reason value) {
	reason = c.Realm.Realize(errors.New("the stream ended in the middle of an element"))
	c.Error(reason)
	return reason
}

// Enqueue takes over the buffer of a chunk, and gives its bytes to the reads that wait, or else queues them.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-enqueue
func (c *ByteController) Enqueue(chunk ecma.View) (err error) {
	if len(chunk.Bytes(c.Realm)) == 0 {
		return errEmptyView
	}
	if !c.accepting() {
		return errNotAccepting
	}
	chunk.Type = ecma.ViewType{}
	if chunk.Buffer, err = c.Realm.Transfer(chunk.Buffer); err != nil {
		return err
	}
	if err := c.withdrawRequest(); err != nil {
		return err
	}
	c.serveFromQueue()
	if c.stream.waiting(false) > 0 {
		if len(c.pullIntos) > 0 {
			c.shiftPullInto().buffer.Clear()
		}
		c.stream.reader.Get().nextRequest().chunkSteps(chunk)
	} else {
		c.push(chunk)
		c.commit(c.fillFromQueue()...)
	}
	c.pullIfNeeded()
	return nil
}

// withdrawRequest takes back the buffer that the source has been offered, as it has enqueued one of its own.
func (c *ByteController) withdrawRequest() error {
	if len(c.pullIntos) == 0 {
		return nil
	}
	first := c.pullIntos[0]
	if err := c.takeOver(first, first.buffer.Get()); err != nil {
		return err
	}
	c.invalidateRequest()
	if first.reader == released {
		return c.salvage(first)
	}
	return nil
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-enqueue-chunk-to-queue
func (c *ByteController) push(view ecma.View) {
	entry := &span{offset: view.Offset, length: view.Length}
	entry.buffer.Set(c, view.Buffer)
	c.queue = append(c.queue, entry)
	c.total += view.Length
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamcontrollerenqueueclonedchunktoqueue
func (c *ByteController) pushCopy(data []byte) error {
	view, err := ecma.NewBytes(c.Realm, data)
	if err != nil {
		c.Error(err)
		return err
	}
	c.push(view)
	return nil
}

// consume drops bytes from the first entry of the queue.
func (c *ByteController) consume(length int) {
	head := c.queue[0]
	head.offset += length
	head.length -= length
	c.total -= length
	if head.length == 0 {
		head.buffer.Clear()
		c.queue = c.queue[1:]
	}
}

// Error makes the stream fail, unless it is over.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-error
func (c *ByteController) Error(reason ecma.Value) {
	if c.stream.state == open {
		c.reset()
		c.clearSource()
		c.stream.fail(reason)
	}
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-clear-pending-pull-intos
func (c *ByteController) reset() {
	c.invalidateRequest()
	for len(c.pullIntos) > 0 {
		c.shiftPullInto().buffer.Clear()
	}
	for len(c.queue) > 0 {
		c.consume(c.queue[0].length)
	}
}

// https://streams.spec.whatwg.org/#rbs-controller-private-cancel
func (c *ByteController) cancelSteps(reason value) promise {
	c.reset()
	defer c.clearSource()
	return perform(c.Realm, c.source.Cancel, reason)
}

// https://streams.spec.whatwg.org/#rbs-controller-private-pull
func (c *ByteController) pullSteps(request readRequest) {
	if c.total > 0 {
		c.serve(request)
		return
	}
	if c.autoAllocate > 0 {
		buffer, err := c.Realm.NewBuffer(c.autoAllocate)
		if err != nil {
			request.errorSteps(err)
			return
		}
		c.pullIntos = append(c.pullIntos, c.newPullInto(ecma.View{Buffer: buffer, Length: c.autoAllocate}, 1, plain))
	}
	c.stream.reader.Get().addRequest(request)
	c.pullIfNeeded()
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamcontroller-releasesteps
func (c *ByteController) releaseSteps() {
	if len(c.pullIntos) == 0 {
		return
	}
	for _, dropped := range c.pullIntos[1:] {
		dropped.buffer.Clear()
	}
	c.pullIntos = c.pullIntos[:1]
	c.pullIntos[0].reader = released
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamcontrollerfillreadrequestfromqueue
func (c *ByteController) serve(request readRequest) {
	view := c.queue[0].view()
	c.consume(view.Length)
	c.handleQueueDrain()
	request.chunkSteps(view)
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamcontrollerprocessreadrequestsusingqueue
func (c *ByteController) serveFromQueue() {
	for c.total > 0 && c.stream.waiting(false) > 0 {
		c.serve(c.stream.reader.Get().nextRequest())
	}
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-handle-queue-drain
func (c *ByteController) handleQueueDrain() {
	if c.total == 0 && c.closeRequested {
		c.clearSource()
		c.stream.close()
	} else {
		c.pullIfNeeded()
	}
}

// Supply gives a reader what fits of data in the buffer that it has offered, or else all. taken is told how much,
// before the reader can ask for more.
//
// https://streams.spec.whatwg.org/#readablestream-pull-from-bytes
func (c *ByteController) Supply(data []byte, taken func(length int)) {
	if len(c.pullIntos) > 0 {
		length := copy(c.pullIntos[0].unfilled().Bytes(c.Realm), data)
		taken(length)
		c.failOn(c.respond(length))
		return
	}
	chunk, err := ecma.NewBytes(c.Realm, data)
	if err == nil {
		taken(len(data))
		err = c.Enqueue(chunk)
	}
	c.failOn(err)
}

// End closes the stream, and hands back the buffers that readers have offered.
//
// https://streams.spec.whatwg.org/#readablestream-close
func (c *ByteController) End() {
	if c.Close() == nil {
		c.returnBuffers()
	}
}

func (c *ByteController) returnBuffers() {
	if len(c.pullIntos) > 0 {
		c.failOn(c.respond(0))
	}
}

// failOn is for a source that has no caller to tell of an error. err may be nil.
func (c *ByteController) failOn(err error) {
	if err != nil {
		c.Error(err)
	}
}
