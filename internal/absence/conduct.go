package absence

import (
	"hash/maphash"
	"strings"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// maxDeeds bounds what is kept of a page that says something new in every task.
const maxDeeds = 100_000

// conduct is what a run has done, as far as that shows in a report or an output.
type conduct struct {
	tasks      int
	busy, last time.Duration // the time of all tasks, and of the longest of the last few
	lastEnd    time.Duration
	deeds      []deed // each console line, error and gap, once
	done       map[uint64]bool
	// matched counts the first deeds of this run, and of the page's, that the other is known to have done too.
	matched, matchedOfPage int
}

type deed struct {
	hash uint64
	at   time.Duration
}

var hashSeed = maphash.MakeSeed()

func (c *conduct) read(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.TaskEnd:
		c.tasks++
		c.busy += e.Time - data.Start
		if e.Time-data.Start > c.last || e.Time > c.lastEnd+drift {
			c.last = e.Time - data.Start
			c.lastEnd = e.Time
		}
	case trace.Console:
		c.did(data.Text, e.Time)
	case trace.Error:
		c.did(data.Text, e.Time)
	case trace.Gap:
		c.did(data.Name, e.Time)
	}
}

func (c *conduct) did(text string, at time.Duration) {
	hash := maphash.String(hashSeed, withoutNumbers(text))
	if c.done[hash] || len(c.deeds) == maxDeeds {
		return
	}
	if c.done == nil {
		c.done = map[uint64]bool{}
	}
	c.done[hash] = true
	c.deeds = append(c.deeds, deed{hash, at})
}

// withoutNumbers drops what may be a reading of the clock.
func withoutNumbers(text string) string {
	return strings.Map(func(c rune) rune {
		if c >= '0' && c <= '9' || c == '.' {
			return -1
		}
		return c
	}, text)
}

// differs reports whether a trial's conduct is not the page's. Unless the page is idle, either may be a little ahead.
func (c *conduct) differs(page *conduct, p Progress) bool {
	tolerance := 4*time.Millisecond + page.busy/100
	settled := p.Now + p.Idle + drift
	if p.Idle == 0 {
		tolerance += max(c.last, page.last)
		settled = p.Now - drift - max(c.last, page.last)
	}
	return (c.busy-page.busy).Abs() > tolerance ||
		!c.didAll(page.deeds, &c.matchedOfPage, settled) || !page.didAll(c.deeds, &c.matched, settled)
}

// didAll reports whether the run has done all the deeds that were done by some time. It moves from past those.
func (c *conduct) didAll(deeds []deed, from *int, by time.Duration) bool {
	for ; *from < len(deeds) && deeds[*from].at <= by; *from++ {
		if !c.done[deeds[*from].hash] {
			return false
		}
	}
	return true
}
