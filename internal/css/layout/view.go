// Package layout gives elements the boxes that scripts can measure, and runs the
// rendering steps that depend on them: resize, scroll, media queries, and resize
// and intersection observers. Nothing is painted, and no font is read.
//
// Time moves when a [View] pays for the style and layout that changes have made
// necessary: in the next frame, or at once when a script reads geometry. The
// boxes themselves are computed only when something asks for them.
package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// A View is the document of a window, as it would be shown.
type View struct {
	Visual VisualViewport
	Styles *style.Engine
	// BeforeStyle, if set, is called whenever a browser would compute styles.
	BeforeStyle func()
	// Covered is set while a view transition lies over the page, so that a pointer hits only the root.
	Covered bool

	window   Window
	viewport *box // nil until boxes are first asked for
	owed     debt
	tracking
	noted map[style.Sourced]bool

	announced style.Viewport // the size at the last resize event
	queried   style.Viewport // the size that the queries last had
	queries   []*MediaQuery
	scrolled  []*dom.Node // the pending scroll event targets
	scrollers []*box      // those that are not at their start

	resizeObservers       []*ResizeObserver
	intersectionObservers []*IntersectionObserver
	observerCount         int
	intersectionsQueued   bool
	droppedQueries        int
}

// A VisualViewport is the part of the window that the user sees. That is all of it, since nobody zooms.
type VisualViewport struct{ dom.EventTarget }

// A Window is what layout and animation need of a window.
type Window struct {
	Loop      *eventloop.Loop
	Document  *dom.Document
	Rendering *rendering.Document
	// ForceParent is set for a frame that is rendered together with its parent. It brings the frame's size up to date.
	ForceParent func()
	// Exposed is set for a frame. It returns what can be seen of it, in its own coordinates, if the top-level
	// viewport were larger by some margins.
	Exposed func(margin [4]string) Exposure
	// QueueTask queues a task for the document.
	QueueTask func(source tasksources.Source, name string, run func())
}

// Fire dispatches a trusted event.
func (w Window) Fire(target dom.Target, e *dom.Event) { dom.Fire(w.Document.Host(), target, e) }

// NewView returns a view of the given size. It must be passed each change to the document.
func NewView(w Window, size style.Viewport) *View {
	v := &View{window: w, announced: size, queried: size, noted: map[style.Sourced]bool{}}
	v.Styles = style.NewEngine(w.Document, size)
	v.Styles.Restyled = v.restyled
	*views.Of(w.Document.Node) = v
	return v
}

var views dom.Key[*View]

// showing returns the view of a node's document, which may be another frame's. For one that has none it is v.
func (v *View) showing(n *dom.Node) *View {
	if d := n.Document(); d != v.window.Document && d.FullyActive() {
		return *views.Of(d.Node)
	}
	return v
}

// Changed takes note of a change to the DOM.
func (v *View) Changed(c dom.Change) {
	v.Styles.Changed(c)
	n := c.Target
	if !n.IsConnected() || n.Document() != v.window.Document {
		return
	}
	v.owe(c)
	v.track(c)
	if v.viewport != nil && changesContent(c) {
		if n.Shadow() != nil {
			n = n.Owner()
		}
		invalidate(n)
	}
}

// changesContent reports whether a change can alter a box other than through its style.
func changesContent(c dom.Change) bool {
	switch c.Kind {
	case dom.ChildList, dom.CharacterData, dom.SlotChanged:
		return true
	case dom.StateChanged:
		return c.Target.Is("img")
	case dom.Attributes:
		return c.Attribute.Local != "class" && c.Attribute.Local != "style"
	default:
		return false
	}
}

func (v *View) restyled(e *dom.Node, before, after *style.Computed) {
	if v.tracked && before != nil && after != nil {
		v.oweRestyled(e, before, after)
	}
	switch b := boxes.Peek(e); {
	case v.viewport == nil:
	case b == nil || before == nil || after == nil || b.style != before ||
		before.Get(style.Display).Text != after.Get(style.Display).Text:
		invalidate(e)
		invalidate(traversal.FlatParent(e))
	case !before.LaysOutLike(after):
		b.style = after
		invalidate(e)
	default:
		b.style = after
		for ; b != nil; b = b.parent {
			b.extent = nil // a transform may reach further
		}
	}
}

// update computes the boxes, at no cost in virtual time.
func (v *View) update() {
	document := v.window.Document.Node
	v.updateStyles()
	if v.viewport == nil {
		v.viewport = boxes.Of(document)
	}
	size := vector{v.Styles.Viewport().Width, v.Styles.Viewport().Height}
	if b := v.viewport; !b.fresh || b.size != size {
		b.listed = false
		b.node = document
		b.style = v.Styles.Compute(document).With(style.Declarations{{Property: "display", Value: "flow-root"}})
		b.layout(constraint{container: size, size: size})
		v.clampScrollers()
	}
}

// SheetsChanged tells the view that a shadow root has other style sheets. Given the document, it stands for a change to
// any sheet.
func (v *View) SheetsChanged(root *dom.Node) {
	v.Styles.SheetsChanged(root)
	v.tracked = true
	v.oweSheets()
}

// Resize changes the size of the window. The events come in the next frame.
func (v *View) Resize(size style.Viewport) {
	v.Styles.SetViewport(size)
	v.oweAll()
	v.window.Rendering.Need(rendering.Resize)
}

// RunResizeSteps fires resize if the size has changed since the last frame.
//
// https://drafts.csswg.org/cssom-view/#document-run-the-resize-steps
func (v *View) RunResizeSteps() {
	if size := v.Styles.Viewport(); size != v.announced {
		v.announced = size
		v.window.Fire(v.window.Document.Window, &dom.Event{Type: "resize"})
		v.window.Fire(&v.Visual, &dom.Event{Type: "resize"})
	}
}

// A MediaQuery is a MediaQueryList.
//
// https://drafts.csswg.org/cssom-view/#mediaquerylist
type MediaQuery struct {
	dom.EventTarget
	Media string

	view    *View // nil once it is dropped
	matched bool
}

// MatchMedia returns a query that gets a change event when its answer changes.
func (v *View) MatchMedia(media string) *MediaQuery {
	q := &MediaQuery{Media: media, view: v, matched: v.Size().Matches(media)}
	v.queries = append(v.queries, q)
	return q
}

// ReportMediaChanges tells the queries whose answers have changed.
//
// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
func (v *View) ReportMediaChanges() {
	size := v.Styles.Viewport()
	if size == v.queried {
		return
	}
	v.queried = size
	for _, q := range v.queries {
		if matches := size.Matches(q.Media); matches != q.matched {
			q.matched = matches
			v.window.Fire(q, &dom.Event{
				Type:      "change",
				Interface: "MediaQueryListEvent",
				Fields:    map[string]any{"media": q.Media, "matches": matches},
			})
		}
	}
}
