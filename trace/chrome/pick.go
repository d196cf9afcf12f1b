package chrome

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
)

// maxSpan is the longest that a recording may last.
const maxSpan = time.Hour

// recording picks the page's main thread.
func (c *collection) recording() (*Recording, error) {
	threads := slices.Collect(maps.Keys(c.events))
	threads = slices.DeleteFunc(threads, func(t threadID) bool {
		return len(c.mains) > 0 && !c.mains[t] || !slices.ContainsFunc(c.events[t], isTask)
	})
	if len(threads) == 0 {
		return nil, errors.New("it has no tasks of a page's main thread; record it with DevTools' Performance panel, " +
			"or with the category " + internal)
	}
	merits := map[threadID][]int64{}
	for _, t := range threads {
		merits[t] = c.merit(t)
	}
	main := slices.MaxFunc(threads, func(a, b threadID) int { return slices.Compare(merits[a], merits[b]) })

	r := &Recording{URL: c.pages[main.process], Process: main.process, Thread: main.thread, Others: len(threads) - 1}
	r.Events = slices.DeleteFunc(append(c.events[main], c.frames[main.process]...), func(e Event) bool {
		return e.Name == "" || e.Name == "navigationStart" && e.Label == ""
	})
	// Of two events with the same span, loopsim writes the outer one last.
	slices.SortStableFunc(r.Events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Duration, a.Duration), depth(a)-depth(b))
	})
	origin := c.originOf(r.Events)
	for i := range r.Events {
		e := &r.Events[i]
		e.Start -= origin
		if e.Name == "EventTiming" {
			e.ProcessingStart -= origin
			e.ProcessingEnd -= origin
		}
		if max(e.End(), e.ProcessingEnd, -e.Start) > maxSpan {
			return nil, errors.New("it lasts over an hour; record a shorter trace")
		}
	}
	r.FrameInterval = frameIntervalOf(r.Events)
	r.Samples = c.samplesOf(main, origin)
	return r, nil
}

func isTask(e Event) bool { return e.Name == "RunTask" }

func depth(e Event) int {
	return 2 - slices.Index([]string{"TimerFire", "FireAnimationFrame", "EventDispatch", "RunTask"}, e.Name)
}

// merit ranks threads: that of a top-level page first, then the one with most interactions, and then the busiest.
func (c *collection) merit(t threadID) []int64 {
	var isPage, interactions, busy int64
	if url := c.pages[t.process]; strings.HasPrefix(url, "http") || strings.HasPrefix(url, "file") {
		isPage = 1
	}
	for _, e := range c.events[t] {
		if isTask(e) {
			busy += int64(min(e.Duration, maxSpan))
		} else if e.Name == "EventTiming" && e.ID != "" && e.ID != "0" {
			interactions++
		}
	}
	return []int64{isPage, interactions, busy, -int64(t.process), -int64(t.thread)}
}

// originOf returns the time of the navigation if that comes before every task, and otherwise that of the trace's start.
func (c *collection) originOf(events []Event) time.Duration {
	first := slices.IndexFunc(events, func(e Event) bool { return isTask(e) || e.Name == "navigationStart" })
	if e := events[first]; !isTask(e) || c.started == 0 || c.started > e.Start {
		return e.Start
	}
	return c.started
}

// frameIntervalOf returns that of the usual display whose refreshes the frames follow, or 0.
func frameIntervalOf(events []Event) time.Duration {
	rates := []time.Duration{60, 75, 90, 100, 120, 144, 165, 240}
	votes := make([]int, len(rates))
	var last time.Duration
	for _, e := range events {
		if e.Name != "BeginFrame" {
			continue
		}
		for i, rate := range rates {
			if interval := time.Second / rate; (e.Start - last - interval).Abs() < interval/50 {
				votes[i]++
			}
		}
		last = e.Start
	}
	const enough = 5
	if most := slices.Max(votes); most >= enough {
		return time.Second / rates[slices.Index(votes, most)]
	}
	return 0
}
