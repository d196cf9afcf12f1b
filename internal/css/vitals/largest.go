package vitals

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A Paint is an image, or the text of an element, that is larger than any before it.
//
// https://w3c.github.io/largest-contentful-paint/#largest-contentful-paint-candidate
type Paint struct {
	Element *dom.Node
	Image   elements.Image // the zero value for text
	Size    float64        // in square pixels
	Box     *box.Box
	// Inserted is set if the image had loaded before its box was first shown.
	Inserted bool
}

// painting is what has been painted of a box. Each text and image is a candidate only the first time.
type painting struct {
	text     int       // the frame that had its text, or 0
	images   []string  // their URLs
	searched bool      // nothing in it is waiting to be painted
	place    placement // where it was in the last search
}

// paintedMargin is how far beyond the viewport Chromium paints. Text out there is then no longer new when it is seen.
const paintedMargin = 4000

// A search finds the largest of what one frame paints for the first time.
type search struct {
	*Tracker
	best *Paint
}

// https://w3c.github.io/largest-contentful-paint/#sec-report-largest-contentful-paint
func (t *Tracker) largestPaint() *Paint {
	if t.Interrupted {
		return nil
	}
	s := search{Tracker: t}
	for _, r := range t.changed {
		was, is := &r.before, &r.now
		var done bool
		isStill := was.listed == is.listed && was.transform == is.transform && was.scroll == is.scroll
		if isStill && was.style.Opacity > 0 {
			done = s.paintOwn(r) // nothing else can have come into view
		} else {
			done = s.paint(r, was.style != nil && was.style.Opacity <= 0 && is.style.Opacity > 0)
		}
		for ; !done && r != nil; r = r.now.container {
			r.searched = false
		}
	}
	return s.best
}

// paint considers a box with all that is in it, and reports whether nothing of that is left for later.
// revealed is set if it has been transparent.
func (s *search) paint(r *record, revealed bool) (done bool) {
	if r.place.frame == s.frame && !revealed {
		return r.searched
	}
	r.place = *s.placementOf(r)
	r.searched = false
	if intersection(s.reachOf(r), grown(s.viewport.BorderBox(), paintedMargin)).Empty() {
		return false
	}
	done = s.paintOwn(r)
	for child := range r.box.Children() {
		switch c := recordOf(child); {
		case c.searched:
		case !revealed && s.isWhereItWas(c):
			done = false // what has changed in it has a search of its own
		default:
			done = s.paint(c, revealed) && done
		}
	}
	r.searched = done
	return done
}

func (s *search) isWhereItWas(r *record) bool {
	now := s.placementOf(r)
	return r.place.frame > 0 && now.toViewport == r.place.toViewport && now.inner == r.place.inner
}

func (s *search) paintOwn(r *record) (done bool) {
	done = s.paintTexts(r)
	done = s.paintShapes(r) && done
	for _, p := range picturesOf(r.box) {
		if !slices.Contains(r.images, p.URL) {
			done = s.paintImage(r, p) && done
		}
	}
	return done
}

func (s *search) offer(p Paint) {
	if p.Size > s.largest {
		s.largest = p.Size
		s.best = &p
	}
}

func (s *search) paintImage(r *record, p picture) (done bool) {
	b := r.box
	place := s.placementOf(r)
	corner := place.toViewport.Apply(geom.Vector{})
	shown := rounded(p.area.Moved(corner)).Moved(geom.Vector{}.Minus(corner))
	size := area(intersection(place.toViewport.Bounds(shown), place.clip))
	if size == 0 || b.Style.Visibility != keyword.Visible || isUnpainted(b) {
		return false
	}
	r.remember(p.URL)
	s.offer(Paint{b.Element(), p.Image, s.effectiveSize(p.Image, size, area(shown)), b, s.isNew(r)})
	return true
}

func (p *painting) remember(url string) {
	const remembered = 8 // of an element that shows one image after another
	p.images = append(p.images[max(len(p.images)-remembered, 0):], url)
}

// minEntropy is the bits of its file that each pixel of an image needs, for it to be more than a placeholder.
const minEntropy = 0.05

// effectiveSize returns what an image counts for, given the area that is seen of it and the area that it is drawn on.
//
// https://w3c.github.io/largest-contentful-paint/#sec-effective-visual-size
func (t *Tracker) effectiveSize(image elements.Image, seen, drawn float64) float64 {
	if seen >= area(t.viewport.BorderBox()) {
		return 0 // it is a background
	}
	// A picture counts for no more pixels than it has.
	width, height := image.DefaultSize()
	if pixels := width * height; pixels < drawn {
		seen = seen * pixels / drawn
	}
	if float64(image.Bytes*8) < minEntropy*seen {
		return 0
	}
	return math.Floor(seen)
}

// An ownedText is the text of one element on the lines of one box.
type ownedText struct {
	geom.Rect
	owner  *box.Box
	hasInk bool // it is more than spaces
}

// paintTexts considers the text on a box's lines.
func (s *search) paintTexts(r *record) (done bool) {
	var all []*ownedText
	var byOwner map[*box.Box]*ownedText
	done = true
	for text, piece := range r.box.Texts() {
		owner := ownerOf(text)
		switch {
		case recordOf(owner).text != 0 && recordOf(owner).text != s.frame:
			continue
		case !leavesMark(text):
			done = false
			continue
		case byOwner == nil:
			byOwner = map[*box.Box]*ownedText{}
		}
		if byOwner[owner] == nil {
			byOwner[owner] = &ownedText{owner: owner}
			all = append(all, byOwner[owner])
		}
		o := byOwner[owner]
		o.Rect = union(o.Rect, piece)
		o.hasInk = o.hasInk || !text.IsBlank()
	}
	for _, o := range all {
		if o.hasInk {
			recordOf(o.owner).text = s.frame
			place := s.placementOf(r)
			shown := place.toViewport.Bounds(enclosing(o.Rect).Moved(geom.Vector{}.Minus(r.now.scroll)))
			size := math.Floor(area(intersection(shown, place.inner)))
			s.offer(Paint{Element: o.owner.Element(), Size: size, Box: o.owner})
		}
	}
	return done
}

// ownerOf returns the box of the nearest element around a text that is a block.
// BROWSERS: or a layer.
//
// https://w3c.github.io/paint-timing/#set-of-owned-text-nodes
func ownerOf(text *box.Box) *box.Box {
	owner := text.Parent()
	for owner.Node == nil || owner.IsInline() && !owner.IsLayer() {
		owner = owner.Parent()
	}
	return owner
}

func leavesMark(text *box.Box) bool {
	s := text.Parent().Style
	colourless := isClear(s.Text("color")) && isNone(s.Text("text-shadow")) &&
		s.Text("background-clip") != "text" && values.Evaluate(s.Text("-webkit-text-stroke-width"), 0) == 0
	return s.Visibility == keyword.Visible && !colourless && !s.Font().IsBlocked() && !isUnpainted(text)
}
