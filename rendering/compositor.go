package rendering

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A compositor draws the frames in which something moves without the agent. No script can see those, so they take no
// alarms: they are counted afterwards, whenever a task ends.
type compositor struct {
	*screen
	motions []*motion
	next    time.Duration // no opportunity before this is left to count
}

type motion struct{ from, until time.Duration }

// Composite says that the compositor moves something of the document between two times, as it does a transform's
// animation or a scroll. It then draws at each opportunity that the agent leaves unused, however busy that is.
// The times may have passed. Calling stop ends the motion early.
func (d *Document) Composite(from, until time.Duration) (stop func()) {
	c := &d.renderer.compositor
	if from >= until || c.loop.Trace == nil {
		return func() {}
	}
	m := &motion{from, until}
	c.motions = append(c.motions, m)
	return func() { m.until = min(m.until, c.loop.Now()) }
}

// catchUp counts the opportunities whose intervals have ended.
func (c *compositor) catchUp() {
	now := c.loop.Now()
	if len(c.motions) == 0 || c.next > now {
		return
	}
	slices.SortFunc(c.motions, func(a, b *motion) int { return cmp.Compare(a.from, b.from) })
	for _, m := range c.motions {
		if m.from > now || m.until <= max(m.from, c.next) {
			continue
		}
		c.next = c.from(max(m.from, c.next))
		c.draw(m.until, now)
		if c.next < m.until {
			break // the agent may yet use that opportunity
		}
	}
	c.motions = slices.DeleteFunc(c.motions, func(m *motion) bool { return m.until <= max(m.from, c.next) })
}

// draw reports the frames that begin before until and have ended by now, in runs that are evenly spaced.
func (c *compositor) draw(until, now time.Duration) {
	// A display that has kept one interval for this many frames is taken to keep it, so that an idle day is cheap.
	const steady = 1000
	for c.next < until && c.following(c.next) <= now {
		run := trace.CompositorFrames{First: c.next, Interval: c.following(c.next) - c.next}
		most := int((min(until-1, now-run.Interval)-run.First)/run.Interval) + 1
		for run.Count < most && c.following(c.next)-c.next == run.Interval {
			run.Count++
			if run.Count == steady {
				run.Count = most
			}
			c.next = run.First + time.Duration(run.Count)*run.Interval
		}
		c.loop.Emit(nil, run)
	}
}

// yield leaves the present opportunity to the frame that the agent has just made. That began at one too.
func (c *compositor) yield(began time.Duration) {
	c.catchUp()
	now := c.loop.Now()
	if c.following(c.next) <= now {
		c.next, _ = c.around(now) // nothing has been moving
	}
	if c.next <= now {
		c.next = c.following(c.next)
	}
	// With no grid to share, the compositor takes its beat from the agent.
	c.next = max(c.next, c.following(began))
}
