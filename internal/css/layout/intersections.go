package layout

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// An IntersectionEntry reports how much of an element is in view.
type IntersectionEntry struct {
	Target                     *dom.Node
	Time                       time.Duration
	Root, Bounds, Intersection geom.Rect
	Intersecting               bool
	Ratio                      float64
}

// IntersectionOptions say what an element is compared with, and which changes matter.
type IntersectionOptions struct {
	Root         *dom.Node // nil for the viewport
	Margin       [4]string // lengths or percentages, clockwise from the top
	ScrollMargin [4]string // likewise, for each scroll container inside the root
	Thresholds   []float64 // in rising order
}

// An IntersectionObserver is told when elements come into view, in a task after the frame.
//
// https://w3c.github.io/IntersectionObserver/
type IntersectionObserver struct {
	IntersectionOptions
	observations[int] // the number of thresholds passed, or -1 if not intersecting
	view              *View
	callback          func([]IntersectionEntry)
	order             int
	queued            []IntersectionEntry
}

// NewIntersectionObserver returns an observer that passes its entries to callback.
func (v *View) NewIntersectionObserver(
	callback func([]IntersectionEntry), options IntersectionOptions,
) *IntersectionObserver {
	v.observerCount++
	return &IntersectionObserver{IntersectionOptions: options, view: v, callback: callback, order: v.observerCount}
}

// Observe starts to observe an element.
func (o *IntersectionObserver) Observe(target *dom.Node) {
	if o.index[target] == nil {
		const unreported = -2
		o.add(target, unreported)
		enlist(&o.view.intersectionObservers, o, func(o *IntersectionObserver) int { return o.order })
		o.view.window.Rendering.Need(rendering.Intersections)
	}
}

// TakeRecords returns the entries that were not delivered, which then never will be.
func (o *IntersectionObserver) TakeRecords() []IntersectionEntry {
	entries := o.queued
	o.queued = nil
	return entries
}

// UpdateIntersections queues an entry for each observed element that has crossed a threshold.
//
// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
func (v *View) UpdateIntersections() {
	v.updateProximity()
	v.intersectionObservers = slices.DeleteFunc(v.intersectionObservers, func(o *IntersectionObserver) bool {
		return !o.Active()
	})
	for _, o := range v.intersectionObservers {
		for _, each := range o.current() {
			v.window.Loop.Work(cost.Intersection, 1)
			entry, passed := o.entryFor(each.target)
			if passed != each.last {
				each.last = passed
				o.queued = append(o.queued, entry)
				v.queueIntersectionTask()
			}
		}
	}
}

func (o *IntersectionObserver) entryFor(target *dom.Node) (entry IntersectionEntry, passed int) {
	entry = IntersectionEntry{Target: target, Time: o.view.window.Loop.Now()}
	g := o.view.Peek(target)
	b := cmp.Or(g.box, g.around)
	if b == nil || b.IsSkipped() {
		return entry, -1
	}
	o.view.noteDoubts(b)
	seen := g.exposure(o.Root, o.Margin, o.ScrollMargin)
	entry.Root = seen.root
	entry.Bounds = g.Bounds()
	if !seen.touches {
		return entry, -1
	}
	visible := seen.visible
	entry.Intersection = visible
	entry.Ratio = 1
	if area := entry.Bounds.Width * entry.Bounds.Height; area > 0 {
		entry.Ratio = visible.Width * visible.Height / area
	}
	passed = sort.Search(len(o.Thresholds), func(i int) bool { return o.Thresholds[i] > entry.Ratio })
	// BROWSERS: below the lowest threshold, Chromium does not count it as intersecting.
	entry.Intersecting = passed > 0
	if passed == 0 {
		passed = -1
	}
	return entry, passed
}

// https://w3c.github.io/IntersectionObserver/#queue-an-intersection-observer-task
func (v *View) queueIntersectionTask() {
	if v.intersectionsQueued {
		return
	}
	v.intersectionsQueued = true
	v.window.QueueTask(tasksources.IntersectionObserver, "IntersectionObserver", func() {
		v.intersectionsQueued = false
		for _, o := range v.observersInOrder() {
			if entries := o.TakeRecords(); entries != nil && o.Active() {
				v.window.Loop.Call(func() { o.callback(entries) })
			}
		}
	})
}

// observersInOrder returns the observers in the order that they are told.
// BROWSERS: Chromium keeps them in a hash set, so their order is open.
func (v *View) observersInOrder() []*IntersectionObserver {
	observers := slices.Clone(v.intersectionObservers)
	loop := v.window.Loop
	if loop.Chooser == nil || !v.window.AnyOrder {
		return observers
	}
	observers = slices.DeleteFunc(observers, func(o *IntersectionObserver) bool { return len(o.queued) == 0 })
	const most = 8 // a list with an observer for each row would make each turn slow
	for next := range observers {
		candidates := make([]core.Candidate, min(len(observers)-next, most))
		for i := range candidates {
			candidates[i].Label = "intersection observer " + strconv.Itoa(i+1) + " of those that are left is told next"
		}
		taken := next + loop.Choose(core.NextObserver, candidates)
		observers[next], observers[taken] = observers[taken], observers[next]
	}
	return observers
}
