package vitals

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Showing is how much there is to see of a document.
type Showing uint8

// The degrees, from least to most.
const (
	Blank      Showing = iota
	Background         // it has a background or a border
	Content            // it has text or a picture
)

// A Page is a document with what its view can say of it.
type Page struct {
	Document *dom.Document
	// Styled is set if the elements have their computed styles. Otherwise there are only style attributes.
	Styled bool
	// Boxes lays the document out.
	Boxes func() *box.Tree
}

// Shows returns what a frame would show of the document now. Every page is asked this, so it is laid out only if the
// answer depends on where something is.
//
// NOT MODELLED: ::first-letter and ::first-line.
//
// https://w3c.github.io/paint-timing/#contentful
func (p Page) Shows() Showing {
	s := survey{Page: p}
	s.children(p.Document.Node, false)
	if s.most == Content || len(s.doubtful) == 0 {
		return s.most
	}
	tree := p.Boxes()
	if slices.ContainsFunc(s.doubtful, func(n *dom.Node) bool { return isPaintable(tree, n) }) {
		return Content
	}
	return s.most
}

type survey struct {
	Page

	most     Showing
	doubtful []*dom.Node // content that may have no size, or lie where no scrolling reaches
}

// children looks inside a node. displaced is set if a style may have moved that out of the document.
func (s *survey) children(parent *dom.Node, displaced bool) {
	for e := range traversal.FlatChildren(parent) {
		if s.most != Content && e.IsElement() {
			s.element(e, displaced)
		}
	}
}

// What is in these is not rendered, as long as no style sheet says otherwise.
var (
	unrendered = []string{"datalist", "head", "noscript", "script", "style", "template", "title"}
	undrawn    = []string{"clipPath", "defs", "desc", "marker", "mask", "metadata", "pattern", "symbol"}
	shapes     = []string{"circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect", "use"}
	framed     = []string{"button", "fieldset", "hr", "iframe", "input", "select", "textarea"}
)

func (s *survey) element(e *dom.Node, displaced bool) {
	value := s.styleOf(e)
	if value("display") == "none" || value("opacity") == "0" || slices.Contains(undrawn, e.Name().Local) {
		return
	}
	displaced = displaced || mayDisplace(value)
	if visibility := value("visibility"); visibility != "hidden" && visibility != "collapse" {
		s.own(e, value, displaced)
	}
	if value("content-visibility") == "hidden" || elements.HoldsFrame(e) || e.Is("canvas") || e.Is("video") {
		return
	}
	for _, selector := range []string{style.Before, style.After} {
		if standIn := style.PseudoElements(e)[selector]; standIn != nil && style.IsDisplayed(style.Of(standIn)) {
			s.element(standIn, displaced)
		}
	}
	s.children(e, displaced)
}

func (s *survey) styleOf(e *dom.Node) lookup {
	switch {
	case s.Styled && style.Of(e) != nil:
		return style.Of(e).Text
	case s.Styled || e.HasAttr("hidden") || slices.Contains(unrendered, e.Name().Local):
		return func(string) string { return "none" }
	}
	var longhands map[string]string
	if declarations := style.Inline(e); len(declarations) > 0 {
		longhands = map[string]string{}
		for _, d := range declarations {
			style.Expand(d.Property, d.Value, func(property, value string) { longhands[property] = value })
		}
	}
	return func(property string) string { return longhands[property] }
}

func mayDisplace(value lookup) bool {
	isSet := func(property string) bool {
		return !slices.Contains([]string{"", "none", "auto", "0", "0px"}, value(property))
	}
	isZero := func(property string) bool { return value(property) == "0" || value(property) == "0px" }
	isNegative := func(property string) bool { return strings.HasPrefix(value(property), "-") }
	isPositioned := isSet("position") && value("position") != "static"
	return slices.ContainsFunc([]string{"transform", "translate", "scale"}, isSet) ||
		isPositioned && slices.ContainsFunc([]string{"top", "right", "bottom", "left"}, isSet) ||
		slices.ContainsFunc([]string{"margin-top", "margin-left", "text-indent"}, isNegative) ||
		slices.ContainsFunc([]string{"font-size", "width", "height", "max-width", "max-height"}, isZero)
}

