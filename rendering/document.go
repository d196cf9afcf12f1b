package rendering

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

// A Document is a document as the rendering steps see it.
type Document struct {
	// View does the steps that need style and layout. It does nothing until one is set.
	View View

	renderer *Renderer
	node     *dom.Document
	label    *trace.Document
	step     Step // the last that the running frame has begun for it, or 0
	// suppressed is the standard's "rendering suppression for view transitions".
	suppressed bool
	blocked    bool
	frameCallbacks
}

// A View is what a document looks like. Its methods are the steps of a frame, which are called in this order.
type View interface {
	BeginFrame(timestamp time.Duration)
	FlushAutofocusCandidates()
	RunResizeSteps()
	RunScrollSteps()
	ReportMediaChanges()
	UpdateAnimations()
	UpdateLayout()
	FixUpFocus()
	PerformTransitionOperations()
	UpdateIntersections()
	Paint()
	// Hide is no step of a frame: it says that there will be none for a while.
	Hide()
}

// NewDocument returns a document that the renderer can serve. The label names it in the trace.
func (r *Renderer) NewDocument(node *dom.Document, label *trace.Document) *Document {
	return &Document{View: noView{}, renderer: r, node: node, label: label}
}

// Need asks for a frame in which a step runs for the document. The running frame serves if it has yet to do that.
func (d *Document) Need(step Step) {
	served := d.step > 0 && d.step < step
	if !served && !d.isLeftOut() && d.node.FullyActive() {
		d.renderer.request()
	}
}

// Suppress leaves the document out of frames, or lets it have them again.
//
// https://drafts.csswg.org/css-view-transitions-1/#document-rendering-suppression-for-view-transitions
func (d *Document) Suppress(suppressed bool) {
	if d.suppressed != suppressed {
		d.suppressed = suppressed
		d.Need(Input)
	}
}

// Block leaves the document out of frames while it waits for what it must not be shown without, or ends that.
//
// https://html.spec.whatwg.org/multipage/dom.html#render-blocked
func (d *Document) Block(blocked bool) {
	if d.blocked != blocked {
		d.blocked = blocked
		d.Need(Input)
	}
}

func (d *Document) isLeftOut() bool { return d.blocked || d.suppressed }

// Running reports whether a frame is at a step for the document.
func (d *Document) Running(step Step) bool { return d.step == step }

type noView struct{}

func (noView) BeginFrame(time.Duration)     {}
func (noView) FlushAutofocusCandidates()    {}
func (noView) RunResizeSteps()              {}
func (noView) RunScrollSteps()              {}
func (noView) ReportMediaChanges()          {}
func (noView) UpdateAnimations()            {}
func (noView) UpdateLayout()                {}
func (noView) FixUpFocus()                  {}
func (noView) PerformTransitionOperations() {}
func (noView) UpdateIntersections()         {}
func (noView) Hide()                        {}
func (noView) Paint()                       {}
