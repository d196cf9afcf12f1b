package window

import (
	"bytes"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/vitals"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/trace"
)

// A Painting is what one frame shows of a window for the first time.
type Painting struct {
	Begun, Painted, Presented time.Duration

	First, FirstContentful bool
	Largest                *vitals.Paint // may be nil
	Shift                  *vitals.Shift // likewise
	RecentInput            bool
	LastInput              time.Duration // when the user made it, or 0
}

// painting is what a window has shown so far.
type painting struct {
	// OnPaint, if set, is told of each frame that shows something new.
	OnPaint func(Painting)

	shown      vitals.Showing
	contentful time.Duration   // when content was first presented
	tracker    *vitals.Tracker // nil until something wants what it finds
	observed   bool            // a script reads that
	size       style.Viewport  // in the last frame

	// In the outermost window of an agent:
	lastInput   time.Duration
	excusedTill time.Duration // shifts follow from that input
	interrupted bool          // the user has pressed or scrolled
}

// recentInput is how long after input a shift is taken to follow from it.
//
// https://wicg.github.io/layout-instability/#input-exclusion
const recentInput = 500 * time.Millisecond

func (w *Window) outermost() *Window {
	for w.Frame.IsLocal() {
		w = w.Frame.Parent
	}
	return w
}

// Receiving is told of each event of the user's, before it is dispatched.
func (p place) Receiving(e *dom.Event) {
	w := p.w.outermost()
	switch e.Type {
	case "pointerdown", "pointerup", "keydown":
		w.excuseShifts(e.TimeStamp)
		w.interrupted = true
	case "wheel":
		w.interrupted = true
	}
}

func (w *Window) excuseShifts(acted time.Duration) {
	w.lastInput = acted
	w.excusedTill = w.Loop.Now() + recentInput
}

// foresee reads a script or a page before it runs. Following the boxes takes a layout in each frame, so it starts only
// with the first source that names an entry which needs it. That is in time for the observers that come late.
func (p *Page) foresee(source []byte) {
	p.foreseen = p.foreseen ||
		bytes.Contains(source, []byte("largest-contentful-paint")) || bytes.Contains(source, []byte("layout-shift"))
}

// ObservePaints tells the window that a script observes largest paints or layout shifts, and perhaps earlier ones.
func (w *Window) ObservePaints(buffered bool) {
	w.observed = true
	if w.tracker != nil && !w.tracker.Late || w.shown == vitals.Blank {
		return
	}
	if buffered {
		w.Loop.Gap("vitals", "the page asked for the paints and shifts of frames that were not laid out; use --vitals")
	}
	if w.tracker == nil {
		w.startTracking()
	}
}

// startTracking starts to follow the boxes. If some were shown already, the largest of them is taken to have been
// painted as early as it can have been.
func (w *Window) startTracking() {
	w.tracker = &vitals.Tracker{Late: w.shown != vitals.Blank}
	w.tracker.Shape = func(e *dom.Node) geom.Rect { return w.View.Peek(e).Bounds() }
	w.View.Watch(w.tracker.Changed)
	w.Watch(func(c *dom.Change) {
		if !c.Moving {
			vitals.Forget(c.Target)
		}
	}, dom.Removed)
	w.Watch(w.repaintSVG, dom.StateChanged)
	if !w.tracker.Late {
		return
	}
	if largest, _ := w.track(); largest != nil && w.shown == vitals.Content && w.OnPaint != nil {
		at := max(w.contentful, largest.Image.Loaded)
		w.OnPaint(Painting{Painted: at, Presented: at, Largest: largest})
	}
}

// repaintSVG follows the loading of an image inside an svg element, which changes no box.
func (w *Window) repaintSVG(c *dom.Change) {
	if c.Target.Name().Local != "image" || !c.Target.IsConnected() {
		return
	}
	for e := c.Target.Parent(); e.IsElement() && e.Name().Namespace == infra.SVGNamespace; e = e.Parent() {
		w.View.Repaint(e)
	}
}

