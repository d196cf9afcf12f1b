package aria

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// A Reader computes names. It serves one document, until that changes.
type Reader struct {
	View View
	// WithHidden makes hidden content count.
	WithHidden bool

	labels  map[*dom.Node][]*dom.Node // by their control
	indexed map[*dom.Node]bool        // the trees whose labels are in there
	visited map[*dom.Node]bool        // for the current name
}

// A route is how the computation came to an element.
type route struct {
	inner      bool // it is not the element whose name is wanted
	referenced bool // it is in something that names that element, so all of its content counts
	labelledBy bool // that was through aria-labelledby, which is followed only once
	withHidden bool
}

// Name returns the accessible name of an element, with its white space as it comes.
//
// https://w3c.github.io/accname/#computation-steps
func (r *Reader) Name(e *dom.Node) string {
	const nameless = `caption code definition deletion emphasis generic insertion mark paragraph presentation strong
		subscript superscript term time`
	if among(Role(e), nameless) {
		return ""
	}
	r.visited = map[*dom.Node]bool{}
	return r.alternative(e, route{withHidden: r.WithHidden})
}

// Description returns the accessible description of an element.
//
// https://w3c.github.io/accname/#mapping_additional_nd_description
func (r *Reader) Description(e *dom.Node) string {
	if e.HasAttr("aria-describedby") {
		r.visited = map[*dom.Node]bool{}
		return r.follow(reflection.Elements(e, "aria-describedby"), route{withHidden: r.WithHidden})
	}
	return cmp.Or(e.Attr("aria-description"), e.Attr("title"))
}

// Labels returns the label elements of a control.
func (r *Reader) Labels(e *dom.Node) []*dom.Node {
	if r.labels == nil {
		r.labels = map[*dom.Node][]*dom.Node{}
		r.indexed = map[*dom.Node]bool{}
	}
	if root := e.Root(); !r.indexed[root] {
		r.indexed[root] = true
		for n := range root.Descendants() {
			if n.Is("label") {
				control := elements.Labelled(n)
				r.labels[control] = append(r.labels[control], n)
			}
		}
	}
	return r.labels[e]
}

// follow joins the text of elements that name another. One that is hidden itself gives its hidden content too.
func (r *Reader) follow(sources []*dom.Node, from route) string {
	var texts []string
	for _, source := range sources {
		to := route{inner: true, referenced: true, labelledBy: from.labelledBy}
		to.withHidden = from.withHidden || Hidden(r.View, source)
		if text := r.alternative(source, to); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " ")
}

// alternative is step 2 of the computation.
func (r *Reader) alternative(e *dom.Node, at route) string {
	if r.visited[e] || isCode(e) && !r.WithHidden || !at.withHidden && Hidden(r.View, e) {
		return ""
	}
	labelledBy := reflection.Elements(e, "aria-labelledby")
	if !at.labelledBy {
		if text := r.follow(labelledBy, route{labelledBy: true, withHidden: at.withHidden}); text != "" {
			return text
		}
	}
	r.visited[e] = true
	role := Role(e)
	if at.inner && !slices.Contains(labelledBy, e) {
		if text, isControl := r.embeddedValue(e, role, at); isControl {
			return text
		}
	}
	if label := e.Attr("aria-label"); !isBlank(label) {
		return label
	}
	if !isPresentational(role) {
		if text, isFinal := r.hostLabel(e, at); isFinal {
			return text
		}
	}
	if at.referenced || e.Is("summary") || takesContent(role, at.inner) {
		if text := r.content(e, at); !isBlank(text) || at.inner && text != "" {
			return text
		}
	}
	return pick(isPresentational(role), "", e.Attr("title"))
}

// https://w3c.github.io/aria/#namefromcontent
func takesContent(role string, inner bool) bool {
	const always = `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio
		option radio row rowheader switch tab tooltip treeitem`
	const asPart = `caption code contentinfo definition deletion emphasis insertion list listitem mark none paragraph
		presentation region rowgroup strong subscript superscript table term time`
	return among(role, always) || inner && (role == "" || among(role, asPart))
}

// https://w3c.github.io/accname/#comp_embedded_control
func (r *Reader) embeddedValue(e *dom.Node, role string, at route) (text string, isControl bool) {
	switch role {
	case "textbox", "searchbox":
		if is(e, "input textarea") {
			return elements.Value(e), true
		}
		return e.TextContent(), true
	case "combobox", "listbox":
		chosen := chosenOptions(e)
		if len(chosen) == 0 && e.Is("input") {
			return elements.Value(e), true
		}
		return r.follow(chosen, at), true
	case "meter", "progressbar", "scrollbar", "slider", "spinbutton":
		return cmp.Or(e.Attr("aria-valuetext"), e.Attr("aria-valuenow"), e.Attr("value")), true
	}
	return "", role == "menu"
}

