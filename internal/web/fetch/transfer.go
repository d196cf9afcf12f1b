package fetch

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Transfer is a response whose headers have arrived, and whose body is still to be read.
type Transfer struct {
	Response   *network.Response
	Redirected bool

	network     *Network
	global      *agent.Global
	site        *trace.Site // of the script that made the request
	options     Options
	request     network.Request // the last, after any redirects
	name        string          // the first URL
	intercepted bool            // by the program or a recording, whose failures are meant
	gaps        []trace.Gap     // found before it had a global
	started     time.Duration
	wait        time.Duration // from then until the headers arrive
	ratio       ratio
	timing      Timing // whose times count from the start until it is reported

	ahead      *payload    // of the body, until it is read
	connection *Connection // nil until the body is read
	cancelled  bool
}

// A Reader takes a body: any number of chunks, none of them empty, and then its end or its failure.
type Reader struct {
	Chunk func(data []byte) // which must not be changed
	End   func()
	Fail  func(error)
	// StaysOpen keeps a timed response from ending until its server closes it.
	StaysOpen bool
}

// Read passes the body to r, in later tasks. It is called once at most; until then the body costs nothing.
//
// As in browsers, all that has arrived while the loop was busy comes as one chunk, with the end in the same task.
//
// https://fetch.spec.whatwg.org/#body-incrementally-read
func (t *Transfer) Read(r Reader) {
	if t.cancelled {
		return
	}
	missing := t.takeOver()
	c := t.connect("data from ")
	c.unsent = t.Response.Body[len(t.Response.Body)-missing:]
	c.staysOpen = r.StaysOpen && t.Response.Next != nil
	c.receive = func(m network.Message) {
		t.timing.Size += len(m.Data)
		if isLast(m) {
			t.report(c.clock)
		}
		switch {
		case m.Err != nil:
			r.Fail(m.Err)
		case m.Close:
			r.End()
		case len(m.Data) > 0:
			r.Chunk(m.Data)
		}
	}
	c.start()
}

// deliverWithHeaders passes on the body in the task of the headers. A schedule of the first release counts one task.
func (t *Transfer) deliverWithHeaders() {
	if c := t.connection; c != nil && !c.framed {
		t.global.Loop.RingAlarms()
		c.deliver()
	}
}

// takeOver ends the download that has run ahead of the reader, and returns how many bytes it has left.
func (t *Transfer) takeOver() (missing int) {
	if t.ahead == nil {
		return 0
	}
	loop := t.global.Loop
	loop.RingAlarms()
	missing = t.ahead.stop(loop.Now())
	if missing > 0 {
		t.wait = loop.Now() - t.started
	}
	return missing
}

// Cancel drops what is left of the body. Its reader is told nothing more.
func (t *Transfer) Cancel() {
	t.cancelled = true
	t.ahead.stop(t.global.Loop.Now())
	if t.connection != nil {
		t.connection.Drop()
	}
}

// HasBody reports whether the response has a body, even an empty one.
func (t *Transfer) HasBody() bool { return HasBody(t.request.Method, t.Response.Status) }

func (t *Transfer) source() tasksources.Source {
	return cmp.Or(t.options.Source, tasksources.Networking)
}

// maxChunks bounds a body that is wanted whole, since chunks may be empty.
const maxChunks = 1 << 20

// gather makes a timed response one that arrives whole, when its last chunk would.
func (t *Transfer) gather() {
	r := t.Response
	next := r.Next
	if next == nil {
		return
	}
	r.Next = nil
	r.Body = slices.Clip(r.Body)
	for count := 0; r.Err == nil; count++ {
		m, ok := next()
		t.wait = eventloop.Add(t.wait, max(m.Delay, 0))
		switch {
		case m.Err != nil:
			r.Err = m.Err
		case !ok || m.Close:
			return
		case count == maxChunks || len(r.Body)+len(m.Data) > MaxFileSize:
			r.Err = errors.New("its body does not end")
		default:
			r.Body = append(r.Body, m.Data...)
		}
	}
	t.Response = &network.Response{URL: r.URL, Err: r.Err}
}