func (w *Window) track() (*vitals.Paint, *vitals.Shift) {
	w.tracker.Interrupted = w.outermost().interrupted
	return w.tracker.Frame(w.View.Painted().Viewport())
}

// https://w3c.github.io/paint-timing/#mark-paint-timing
func (w *Window) markPaintTiming() {
	if w.OnPaint == nil {
		return
	}
	page := w.Frame.page
	if w.tracker == nil && (w.observed || page.foreseen || page.Vitals && w.Frame.Parent == nil) {
		w.startTracking()
	}
	p := Painting{Begun: w.Loop.TaskStart(), Painted: w.Loop.Now()}
	p.Presented = w.Agent.Rendering.Presentation()
	if w.tracker != nil {
		w.addTracked(&p)
	}
	if before := w.shown; before != vitals.Content {
		w.shown = max(before, w.shows())
		p.First = before == vitals.Blank && w.shown != before
		p.FirstContentful = w.shown == vitals.Content
		w.contentful = p.Presented
	}
	if p.First || p.FirstContentful || p.Largest != nil || p.Shift != nil {
		w.OnPaint(p)
	}
}

func (w *Window) shows() vitals.Showing {
	w.View.StyleChange()
	return vitals.Page{Document: w.Document, Styled: w.View.Styles.Started(), Boxes: w.View.Painted}.Shows()
}

func (w *Window) addTracked(p *Painting) {
	outer := w.outermost()
	if size := w.View.Styles.Viewport(); size != w.size {
		if w == outer && w.size != (style.Viewport{}) {
			w.excuseShifts(w.Loop.Now())
		}
		w.size = size
	}
	p.Largest, p.Shift = w.track()
	p.RecentInput = w.Loop.Now() < outer.excusedTill
	p.LastInput = outer.lastInput
	if l := p.Largest; l != nil {
		w.noteDoubts(l.Box)
		paint := trace.LargestPaint{Element: describe(l.Element), Size: int(l.Size), Presented: p.Presented}
		paint.URL = l.Image.URL
		paint.Loaded = l.Image.Loaded
		w.Loop.Emit(nil, paint)
	}
	if s := p.Shift; s != nil {
		shift := trace.LayoutShift{Score: s.Score, RecentInput: p.RecentInput}
		shift.Sources = sequences.Map(s.Sources, func(source vitals.Source) trace.ShiftSource {
			w.noteDoubts(source.Box)
			return trace.ShiftSource{Element: describe(source.Node), By: source.By}
		})
		if s.Cause.Element != nil {
			shift.Cause = describe(s.Cause.Element) + " " + s.Cause.Change
		}
		w.Loop.Emit(nil, shift)
	}
}

// noteDoubts reports what layout has ignored about a box. That can change the run only if a script is told of the box.
func (w *Window) noteDoubts(b *box.Box) {
	for gap := range layout.Doubts(b) {
		if w.observed {
			w.Loop.Gap(gap.Name, gap.Text)
		} else {
			w.Loop.Emit(nil, trace.PaintGap(gap))
		}
	}
}

// describe names an element, or a text by its element. One with no id has its first class.
func describe(n *dom.Node) string {
	if n.Type() == dom.TextNode {
		return "text in " + describe(n.ParentOrHost())
	}
	if origin, pseudo := style.Origin(n); pseudo != "" {
		return describe(origin) + pseudo
	}
	if n.Shadow() != nil {
		return describe(n.Owner())
	}
	if classes := strings.Fields(n.Attr("class")); n.Attr("id") == "" && len(classes) > 0 {
		return n.Describe() + "." + classes[0]
	}
	return n.Describe()
}

// https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
func (p place) VisibilityChanged() {
	if p.w.OnVisibility != nil {
		p.w.OnVisibility()
	}
	p.w.Fire(p.w.Document.Node, &dom.Event{Type: "visibilitychange", Bubbles: true})
}