func chosenOptions(e *dom.Node) (chosen []*dom.Node) {
	for _, owner := range append(reflection.Elements(e, "aria-owns"), e) {
		for n := range owner.Descendants() {
			if n.IsElement() && Role(n) == "option" && State(n, "selected") == "true" {
				chosen = append(chosen, n)
			}
		}
	}
	return chosen
}

// hostLabel returns the name that HTML or SVG gives an element. Unless that is final, its content may name it.
//
// https://w3c.github.io/html-aam/#accessible-name-computations-by-html-element
func (r *Reader) hostLabel(e *dom.Node, at route) (text string, isFinal bool) {
	title := e.Attr("title")
	if isInput(e, "button reset submit") {
		usual := map[string]string{"submit": "Submit", "reset": "Reset"}[elements.Type(e)]
		return firstText(elements.Value(e), usual, title), true
	}
	if labels := r.Labels(e); len(labels) > 0 && !e.HasAttr("aria-labelledby") {
		return r.follow(labels, route{withHidden: at.withHidden}), true
	}
	if caption := captionOf(e); caption != nil {
		return r.follow([]*dom.Node{caption}, at), true
	}
	switch {
	case isInput(e, "file"):
		return "Choose File", true
	case isInput(e, "image"):
		return firstText(e.Attr("alt"), title, "Submit"), true
	case isInput(e, "email number password search tel text url"), e.Is("textarea"):
		return cmp.Or(title, e.Attr("placeholder")), true
	case is(e, "fieldset figure input meter output progress select"):
		return title, true
	case is(e, "area img"):
		return firstText(e.Attr("alt"), title), true
	case is(e, "optgroup option"):
		text = firstText(e.Attr("label"))
	case e.Is("table"):
		text = e.Attr("summary")
	}
	return text, text != ""
}

func firstText(texts ...string) string { return cmp.Or(slices.DeleteFunc(texts, isBlank)...) }

// captionOf returns the child that names an element, or nil.
func captionOf(e *dom.Node) *dom.Node {
	var tag string
	switch {
	case e.Is("fieldset"):
		tag = "legend"
	case e.Is("figure"):
		tag = "figcaption"
	case e.Is("table"):
		tag = "caption"
	case !e.IsHTML():
		tag = "title"
	default:
		return nil
	}
	return dom.Find(e.Children(), func(child *dom.Node) bool { return is(child, tag) })
}

// https://w3c.github.io/accname/#comp_name_from_content
func (r *Reader) content(e *dom.Node, at route) string {
	at.inner = true
	var text strings.Builder
	text.WriteString(generated(e, style.Before))
	children := slices.Collect(traversal.FlatChildren(e))
	for _, child := range append(children, reflection.Elements(e, "aria-owns")...) {
		switch {
		case child.Type() == dom.TextNode:
			text.WriteString(child.Data())
		case child.Is("br"):
			text.WriteString(" ")
		case child.IsElement():
			text.WriteString(setOff(r.alternative(child, at), r.styleOf(child)))
		}
	}
	text.WriteString(generated(e, style.After))
	return text.String()
}

// styleOf also serves a view that keeps the styles itself, as that of a real browser's page does.
func (r *Reader) styleOf(e *dom.Node) *style.Computed {
	if computed := style.Of(e); computed != nil || r.View == nil {
		return computed
	}
	return r.View.Rendered(e)
}

// setOff puts spaces around the text of a box that is not inline.
func setOff(text string, s *style.Computed) string {
	return pick(s == nil || s.Display == keyword.Inline, text, " "+text+" ")
}

// generated returns the text of a pseudo-element, or the alternative that follows a slash in its content.
func generated(e *dom.Node, selector string) string {
	standIn := style.PseudoElements(e)[selector]
	if standIn == nil || !style.ShowsBox(style.Of(standIn)) {
		return ""
	}
	s := style.Of(standIn)
	content := s.Content
	if halves := values.Split(s.Text("content"), '/'); len(halves) == 2 {
		content = values.Content{}
		content.Parse(strings.TrimSpace(halves[1]))
	}
	var text strings.Builder
	for _, part := range content.Parts {
		text.WriteString(part.Text + e.Attr(part.Attribute))
	}
	return setOff(text.String(), s)
}
