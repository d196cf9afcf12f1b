package fetch

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A server pauses while this much waits for the page, as flow control would make it. So a feed that is faster than the
// page takes bounded memory.
const (
	maxBacklog      = 1024
	maxBacklogBytes = 2 << 20
)

// A server that never pauses would keep the page busy at one instant of its own clock.
const (
	floodLimit core.Limit = "endless response: a server sent over %v messages with no time between them"
	// messageSteps is how many steps of a script take as long to simulate as one message.
	messageSteps = 50
)

// chunkSize is the most of a body that a link of limited bandwidth delivers at once.
const chunkSize = 64 << 10

// A Connection carries what a server sends after its headers, in order.
//
// Each message is an alarm that queues a task. A chooser may make it late, but never later than the next of its
// connection. The server is asked one message ahead, so that the chooser knows what is coming.
type Connection struct {
	transfer  *Transfer
	task      tasksources.Task // the pattern of its tasks
	receive   func(network.Message)
	framed    bool // each message has a task of its own; otherwise they are only bytes, which run together
	staysOpen bool // when the server has nothing to send

	clock   time.Duration // when the server's latest message arrives
	flood   int           // how many in a row have had no delay
	paused  bool          // by the backlog
	idle    bool          // until the page sends something
	ended   bool          // the server has sent its last
	over    bool          // the page takes no more
	unsent  []byte        // the end of the response's Body, which the link has yet to carry
	carried *payload
	coming  map[*eventloop.Alarm][]byte // with the data, which the memory limit would not find in a closure
	arrived []network.Message
	backlog int // the bytes of those
	land    func()
}

// Upgrade makes the transfer a WebSocket, which passes each message to receive in a task of its own.
func (t *Transfer) Upgrade(receive func(network.Message)) *Connection {
	c := t.connect("message from ")
	c.framed = true
	c.staysOpen = true
	c.receive = receive
	c.start()
	return c
}

func (t *Transfer) connect(label string) *Connection {
	g := t.global
	c := &Connection{transfer: t, clock: eventloop.Add(t.started, t.wait), coming: map[*eventloop.Alarm][]byte{}}
	c.task = tasksources.Task{
		Name:      label + Short(t.name),
		Run:       c.deliver,
		Document:  g.Document,
		Site:      t.site,
		Cause:     g.Loop.Task(),
		Cancelled: &c.over,
		Lane:      g.Agent.Tasks.NewLane(),
	}
	t.connection = c
	return c
}

func (c *Connection) start() {
	t := c.transfer
	if t.global.Discarded() {
		c.over = true
		return
	}
	c.land = t.network.fly(t.global, c.Drop)
	switch body := t.Response.Body[:len(t.Response.Body)-len(c.unsent)]; {
	case !c.framed && !t.HasBody():
		c.expect(c.clock, network.Message{Close: true}, nil)
	case len(body) > 0:
		c.expect(c.clock, network.Message{Data: body}, c.advance)
	default:
		c.advance()
	}
}

// advance asks the server for its next message.
func (c *Connection) advance() {
	c.paused = len(c.arrived) >= maxBacklog || c.backlog >= maxBacklogBytes
	if c.paused || c.ended {
		return
	}
	var m network.Message
	var ok bool
	if size := min(len(c.unsent), chunkSize); size > 0 {
		m, ok = network.Message{Data: c.unsent[:size]}, true
		c.unsent = c.unsent[size:]
	} else if next := c.transfer.Response.Next; next != nil {
		m, ok = next()
	}
	c.idle = !ok && c.staysOpen
	if c.idle {
		c.flood = 0
		return
	}
	c.checkFlood(m)
	if !ok {
		m = network.Message{Close: true}
	}
	c.clock = eventloop.Add(c.clock, max(m.Delay, 0))
	var arrival *eventloop.Alarm
	arrival = c.expect(c.clock, m, func() {
		c.clock = max(c.clock, arrival.At())
		c.advance()
	})
	// NOT MODELLED: the size of a WebSocket's messages.
	if !c.framed {
		c.carried = c.transfer.carry(len(m.Data), arrival)
	}
}

