// Package layout gives elements the boxes that scripts can measure, and runs the
// rendering steps that depend on them: resize, scroll, media queries, and resize
// and intersection observers. The boxes themselves are package box's.
//
// Time moves when a [View] pays for the style and layout that changes have made
// necessary: in the next frame, or at once when a script reads geometry. Layout
// costs the work that package box counts.
package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A View is the document of a window, as it would be shown.
type View struct {
	Visual VisualViewport
	Styles *style.Engine
	// BeforeStyle, if set, is called whenever a browser would compute styles.
	BeforeStyle func()
	// UseImages, if set, is told when the style of an element names other images.
	UseImages func(e *dom.Node, images []style.ImageRef)
	// Covered is set while a view transition lies over the page, so that a pointer hits only the root.
	Covered bool

	window  Window
	tree    *box.Tree // nil until boxes are first asked for
	watcher func(b *box.Box, isLaidOut bool)

	estimate  *estimate // nil once layout is paid for by its boxes
	counting  bool      // the tree's work counts
	causes    causes
	unpainted paintDebt

	styledIn, laidOutIn uint64 // the last tasks that did so
	tracking
	noted map[trace.Gap]bool

	announced style.Viewport // the size at the last resize event
	queried   style.Viewport // the size that the queries last had
	queries   []*MediaQuery
	scrolling
	skipping []*dom.Node // the elements that may skip their contents

	resizeObservers       []*ResizeObserver
	intersectionObservers []*IntersectionObserver
	observerCount         int
	intersectionsQueued   bool
	droppedQueries        int
	rearrangements        int
}

// A VisualViewport is the part of the window that the user sees. That is all of it, since nobody zooms.
type VisualViewport struct{ dom.EventTarget }

// A Window is what layout and animation need of a window.
type Window struct {
	Loop      *eventloop.Loop
	Document  *dom.Document
	Rendering *rendering.Document
	// Traced is set if the trace has a reader outside the page.
	Traced bool
	// AnyOrder leaves open in which order intersection observers are told.
	AnyOrder bool
	// ForceParent is set for a frame that is rendered together with its parent. It brings the frame's size up to date.
	ForceParent func()
	// Container is set for such a frame too. It returns the frame's element, or nil.
	Container func() *dom.Node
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
	v := &View{window: w, announced: size, queried: size, noted: map[trace.Gap]bool{}, estimate: &estimate{}}
	v.Styles = style.NewEngine(w.Document, size)
	v.Styles.Restyled = v.restyled
	v.Styles.Skips = isFree
	v.Styles.Where = w.Loop.Site
	v.Styles.TooDeep = v.noteDepth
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
func (v *View) Changed(c *dom.Change) {
	if c.Kind == dom.Settled {
		return
	}
	v.pickAnchors()
	v.Styles.Changed(c)
	n := c.Target
	if !n.IsConnected() || n.Document() != v.window.Document {
		return
	}
	v.payParsing(c)
	v.noteEdit(c)
	if v.estimate != nil {
		v.estimate.changed(c)
	}
	v.track(c)
	if v.tree == nil {
		return
	}
	if n.Shadow() != nil {
		n = n.Owner()
	}
	switch {
	case c.Kind == dom.CharacterData:
		kept := max(len(c.OldValue)-int(c.Splice.Removed), 0)
		v.tree.Edited(n, len(n.Data())-kept)
		v.tree.Changed(n)
	case c.Kind == dom.ChildList || c.Kind == dom.SlotChanged:
		v.tree.Changed(n)
	case c.Kind == dom.StateChanged || c.Kind == dom.Attributes && !isStyleAttribute(c) && c.Attribute.Local != "class":
		v.tree.StateChanged(n, c.Attribute.Local)
	}
}

func (v *View) restyled(e *dom.Node, before, after *style.Computed) {
	v.watchVisibility(e, before, after)
	v.useImages(e, before, after)
	if v.tree == nil {
		return
	}
	v.pickAnchors()
	if before != nil && after != nil {
		v.suppressAnchoring(e, before, after)
	}
	v.noteRestyle(e, before, after)
	v.tree.Restyled(e, before, after)
}

// Boxes returns the boxes, which it brings up to date. That is paid for with the next layout.
func (v *View) Boxes() *box.Tree {
	v.startCounting()
	return v.Painted()
}

// Watch has a function told of each box that is laid out, restyled or scrolled.
func (v *View) Watch(changes func(b *box.Box, isLaidOut bool)) {
	v.watcher = changes
	if v.tree != nil {
		v.tree.Changes = changes
	}
}

func (v *View) newTree() {
	v.tree = box.NewTree(v.window.Document)
	v.tree.Changes = v.watcher
}

// Painted is [View.Boxes] for a look at a frame that has been laid out. It changes no time, then or later.
func (v *View) Painted() *box.Tree {
	v.updateStyles()
	v.layOut()
	return v.tree
}

func (v *View) layOut() {
	document := v.window.Document
	if v.tree == nil {
		v.newTree()
	}
	size := v.Styles.Viewport()
	if v.tree.Update(v.Styles.Compute(document.Node), geom.Vector{size.Width, size.Height}) {
		v.containersDue = true
		v.adjustScrollers()
	}
}

// FontsChanged tells the view that a face has come, gone or loaded, so that all text must be measured again.
func (v *View) FontsChanged() {
	v.Styles.SheetsChanged(v.window.Document.Node)
	v.tracked = true
	v.oweAll()
}

// SheetsChanged tells the view that a shadow root has other style sheets. Given the document, it stands for a change to
// any sheet.
func (v *View) SheetsChanged(root *dom.Node) {
	v.Styles.SheetsChanged(root)
	v.tracked = true
	v.window.Rendering.Need(rendering.Layout)
}

// Resize changes the size of the window. The events come in the next frame.
func (v *View) Resize(size style.Viewport) {
	v.Styles.SetViewport(size)
	v.oweAll()
	v.window.Rendering.Need(rendering.Resize)
}

// StartAt is [View.Resize] before the first frame, for which no resize event comes.
func (v *View) StartAt(size style.Viewport) {
	v.Resize(size)
	v.announced = v.Styles.Viewport()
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
