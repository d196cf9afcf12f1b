package elements

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// Focused returns the element that has focus, or nil.
func Focused(d *dom.Document) *dom.Node { return PageOf(d).focused }

// TabIndex returns an element's tabindex, and whether it takes part in focus at all.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-tabindex
func TabIndex(e *dom.Node) (index int, ok bool) {
	if index, err := strconv.Atoi(strings.TrimSpace(e.Attr("tabindex"))); err == nil {
		return index, true
	}
	if isOneOf(e, "button", "input", "select", "textarea") && Type(e) != "hidden" ||
		isOneOf(e, "a", "area") && e.HasAttr("href") || isSummary(e) || Editable(e) {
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

// MoveFocus takes the focus from the element that has it and gives it to another, which may be nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps
func MoveFocus(host Host, d *dom.Document, to *dom.Node) {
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
	fire := func(target, related *dom.Node, eventType string, bubbles bool) {
		e := &dom.Event{
			Type:      eventType,
			Bubbles:   bubbles,
			Composed:  true,
			Interface: "FocusEvent",
			Fields:    map[string]any{"view": d.Window},
		}
		if related != nil {
			e.RelatedTarget = related
		}
		dom.Fire(host, target, e)
	}
	page.focused = nil
	if from != nil {
		Commit(host, from)
		fire(from, to, "blur", false)
		fire(from, to, "focusout", true)
	}
	// A listener may have given the focus to something else meanwhile.
	if to != nil && page.focused == nil && to.IsConnected() {
		page.focused = to
		page.focusSet = true
		fire(to, from, "focus", false)
		if page.focused == to {
			fire(to, from, "focusin", true)
		}
	}
}

// Tab moves the focus to the next element in tab order, or the one before.
//
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
func Tab(host Host, d *dom.Document, backwards bool) {
	var order []*dom.Node
	for e := range d.ShadowIncluding() {
		if index, _ := TabIndex(e); Focusable(e) && (index >= 0 || e == Focused(d)) {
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
	MoveFocus(host, d, append(order, nil)[slices.Index(order, Focused(d))+1])
}

// FlushAutofocus focuses the first autofocus element, unless something has had focus.
//
// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates
func FlushAutofocus(host Host, d *dom.Document) {
	page := PageOf(d)
	candidates := page.autofocus
	page.autofocus = nil
	for _, e := range candidates {
		if !page.focusSet {
			Focus(host, e)
		}
	}
}

// FixUpFocus takes the focus from an element that can no longer have it, with no event.
func FixUpFocus(d *dom.Document) {
	if page := PageOf(d); page.focused != nil && !Focusable(page.focused) {
		page.focused = nil
	}
}
