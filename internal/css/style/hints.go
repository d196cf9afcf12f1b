package style

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
)

// hintsOf returns the declarations that an element's attributes stand for, such as width="100".
//
// https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints
func hintsOf(e *dom.Node) string {
	h := hints{e: e}
	if e.Name().Namespace == infra.SVGNamespace {
		h.svg()
	} else if e.IsHTML() {
		h.html()
	}
	return h.text
}

type hints struct {
	e    *dom.Node
	text string
}

func (h *hints) add(name, text string) {
	if text != "" && !strings.ContainsAny(text, ";!") {
		h.text += name + ":" + text + ";"
	}
}

func (h *hints) html() {
	e := h.e
	if e.HasAttr("hidden") && infra.Lower(e.Attr("hidden")) != "until-found" && !e.Is("embed") {
		h.add("display", "none")
	}
	if e.HasAttr("contenteditable") && infra.Lower(e.Attr("contenteditable")) != "false" {
		h.add("overflow-wrap", "break-word")
	}
	if infra.Lower(e.Attr("contenteditable")) == "plaintext-only" {
		h.add("white-space-collapse", "preserve")
	}
	if infra.Lower(e.Attr("draggable")) == "true" {
		h.add("user-select", "none") // BROWSERS: Chromium's own
	}
	switch e.Name().Local {
	case "img", "video", "iframe", "embed", "object":
		h.embedded()
	case "input":
		if infra.Lower(e.Attr("type")) == "image" {
			h.embedded()
		}
	case "table":
		h.table()
	case "td", "th":
		h.cell()
	case "tr", "thead", "tbody", "tfoot", "col", "colgroup":
		h.tablePart()
	case "div", "p", "h1", "h2", "h3", "h4", "h5", "h6":
		h.textAlign()
	case "hr":
		h.add("width", dimension(e.Attr("width")))
		if size, given := microsyntax.Integer(e.Attr("size")); given {
			h.add("height", strconv.Itoa(max(size-2, 0))+"px")
		}
	case "br":
		h.add("clear", strings.Replace(infra.Lower(e.Attr("clear")), "all", "both", 1))
	case "ol":
		h.add("list-style-type", numberings[e.Attr("type")])
	case "ul":
		h.add("list-style-type", bullet(e.Attr("type")))
	case "li":
		h.add("list-style-type", numberings[e.Attr("type")]+bullet(e.Attr("type")))
	case "textarea":
		if infra.Lower(e.Attr("wrap")) == "off" {
			h.add("white-space", "pre")
		}
	case "font":
		h.add("color", legacyColour(e.Attr("color")))
		h.add("font-family", e.Attr("face"))
		h.add("font-size", legacyFontSize(e.Attr("size")))
	case "body":
		h.add("color", legacyColour(e.Attr("text")))
		h.add("background-color", legacyColour(e.Attr("bgcolor")))
		h.add("margin-inline", pixels(e.Attr("marginwidth")+e.Attr("leftmargin")))
		h.add("margin-block", pixels(e.Attr("marginheight")+e.Attr("topmargin")))
	}
}

// https://html.spec.whatwg.org/multipage/rendering.html#attributes-for-embedded-content-and-images
func (h *hints) embedded() {
	e := h.e
	width := dimension(e.Attr("width"))
	height := dimension(e.Attr("height"))
	h.add("width", width)
	h.add("height", height)
	if strings.HasSuffix(width, "px") && strings.HasSuffix(height, "px") && (e.Is("img") || e.Is("video")) {
		h.add("aspect-ratio", strings.ReplaceAll("auto "+width+" / "+height, "px", ""))
	}
	h.add("margin-inline", dimension(e.Attr("hspace")))
	h.add("margin-block", dimension(e.Attr("vspace")))
	if border := pixels(e.Attr("border")); border != "" && !e.Is("iframe") {
		h.add("border", border+" solid")
	}
	if e.Is("iframe") && (e.Attr("frameborder") == "0" || e.Attr("frameborder") == "no") {
		h.add("border-width", "0")
	}
	if align := infra.Lower(e.Attr("align")); align == "left" || align == "right" {
		h.add("float", align)
	} else {
		h.add("vertical-align", strings.TrimPrefix(align, "abs"))
	}
}

