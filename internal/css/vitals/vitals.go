// Package vitals tells what a user would see of a document's frames: its first paints, its largest contentful paints
// and its layout shifts. It reads the box tree, and takes no time.
//
// A [Tracker] keeps a record of each box as the last frame showed it. It is told which boxes layout has touched, and
// looks only at those and at what they have moved.
package vitals

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

const x, y = geom.X, geom.Y

// A Tracker follows one document from frame to frame.
type Tracker struct {
	// Shape returns the rectangle of the viewport around an element of an SVG image.
	Shape func(e *dom.Node) geom.Rect

	frame   int
	pending []*record // those that have work to do
	largest float64   // the size of the largest paint so far
	// Interrupted is set once the user has acted, after which no paint is the largest.
	Interrupted bool
	// Late is set if the document was shown before the first frame that the tracker saw.
	Late bool

	// Of the running frame:
	viewport *box.Box
	changed  []*record
	moved    []*record
	texts    []movedText
}

// A record is what a tracker knows of a box.
type record struct {
	box         *box.Box
	now, before state
	updated     int // the frame in which now was last set
	work        work
	painting

	// The rest is worked out once a frame, when it is needed.
	placement placement
	movement  movement
	visited   int
}

// A state is how a frame shows a box.
type state struct {
	container *record
	// A box is shown if its container is, and it was among the children when those were last listed.
	listed, listedIn int
	children         int
	scrollsWith      bool

	at, size  geom.Vector
	start     geom.Vector // the corner at which its content starts
	transform geom.Matrix
	scroll    geom.Vector
	anchored  geom.Vector // all that scroll anchoring has added to scroll

	style      *style.Computed
	ownInk     geom.Rect // the border box with its shadows and outline
	contentInk geom.Rect // of what is in it, but for layers
	decorated  bool
	isLayer    bool
	isTracked  bool // for layout shifts
	isRoot     bool // what is in it shifts only by moving within it
}

// work is what has happened to a box since its record was updated.
type work uint8

const (
	restyled work = 1 << iota
	laidOut
)

// An element's record outlives its box, which a change of display replaces.
var records dom.Key[record]

func recordOf(b *box.Box) *record {
	if b.Node != nil {
		r := records.Of(b.Node)
		r.box = b
		return r
	}
	if b.Record == nil {
		b.Record = &record{box: b}
	}
	return b.Record.(*record)
}

// Changed takes note that a box has been laid out, or else that it has been restyled or scrolled.
func (t *Tracker) Changed(b *box.Box, isLaidOut bool) {
	if b.IsInline() {
		b, isLaidOut = b.Container(), true
	}
	switch {
	case b == nil || t.frame == 0:
	case isLaidOut:
		t.owe(recordOf(b), laidOut)
	default:
		t.owe(recordOf(b), restyled)
	}
}

func (t *Tracker) owe(r *record, w work) {
	if r.work == 0 {
		t.pending = append(t.pending, r)
	}
	r.work |= w
}

// Forget takes note that a node has been removed. If it comes back it is new, and has not shifted.
func Forget(root *dom.Node) {
	for n := range root.ShadowIncluding() {
		if r := records.Peek(n); r != nil {
			r.now.container = nil
			r.painting = painting{}
		}
		if text := texts.Peek(n); text != nil {
			*text = textState{}
		}
	}
}

// Frame returns what is new in the frame that shows a viewport's boxes. Either may be nil.
func (t *Tracker) Frame(viewport *box.Box) (*Paint, *Shift) {
	t.frame++
	t.viewport = viewport
	if t.frame == 1 {
		t.owe(recordOf(viewport), laidOut)
	}
	for i := 0; i < len(t.pending); i++ { // the list grows with the containers whose ink has changed
		if r := t.pending[i]; r.work != 0 && r.box.IsShown() && !r.box.IsInline() {
			t.updateInPlace(r)
		} else {
			r.work = 0
		}
	}
	paint, shift := t.largestPaint(), t.shift()
	t.pending, t.changed, t.moved, t.texts = nil, nil, nil, nil
	return paint, shift
}

// old returns how the last frame showed a box, if it did.
func (t *Tracker) old(r *record) *state {
	if r.updated == t.frame {
		return &r.before
	}
	return &r.now
}

// edit returns the state of a box, after keeping what it was.
func (t *Tracker) edit(r *record) *state {
	if r.updated != t.frame {
		r.updated = t.frame
		r.before = r.now
	}
	return &r.now
}

func (t *Tracker) updateInPlace(r *record) {
	ink := r.now.inkInContainer()
	t.update(r)
	if container := r.box.Container(); container != nil && ink != r.now.inkInContainer() {
		t.owe(recordOf(container), laidOut)
	}
}

