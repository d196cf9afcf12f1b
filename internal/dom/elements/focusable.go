package elements

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// TabIndex returns what an element's tabIndex property does.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-tabindex
func TabIndex(e *dom.Node) int {
	if index, ok := microsyntax.Integer(e.Attr("tabindex")); ok {
		return index
	}
	if isOneOf(e, "a", "area", "button", "frame", "iframe", "input", "object", "select", "textarea") ||
		isOneOf(e, "audio", "video") || isSVG(e, "a") || isSummary(e) {
		return 0
	}
	return -1
}

// takesFocus reports whether an element is of a kind that can have the focus, or has been made one.
func takesFocus(e *dom.Node) bool {
	_, hasIndex := microsyntax.Integer(e.Attr("tabindex"))
	return hasIndex || isStopByDefault(e) || e.Is("dialog")
}

func isStopByDefault(e *dom.Node) bool {
	return isOneOf(e, "button", "frame", "iframe", "input", "select", "textarea") && Type(e) != "hidden" ||
		isLink(e) || isSVG(e, "a") && (e.HasAttr("href") || e.IndexAttrNS(infra.XLinkNamespace, "href") >= 0) ||
		isOneOf(e, "audio", "video") && e.HasAttr("controls") || isSummary(e) ||
		(e.HasAttr("contenteditable") || e.Is("html")) && EditingHost(e) == e
}

func delegatesFocus(e *dom.Node) bool {
	return e.ShadowRoot() != nil && e.ShadowRoot().Shadow().DelegatesFocus
}

// https://html.spec.whatwg.org/multipage/interaction.html#focusable-area
func isFocusable(e *dom.Node) bool {
	return isEligible(e) && PageOf(e.Document()).Frame.Shows(DrawnBy(e))
}

// isEligible is isFocusable for an element that is rendered.
func isEligible(e *dom.Node) bool {
	return isOperable(e) && (takesFocus(e) || PageOf(e.Document()).Frame.Scrolls(e))
}

// isOperable reports whether nothing keeps the focus from an element that is of a kind to have it.
func isOperable(e *dom.Node) bool {
	return e.IsElement() && e.IsConnected() && e.Document().FullyActive() && PageOf(e.Document()).Frame != nil &&
		!delegatesFocus(e) && (!Disabled(e) || e.Is("fieldset")) && !Inert(e)
}

// CanFocus reports whether a rendered element can have focus, or passes it on to another.
func CanFocus(e *dom.Node) bool { return isEligible(e) || delegatesFocus(e) && focusableArea(e) != nil }

// DrawnBy returns the element whose box shows e. Options, and the areas of an image map, have none of their own here.
func DrawnBy(e *dom.Node) *dom.Node {
	for isOneOf(e, "option", "optgroup", "area") && !e.HasAttr("hidden") && e.Parent().IsElement() {
		e = e.Parent()
	}
	return e
}

// focusableArea returns what takes the focus that is given to e, or nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#get-the-focusable-area
func focusableArea(e *dom.Node) *dom.Node {
	switch focused := PageOf(e.Document()).focused; {
	case isFocusable(e):
		return e
	case !delegatesFocus(e):
		return nil
	case focused != nil && e.ShadowRoot().ShadowContains(focused):
		return focused
	}
	return focusDelegate(e)
}

