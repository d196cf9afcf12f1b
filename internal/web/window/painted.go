package window

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Showing is how much there is to see of a document.
type Showing uint8

// The degrees, from least to most.
const (
	Blank      Showing = iota
	Background         // it has a background of its own
	Content            // it has text or a picture
)

// Shows returns what a frame would show of the document now. It takes no time.
//
// NOT MODELLED: generated content, boxes that are empty or out of sight, and whether a canvas has been drawn on.
//
// https://w3c.github.io/paint-timing/#contentful
func (w *Window) Shows() Showing { return w.showingIn(w.Document.Node) }

func (w *Window) showingIn(parent *dom.Node) Showing {
	most := Blank
	for e := range parent.Children() {
		if most == Content {
			break
		}
		if !e.IsElement() || e.Is("iframe") {
			continue
		}
		value := w.styleOf(e)
		if value("display") == "none" || value("opacity") == "0" {
			continue
		}
		if value("visibility") != "hidden" {
			most = max(most, showingOf(e, value))
		}
		for _, inside := range []*dom.Node{e.ShadowRoot(), e} {
			if inside != nil && most != Content {
				most = max(most, w.showingIn(inside))
			}
		}
	}
	return most
}

var unrendered = []string{"datalist", "head", "noscript", "script", "style", "template", "title"}

// styleOf returns what looks up the element's properties. A page that has needed no cascade so far is spared one.
func (w *Window) styleOf(e *dom.Node) func(property string) string {
	none := func(string) string { return "none" }
	if w.View.Styles.Started() {
		if s := w.View.Rendered(e); s != nil {
			return s.Text
		}
		return none
	}
	if e.HasAttr("hidden") || slices.Contains(unrendered, e.Name().Local) {
		return none
	}
	return func(property string) string { return style.Inline(e).Get(property).Value }
}

func showingOf(e *dom.Node, value func(property string) string) Showing {
	image := value("background-image")
	switch {
	case hasText(e) || e.ShadowRoot() != nil && hasText(e.ShadowRoot()):
		return Content
	case isPicture(e) || strings.Contains(image, "url("):
		return Content
	case e.Is("input") && e.Attr("type") != "hidden" && elements.Value(e)+e.Attr("placeholder") != "":
		return Content
	case image != "" && image != "none":
		return Background
	case !slices.Contains([]string{"", "transparent", "rgba(0, 0, 0, 0)"}, value("background-color")):
		return Background
	}
	return Blank
}

func hasText(parent *dom.Node) bool {
	isText := func(n *dom.Node) bool { return n.Type() == dom.TextNode && strings.TrimSpace(n.Data()) != "" }
	return dom.Find(parent.Children(), isText) != nil
}

func isPicture(e *dom.Node) bool {
	inSVG := e.Name().Namespace == infra.SVGNamespace && e.Name().Local != "svg"
	return inSVG || e.Is("canvas") || e.Is("video") || e.Is("img") && elements.ImageOf(e).Available
}

// https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
func (p place) VisibilityChanged() {
	if p.w.OnVisibility != nil {
		p.w.OnVisibility()
	}
	p.w.Fire(p.w.Document.Node, &dom.Event{Type: "visibilitychange", Bubbles: true})
}
