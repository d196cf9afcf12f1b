package fetch

import (
	"errors"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// A Supplier passes bytes on in later tasks, once asked to. A [Transfer] is one.
type Supplier interface {
	Read(Reader)
	Cancel()
}

// An inflow is the bytes of a body that the platform supplies: those that have arrived and wait to be read.
type inflow struct {
	chunks [][]byte // none of them empty
	ended  bool
	err    error // why it ended early

	download *download     // nil if all was there from the start
	signal   *abort.Signal // that of the fetch which it comes from, if any
	changed  func()        // nil until it is being read
	unwatch  func()        // nil unless a stream of it is waiting for the signal
}

// A download fills an inflow and its clones.
type download struct {
	supplier Supplier
	started  bool
	inflows  []*inflow
}

func whole(data []byte) *inflow {
	if len(data) == 0 {
		return &inflow{ended: true}
	}
	return &inflow{chunks: [][]byte{data}, ended: true}
}

func arriving(from Supplier) *inflow {
	in := &inflow{download: &download{supplier: from}}
	in.download.inflows = []*inflow{in}
	return in
}

// Reaches visits the signal. in may be nil.
func (in *inflow) Reaches(visit func(dom.Target)) {
	if in != nil && in.signal != nil {
		visit(in.signal.Target())
	}
}

// leaveSignal is for when the inflow has ended, or its stream is of no more use.
func (in *inflow) leaveSignal() {
	if in.unwatch != nil {
		in.unwatch()
		in.unwatch = nil
	}
}

func (in *inflow) clone() *inflow {
	in.leaveSignal()
	clone := new(*in)
	clone.chunks = slices.Clone(in.chunks)
	if d := in.download; d != nil {
		d.inflows = append(d.inflows, clone)
	}
	return clone
}

// atOnce returns the whole body, if that came with its headers or is there for another reason.
func (in *inflow) atOnce() (data []byte, ok bool) {
	if in.download == nil {
		if len(in.chunks) == 0 {
			return nil, true
		}
		return in.chunks[0], true
	}
	if t, ok := in.download.supplier.(*Transfer); ok && t.Response.Next == nil && t.ahead == nil {
		return t.Response.Body, true
	}
	return nil, false
}

// cancel drops the rest, and stops a download that no clone wants.
func (in *inflow) cancel() {
	in.chunks = nil
	in.ended = true
	in.changed = nil
	if d := in.download; d != nil {
		d.inflows = slices.DeleteFunc(slices.Clone(d.inflows), func(other *inflow) bool { return other == in })
		if len(d.inflows) == 0 {
			d.supplier.Cancel()
		}
	}
}

// watch starts the download, and calls changed now and whenever something has arrived.
func (in *inflow) watch(realm ecma.Realm, changed func()) {
	in.changed = changed
	if d := in.download; d != nil && !d.started {
		d.start(realm)
	}
	changed()
}

func (d *download) start(realm ecma.Realm) {
	d.started = true
	update := func(change func(*inflow)) {
		for _, in := range d.inflows {
			change(in)
		}
		realm.Run(func() {
			for _, in := range d.inflows {
				if in.changed != nil {
					in.changed()
				}
			}
		})
	}
	end := func(err error) {
		update(func(in *inflow) {
			in.ended = true
			in.err = err
		})
	}
	d.supplier.Read(Reader{
		Chunk: func(data []byte) {
			realm.Reserve(len(data))
			update(func(in *inflow) { in.chunks = append(in.chunks, data) })
		},
		End:  func() { end(nil) },
		Fail: end,
	})
}

// An outlet is the object that has an inflow while that is being read.
type outlet struct {
	ecma.Object
	*inflow
}

// pin puts the inflow where the memory limit sees it, until the reference is released.
func (in *inflow) pin(realm ecma.Realm) ecma.Ref {
	o := &outlet{inflow: in}
	realm.Adopt(o)
	return realm.Keep(nil, o)
}

// A bodySource is the source of a stream that reads an inflow.
//
// https://fetch.spec.whatwg.org/#http-network-fetch
type bodySource struct {
	outlet
	controller *streams.ByteController
	wanted     bool
	waiting    ecma.Ref // keeps the stream while it is being read and more may arrive
}

// StreamOf returns a byte stream of what a supplier gives.
func StreamOf(realm ecma.Realm, g *agent.Global, from Supplier) *streams.Readable {
	return arriving(from).stream(realm, g)
}

func (in *inflow) stream(realm ecma.Realm, g *agent.Global) *streams.Readable {
	s := &bodySource{outlet: outlet{inflow: in}}
	realm.Adopt(s)
	s.controller = streams.NewByteController(realm, streams.Source[*streams.ByteController]{
		Pull: func(*streams.ByteController) ecma.Promise {
			s.pull()
			return realm.Resolved(nil)
		},
		Cancel: func(ecma.Value) ecma.Promise {
			s.stop()
			return realm.Resolved(nil)
		},
		Owner: s,
	})
	s.Keep(s.controller)
	if in.download != nil { // the stream is as old as its response, so its start is over by now
		s.controller.SkipStart()
	}
	s.followSignal(g)
	return s.controller.Stream()
}

// https://fetch.spec.whatwg.org/#abort-fetch
func (s *bodySource) followSignal(g *agent.Global) {
	switch {
	case s.signal == nil:
	case s.signal.Reason() != nil:
		s.abort()
	default:
		kept := s.Realm.Keep(s.signal.Target(), s)
		remove := s.signal.Watch(g, func() { s.Realm.Run(s.abort) })
		s.unwatch = func() {
			remove()
			kept.Release()
		}
	}
}

func (s *bodySource) pull() {
	s.wanted = true
	if !s.ended && s.waiting == nil {
		s.waiting = s.Realm.Keep(nil, s)
	}
	s.watch(s.Realm, s.deliver)
}

func (s *bodySource) deliver() {
	if s.wanted && len(s.chunks) > 0 {
		s.wanted = false
		s.controller.Supply(s.chunks[0], s.consume)
	}
	switch {
	case !s.ended:
	case s.err != nil:
		s.stop()
		s.controller.Error(errors.New("network error"))
	case len(s.chunks) == 0:
		s.stop()
		s.controller.End()
	default:
		s.changed = nil
		s.letGo()
	}
}

func (s *bodySource) consume(length int) {
	s.chunks[0] = s.chunks[0][length:]
	if len(s.chunks[0]) == 0 {
		s.chunks[0] = nil
		s.chunks = s.chunks[1:]
	}
}

func (s *bodySource) abort() {
	s.controller.Error(s.signal.Reason())
	s.stop()
}

func (s *bodySource) stop() {
	s.cancel()
	s.leaveSignal()
	s.letGo()
}

func (s *bodySource) letGo() {
	if s.waiting != nil {
		s.waiting.Release()
		s.waiting = nil
	}
}
