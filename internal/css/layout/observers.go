package layout

import (
	"slices"
	"sort"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// observations are the targets of an observer, in order, each with what was last reported of it.
type observations[T any] struct {
	list  []*observation[T]
	index map[*dom.Node]*observation[T]
}

type observation[T any] struct {
	target *dom.Node // nil once it is no longer observed
	last   T
}

func (o *observations[T]) add(target *dom.Node, last T) {
	if o.index == nil {
		o.index = map[*dom.Node]*observation[T]{}
	}
	o.index[target] = &observation[T]{target, last}
	o.list = append(o.list, o.index[target])
}

// Unobserve stops observing one element.
func (o *observations[T]) Unobserve(target *dom.Node) {
	if found := o.index[target]; found != nil {
		found.target = nil
		delete(o.index, target)
	}
}

// Disconnect stops all observation.
func (o *observations[T]) Disconnect() {
	for _, each := range o.list {
		o.Unobserve(each.target)
	}
}

// Active reports whether anything is observed.
func (o *observations[T]) Active() bool { return len(o.index) > 0 }

func (o *observations[T]) current() []*observation[T] {
	o.list = slices.DeleteFunc(o.list, func(each *observation[T]) bool { return each.target == nil })
	return o.list
}

// A ResizeEntry reports an element's new size.
type ResizeEntry struct {
	Target          *dom.Node
	Content, Border Rect
}

// A ResizeObserver is told of changes in size, after layout and within the same frame.
//
// https://drafts.csswg.org/resize-observer/
type ResizeObserver struct {
	observations[observedSize]
	view     *View
	callback func([]ResizeEntry)
	order    int
}

type observedSize struct {
	size      vector
	borderBox bool
}

// NewResizeObserver returns an observer that passes its entries to callback.
func (v *View) NewResizeObserver(callback func([]ResizeEntry)) *ResizeObserver {
	v.observerCount++
	return &ResizeObserver{view: v, callback: callback, order: v.observerCount}
}

// Observe starts to observe the content box of an element, or its border box.
func (o *ResizeObserver) Observe(target *dom.Node, borderBox bool) {
	if known := o.index[target]; known != nil && known.last.borderBox == borderBox {
		return
	}
	o.Unobserve(target)
	o.add(target, observedSize{unconstrained, borderBox}) // BROWSERS: the first size is reported even if it is 0
	enlist(&o.view.resizeObservers, o, func(o *ResizeObserver) int { return o.order })
	o.view.window.Rendering.Need(rendering.Layout)
}

// enlist adds an observer to those that are served, which are in order of creation.
func enlist[T comparable](list *[]T, observer T, order func(T) int) {
	i := sort.Search(len(*list), func(i int) bool { return order((*list)[i]) >= order(observer) })
	if i == len(*list) || (*list)[i] != observer {
		*list = slices.Insert(*list, i, observer)
	}
}

// UpdateLayout is step 16 of updating the rendering. Each round reports only
// elements deeper than the round before, which makes it end.
func (v *View) UpdateLayout() {
	for depth := 0; v.window.Loop.Err() == nil; {
		v.pay(true, nil)
		deliveries, shallowest, skipped := v.gatherResizes(depth)
		if deliveries == nil {
			if skipped {
				v.reportLoopError()
				v.window.Rendering.Need(rendering.Layout)
			}
			return
		}
		for _, deliver := range deliveries {
			v.window.Loop.Call(deliver)
		}
		depth = shallowest
	}
}

// https://drafts.csswg.org/resize-observer/#gather-active-observations-h
func (v *View) gatherResizes(deeperThan int) (deliveries []func(), shallowest int, skipped bool) {
	v.resizeObservers = slices.DeleteFunc(v.resizeObservers, func(o *ResizeObserver) bool { return !o.Active() })
	for _, o := range v.resizeObservers {
		var active []*observation[observedSize]
		for _, each := range o.current() {
			if _, size := v.resizeEntry(each); size == each.last.size {
				continue
			}
			if depth := depthOf(each.target); depth <= deeperThan {
				skipped = true
			} else {
				active = append(active, each)
				if shallowest == 0 || depth < shallowest {
					shallowest = depth
				}
			}
		}
		if active != nil {
			deliveries = append(deliveries, func() { o.deliver(active) })
		}
	}
	return deliveries, shallowest, skipped
}

func (o *ResizeObserver) deliver(active []*observation[observedSize]) {
	var entries []ResizeEntry
	for _, each := range active {
		if each.target != nil {
			entry, size := o.view.resizeEntry(each)
			each.last.size = size
			entries = append(entries, entry)
			o.view.noteUnmodelled(o.view.Peek(each.target).box)
		}
	}
	if entries != nil {
		o.callback(entries)
	}
}

func (v *View) resizeEntry(o *observation[observedSize]) (ResizeEntry, vector) {
	g := v.Peek(o.target)
	entry := ResizeEntry{Target: o.target, Content: g.Content()}
	if g.Exists() && !g.box.isInlineFlow() {
		entry.Border = rectOf(vector{}, g.box.size)
	}
	if o.last.borderBox {
		return entry, vector{entry.Border.Width, entry.Border.Height}
	}
	return entry, vector{entry.Content.Width, entry.Content.Height}
}

func depthOf(n *dom.Node) (depth int) {
	for ; n != nil; n = traversal.FlatParent(n) {
		depth++
	}
	return depth
}

// An IntersectionEntry reports how much of an element is in view.
type IntersectionEntry struct {
	Target                     *dom.Node
	Time                       time.Duration
	Root, Bounds, Intersection Rect
	Intersecting               bool
	Ratio                      float64
}

// IntersectionOptions say what an element is compared with, and which changes matter.
type IntersectionOptions struct {
	Root       *dom.Node // nil for the viewport
	Margin     [4]string // lengths or percentages, clockwise from the top
	Thresholds []float64 // in rising order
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
	v.intersectionObservers = slices.DeleteFunc(v.intersectionObservers, func(o *IntersectionObserver) bool {
		return !o.Active()
	})
	for _, o := range v.intersectionObservers {
		for _, each := range o.current() {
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
	if !g.Exists() {
		return entry, -1
	}
	seen := g.exposure(o.Root, o.Margin)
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
		for _, o := range slices.Clone(v.intersectionObservers) {
			if entries := o.TakeRecords(); entries != nil && o.Active() {
				v.window.Loop.Call(func() { o.callback(entries) })
			}
		}
	})
}

// https://drafts.csswg.org/resize-observer/#deliver-resize-error
func (v *View) reportLoopError() {
	v.window.Fire(v.window.Document.Window, &dom.Event{
		Type:       "error",
		Cancelable: true,
		Interface:  "ErrorEvent",
		Fields: map[string]any{
			"message": "ResizeObserver loop completed with undelivered notifications.",
			"error":   nil,
		},
	})
}
