package user

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// keyDown is the default action of a keydown event. It reports whether that has used the key up.
func (w *window) keyDown(k keys.Key) bool {
	target := w.focus()
	if elements.IsTextField(target) && w.keyInField(target, k) {
		return true
	}
	if w.useClipboard(k) || w.keyInContent(k) {
		return true
	}
	handled, err := elements.KeyDown(w.host, target, k)
	w.doubt(err)
	switch {
	case handled:
		w.revealOption(target)
	case k.Value == "Escape":
		elements.RequestClose(w.Document)
	case k.Value == "Tab" && !k.IsShortcut():
		w.tab(k.Shift)
	case k.Text == "":
		w.scrollByKey(k)
	}
	return handled
}

// keyPress is the default action of a keypress event.
func (w *window) keyPress(k keys.Key) {
	target := w.focus()
	if elements.IsTextField(target) {
		if !w.typeInField(target, k) {
			return
		}
	} else if w.typeInContent(k) {
		return
	}
	handled, err := elements.KeyPress(w.host, target, k)
	w.doubt(err)
	if handled {
		w.revealOption(target)
	} else {
		w.scrollByKey(k)
	}
}

// doubt notes a gap for a part of the input that is not modelled, if there is one.
func (w *window) doubt(err error) {
	if err != nil {
		w.Loop.Gap("input", err.Error())
	}
}

// How far Chromium scrolls for an arrow key, in px, and for a Page key, as a share of what is shown.
const lineStep, pageShare = 40, 0.875

// scrollByKey scrolls what has the focus or was last clicked, or the nearest box around it that can go that way.
func (w *window) scrollByKey(k keys.Key) {
	axis := geom.Y
	var distance, pages float64
	switch k.Chord() {
	case "ArrowDown":
		distance = lineStep
	case "ArrowUp":
		distance = -lineStep
	case "ArrowRight":
		axis = geom.X
		distance = lineStep
	case "ArrowLeft":
		axis = geom.X
		distance = -lineStep
	case "PageDown", " ":
		pages = 1
	case "PageUp", "Shift+ ":
		pages = -1
	case "End", "Control+End":
		distance = math.MaxInt32
	case "Home", "Control+Home":
		distance = math.MinInt32
	default:
		return
	}
	way := func(shown float64) float64 { return distance + float64(pages*max(math.Floor(shown*pageShare), 1)) }
	spot{window: w, element: elements.TabStart(w.Document)}.scrollByKey(axis, way)
}

func (p spot) scrollByKey(axis int, way func(shown float64) float64) {
	if !p.frame.Active() || p.view.ScrollByKey(p.element, axis, way) {
		return
	}
	switch outer := (spot{window: p.parent(), element: p.frame.Container()}); outer.seatIfAny() {
	case nil:
	case p.seat:
		outer.scrollByKey(axis, way)
	default:
		p.seat.tell(outer.seat, "scroll", p.seat.step.at, func() { outer.scrollByKey(axis, way) })
	}
}

// tab moves the focus to the next element in tab order or the one before, which may be in another frame.
//
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
func (w *window) tab(backwards bool) {
	moved, err := elements.TabWithin(w.focus(), backwards)
	w.doubt(err)
	if moved {
		return
	}
	s := w.seat
	from := spot{window: w, element: elements.TabStart(w.Document)}
	to := s.nextStop(from, backwards)
	for to.element == nil && to.window == from.window && from.parent() != nil {
		from = spot{window: from.parent(), element: from.frame.Container()}
		to = s.nextStop(from, backwards)
	}
	land := func() { elements.TabTo(to.host, to.Document, to.element, backwards) }
	if to.seat == s {
		land()
		return
	}
	to.frame.FocusFor(s.Agent)
	s.handOver(to.seat, "the focus moves", land)
}

// nextStop returns the stop after an element, or the first if that is nil. It has no element if it is a frame that
// has no stops, or if the window has no more.
func (s *seat) nextStop(from spot, backwards bool) spot {
	order := elements.TabOrder(from.Document, from.element, s.sightOf(from.window))
	if backwards {
		slices.Reverse(order)
	}
	rest := order[slices.Index(order, from.element)+1:]
	if len(rest) == 0 {
		return spot{window: from.window}
	}
	if inner := from.inside(rest[0]); inner != nil {
		return s.nextStop(spot{window: inner}, backwards)
	}
	return spot{window: from.window, element: rest[0]}
}

func (s *seat) sightOf(w *window) elements.Sight {
	if s.canUpdate(w) {
		return elements.Sight{Shows: w.view.Shows, Scrolls: w.view.UserCanScroll}
	}
	return elements.Sight{
		// A busy agent that has never computed its styles is taken to show everything.
		Shows:   func(e *dom.Node) bool { return !w.view.Styles.Started() || style.ShowsBox(s.rendered(w, e)) },
		Scrolls: func(*dom.Node) bool { return false },
	}
}

// focus returns where keys go.
func (w *window) focus() *dom.Node {
	d := w.Document
	return cmp.Or(elements.Focused(d), d.Body(), d.DocumentElement(), d.Node)
}
