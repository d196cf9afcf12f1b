package user

import (
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// thumbWidth is that of the thumb of Chromium's range input, in px.
const thumbWidth = 16

// A slider is a range input whose thumb a pointer holds.
type slider struct {
	spot

	from string // its value before
}

// grabSlider takes hold of the thumb of a range input, which jumps to a press on its track. For any other element it
// returns nil.
func grabSlider(m sample, e *dom.Node) *slider {
	if !e.Is("input") || elements.Type(e) != "range" || elements.Disabled(e) || !e.IsConnected() {
		return nil
	}
	s := &slider{spot{window: m.window, element: e}, elements.Value(e)}
	m.track().pending = e
	if along, length := s.measure(m.at); math.Abs(along-elements.Fraction(e)*length) > thumbWidth/2 {
		s.moveTo(m.at)
	}
	return s
}

// measure returns how far a point is along the way that the middle of the thumb can go, and the length of that.
func (s *slider) measure(at geom.Vector) (along, length float64) {
	b := s.view.Peek(s.element).Box()
	if b == nil {
		return 0, 0
	}
	track := b.ContentBox()
	length = track.Width - thumbWidth
	along = b.ToViewport().Inverse().Apply(at)[geom.X] - track.X - thumbWidth/2
	if b.Style.Direction == keyword.Rtl {
		along = length - along
	}
	isAcross := b.Style.Text("writing-mode") == "horizontal-tb"
	if !isAcross || b.Style.Text("appearance") == "none" && math.Abs(along-length/2) > 0.5 {
		s.Loop.Gap("input", "the value of "+s.element.Describe()+" depends on where its own style puts the thumb")
	}
	return along, length
}

func (s *slider) moveTo(at geom.Vector) {
	along, length := s.measure(at)
	if length > 0 && !math.IsNaN(along) && !elements.Disabled(s.element) {
		elements.MoveThumb(s.host, s.element, max(0, min(along/length, 1)))
	}
}

// release commits the value, if it has changed. The slider may be nil.
func (s *slider) release() {
	if s != nil && elements.Value(s.element) != s.from {
		elements.DropThumb(s.host, s.element)
	}
}
