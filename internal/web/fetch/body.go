package fetch

import (
	"errors"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
	"github.com/loopsim/loopsim/internal/web/textcodec"
	"github.com/loopsim/loopsim/tasksources"
)

// Content is bytes that never change, with their MIME type, which may be empty.
//
// https://fetch.spec.whatwg.org/#body-with-type
type Content struct {
	Data []byte
	Type string
}

// TextContent returns the body that a string stands for.
//
// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func TextContent(text string) *Content { return &Content{[]byte(text), "text/plain;charset=UTF-8"} }

// FormContent returns the body for names and values that have been serialized as a query.
func FormContent(query string) *Content {
	return &Content{[]byte(query), "application/x-www-form-urlencoded;charset=UTF-8"}
}

// A BodyInit is what a body is made of: content, or else a script's stream.
type BodyInit struct {
	Content
	Stream *streams.Readable
}

// A Message is what requests and responses have in common. A realm adopts it when a script first has it.
//
// A body that the platform supplies becomes a stream only if a script asks for that, and is read whole without one.
//
// https://fetch.spec.whatwg.org/#body-mixin
type Message struct {
	ecma.Object
	URL     string
	Headers *Headers

	inflow *inflow // nil if there is no body, or it is a script's stream
	taken  bool    // whether the inflow has gone to another reader than the stream
	stream ecma.Slot[*streams.Readable]
}

// A message embeds a Message.
type message interface {
	ecma.Holder
	Common() *Message
}

// Common returns m. A type that embeds a Message is one, through this method.
func (m *Message) Common() *Message { return m }

// HasBody reports whether there is a body, even an empty one.
func (m *Message) HasBody() bool { return m.inflow != nil || m.stream.Filled() }

// BodyUsed reports whether the body has been read from, or given to another request.
func (m *Message) BodyUsed() bool { return m.taken || m.stream.Filled() && m.stream.Get().Disturbed() }

// https://fetch.spec.whatwg.org/#body-unusable
func (m *Message) checkUsable() error {
	switch {
	case m.BodyUsed():
		return errors.New("body stream already read")
	case m.stream.Filled() && m.stream.Get().Locked():
		return errors.New("body stream is locked")
	}
	return nil
}

// Stream returns the body as a stream, or nil if there is none.
func (m *Message) Stream(g *agent.Global) *streams.Readable {
	switch {
	case m.stream.Filled() || m.inflow == nil:
	case m.taken:
		m.stream.Set(m, whole(nil).stream(m.Realm, g))
		m.stream.Get().Exhaust()
	default:
		m.stream.Set(m, m.inflow.stream(m.Realm, g))
	}
	return m.stream.Get()
}

// TextStream uses up the body, and returns a stream of its text.
//
// https://fetch.spec.whatwg.org/#dom-body-textstream
func (m *Message) TextStream(g *agent.Global) (*streams.Readable, error) {
	if err := m.checkUsable(); err != nil {
		return nil, err
	}
	if !m.HasBody() {
		return textcodec.DecodeStream(whole(nil).stream(m.Realm, g)), nil
	}
	return textcodec.DecodeStream(m.Stream(g)), nil
}

// setBody gives a new message its body, which may be nil.
//
// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func setBody(to message, body *BodyInit) error {
	m := to.Common()
	switch {
	case body == nil:
		return nil
	case body.Stream == nil:
		m.inflow = whole(body.Data)
	case body.Stream.Locked() || body.Stream.Disturbed():
		return errors.New("the stream is locked, or has been read from")
	default:
		setStream(to, body.Stream)
	}
	if _, typed := m.Headers.Get("content-type"); typed || body.Type == "" {
		return nil
	}
	return m.Headers.Append("content-type", body.Type)
}

// setStream gives a new message a script's stream.
func setStream(to message, s *streams.Readable) {
	s.Realm.Adopt(to)
	to.Common().stream.Set(to, s)
}

// takeInflow uses up the body, and returns what is left of it. If it is a script's stream, that must have been taken.
func (m *Message) takeInflow() *inflow {
	if m.stream.Filled() {
		m.stream.Get().Exhaust()
		m.inflow.leaveSignal()
	}
	rest := m.inflow
	m.inflow = whole(nil)
	m.taken = true
	return rest
}

// moveTo gives the body to a new message.
// BROWSERS: the stream itself moves, where the standard pipes it into a new one.
func (m *Message) moveTo(to message) error {
	if err := m.checkUsable(); err != nil {
		return err
	}
	if s := m.stream.Take(); s != nil {
		setStream(to, s)
	}
	to.Common().inflow = m.takeInflow()
	return nil
}

