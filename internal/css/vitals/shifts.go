package vitals

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
)

// A Shift is all that has moved in one frame.
//
// https://wicg.github.io/layout-instability/#sec-layout-shift
type Shift struct {
	Score   float64
	Sources []Source // the largest first
	Cause   Cause
}

// A Source is an element, a pseudo-element or a text that has moved.
// Its rectangles are what the viewport showed of it.
type Source struct {
	Node              *dom.Node
	Previous, Current geom.Rect
	By                geom.Vector
	Box               *box.Box // its own, or the one around a text
}

const (
	threshold  = 3 // px, below which nothing has moved
	maxSources = 5
)

// isTracked reports whether a box's own moves count.
// BROWSERS: the standard does not leave out empty boxes, or sticky ones.
//
// https://wicg.github.io/layout-instability/#unstable-candidate
func isTracked(b *box.Box, s *state) bool {
	ink := s.ink()
	switch {
	case b.Node == nil || b.Container() == nil || min(ink.Width, ink.Height) < 0.5:
		return false
	case b.Style.Visibility != keyword.Visible || b.Style.Position == keyword.Sticky:
		return false
	case b.Skips() && b.Style.ContentVisibility == keyword.Auto:
		return false
	}
	return s.decorated || !b.IsEmpty() || b.IsScrollContainer()
}

// A position is the sum of the offsets between a box and its root, by their kinds.
type position struct {
	root                                  *record // nil if the box is not shown
	layout, translation, scroll, anchored geom.Vector
}

// A movement is where the last frame had a box, and where this one has it.
type movement struct {
	frame    int
	from, to position
}

func (t *Tracker) movementOf(r *record) *movement {
	m := &r.movement
	if m.frame == t.frame {
		return m
	}
	*m = movement{frame: t.frame}
	if r.box == t.viewport {
		m.to.root = r
		if t.old(r).style != nil {
			m.from.root = r
		}
		return m
	}
	if s := t.old(r); s.container != nil && s.listedIn == t.old(s.container).listed {
		m.from = s.within(t.old(s.container), t.movementOf(s.container).from)
	}
	if s := &r.now; s.container != nil && s.listedIn == s.container.now.listed {
		m.to = s.within(&s.container.now, t.movementOf(s.container).to)
	}
	return m
}

// within returns the position of a box, given its container's state and position.
func (s *state) within(container *state, p position) position {
	if p.root == nil {
		return p
	}
	if container.isRoot {
		p = position{root: s.container}
		if s.scrollsWith {
			p.scroll = container.scroll
			p.anchored = container.anchored
		}
	}
	p.layout = p.layout.Plus(s.at)
	if s.transform == geom.Translation(s.translation()) {
		p.translation = p.translation.Plus(s.translation())
	}
	return p
}

func isSlight(by geom.Vector) bool { return math.Abs(by[x]) < threshold && math.Abs(by[y]) < threshold }

// shiftOf returns how far a box is from where it was, and whether a point of it that has also moved within it has
// shifted. It has not if a transform or a scroll has made the move, or has made up for it.
//
// https://wicg.github.io/layout-instability/#has-shifted
func (m *movement) shiftOf(within geom.Vector) (by geom.Vector, shifted bool) {
	if m.from.root == nil || m.from.root != m.to.root {
		return by, false
	}
	layout := m.to.layout.Minus(m.from.layout).Plus(within)
	seen := layout.Plus(m.to.translation).Minus(m.from.translation)
	scroll := m.to.scroll.Minus(m.from.scroll)
	anchored := m.to.anchored.Minus(m.from.anchored)
	excuses := []geom.Vector{layout, seen, layout.Minus(scroll), seen.Minus(scroll), seen.Minus(anchored)}
	return seen.Minus(within), !slices.ContainsFunc(excuses, isSlight)
}

// An impact collects the shifts of one frame.
type impact struct {
	*Tracker

	region   []geom.Rect
	distance float64
	sources  []Source
}

// https://wicg.github.io/layout-instability/#layout-shift-value
func (t *Tracker) shift() *Shift {
	i := impact{Tracker: t}
	for _, r := range t.moved {
		i.visit(r, false)
	}
	for _, text := range t.texts {
		i.addText(text)
	}
	viewport := t.viewport.BorderBox()
	if len(i.region) == 0 || viewport.Empty() {
		return nil
	}
	slices.SortStableFunc(i.sources, func(a, b Source) int { return cmp.Compare(b.area(), a.area()) })
	impactFraction := coveredArea(i.region) / area(viewport)
	distanceFraction := min(i.distance/max(viewport.Width, viewport.Height), 1)
	return &Shift{impactFraction * distanceFraction, i.sources, t.causeOf(i.sources[0].Box)}
}

// visit adds the shift of a box and of what it takes along. covered is set if its container's ink stands for its own.
func (i *impact) visit(r *record, covered bool) {
	m := i.movementOf(r)
	if r.visited == i.frame || m.from.root == nil || m.to.root == nil || r.box == i.viewport {
		return
	}
	r.visited = i.frame
	was, is := i.old(r), &r.now
	by, shifted := m.shiftOf(is.start.Minus(was.start))
	if by == (geom.Vector{}) && !shifted || !i.mayBeSeen(r, by) {
		return
	}
	counts := was.isTracked && is.isTracked
	if shifted && counts && (!covered || is.isLayer || was.at != is.at) {
		i.add(r, r.box.Node, by, [2]geom.Rect{was.ink(), is.ink()}, [2]geom.Vector{was.start, is.start})
	}
	if !is.isRoot {
		for child := range r.box.Children() {
			i.visit(recordOf(child), counts && !r.box.IsTransformed())
		}
	}
}

