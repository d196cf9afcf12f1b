package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/ecma"
)

// A pullInto is a buffer that is being filled for a read.
//
// https://streams.spec.whatwg.org/#pull-into-descriptor
type pullInto struct {
	span
	bufferLength    int
	filled, minimum int // in bytes
	viewType        ecma.ViewType
	reader          readerType
}

type readerType uint8

const (
	plain readerType = iota
	byob
	released
)

// remainder returns the bytes of an element that is not yet whole.
func (p *pullInto) remainder() int { return p.filled % p.viewType.ElementSize() }

func (p *pullInto) unfilled() ecma.View {
	return ecma.View{Buffer: p.buffer.Get(), Offset: p.offset + p.filled, Length: p.length - p.filled}
}

// result gives up the buffer, as a view of what has been filled.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-convert-pull-into-descriptor
func (p *pullInto) result() ecma.View {
	return ecma.View{Buffer: p.buffer.Take(), Offset: p.offset, Length: p.filled, Type: p.viewType}
}

func (c *ByteController) newPullInto(view ecma.View, atLeast int, reader readerType) *pullInto {
	memory, _ := c.Realm.Bytes(view.Buffer)
	p := &pullInto{
		span:         span{offset: view.Offset, length: view.Length},
		bufferLength: len(memory),
		minimum:      atLeast * view.Type.ElementSize(),
		viewType:     view.Type,
		reader:       reader,
	}
	p.buffer.Set(c, view.Buffer)
	return p
}

// takeOver makes a buffer the descriptor's, out of the reach of whoever had it.
func (c *ByteController) takeOver(p *pullInto, buffer value) error {
	buffer, err := c.Realm.Transfer(buffer)
	if err == nil {
		p.buffer.Set(c, buffer)
	}
	return err
}

