package elements

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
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

	// Shows reports whether an element has a box that is visible. It takes no time.
	Shows(e *dom.Node) bool
	// Hides reports whether an element's own style gives it no box. It takes no time.
	Hides(e *dom.Node) bool
	// Scrolls reports whether an element has content that the user can scroll to. It takes no time.
	Scrolls(e *dom.Node) bool
	// UpdateStyle pays for the styles that are out of date.
	UpdateStyle()
	// UpdateLayout pays for layout too.
	UpdateLayout()
	// Reveal pays for layout, and scrolls an element into view if it is not.
	Reveal(e *dom.Node)
	// SelectIn takes the selection to a text field or an editing host that has got the focus.
	SelectIn(e *dom.Node)
}

type focusState struct {
	focused   *dom.Node
	autofocus []*dom.Node
	focusSet  bool // whether anything has had focus
	ring      ring

	held       *dom.Node // the control that the Space key is down on
	lastEdited *dom.Node // the control that the user has last changed
	lastField  *dom.Node // the text field that has last had the caret
	// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation-starting-point
	start *dom.Node
}

// dropDisconnectedFocus takes the focus from an element that has been removed, with no event, as the standard has it.
func (s *focusState) dropDisconnectedFocus(removal *dom.Change) {
	if s.focused != nil && !s.focused.IsConnected() {
		s.focused = nil
		s.held = nil
	}
	if s.lastField != nil && !s.lastField.IsConnected() {
		s.lastField = nil
	}
	if s.lastEdited != nil && !s.lastEdited.IsConnected() {
		s.lastEdited = nil
	}
	if s.start != nil && !s.start.IsConnected() {
		s.start = removal.Parent
		for n := removal.Previous; n != nil; n = n.LastChild() {
			s.start = n
		}
	}
}

// Focused returns the element that has focus, or that contains the frame that has it, or nil.
func Focused(d *dom.Document) *dom.Node {
	page := PageOf(d)
	if page.Frame == nil {
		return nil
	}
	return cmp.Or(page.Frame.FocusedContainer(), page.focused)
}

// ActiveElement returns the focused element as a document or a shadow root sees it, or nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-documentorshadowroot-activeelement
func ActiveElement(root *dom.Node) *dom.Node {
	d := root.Document()
	if focused := Focused(d); focused != nil {
		if seen := dom.Retarget(focused, root).(*dom.Node); seen.Root() == root {
			return seen
		}
	}
	if root == d.Node {
		return cmp.Or(d.Body(), d.DocumentElement())
	}
	return nil
}

// Focus gives the focus to e, or to what stands for it, and scrolls that into view.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-focus
func Focus(host Host, e *dom.Node) {
	if area := FocusInPlace(host, e); area != nil {
		PageOf(area.Document()).Frame.Reveal(area)
	}
}

// FocusInPlace is [Focus] with no scrolling. It returns the element that it has left with the focus, or nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focusing-steps
func FocusInPlace(host Host, e *dom.Node) *dom.Node {
	d := e.Document()
	page := PageOf(d)
	// BROWSERS: a label passes the focus to its control.
	if e.Is("label") && !takesFocus(e) {
		e = cmp.Or(Labelled(e), e)
	}
	if page.Frame == nil || !e.IsConnected() {
		return nil
	}
	// BROWSERS: Chromium lays the page out first, even for an element that cannot have the focus.
	if page.focused != e {
		page.Frame.UpdateLayout()
	}
	if !takesFocus(e) && !delegatesFocus(e) && !page.Frame.Scrolls(e) {
		return nil
	}
	area := focusableArea(e)
	if area != nil {
		MoveFocus(host, d, area)
	}
	if area != page.focused {
		return nil
	}
	return area
}

// FocusByClick gives the focus to what a click on a node is for, or else to its document.
func FocusByClick(host Host, d *dom.Document, clicked *dom.Node) {
	var area *dom.Node
	for n := clicked; n != nil && area == nil; n = traversal.FlatParent(n) {
		// BROWSERS: the mouse does not focus what is only a scroll container.
		if takesFocus(n) || delegatesFocus(n) {
			area = focusableArea(n)
		}
	}
	if area != nil {
		PageOf(d).ring.fromMouse = true
	}
	if IsTextField(area) && area != PageOf(d).focused {
		setSelection(area, TextSelection{}) // the mouse makes a new one
	}
	PageOf(d).start = clicked
	MoveFocus(host, d, area)
}

// FocusFragment gives the focus to the element that a URL names, if it can have it. The Tab key goes on from there.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
func FocusFragment(host Host, target *dom.Node) {
	d := target.Document()
	if FocusInPlace(host, target) == nil {
		Unfocus(host, d)
	}
	PageOf(d).start = target
}

// Blur takes the focus from e, or from its shadow tree.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-blur
func Blur(host Host, e *dom.Node) {
	if focused := Focused(e.Document()); focused != nil && dom.Retarget(focused, e) == dom.Target(e) {
		if frame := PageOf(e.Document()).Frame; frame != nil {
			frame.UpdateLayout()
		}
		MoveFocus(host, e.Document(), nil)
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
	page.setFocused(nil, to)
	if from != nil {
		page.setHeld(nil)
		if MenuIsOpen(from) {
			ToggleMenu(host, from)
		}
		Commit(host, from)
		fireFocusEvent(host, from, to, "blur")
		fireFocusEvent(host, from, to, "focusout")
	}
	// A listener may have given the focus to something else meanwhile.
	if to == nil || page.focused != nil || !to.IsConnected() || !page.Frame.HasFocus() {
		return
	}
	page.setFocused(to, from)
	page.start = to
	page.ring.moveTo(to)
	if IsTextField(to) && page.lastField != to {
		page.lastField = to
		CaretMoved(host, to)
	}
	if IsDateField(to) {
		segmentStates.Of(to).moveTo(0)
	}
	if IsTextField(to) || EditingHost(to) == to {
		page.Frame.SelectIn(to)
	}
	if top := page.Frame.AutofocusDocument(); top != nil {
		PageOf(top).focusSet = true
	}
	page.Frame.PassFocus(to)
	if page.focused == to {
		fireFocus(host, to, from)
	}
}

// setFocused tells the elements that gain or lose :focus-within. Those around other, which may be nil, keep it.
func (s *focusState) setFocused(to, other *dom.Node) {
	changed := cmp.Or(to, s.focused)
	s.focused = to
	for e := changed; e != nil && !e.Is("body"); e = traversal.FlatParent(e) {
		if e != changed && e != other && traversal.FlatContains(e, other) {
			return
		}
		e.StateChanged()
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

// FixUpFocus takes the focus from an element that can no longer have it.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func FixUpFocus(host Host, d *dom.Document) {
	if page := PageOf(d); page.focused != nil && !isFocusable(page.focused) {
		Unfocus(host, d)
	}
}

// BlurBeforeRemoval takes the focus from an element that is about to be removed with n, or with n's children.
func BlurBeforeRemoval(host Host, n *dom.Node, childrenOnly bool) {
	focused := PageOf(n.Document()).focused
	if focused == nil || HoldsFrame(focused) || !n.ShadowContains(focused) {
		return
	}
	stays := childrenOnly && (focused == n || n.ShadowRoot() != nil && n.ShadowRoot().ShadowContains(focused))
	if !stays {
		Unfocus(host, n.Document())
	}
}