// https://html.spec.whatwg.org/multipage/rendering.html#tables-2
func (h *hints) table() {
	e := h.e
	h.add("width", nonzero(dimension(e.Attr("width"))))
	h.add("height", dimension(e.Attr("height")))
	h.add("border-spacing", pixels(e.Attr("cellspacing")))
	if border := tableBorder(e); border > 0 {
		h.add("border", strconv.Itoa(border)+"px outset")
	}
	h.add("border-color", legacyColour(e.Attr("bordercolor")))
	h.add("background-color", legacyColour(e.Attr("bgcolor")))
	if align := infra.Lower(e.Attr("align")); align == "center" {
		h.add("margin-inline", "auto")
	} else {
		h.add("float", align)
	}
}

func tableBorder(table *dom.Node) int {
	width, given := microsyntax.Integer(table.Attr("border"))
	if !given && table.HasAttr("border") {
		return 1
	}
	return width
}

func (h *hints) cell() {
	h.tablePart()
	if h.e.HasAttr("nowrap") {
		h.add("white-space", "nowrap")
	}
	table := h.e.Parent()
	for table != nil && !table.Is("table") {
		table = table.Parent()
	}
	if table == nil {
		return
	}
	h.add("padding", pixels(table.Attr("cellpadding")))
	if tableBorder(table) > 0 {
		h.add("border", "1px inset")
	}
}

func (h *hints) tablePart() {
	h.add("width", nonzero(dimension(h.e.Attr("width"))))
	h.add("height", nonzero(dimension(h.e.Attr("height"))))
	h.add("vertical-align", h.e.Attr("valign"))
	h.add("background-color", legacyColour(h.e.Attr("bgcolor")))
	h.textAlign()
}

func (h *hints) textAlign() {
	switch align := infra.Lower(h.e.Attr("align")); align {
	case "left", "right", "center":
		h.add("text-align", "-webkit-"+align)
	case "middle":
		h.add("text-align", "-webkit-center")
	case "justify":
		h.add("text-align", align)
	}
}

// https://html.spec.whatwg.org/multipage/rendering.html#lists
func bullet(kind string) string {
	switch lower := infra.Lower(kind); lower {
	case "none", "disc", "circle", "square":
		return lower
	}
	return ""
}

var numberings = map[string]string{
	"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman",
}

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-dimension-values
func dimension(text string) string {
	text = strings.TrimLeft(text, infra.Whitespace)
	rest := strings.TrimLeft(text, "0123456789.")
	number := strings.TrimSuffix(text[:len(text)-len(rest)], ".")
	switch {
	case number == "":
		return ""
	case strings.HasPrefix(rest, "%"):
		return number + "%"
	}
	return number + "px"
}

func nonzero(length string) string {
	if length == "0px" || length == "0%" {
		return ""
	}
	return length
}

func pixels(text string) string {
	if n, ok := microsyntax.Integer(text); ok && n >= 0 {
		return strconv.Itoa(n) + "px"
	}
	return ""
}

// https://html.spec.whatwg.org/multipage/rendering.html#rules-for-parsing-a-legacy-font-size
func legacyFontSize(text string) string {
	n, ok := microsyntax.Integer(text)
	if !ok {
		return ""
	}
	if strings.ContainsAny(text, "+-") {
		n += 3
	}
	return absoluteSizes[max(min(n, 7), 1)]
}

// withHints puts an element's hints between the browser's rules and the author's.
func withHints(rules []*rule, text string) []*rule {
	if text == "" {
		return rules
	}
	hinted := &rule{layer: &layer{rank: hintRank}, declarations: func() Declarations { return ParseDeclarations(text) }}
	hinted.digest = digest(1).with(text)
	hinted.identity = hinted.digest
	i := 0
	for i < len(rules) && rules[i].layer.rank == browserRank {
		i++
	}
	return slices.Insert(slices.Clone(rules), i, hinted)
}