func (c *ByteController) shiftPullInto() *pullInto {
	c.invalidateRequest() // a script may have asked for one in the middle of the steps
	first := c.pullIntos[0]
	c.pullIntos = c.pullIntos[1:]
	return first
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-pull-into
func (c *ByteController) pullInto(view ecma.View, atLeast int, request readRequest) {
	var err error
	if view.Buffer, err = c.Realm.Transfer(view.Buffer); err != nil {
		request.errorSteps(err)
		return
	}
	p := c.newPullInto(view, atLeast, byob)
	switch {
	case len(c.pullIntos) > 0:
		c.pullIntos = append(c.pullIntos, p)
		c.stream.reader.Get().addRequest(request)
	case c.stream.state == closed:
		request.closeSteps(p.result())
	case c.fill(p):
		filled := p.result()
		c.handleQueueDrain()
		request.chunkSteps(filled)
	case c.closeRequested:
		p.buffer.Clear()
		request.errorSteps(c.failMidElement())
	default:
		c.pullIntos = append(c.pullIntos, p)
		c.stream.reader.Get().addRequest(request)
		c.pullIfNeeded()
	}
}

// fill moves bytes from the queue, and reports whether the read has enough.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-fill-pull-into-descriptor-from-queue
func (c *ByteController) fill(p *pullInto) (ready bool) {
	goal := min(p.filled+c.total, p.length)
	if whole := goal - goal%p.viewType.ElementSize(); whole >= p.minimum {
		goal = whole
		ready = true
	}
	for p.filled < goal {
		head := c.queue[0].view()
		head.Length = min(head.Length, goal-p.filled)
		copy(p.unfilled().Bytes(c.Realm), head.Bytes(c.Realm))
		p.filled += head.Length
		c.consume(head.Length)
	}
	return ready
}

// fillFromQueue returns the descriptors that the queue has had enough for.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-process-pull-into-descriptors-using-queue
func (c *ByteController) fillFromQueue() (ready []*pullInto) {
	for len(c.pullIntos) > 0 && c.total > 0 {
		if c.fill(c.pullIntos[0]) {
			ready = append(ready, c.shiftPullInto())
		}
	}
	return ready
}

// commit answers a read with each descriptor. An answer can run a script, which may take away the reads after it.
//
// https://streams.spec.whatwg.org/#readable-byte-stream-controller-commit-pull-into-descriptor
func (c *ByteController) commit(ready ...*pullInto) {
	for _, p := range ready {
		switch view := p.result(); {
		case c.stream.waiting(p.reader == byob) == 0:
		case c.stream.state == closed:
			c.stream.reader.Get().nextRequest().closeSteps(view)
		default:
			c.stream.reader.Get().nextRequest().chunkSteps(view)
		}
	}
}

// salvage queues the bytes of the first descriptor, whose reader has gone.
//
// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamcontrollerenqueuedetachedpullintotoqueue
func (c *ByteController) salvage(first *pullInto) error {
	c.shiftPullInto()
	if filled := first.result(); filled.Length > 0 {
		return c.pushCopy(filled.Bytes(c.Realm))
	}
	return nil
}

// A BYOBRequest offers a source the buffer of a read.
//
// https://streams.spec.whatwg.org/#rs-byob-request-class
type BYOBRequest struct {
	ecma.Object

	controller ecma.Slot[*ByteController]
	view       ecma.Slot[value]
}

// Request returns the offer of the first read that has a buffer, or nil.
//
// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamcontrollergetbyobrequest
func (c *ByteController) Request() *BYOBRequest {
	if !c.request.Filled() && len(c.pullIntos) > 0 {
		r := &BYOBRequest{}
		c.Realm.Adopt(r)
		r.controller.Set(r, c)
		r.view.Set(r, c.pullIntos[0].unfilled())
		c.request.Set(c, r)
	}
	return c.request.Get()
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-invalidate-byob-request
func (c *ByteController) invalidateRequest() {
	if r := c.request.Take(); r != nil {
		r.controller.Clear()
		r.view.Clear()
	}
}

// View returns where to write, or nil once the request has been answered.
func (r *BYOBRequest) View() ecma.Value { return r.view.Get() }

var errAnswered = errors.New("the request has been answered")

// Respond says how many bytes have been written.
//
// https://streams.spec.whatwg.org/#rs-byob-request-respond
func (r *BYOBRequest) Respond(written int) error {
	if !r.controller.Filled() {
		return errAnswered
	}
	return r.controller.Get().respond(written)
}

// RespondWith gives back the memory that was offered, as a view of what has been written.
//
// https://streams.spec.whatwg.org/#rs-byob-request-respond-with-new-view
func (r *BYOBRequest) RespondWith(view ecma.View) error {
	if !r.controller.Filled() {
		return errAnswered
	}
	return r.controller.Get().respondWith(view)
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond
func (c *ByteController) respond(written int) error {
	view := c.pullIntos[0].unfilled()
	view.Length = written
	return c.respondWith(view)
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond-with-new-view
func (c *ByteController) respondWith(view ecma.View) error {
	first := c.pullIntos[0]
	switch memory, attached := c.Realm.Bytes(view.Buffer); {
	case !attached:
		return errors.New("the view's buffer has been detached")
	case c.stream.state == closed && view.Length != 0:
		return errors.New("no bytes can be written once the stream has closed")
	case c.stream.state != closed && view.Length == 0:
		return errors.New("some bytes must be written until the stream closes")
	case view.Offset != first.offset+first.filled || len(memory) != first.bufferLength:
		return ecma.RangeError("the view is not the region that was offered")
	case first.filled+view.Length > first.length:
		return ecma.RangeError("more bytes were written than were asked for")
	}
	if err := c.takeOver(first, view.Buffer); err != nil {
		return err
	}
	c.invalidateRequest()
	if c.stream.state == closed {
		c.respondWhenClosed()
	} else if err := c.respondWhenOpen(first, view.Length); err != nil {
		return err
	}
	c.pullIfNeeded()
	return nil
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond-in-closed-state
func (c *ByteController) respondWhenClosed() {
	if c.pullIntos[0].reader == released {
		c.shiftPullInto().buffer.Clear()
	}
	var ready []*pullInto
	for len(ready) < c.stream.waiting(true) && len(c.pullIntos) > 0 {
		ready = append(ready, c.shiftPullInto())
	}
	c.commit(ready...)
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond-in-readable-state
func (c *ByteController) respondWhenOpen(first *pullInto, written int) error {
	first.filled += written
	if first.reader == released {
		if err := c.salvage(first); err != nil {
			return err
		}
		c.commit(c.fillFromQueue()...)
		return nil
	}
	if first.filled < first.minimum {
		return nil
	}
	c.shiftPullInto()
	if remainder := first.remainder(); remainder > 0 {
		first.filled -= remainder
		if err := c.pushCopy(first.unfilled().Bytes(c.Realm)[:remainder]); err != nil {
			return err
		}
	}
	c.commit(append([]*pullInto{first}, c.fillFromQueue()...)...)
	return nil
}