func (s *survey) own(e *dom.Node, value lookup, displaced bool) {
	switch {
	case hasText(e), elements.IsDrawnOn(e), elements.ShowsBrokenIcon(e),
		e.Name().Namespace == infra.SVGNamespace && slices.Contains(shapes, e.Name().Local):
		if displaced {
			s.doubtful = append(s.doubtful, e)
		} else {
			s.most = Content
		}
	case slices.ContainsFunc(elements.StyleImagesOf(e), isContentful), elements.ImageOf(e).Available:
		s.doubtful = append(s.doubtful, e)
	}
	if s.most == Blank && s.isDecorated(e, value) {
		s.most = Background
	}
}

func (s *survey) isDecorated(e *dom.Node, value lookup) bool {
	hasBorder := func(side string) bool { return !isNone(value("border-" + side + "-style")) }
	isFramed := (!s.Styled || e.Is("input")) && slices.Contains(framed, e.Name().Local)
	sides := []string{"top", "right", "bottom", "left"}
	return isFramed || hasBackground(value) || slices.ContainsFunc(sides, hasBorder)
}

func isContentful(used elements.StyleImage) bool { return used.Available && used.Property != "cursor" }

func hasText(e *dom.Node) bool {
	isText := func(n *dom.Node) bool { return n.Type() == dom.TextNode && strings.TrimSpace(n.Data()) != "" }
	if _, pseudo := style.Origin(e); pseudo != "" {
		for _, part := range style.Of(e).Content.Parts {
			if strings.TrimSpace(part.Text+part.Attribute) != "" {
				return true
			}
		}
	}
	if e.Is("input") || e.Is("textarea") {
		showsValue := !slices.Contains([]string{"hidden", "checkbox", "radio", "range", "color"}, elements.Type(e))
		hasLabel := (elements.Type(e) == "submit" || elements.Type(e) == "reset") && !e.HasAttr("value")
		return hasLabel || showsValue && strings.TrimSpace(elements.Value(e)+e.Attr("placeholder")) != ""
	}
	return dom.Find(traversal.FlatChildren(e), isText) != nil
}

// https://w3c.github.io/paint-timing/#paintable
func isPaintable(tree *box.Tree, e *dom.Node) bool {
	b := tree.Of(e)
	for p := e; b == nil && p != nil; p = traversal.FlatParent(p) {
		b = tree.Of(p) // as for a shape, which has no box of its own
	}
	if b == nil || b.IsSkipped() {
		return false
	}
	// Layout does not say where these are.
	isUnplaced := func(used elements.StyleImage) bool {
		return isContentful(used) && used.Property != "background-image"
	}
	if slices.ContainsFunc(elements.StyleImagesOf(e), isUnplaced) || e.Is("body") || e.Is("html") {
		return true
	}
	viewport := tree.Viewport()
	scrollable := viewport.ScrollableArea().Moved(geom.Vector{}.Minus(viewport.ScrollOffset()))
	for p := b; p != viewport; p = p.Container() {
		if clip, clips := p.Clip(); clips && clip.Empty() {
			return false
		}
	}
	isOnPage := func(r geom.Rect) bool { return !intersection(b.ToViewport().Bounds(r), scrollable).Empty() }
	switch pictures := picturesOf(b); {
	case b.IsInline():
		return isOnPage(b.BorderBox())
	case len(pictures) > 0 && !hasText(e):
		return slices.ContainsFunc(pictures, func(p picture) bool { return isOnPage(p.area) })
	}
	for _, piece := range b.Texts() {
		if isOnPage(piece) {
			return true
		}
	}
	return isOnPage(b.BorderBox())
}
