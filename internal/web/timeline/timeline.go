// Package timeline is the performance timeline of one global object: its
// entries, and the observers that are told of new ones.
//
// Time never moves here. All observers are served together, in one later task.
package timeline

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
)

// An Entry is a PerformanceEntry. Its times are milliseconds since the time origin, since a script can choose them
// freely.
type Entry struct {
	Name, Type      string
	Start, Duration float64
	// Detail is what the type adds, and Wrapper belongs to a script engine.
	Detail, Wrapper any

	listings int // in buffers, and among the entries that wait for an observer
}

// HasPendingActivity reports whether a query or an observer may yet get the entry.
func (e *Entry) HasPendingActivity() bool { return e.listings > 0 }

// https://w3c.github.io/timing-entrytypes-registry/
var (
	bufferSizes  = map[string]int{"longtask": 200, "long-animation-frame": 200, "event": 150, "first-input": 1}
	observerOnly = []string{"longtask", "event"}
)

// The durations from which an event entry is reported by default, and at the least.
const (
	DefaultEventThreshold = 104 * time.Millisecond
	MinimumEventThreshold = 16 * time.Millisecond
)

// A Timeline holds entries in the order that they were added.
//
// https://w3c.github.io/performance-timeline/
type Timeline struct {
	global    *agent.Global
	buffers   map[string][]*Entry
	types     []string // in the order of their first entry
	observers []*Observer
	queued    bool
}

// New returns an empty timeline.
func New(g *agent.Global) *Timeline { return &Timeline{global: g, buffers: map[string][]*Entry{}} }

// Add passes an entry to the observers of its type, and buffers it if there is room.
//
// https://w3c.github.io/performance-timeline/#queue-a-performanceentry
func (t *Timeline) Add(e *Entry) {
	for _, o := range t.observers {
		if threshold, wanted := o.types[e.Type]; wanted && e.reaches(threshold) {
			o.queue(e)
		}
	}
	size, bounded := bufferSizes[e.Type]
	if e.reaches(DefaultEventThreshold) && (!bounded || len(t.buffers[e.Type]) < size) {
		t.buffers[e.Type] = append(t.buffers[e.Type], e)
		e.listings++
		if !slices.Contains(t.types, e.Type) {
			t.types = append(t.types, e.Type)
		}
	}
}

func (e *Entry) reaches(threshold time.Duration) bool {
	return e.Type != "event" || e.Duration >= float64(max(threshold, MinimumEventThreshold).Milliseconds())
}

// Entries returns what getEntries does, in no order yet: see [Sorted].
func (t *Timeline) Entries() (all []*Entry) {
	for _, entryType := range t.types {
		if !slices.Contains(observerOnly, entryType) {
			all = append(all, t.buffers[entryType]...)
		}
	}
	return all
}

// Sorted returns the entries that match, by their start.
//
// https://w3c.github.io/performance-timeline/#filter-buffer-by-name-and-type
func Sorted(entries []*Entry, match func(*Entry) bool) []*Entry {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return !match(e) })
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(a.Start, b.Start) })
	return entries
}

// Latest returns the last entry added with a type and name, or nil.
func (t *Timeline) Latest(entryType, name string) *Entry {
	for _, e := range slices.Backward(t.buffers[entryType]) {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// Clear removes the entries of a type that match.
func (t *Timeline) Clear(entryType string, match func(*Entry) bool) {
	t.buffers[entryType] = slices.DeleteFunc(t.buffers[entryType], func(e *Entry) bool {
		cleared := match(e)
		if cleared {
			e.listings--
		}
		return cleared
	})
}

// An Observer is a PerformanceObserver.
type Observer struct {
	timeline *Timeline
	callback func([]*Entry)
	types    map[string]time.Duration // with the threshold for events
	entries  []*Entry
}

// NewObserver returns an observer that passes its entries to callback.
func (t *Timeline) NewObserver(callback func([]*Entry)) *Observer {
	return &Observer{timeline: t, callback: callback, types: map[string]time.Duration{}}
}

// Observe adds a type of entry. With buffered, the observer also gets those that are already there.
//
// https://w3c.github.io/performance-timeline/#observe-method
func (o *Observer) Observe(entryType string, buffered bool, threshold time.Duration) {
	t := o.timeline
	o.types[entryType] = threshold
	if !slices.Contains(t.observers, o) {
		t.observers = append(t.observers, o)
	}
	for _, e := range t.buffers[entryType] {
		if buffered && e.reaches(threshold) {
			o.queue(e)
		}
	}
}

// Forget stops observing every type, and keeps the entries that are waiting.
func (o *Observer) Forget() { clear(o.types) }

// Disconnect stops observing, and drops the entries that are waiting.
func (o *Observer) Disconnect() {
	o.Forget()
	o.TakeRecords()
	o.timeline.observers = slices.DeleteFunc(o.timeline.observers, func(other *Observer) bool { return other == o })
}

// TakeRecords returns the entries that were not delivered, which then never will be.
func (o *Observer) TakeRecords() []*Entry {
	entries := o.entries
	o.entries = nil
	for _, e := range entries {
		e.listings--
	}
	return entries
}

// https://w3c.github.io/performance-timeline/#queue-the-performanceobserver-task
func (o *Observer) queue(e *Entry) {
	t := o.timeline
	o.entries = append(o.entries, e)
	e.listings++
	if t.queued {
		return
	}
	t.queued = true
	t.global.QueueTask(tasksources.PerformanceTimeline, "PerformanceObserver", func() {
		t.queued = false
		for _, o := range slices.Clone(t.observers) {
			if entries := o.TakeRecords(); entries != nil {
				t.global.Loop.Call(func() { o.callback(entries) })
			}
		}
	})
}
