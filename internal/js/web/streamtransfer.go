package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// A sentStream is a stream on its way to another realm: the far end of a port for each side that it has.
type sentStream struct{ readable, writable *messaging.End }

// sidesOf returns nil for each side that a value lacks.
func sidesOf(native any) (*streams.Readable, *streams.Writable) {
	switch s := native.(type) {
	case *streams.Readable:
		return s, nil
	case *streams.Writable:
		return nil, s
	case *streams.Transform:
		return s.Readable, s.Writable
	}
	return nil, nil
}

func isStream(native any) bool {
	readable, writable := sidesOf(native)
	return readable != nil || writable != nil
}

func (r *Realm) sendStream(native any) (sent sentStream) {
	readable, writable := sidesOf(native)
	if readable != nil && readable.Locked() || writable != nil && writable.Locked() {
		r.throw("DataCloneError", "a stream that is locked cannot be transferred")
	}
	send := func(transfer func(streams.Port) error) *messaging.End {
		near, far := messaging.NewChannel(r.global, r.global)
		r.Check(transfer(streamPort{r, near}))
		return far.Detach()
	}
	if readable != nil {
		sent.readable = send(readable.TransferTo)
	}
	if writable != nil {
		sent.writable = send(writable.TransferTo)
	}
	return sent
}

func (r *Realm) receiveStream(sent sentStream) value {
	port := func(end *messaging.End) streams.Port { return streamPort{r, end.Attach(r.global)} }
	switch {
	case sent.writable == nil:
		return r.ToJS(streams.ReadableFrom(r.ecma(), port(sent.readable)))
	case sent.readable == nil:
		return r.ToJS(streams.WritableTo(r.ecma(), port(sent.writable)))
	}
	readable := streams.ReadableFrom(r.ecma(), port(sent.readable))
	return r.ToJS(streams.Pair(readable, streams.WritableTo(r.ecma(), port(sent.writable))))
}

// A streamPort is a [streams.Port] that no script sees.
type streamPort struct {
	r *Realm
	*messaging.Port
}

func (p streamPort) Post(notice streams.Notice, v ecma.Value) error {
	e := p.r.ecma()
	_, err := e.attempt(func() value {
		p.Port.Post(p.r.message(e.toJS(v), nil, p.Unheard, member{"notice", notice}))
		return p.r.rt.Undefined()
	})
	return err
}

func (p streamPort) Listen(receive func(streams.Notice, ecma.Value)) {
	p.On("message", func(e *dom.Event) {
		p.r.ecma().Run(func() { receive(e.Fields["notice"].(streams.Notice), e.Fields["data"]) })
	})
	p.Start()
}