// mayBeSeen reports whether any of a box that has moved is in the viewport, or was.
func (i *impact) mayBeSeen(r *record, by geom.Vector) bool {
	reach := i.reachOf(r)
	around := i.placementOf(r.now.container)
	back := around.toViewport.Apply(geom.Vector{}).Minus(around.toViewport.Apply(by))
	shrunk := max(i.old(r).ink().Width-r.now.size[x], i.old(r).ink().Height-r.now.size[y], 0)
	return !intersection(reach.Union(grown(reach, shrunk).Moved(back)), around.inner).Empty()
}

// add counts a part of a box that has moved by so much. The part's rectangle and starting point are in the box's own
// coordinates, first as they were and then as they are.
func (i *impact) add(r *record, n *dom.Node, by geom.Vector, rects [2]geom.Rect, starts [2]geom.Vector) {
	p := i.placementOf(r)
	clip := p.clip
	if n.Type() == dom.TextNode {
		clip = p.inner
	}
	// The move is in the container's coordinates, which the box's own transform does not turn or scale.
	around := i.placementOf(r.now.container).toViewport
	back := around.Apply(geom.Vector{}).Minus(around.Apply(by))
	source := Source{
		Node:     n,
		Previous: intersection(p.toViewport.Bounds(rects[0]).Moved(back), clip),
		Current:  intersection(p.toViewport.Bounds(rects[1]), clip),
		By:       p.toViewport.Apply(starts[1]).Minus(p.toViewport.Apply(starts[0]).Plus(back)),
		Box:      r.box,
	}
	seen := slices.DeleteFunc([]geom.Rect{rounded(source.Previous), rounded(source.Current)}, geom.Rect.Empty)
	distance := max(math.Abs(source.By[x]), math.Abs(source.By[y]))
	// A carousel's slides come and go sideways.
	isSideways := len(seen) == 1 && math.Abs(source.By[y]) < threshold
	if len(seen) == 0 || isSideways || !(distance >= threshold) || i.isOrWasTransparent(r.box) {
		return
	}
	i.region = append(i.region, seen...)
	i.distance = max(i.distance, distance)
	i.attribute(source)
}

func (t *Tracker) isOrWasTransparent(b *box.Box) bool {
	for p := b; p != nil; p = p.Parent() {
		if p.IsInline() {
			continue
		}
		if was := t.old(recordOf(p)).style; was != nil && was.Opacity <= 0 {
			return true
		}
	}
	return isUnpainted(b)
}

// attribute keeps the sources with the largest areas, but none that is inside another.
//
// https://wicg.github.io/layout-instability/#report-the-layout-shift-sources
func (i *impact) attribute(source Source) {
	i.sources = slices.DeleteFunc(i.sources, source.encloses)
	if slices.ContainsFunc(i.sources, func(other Source) bool { return other.encloses(source) }) {
		return
	}
	if len(i.sources) < maxSources {
		i.sources = append(i.sources, source)
		return
	}
	smallest := &i.sources[0]
	for at := range i.sources {
		if i.sources[at].area() < smallest.area() {
			smallest = &i.sources[at]
		}
	}
	if source.area() > smallest.area() {
		*smallest = source
	}
}

func (s Source) encloses(other Source) bool {
	return encloses(s.Previous, other.Previous) && encloses(s.Current, other.Current)
}

func (s Source) area() float64 {
	return area(s.Previous) + area(s.Current) - area(intersection(s.Previous, s.Current))
}

// A textState is where a text starts in the box around its lines.
type textState struct {
	container *record
	listedIn  int
	start     geom.Vector
}

var texts dom.Key[textState]

type movedText struct {
	node      *dom.Node
	container *record
	starts    [2]geom.Vector // as it was and as it is
	height    float64
}

// listTexts notes which texts of a box start in a new place.
// BROWSERS: text that lies between blocks is not followed.
func (t *Tracker) listTexts(r *record) {
	var last *movedText
	for text, piece := range r.box.Texts() {
		own := text.Parent().Style
		if text.Node == nil || r.box.Node == nil || own.Visibility != keyword.Visible || own.Font().IsBlocked() {
			continue
		}
		if last != nil && last.node == text.Node {
			last.height = piece.High()[y] - last.starts[1][y]
		}
		s := texts.Of(text.Node)
		if s.listedIn == t.frame {
			continue
		}
		start := piece.Low()
		if r.box.Style.Direction == keyword.Rtl {
			start[x] += piece.Width
		}
		if s.container == r && s.listedIn == r.before.listed && s.start != start {
			t.texts = append(t.texts, movedText{text.Node, r, [2]geom.Vector{s.start, start}, piece.Height})
			last = &t.texts[len(t.texts)-1]
		}
		*s = textState{r, t.frame, start}
	}
}

// addText counts a text as all the width of the lines that it is on.
func (i *impact) addText(text movedText) {
	r := text.container
	states := [2]*state{i.old(r), &r.now}
	within := text.starts[1].Minus(text.starts[0])
	m := *i.movementOf(r)
	if m.from.root == nil || !states[0].isTracked || !states[1].isTracked {
		return
	}
	if r.now.isRoot {
		inside := state{container: r, scrollsWith: true}
		m = movement{from: inside.within(states[0], m.from), to: inside.within(states[1], m.to)}
	}
	by, shifted := m.shiftOf(within)
	if !shifted {
		return
	}
	var rects [2]geom.Rect
	for at, s := range states {
		text.starts[at] = text.starts[at].Minus(r.now.scroll)
		rects[at] = geom.Rect{X: s.ink().X, Y: text.starts[at][y], Width: s.ink().Width, Height: text.height}
	}
	i.add(r, text.node, by, rects, text.starts)
}
