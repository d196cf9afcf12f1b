package window

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

// desktopWidth is how wide a phone lays out a page that does not say.
const desktopWidth = 980

// A screen is the display of a page, with what the page's viewport meta tag has asked of it.
type screen struct {
	size     style.Viewport
	settings map[string]string
}

// watchViewportMeta follows the tag that was inserted or changed last, as Chromium does.
func (w *Window) watchViewportMeta(c *dom.Change) {
	for n := range c.Target.ShadowIncluding() {
		if n.Is("meta") && infra.Lower(n.Attr("name")) == "viewport" && n.Root() == w.Document.Node {
			w.Frame.page.screen.settings = parseViewportMeta(n.Attr("content"))
			w.fitScreen()
		}
		if c.Kind == dom.Attributes {
			return
		}
	}
}

func (w *Window) fitScreen() {
	s := w.Frame.page.screen
	if s.scale() > 1 && s.size.Width/s.scale() < s.layoutSize().Width {
		w.Loop.Gap("viewport", "the viewport meta tag zooms in, so a phone would show only a part of the page")
	}
	switch size := s.layoutSize(); {
	case size == w.View.Styles.Viewport():
	case w.Agent.Rendering.Frames() == 0:
		w.View.StartAt(size)
	default:
		w.View.Resize(size)
	}
}

// https://drafts.csswg.org/css-viewport/#parsing-algorithm
func parseViewportMeta(content string) map[string]string {
	settings := map[string]string{}
	words := infra.Fields(strings.NewReplacer(",", " ", ";", " ", "=", " = ").Replace(infra.Lower(content)))
	for i := 1; i < len(words)-1; i++ {
		if words[i] == "=" {
			settings[words[i-1]] = words[i+1]
		}
	}
	return settings
}

// number returns a setting within its bounds, or 0 if it is no positive number.
func (s screen) number(name string, low, high float64) float64 {
	if n, err := strconv.ParseFloat(strings.TrimSuffix(s.settings[name], "px"), 64); err == nil && n > 0 {
		return min(max(n, low), high)
	}
	return 0
}

// scale returns the zoom that the page asks to start with, or 0.
func (s screen) scale() float64 { return s.number("initial-scale", 0.25, 5) }

// layoutSize returns the size in which the page is laid out. It has the shape of the screen.
func (s screen) layoutSize() style.Viewport {
	if !s.size.IsTouch() {
		return s.size
	}
	width := s.number("width", 1, 10_000)
	if s.settings["width"] == "device-width" {
		width = s.size.Width
	}
	if scale := s.scale(); scale > 0 {
		width = max(width, math.Floor(s.size.Width/scale))
	}
	if width == 0 {
		width = max(desktopWidth, s.size.Width)
	}
	size := s.size
	size.Width = width
	size.Height = math.Floor(s.size.Height * width / s.size.Width)
	return size
}

// Resize gives the page's screen another size.
func (p place) Resize(size style.Viewport) {
	s := &p.w.Frame.page.screen
	s.size.Width = size.Width
	s.size.Height = size.Height
	p.w.View.Resize(s.layoutSize())
}

// Zoom returns how many pixels of the screen one of the page takes, and whether a double tap would change that.
func (p place) Zoom() (scale float64, byDoubleTap bool) {
	s := p.w.Frame.page.screen
	scale = s.size.Width / s.layoutSize().Width
	isFixed := s.settings["user-scalable"] == "no" || s.settings["user-scalable"] == "0"
	return scale, scale < 1 && !isFixed
}