// https://fetch.spec.whatwg.org/#concept-body-clone
func (m *Message) cloneTo(to message) error {
	if err := m.checkUsable(); err != nil {
		return err
	}
	clone := to.Common()
	clone.URL = m.URL
	clone.Headers = m.Headers.clone()
	switch s := m.stream.Take(); {
	case m.inflow != nil:
		clone.inflow = m.inflow.clone()
		if s != nil {
			s.Exhaust()
		}
	case s != nil:
		first, second, _ := s.Tee(true) // it is not locked
		m.stream.Set(m, first)
		setStream(to, second)
	}
	return nil
}

// Consume returns a promise for what convert makes of the whole body, in a later task of g.
// BROWSERS: with no body it does so at once, and any failure of a script's stream is a TypeError.
//
// https://fetch.spec.whatwg.org/#concept-body-consume-body
func (m *Message) Consume(g *agent.Global, convert func(Content) (ecma.Value, error)) ecma.Promise {
	if err := m.checkUsable(); err != nil {
		return ecma.Rejected(m.Realm, err)
	}
	p := m.Realm.NewPromise()
	c := m.consumption(g, convert)
	switch {
	case m.inflow != nil:
		c.answer = m.Realm.Keep(nil, p)
		c.drain(m.takeInflow())
	case m.stream.Filled():
		g.Loop.Affect(eventloop.Platform)
		c.answer = m.stream.Get().Keep(p)
		m.stream.Get().ReadAll(func(data []byte) { c.end(data, nil) }, func(ecma.Value) { c.end(nil, errFailed) })
	default:
		c.settle(p, nil, nil)
	}
	return p
}

// A consumption is the reading of a whole body.
type consumption struct {
	realm     ecma.Realm
	global    *agent.Global
	signal    *abort.Signal
	convert   func(Content) (ecma.Value, error)
	mediaType string
	answer    ecma.Ref // to the promise
}

func (m *Message) consumption(g *agent.Global, convert func(Content) (ecma.Value, error)) *consumption {
	header, _ := m.Headers.Get("content-type")
	return &consumption{realm: m.Realm, global: g, convert: convert, mediaType: header}
}

func (c *consumption) drain(from *inflow) {
	c.signal = from.signal
	if data, ok := from.atOnce(); ok || c.signal.Reason() != nil {
		from.cancel()
		c.end(data, nil)
		return
	}
	c.global.Loop.Affect(eventloop.Platform)
	kept := from.pin(c.realm)
	remove := c.signal.Watch(c.global, func() {
		kept.Release()
		from.cancel()
		c.realm.Run(func() { ecma.Take(c.answer).(ecma.Promise).Reject(c.signal.Reason()) })
	})
	from.watch(c.realm, func() {
		if from.ended {
			kept.Release()
			remove()
			c.end(slices.Concat(from.chunks...), from.err)
		}
	})
}

func (c *consumption) end(data []byte, err error) {
	answer := c.realm.Keep(nil, ecma.Take(c.answer))
	release := c.signal.Retain()
	// Each body comes through a pipe of its own.
	task := tasksources.Task{Name: "read a body", Hop: true, Lane: c.global.Agent.Tasks.NewLane(), Confined: true}
	task.Run = func() {
		c.realm.Run(func() { c.settle(ecma.Take(answer).(ecma.Promise), data, err) })
		release()
	}
	c.global.Queue(tasksources.Networking, task)
}

func (c *consumption) settle(p ecma.Promise, data []byte, err error) {
	if reason := c.signal.Reason(); reason != nil {
		p.Reject(reason)
	} else if err != nil {
		p.Reject(errFailed)
	} else if result, err := c.convert(Content{data, c.mediaType}); err != nil {
		p.Reject(err)
	} else {
		p.Resolve(result)
	}
}

// upload passes the whole of a request's body to send, which is at once unless it is a script's stream.
func (m *Message) upload(send func(data []byte), fail func()) {
	switch {
	case m.inflow != nil:
		data, _ := m.takeInflow().atOnce()
		send(data)
	case m.stream.Filled():
		m.stream.Get().ReadAll(send, func(ecma.Value) { fail() })
	default:
		send(nil)
	}
}

// https://fetch.spec.whatwg.org/#abort-fetch
func (m *Message) cancelBody(reason ecma.Value) {
	if m.stream.Filled() {
		m.stream.Get().Cancel(reason).MarkHandled()
	}
}

// ProgressEvent returns an event that tells how much of a body has passed. A total of 0 is not known.
//
// https://xhr.spec.whatwg.org/#concept-event-fire-progress
func ProgressEvent(eventType string, loaded, total int) *dom.Event {
	return &dom.Event{
		Type:      eventType,
		Interface: "ProgressEvent",
		Fields:    map[string]any{"loaded": loaded, "total": total, "lengthComputable": total > 0},
	}
}
