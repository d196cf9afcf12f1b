package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/rendering"
)

// A ResizeEntry reports an element's new size.
type ResizeEntry struct {
	Target          *dom.Node
	Content, Border geom.Rect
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
	size      geom.Vector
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
	o.add(target, observedSize{geom.Vector{-1, -1}, borderBox}) // BROWSERS: the first size is reported even if it is 0
	enlist(&o.view.resizeObservers, o, func(o *ResizeObserver) int { return o.order })
	o.view.window.Rendering.Need(rendering.Layout)
}

// UpdateLayout is step 16 of updating the rendering. Each round reports only
// elements deeper than the round before, which makes it end.
func (v *View) UpdateLayout() {
	for depth := 0; v.window.Loop.Err() == nil; {
		v.pay(true, nil)
		if len(v.scrollers) > 0 {
			v.Boxes() // which may move them
		}
		if v.determineRelevance() {
			continue
		}
		deliveries, shallowest, skipped := v.gatherResizes(depth)
		if deliveries == nil {
			if skipped {
				v.reportLoopError()
				v.window.Rendering.Need(rendering.Layout)
			}
			if v.tree != nil {
				v.tree.EndFrame()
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
		v.window.Loop.Work(cost.VisitedBox, len(o.index))
		for _, each := range o.current() {
			if _, size := v.resizeEntry(each); size == each.last.size || v.isSkipped(each.target) {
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
			o.view.noteDoubts(o.view.Peek(each.target).box)
		}
	}
	if entries != nil {
		o.callback(entries)
	}
}

func (v *View) resizeEntry(o *observation[observedSize]) (ResizeEntry, geom.Vector) {
	g := v.Peek(o.target)
	entry := ResizeEntry{Target: o.target, Content: g.Content()}
	if g.Exists() && !g.box.IsInline() {
		entry.Border = g.box.BorderBox()
	}
	if g.shape != nil {
		entry.Border = geom.Sized(v.sceneOf(g.around).BoundingBox(g.shape).Size())
		entry.Content = entry.Border
	}
	if o.last.borderBox {
		return entry, geom.Vector{entry.Border.Width, entry.Border.Height}
	}
	return entry, geom.Vector{entry.Content.Width, entry.Content.Height}
}

func depthOf(n *dom.Node) (depth int) {
	for ; n != nil; n = traversal.FlatParent(n) {
		depth++
	}
	return depth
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
