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
	"github.com/loopsim/loopsim/internal/eventloop"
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
	bufferSizes = map[string]int{
		"event": 150, "first-input": 1, "largest-contentful-paint": 150, "layout-shift": 150,
		"long-animation-frame": 200, "longtask": 200, "visibility-state": 50,
	}
	observerOnly = []string{"event", "largest-contentful-paint", "layout-shift", "longtask"}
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
	// ResourceBufferFull fires the event of that name. It may be nil.
	ResourceBufferFull func()

	global    *agent.Global
	buffers   []*buffer // in the order of their first use
	observers []*Observer
	queued    bool
	resources resourceBuffer

	held         []heldEntry
	presentation eventloop.Alarm
}

// https://w3c.github.io/performance-timeline/#dfn-performance-entry-buffer-map
type buffer struct {
	entryType string
	entries   []*Entry
	dropped   int
}

func (b *buffer) add(e *Entry) {
	b.entries = append(b.entries, e)
	e.listings++
}

// New returns an empty timeline.
func New(g *agent.Global) *Timeline {
	return &Timeline{global: g, resources: resourceBuffer{limit: defaultResourceLimit}}
}

func (t *Timeline) buffer(entryType string) *buffer {
	for _, b := range t.buffers {
		if b.entryType == entryType {
			return b
		}
	}
	b := &buffer{entryType: entryType}
	t.buffers = append(t.buffers, b)
	return b
}

// Add passes an entry to the observers of its type, and buffers it if there is room.
//
// https://w3c.github.io/performance-timeline/#queue-a-performanceentry
func (t *Timeline) Add(e *Entry) {
	t.Announce(e)
	b := t.buffer(e.Type)
	switch size, bounded := bufferSizes[e.Type]; {
	case e.Type == "resource":
		t.addResource(e)
	case !e.reaches(DefaultEventThreshold):
	case bounded && len(b.entries) >= size:
		b.dropped++
	default:
		b.add(e)
	}
}

func (e *Entry) reaches(threshold time.Duration) bool {
	return e.Type != "event" || e.Duration >= float64(max(threshold, MinimumEventThreshold).Milliseconds())
}

// Entries returns what getEntries does, in no order yet: see [Sorted].
func (t *Timeline) Entries() (all []*Entry) {
	t.release()
	for _, b := range t.buffers {
		if !slices.Contains(observerOnly, b.entryType) {
			all = append(all, b.entries...)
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
	for _, e := range slices.Backward(t.buffer(entryType).entries) {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// Clear removes the entries of a type that match, or all of them if match is nil.
func (t *Timeline) Clear(entryType string, match func(*Entry) bool) {
	b := t.buffer(entryType)
	b.entries = slices.DeleteFunc(b.entries, func(e *Entry) bool {
		cleared := match == nil || match(e)
		if cleared {
			e.listings--
		}
		return cleared
	})
}
