package fetch

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// A link is the one line over which a page and its workers download. The bodies that are under way get equal shares.
//
// Sizes are measured in the time that the link would need for them alone. Since all downloads advance together, one
// count of what each has been served tells how far all of them are.
type link struct {
	clock  time.Duration // up to when served is counted
	served time.Duration
	active []*payload // in the order that they will end
}

// A payload is some bytes on their way over a link. Nil stands for bytes that take no time.
type payload struct {
	link    *link
	loop    *eventloop.Loop
	size    int
	need    time.Duration
	goal    time.Duration // what the link will have served at its end
	begin   eventloop.Alarm
	arrival *eventloop.Alarm
	forget  func() // withdraws what stops it when its global object is discarded
	over    bool
}

// foreseen is how many downloads have their alarms set. Any change moves them all, so a flood would be slow.
const foreseen = 32

// TimeAlone returns how long some bytes from a URL take if they have the link to themselves.
func (n *Network) TimeAlone(url string, size int) time.Duration {
	if n.Bandwidth <= 0 || !isRemote(url) {
		return 0
	}
	return time.Duration(int64(size) * 8 * int64(time.Second) / max(n.Bandwidth, MinBandwidth))
}

// Download adds the body to the timing of a top-level page, which has the link to itself.
func (n *Network) Download(t Timing) Timing {
	encoded := n.EncodedSize(t.Response)
	t.Saved = len(t.Response.Body) - encoded
	t.End = eventloop.Add(t.End, n.TimeAlone(t.URL, encoded))
	return t
}

// carry puts off an alarm, which is set to when the first of some bytes arrives, until the last of them has.
func (t *Transfer) carry(size int, arrival *eventloop.Alarm) *payload {
	need := t.network.TimeAlone(t.request.URL, t.ratio.of(size))
	if need == 0 {
		return nil
	}
	d := &payload{link: &t.network.link, loop: t.global.Loop, size: size, need: need, arrival: arrival}
	d.begin = eventloop.Alarm{Name: arrival.Name, Site: arrival.Site, Ring: d.join}
	d.loop.SetAlarm(&d.begin, arrival.At())
	d.loop.CancelAlarm(arrival)
	d.forget = t.global.OnDiscard(func() { d.stop(d.loop.Now()) })
	ring := arrival.Ring
	arrival.Ring = func() {
		d.stop(arrival.At())
		ring()
	}
	return d
}

func (d *payload) join() {
	l := d.link
	l.advance(d.begin.At())
	d.goal = eventloop.Add(l.served, d.need)
	at := sort.Search(len(l.active), func(i int) bool { return l.active[i].goal > d.goal })
	l.active = slices.Insert(l.active, at, d)
	l.foresee()
}

// stop takes the download off the link at a time, and returns how many of its bytes had not arrived by then.
func (d *payload) stop(at time.Duration) (missing int) {
	if d == nil || d.over {
		return 0
	}
	d.over = true
	d.forget()
	d.loop.CancelAlarm(d.arrival)
	if d.begin.IsSet() {
		d.loop.CancelAlarm(&d.begin)
		return d.size
	}
	l := d.link
	l.advance(at)
	if d.goal > l.served {
		l.active = slices.DeleteFunc(l.active, func(other *payload) bool { return other == d })
		missing = int(math.Ceil(float64(d.size) * float64(d.goal-l.served) / float64(d.need)))
	}
	l.foresee()
	return min(missing, d.size)
}

// advance counts what is served until a time. The clock of another agent may have taken the link further already.
func (l *link) advance(to time.Duration) {
	for len(l.active) > 0 {
		first := l.active[0]
		end := after(l.clock, first.goal-l.served, len(l.active))
		if end > to {
			l.served += max(to-l.clock, 0) / time.Duration(len(l.active))
			break
		}
		l.clock = end
		l.served = first.goal
		l.active = l.active[1:]
		first.expect(end)
	}
	l.clock = max(l.clock, to)
}

// foresee sets the alarms of the next downloads to when they end if no other begins.
func (l *link) foresee() {
	end := l.clock
	served := l.served
	for i, d := range l.active[:min(len(l.active), foreseen+1)] {
		end = after(end, d.goal-served, len(l.active)-i)
		served = d.goal
		if i < foreseen {
			d.expect(end)
		} else {
			d.loop.CancelAlarm(d.arrival) // a shorter one has overtaken it
		}
	}
}

func (d *payload) expect(at time.Duration) {
	if !d.over && (!d.arrival.IsSet() || d.arrival.At() != at) {
		d.loop.SetAlarm(d.arrival, at)
	}
}

// after returns when each of some downloads has been served an amount.
func after(start, amount time.Duration, sharers int) time.Duration {
	return eventloop.Add(start, min(amount, math.MaxInt64/time.Duration(sharers))*time.Duration(sharers))
}

// reserve is for a response whose time must be known at once. It takes its share beside the downloads that are under
// way now, and later ones do not slow it.
func (t *Transfer) reserve() {
	n := t.network
	need := n.TimeAlone(t.request.URL, t.ratio.of(len(t.Response.Body)))
	if need == 0 {
		return
	}
	t.global.Loop.RingAlarms()
	n.link.advance(t.started)
	t.carry(len(t.Response.Body), t.alarm(func() {}))
	t.wait = eventloop.Add(t.wait, need)
	for _, d := range n.link.active {
		t.wait = eventloop.Add(t.wait, min(d.goal-n.link.served, need))
	}
}
