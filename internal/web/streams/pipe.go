package streams

import (
	"errors"

	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// PipeOptions say what one end of a pipe does not pass on to the other.
//
// https://streams.spec.whatwg.org/#dictdef-streampipeoptions
type PipeOptions struct {
	PreventClose, PreventAbort, PreventCancel bool
	Signal                                    *abort.Signal // may be nil
}

// A pipe moves chunks from one stream to another. The standard gives only constraints, so the steps are Chromium's:
// it reads whenever the destination has room, and writes a chunk one microtask after reading it.
//
// https://streams.spec.whatwg.org/#readable-stream-pipe-to
type pipe struct {
	ecma.Object
	PipeOptions

	source      *Readable
	destination *Writable
	reader      *Reader
	writer      *Writer

	done, lastWrite       ecma.Slot[promise]
	failure               ecma.Slot[value]
	reading, shuttingDown bool
	leaveSignal           func()
}

// PipeTo locks both streams, and returns a promise that settles when it has moved all that it can.
//
// https://streams.spec.whatwg.org/#rs-pipe-to
func (s *Readable) PipeTo(destination *Writable, options PipeOptions) (ecma.Promise, error) {
	if s.Locked() {
		return nil, errReadableLocked
	}
	if destination.Locked() {
		return nil, errWritableLocked
	}
	p := &pipe{PipeOptions: options, source: s, destination: destination, leaveSignal: func() {}}
	s.Realm.Adopt(p)
	p.reader = s.acquire(false)
	p.writer = destination.acquire()
	p.Keep(p.reader)
	p.Keep(p.writer)
	p.done.Set(p, s.Realm.NewPromise())
	s.disturbed = true
	p.start()
	return p.done.Get(), nil
}

// PipeThrough is [Readable.PipeTo] for a caller that learns the outcome from the far side of a transform.
//
// https://streams.spec.whatwg.org/#rs-pipe-through
func (s *Readable) PipeThrough(destination *Writable, options PipeOptions) error {
	done, err := s.PipeTo(destination, options)
	if err == nil {
		done.MarkHandled()
	}
	return err
}

// Through pipes a stream that is not locked through a new transform, and returns what comes out.
//
// https://streams.spec.whatwg.org/#readablestream-pipe-through
func (s *Readable) Through(t *Transform) *Readable {
	_ = s.PipeThrough(t.Writable, PipeOptions{})
	return t.Readable
}

func (p *pipe) start() {
	if p.Signal.Reason() != nil {
		p.aborted()
		return
	}
	if p.Signal != nil {
		kept := p.Realm.Keep(p.Signal.Target(), p)
		remove := p.Signal.OnAbort(func() { p.Realm.Run(p.aborted) })
		p.leaveSignal = func() {
			remove()
			kept.Release()
		}
	}
	switch {
	case p.source.state == errored:
		p.sourceFailed(p.source.storedError.Get())
	case p.destination.state == errored:
		p.destinationFailed(p.destination.storedError.Get())
	case p.source.state == closed:
		p.sourceClosed()
	case p.destination.closing() || p.destination.state == closed:
		p.destinationFailed(errors.New("the destination has closed"))
	default:
		ecma.Upon(p.reader.Closed(), p, func() {
			if !p.reading {
				p.sourceClosed()
			}
		}, p.sourceFailed)
		ecma.Upon(p.writer.Closed(), p, nil, p.destinationFailed)
		p.next()
	}
}

func (p *pipe) next() {
	switch {
	case p.shuttingDown || p.destination.state != open: // its failure is on the way
	case p.destination.controller.desiredSize() <= 0:
		ecma.Upon(p.writer.Ready(), p, p.next, p.destinationFailed)
	default:
		p.reading = true
		p.reader.read(p)
	}
}

func (p *pipe) chunkSteps(chunk value) {
	kept := p.Keep(chunk)
	p.Realm.QueueMicrotask("pipe a chunk", p, func() {
		chunk := ecma.Take(kept)
		p.reading = false
		if p.shuttingDown {
			return
		}
		written := p.writer.Write(chunk)
		ecma.Upon(written, p, nil, p.destinationFailed)
		p.lastWrite.Set(p, written)
		p.next()
	})
}

func (p *pipe) closeSteps(value) { p.sourceClosed() }

func (p *pipe) errorSteps(reason value) {
	p.reading = false
	p.sourceFailed(reason)
}

func (p *pipe) sourceClosed() { p.shutDown(unless(p.PreventClose, p.writer.closeOrPropagate)) }

func (p *pipe) sourceFailed(reason value) { p.fail(reason, unless(p.PreventAbort, p.abortDestination)) }

func (p *pipe) destinationFailed(reason value) {
	p.fail(reason, unless(p.PreventCancel, p.cancelSource))
}

func (p *pipe) aborted() { p.fail(p.Signal.Reason(), p.stopBoth) }

func unless(prevented bool, action func() promise) func() promise {
	if prevented {
		return nil
	}
	return action
}

func (p *pipe) abortDestination() promise { return p.destination.abort(p.failure.Get()) }
func (p *pipe) cancelSource() promise     { return p.source.cancel(p.failure.Get()) }

// https://webidl.spec.whatwg.org/#waiting-for-all-promise
func (p *pipe) stopBoth() promise {
	var actions []promise
	if !p.PreventAbort && p.destination.state == open {
		actions = append(actions, p.abortDestination())
	}
	if !p.PreventCancel && p.source.state == open {
		actions = append(actions, p.cancelSource())
	}
	if actions == nil {
		actions = append(actions, p.Realm.Resolved(nil))
	}
	left := len(actions)
	all := p.Keep(p.Realm.NewPromise())
	for _, action := range actions {
		ecma.Upon(action, p, func() {
			left--
			if left == 0 {
				all.Value().(promise).Resolve(nil)
			}
		}, func(reason value) { all.Value().(promise).Reject(reason) })
	}
	return all.Value().(promise)
}

func (p *pipe) fail(reason value, action func() promise) {
	if !p.shuttingDown {
		p.failure.Set(p, reason)
		p.shutDown(action)
	}
}

// shutDown waits for what has been written, performs an action if there is one, and finishes.
//
// https://streams.spec.whatwg.org/#rs-pipeTo-shutdown-with-action
func (p *pipe) shutDown(action func() promise) {
	if p.shuttingDown {
		return
	}
	p.shuttingDown = true
	switch waits := p.destination.accepting(); {
	case action == nil && waits:
		ecma.Upon(p.allWritten(), p, p.finalize, nil)
	case action == nil:
		p.finalize()
	case waits:
		p.finalizeAfter(p.allWritten().Then(p, func(value) (value, error) { return action(), nil }, nil))
	default:
		p.finalizeAfter(action())
	}
}

func (p *pipe) allWritten() promise {
	if !p.lastWrite.Filled() {
		return p.Realm.Resolved(nil)
	}
	return ecma.Upon(p.lastWrite.Get(), nil, nil, nil)
}

func (p *pipe) finalizeAfter(action promise) {
	ecma.Upon(action, p, p.finalize, func(reason value) {
		p.failure.Set(p, reason)
		p.finalize()
	})
}

// https://streams.spec.whatwg.org/#rs-pipeTo-finalize
func (p *pipe) finalize() {
	p.writer.Release()
	p.reader.Release()
	p.leaveSignal()
	if p.failure.Filled() {
		p.done.Get().Reject(p.failure.Get())
	} else {
		p.done.Get().Resolve(nil)
	}
}
