package elements

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// A Frame is where a document is among the frames of its page.
type Frame interface {
	// Container returns the frame's element, or nil at the top.
	Container() *dom.Node
	// HasFocus reports whether the frame itself is the focused one.
	HasFocus() bool
	// FocusedContainer returns the document's element that the focused frame is inside, or nil.
	FocusedContainer() *dom.Node
	// TakeFocus makes the frame the focused one, and reports whether it is.
	TakeFocus() bool
	// PassFocus gives the focus to the frame inside an element, if it has one.
	PassFocus(container *dom.Node)
	// AutofocusDocument returns the top-level document, or nil if this one may not take the focus unasked.
	AutofocusDocument() *dom.Document
}

// Focused returns the element that has focus, or that contains the frame that has it, or nil.
func Focused(d *dom.Document) *dom.Node {
	page := PageOf(d)
	if page.Frame == nil {
		return nil
	}
	return cmp.Or(page.Frame.FocusedContainer(), page.focused)
}

// TabIndex returns an element's tabindex, and whether it takes part in focus at all.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-tabindex
func TabIndex(e *dom.Node) (index int, ok bool) {
	if index, err := strconv.Atoi(strings.TrimSpace(e.Attr("tabindex"))); err == nil {
		return index, true
	}
	isControl := isOneOf(e, "button", "input", "select", "textarea") && Type(e) != "hidden"
	isLink := e.HasAttr("href") && (e.Is("area") || e.Name().Local == "a") // SVG has links too
	if isControl || isLink || e.Is("iframe") || isSummary(e) || Editable(e) {
		return 0, true
	}
	return -1, false
}

// Focusable reports whether e can have focus.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focusable-area
func Focusable(e *dom.Node) bool {
	if _, ok := TabIndex(e); !ok || !e.IsConnected() || e.Document().Window == nil || Disabled(e) {
		return false
	}
	for n := e; n != nil; n = n.ParentOrHost() {
		if n.HasAttr("hidden") || n.HasAttr("inert") {
			return false
		}
	}
	return true
}

// Focus gives e the focus, if it can have it.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focusing-steps
func Focus(host Host, e *dom.Node) {
	if root := e.ShadowRoot(); root != nil && root.Shadow().DelegatesFocus {
		e = cmp.Or(dom.Find(root.Descendants(), Focusable), e)
	}
	if Focusable(e) {
		MoveFocus(host, e.Document(), e)
	}
}

// MoveFocus takes the focus from wherever it is, and gives it to an element of d, or with nil to d itself.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps
func MoveFocus(host Host, d *dom.Document, to *dom.Node) {
	page := PageOf(d)
	if page.Frame == nil || to != nil && page.focused == to && Focused(d) == to && page.holdsFocus() {
		return
	}
	if !page.Frame.TakeFocus() {
		return
	}
	if to != nil && page.focused == to {
		page.Frame.PassFocus(to)
	}
	moveWithin(host, d, to)
}

func (p *Page) holdsFocus() bool { return p.Frame.HasFocus() || p.Frame.FocusedContainer() != nil }

// Unfocus takes the focus from the element of d that has it, since it is leaving d's frame.
func Unfocus(host Host, d *dom.Document) { moveWithin(host, d, nil) }

// Refocus tells the iframe that d has kept as its focused element that the focus is coming back from inside it.
func Refocus(host Host, d *dom.Document) {
	if e := PageOf(d).focused; e != nil {
		fireFocus(host, e, nil)
	}
}

// FocusChanged notes that d's frame has gained or lost the focus, on which :focus depends.
func FocusChanged(d *dom.Document) {
	if e := PageOf(d).focused; e != nil {
		e.StateChanged()
	}
}

func moveWithin(host Host, d *dom.Document, to *dom.Node) {
	page := PageOf(d)
	from := page.focused
	if from == to {
		return
	}
	for _, e := range []*dom.Node{from, to} {
		for ; e != nil && (!e.ShadowContains(from) || !e.ShadowContains(to)) && !e.Is("body"); e = e.ParentOrHost() {
			e.StateChanged()
		}
	}
	page.focused = nil
	if from != nil {
		Commit(host, from)
		fireFocusEvent(host, from, to, "blur")
		fireFocusEvent(host, from, to, "focusout")
	}
	// A listener may have given the focus to something else meanwhile.
	if to == nil || page.focused != nil || !to.IsConnected() || !page.Frame.HasFocus() {
		return
	}
	page.focused = to
	if top := page.Frame.AutofocusDocument(); top != nil {
		PageOf(top).focusSet = true
	}
	page.Frame.PassFocus(to)
	if page.focused == to {
		fireFocus(host, to, from)
	}
}

func fireFocus(host Host, to, from *dom.Node) {
	fireFocusEvent(host, to, from, "focus")
	if PageOf(to.Document()).focused == to {
		fireFocusEvent(host, to, from, "focusin")
	}
}

// https://html.spec.whatwg.org/multipage/interaction.html#fire-a-focus-event
func fireFocusEvent(host Host, target, related *dom.Node, eventType string) {
	e := &dom.Event{
		Type:      eventType,
		Bubbles:   eventType == "focusin" || eventType == "focusout",
		Composed:  true,
		Interface: "FocusEvent",
		Fields:    map[string]any{"view": target.Document().Window},
	}
	if related != nil {
		e.RelatedTarget = related
	}
	dom.Fire(host, target, e)
}

// TabOrder returns the elements that the Tab key stops at, or Shift+Tab. One to start from, if not nil, is among them.
//
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation-order
func TabOrder(d *dom.Document, start *dom.Node, backwards bool) (order []*dom.Node) {
	for e := range d.ShadowIncluding() {
		if index, _ := TabIndex(e); e == start || index >= 0 && Focusable(e) {
			order = append(order, e)
		}
	}
	rank := func(e *dom.Node) int {
		index, _ := TabIndex(e)
		return cmp.Or(max(index, 0), math.MaxInt)
	}
	slices.SortStableFunc(order, func(a, b *dom.Node) int { return cmp.Compare(rank(a), rank(b)) })
	if backwards {
		slices.Reverse(order)
	}
	return order
}

// addAutofocusCandidate lists an element with the top-level document, which has one list for all its frames.
//
// https://html.spec.whatwg.org/multipage/interaction.html#autofocus-candidates
func addAutofocusCandidate(e *dom.Node) {
	frame := PageOf(e.Document()).Frame
	if frame == nil || frame.AutofocusDocument() == nil {
		return
	}
	if top := PageOf(frame.AutofocusDocument()); !top.focusSet {
		top.autofocus = append(top.autofocus, e)
	}
}

// FlushAutofocus focuses the first autofocus element of a top-level document and its frames, unless something has had
// focus.
//
// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates
func FlushAutofocus(host Host, d *dom.Document) {
	page := PageOf(d)
	candidates := page.autofocus
	page.autofocus = nil
	for _, e := range candidates {
		if !page.focusSet && Focused(d) == nil && !underTarget(e) {
			Focus(host, e)
		}
	}
}

// underTarget reports whether the URL of e's document, or of one around it, names an element.
func underTarget(e *dom.Node) bool {
	for e != nil {
		page := PageOf(e.Document())
		if page.Target != nil {
			return true
		}
		if page.Frame == nil {
			break
		}
		e = page.Frame.Container()
	}
	return false
}

// FixUpFocus takes the focus from an element that can no longer have it, with no event.
func FixUpFocus(d *dom.Document) {
	if page := PageOf(d); page.focused != nil && !Focusable(page.focused) {
		page.focused = nil
	}
}
