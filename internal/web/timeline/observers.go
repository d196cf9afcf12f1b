package timeline

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/tasksources"
)

// An Observer is a PerformanceObserver.
type Observer struct {
	timeline *Timeline
	callback func(entries []*Entry, dropped *int)
	types    map[string]time.Duration // with the threshold for events
	entries  []*Entry
	fresh    bool // "requires dropped entries"
}

// NewObserver returns an observer that passes its entries to callback. The first call after [Observer.Observe] also
// gets the number of entries that found their buffer full.
func (t *Timeline) NewObserver(callback func(entries []*Entry, dropped *int)) *Observer {
	return &Observer{timeline: t, callback: callback, types: map[string]time.Duration{}}
}

// Announce passes an entry to the observers of its type.
func (t *Timeline) Announce(e *Entry) {
	for _, o := range t.observers {
		if threshold, wanted := o.types[e.Type]; wanted && e.reaches(threshold) {
			o.queue(e)
		}
	}
}

// Observe adds a type of entry. With buffered, the observer also gets those that are already there.
//
// https://w3c.github.io/performance-timeline/#observe-method
func (o *Observer) Observe(entryType string, buffered bool, threshold time.Duration) {
	t := o.timeline
	t.release()
	o.types[entryType] = threshold
	o.fresh = true
	if !slices.Contains(t.observers, o) {
		t.observers = append(t.observers, o)
	}
	for _, e := range t.buffer(entryType).entries {
		if buffered && e.reaches(threshold) {
			o.queue(e)
		}
	}
	t.release() // now that there is an observer to wake for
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
				t.global.Loop.Call(func() { o.callback(entries, o.takeDropped()) })
			}
		}
	})
}

func (o *Observer) takeDropped() *int {
	if !o.fresh {
		return nil
	}
	o.fresh = false
	dropped := 0
	for entryType := range o.types {
		dropped += o.timeline.buffer(entryType).dropped
	}
	return &dropped
}