// update brings a record up to date, with those of the children that have changed.
func (t *Tracker) update(r *record) {
	b := r.box
	s := t.edit(r)
	t.changed = append(t.changed, r)
	if r.work&laidOut != 0 {
		r.searched = false
		t.list(r)
	}
	r.work = 0
	if size := b.BorderBox().Size(); s.style != b.Style || s.size != size {
		if s.style != nil && s.style.Display != b.Style.Display {
			r.painting = painting{}
		}
		s.style = b.Style
		s.size = size
		s.ownInk, s.decorated = decoration(b)
		s.transform = b.Transform()
		s.isLayer = b.IsLayer()
		s.start = geom.Vector{}
		if b.Style.Direction == keyword.Rtl {
			s.start[x] = size[x]
		}
	}
	s.scroll = b.ScrollOffset()
	s.anchored = b.Anchored
	_, clips := b.Clip()
	s.isRoot = clips || b.Style.Position == keyword.Sticky || s.transform != geom.Translation(s.translation())
	s.isTracked = isTracked(b, s)
	if r.before.style != nil && s.start != r.before.start {
		t.moved = append(t.moved, r)
	}
}

// list notes where the children and the texts of a box are.
func (t *Tracker) list(r *record) {
	s := &r.now
	s.listed = t.frame
	s.children = 0
	s.contentInk = geom.Rect{}
	hasBlocks := false
	for child := range r.box.Children() {
		c := recordOf(child)
		placed := t.edit(c)
		if placed.container == nil || placed.style != child.Style && c.work == 0 {
			c.work = laidOut // it is new, or has changed while it was not shown
		}
		placed.container = r
		placed.listedIn = t.frame
		placed.at = child.Offset()
		placed.scrollsWith = child.ScrollsWith()
		if c.before.container != nil && (c.before.at != placed.at || c.before.container != r) {
			t.moved = append(t.moved, c)
		}
		if c.work != 0 {
			t.update(c)
		}
		s.children++
		s.contentInk = union(s.contentInk, placed.inkInContainer())
		hasBlocks = hasBlocks || child.IsBlockLevel()
	}
	for _, piece := range r.box.Texts() {
		s.contentInk = union(s.contentInk, piece)
	}
	if !hasBlocks {
		t.listTexts(r)
	}
	if clip, clips := r.box.Clip(); clips {
		s.contentInk = intersection(s.contentInk, clip)
	}
}

func (s *state) translation() geom.Vector { return s.transform.Apply(geom.Vector{}) }

// ink returns the rectangle around all that the box paints.
//
// https://drafts.csswg.org/css-overflow-3/#ink
func (s *state) ink() geom.Rect { return union(s.ownInk, s.contentInk) }

func (s *state) inkInContainer() geom.Rect {
	if s.isLayer || s.ink().Empty() {
		return geom.Rect{}
	}
	return s.ink().Moved(s.at)
}

// A placement is where a box's own coordinates are in the viewport, and how much of that can show it.
type placement struct {
	frame      int
	toViewport geom.Matrix
	clip       geom.Rect
	inner      geom.Rect // the clip of what is in it
}

func (t *Tracker) placementOf(r *record) *placement {
	p := &r.placement
	if p.frame == t.frame {
		return p
	}
	*p = placement{frame: t.frame, toViewport: geom.Identity, clip: t.viewport.BorderBox()}
	if container := r.box.Container(); container != nil {
		around := t.placementOf(recordOf(container))
		p.toViewport = around.toViewport.Times(r.box.ToContainer())
		p.clip = around.inner
	}
	p.inner = p.clip
	if clip, clips := r.box.Clip(); clips {
		p.inner = intersection(p.clip, p.toViewport.Bounds(clip))
	}
	return p
}

// reachOf returns the rectangle of the viewport around a box and all that is in it.
func (t *Tracker) reachOf(r *record) geom.Rect {
	b := r.box
	if b.Container() == nil {
		return b.BorderBox()
	}
	at := b.Position()
	container := recordOf(b.Container())
	if b.ScrollsWith() {
		at = at.Minus(container.now.scroll)
	}
	return t.placementOf(container).toViewport.Bounds(union(b.Reach(), r.now.ownInk).Moved(at))
}

// isUnpainted reports whether a box is transparent, or is in one that is or that skips its contents.
func isUnpainted(b *box.Box) bool {
	for p := b; p != nil; p = p.Parent() {
		if !p.IsText() && (p.Style.Opacity <= 0 || p != b && p.Skips()) {
			return true
		}
	}
	return false
}