// https://html.spec.whatwg.org/multipage/interaction.html#focus-delegate
func focusDelegate(e *dom.Node) *dom.Node {
	within := cmp.Or(e.ShadowRoot(), e)
	if area := autofocusDelegate(within); area != nil {
		return area
	}
	// BROWSERS: a dialog too takes one that the Tab key would pass over.
	for n := range within.Descendants() {
		if area := focusableArea(n); area != nil && takesFocus(area) {
			return area
		}
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/interaction.html#autofocus-delegate
func autofocusDelegate(within *dom.Node) *dom.Node {
	for n := range within.Descendants() {
		if n.HasAttr("autofocus") {
			if area := focusableArea(n); area != nil {
				return area
			}
		}
	}
	return nil
}

// order returns the tabindex by which the Tab key takes an element, or passes over it if that is negative.
func order(e *dom.Node) int {
	index, ok := microsyntax.Integer(e.Attr("tabindex"))
	if !ok && e.Is("dialog") {
		return -1
	}
	return index
}

// TabStart returns where the Tab key starts from in a document, or nil.
func TabStart(d *dom.Document) *dom.Node { return cmp.Or(Focused(d), PageOf(d).start) }

// TabTo gives the focus to the element at which the Tab key has stopped, or with nil to the document's start.
func TabTo(host Host, d *dom.Document, e *dom.Node, backwards bool) {
	page := PageOf(d)
	page.start = e
	page.ring.fromMouse = false
	if e.Is("input") && IsTextField(e) && setSelection(e, TextSelection{End: math.MaxInt}) {
		CaretMoved(host, e)
	}
	MoveFocus(host, d, e)
	if e == nil || page.focused != e {
		return
	}
	if s := Selection(e); e.Is("input") && s.Start != s.End {
		queueSelect(host, e)
	}
	if IsDateField(e) && backwards {
		segmentStates.Of(e).moveTo(len(stopsOf(e)) - 1)
	}
	page.Frame.Reveal(e)
}

// Sight is what the Tab key needs to know of the boxes of elements. See [Frame].
type Sight struct{ Shows, Scrolls func(*dom.Node) bool }

// TabOrder returns the elements that the Tab key stops at. A node to start from, if not nil, is among them.
//
// https://html.spec.whatwg.org/multipage/interaction.html#flattened-tabindex-ordered-focus-navigation-scope
func TabOrder(d *dom.Document, start *dom.Node, sight Sight) []*dom.Node {
	t := tabOrder{Sight: sight, start: start}
	t.addScope(d.Children())
	return t.stops
}

type tabOrder struct {
	Sight

	start *dom.Node
	stops []*dom.Node
}

func (t *tabOrder) addScope(children iter.Seq[*dom.Node]) {
	members := t.appendMembers(nil, children)
	rank := func(e *dom.Node) int { return cmp.Or(max(order(e), 0), math.MaxInt) }
	slices.SortStableFunc(members, func(a, b *dom.Node) int { return cmp.Compare(rank(a), rank(b)) })
	for _, e := range members {
		if e == t.start || t.stopsAt(e) {
			t.stops = append(t.stops, e)
		}
		if ownsScope(e) && (order(e) >= 0 || traversal.FlatContains(e, t.start)) {
			t.addScope(traversal.FlatChildren(e))
		}
	}
}

func (t *tabOrder) stopsAt(e *dom.Node) bool {
	return t.isStop(e) && (takesFocus(e) || !t.hasStop(e)) && !t.skipsRadio(e)
}

// hasStop reports whether the Tab key stops inside an element. BROWSERS: if not, it stops at a scroll container.
func (t *tabOrder) hasStop(e *dom.Node) bool {
	for child := range traversal.FlatChildren(e) {
		if child.IsElement() && (t.isStop(child) || t.hasStop(child)) {
			return true
		}
	}
	return false
}

func (t *tabOrder) isStop(e *dom.Node) bool {
	return (takesFocus(e) || t.Scrolls(e)) && order(e) >= 0 && isOperable(e) && t.Shows(DrawnBy(e))
}

func (t *tabOrder) appendMembers(members []*dom.Node, children iter.Seq[*dom.Node]) []*dom.Node {
	for n := range children {
		if n == t.start || ownsScope(n) || takesFocus(n) || t.Scrolls(n) {
			members = append(members, n)
		}
		if !ownsScope(n) {
			members = t.appendMembers(members, n.Children())
		}
	}
	return members
}

// https://html.spec.whatwg.org/multipage/interaction.html#focus-navigation-scope-owner
func ownsScope(n *dom.Node) bool {
	return n.ShadowRoot() != nil || n.Is("slot") && n.Root().Shadow() != nil
}

// skipsRadio reports whether e is a radio button whose group has its one stop elsewhere.
func (t *tabOrder) skipsRadio(e *dom.Node) bool {
	return isInput(e, "radio") && !Checked(e) && slices.ContainsFunc(radioGroup(e), func(other *dom.Node) bool {
		return other == t.start || Checked(other)
	})
}