func (c *Connection) checkFlood(m network.Message) {
	c.flood++
	if m.Delay > 0 {
		c.flood = 0
	}
	loop := c.transfer.global.Loop
	if limit := loop.StepLimit / messageSteps; limit > 0 && c.flood > limit {
		loop.Exceed(floodLimit, limit, c.transfer.site)
	}
}

// expect makes a message arrive at a time. then, if set, runs when it has.
func (c *Connection) expect(at time.Duration, m network.Message, then func()) *eventloop.Alarm {
	g := c.transfer.global
	alarm := g.Agent.Tasks.Queue(c.transfer.source()).PushAt(at, c.task)
	c.coming[alarm] = m.Data
	push := alarm.Ring
	alarm.Ring = func() {
		delete(c.coming, alarm)
		if c.framed || len(c.arrived) == 0 {
			push()
		}
		c.arrived = append(c.arrived, m)
		c.backlog += len(m.Data)
		if isLast(m) {
			c.silence()
		} else if then != nil {
			then()
		}
	}
	return alarm
}

func isLast(m network.Message) bool { return m.Close || m.Err != nil }

// silence withdraws all that has not arrived.
func (c *Connection) silence() {
	c.ended = true
	for alarm := range c.coming { // in any order, since alarms ring by their times alone
		c.transfer.global.Loop.CancelAlarm(alarm)
	}
	clear(c.coming)
	c.carried.stop(c.transfer.global.Loop.Now())
}

func (c *Connection) deliver() {
	messages := c.take()
	if c.paused {
		c.advance()
	}
	for _, m := range messages {
		if c.over {
			return
		}
		if isLast(m) {
			c.Drop()
		}
		c.transfer.global.Loop.Work(cost.NetworkByte, len(m.Data))
		c.receive(m)
	}
}

// take removes what one task delivers: a message, or else all the bytes and the end if that follows them.
func (c *Connection) take() []network.Message {
	count := len(c.arrived)
	if c.framed {
		count = 1
	}
	taken := slices.Clone(c.arrived[:count])
	clear(c.arrived[:count])
	c.arrived = c.arrived[count:]
	var chunks [][]byte
	for _, m := range taken {
		c.backlog -= len(m.Data)
		if !isLast(m) {
			chunks = append(chunks, m.Data)
		}
	}
	if len(chunks) < 2 {
		return taken
	}
	return slices.Replace(taken, 0, len(chunks), network.Message{Data: slices.Concat(chunks...)})
}

// Send gives the server a message of the page's. Its answers arrive a round trip later, at the soonest.
func (c *Connection) Send(m network.Message) {
	if c.ended {
		return
	}
	t := c.transfer
	t.global.Loop.Work(cost.ProcessCall, 1)
	t.global.Loop.Work(cost.NetworkByte, len(m.Data))
	soonest := eventloop.Add(t.global.Loop.Now(), t.network.Latency)
	var answers []network.Message
	if t.Response.Reply != nil {
		answers = t.Response.Reply(m)
	}
	if m.Close && !slices.ContainsFunc(answers, isLast) {
		answers = append(slices.Clip(answers), m) // https://www.rfc-editor.org/rfc/rfc6455#section-5.5.1
	}
	at := soonest
	for _, answer := range answers {
		at = eventloop.Add(at, max(answer.Delay, 0))
		c.expect(at, answer, nil)
	}
	if c.idle && !m.Close {
		c.clock = max(c.clock, soonest)
		c.advance()
	}
}

// Drop ends the connection at once. Nothing more is delivered.
func (c *Connection) Drop() {
	if !c.over {
		c.over = true
		c.arrived = nil
		c.silence()
		c.land()
	}
}
