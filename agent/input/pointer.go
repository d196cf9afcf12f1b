package input

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/dom/elements"
)

// ClickNow clicks an element, and calls done in the task that ends the click.
func (u *User) ClickNow(element *dom.Node, done func()) {
	later := u.last
	u.last = u.agent.Now()
	u.click("click", func() *dom.Node { return element })
	u.queue("click", done)
	u.last = later
}

// click moves the mouse to an element, and presses and releases its button.
//
// https://w3c.github.io/pointerevents/#mapping-for-devices-that-support-hover
func (u *User) click(name string, find func() *dom.Node) {
	var (
		pressed     *dom.Node
		ancestors   []*dom.Node
		interaction int
		withMouse   bool // cancelling pointerdown suppresses the mouse events, but not the click
	)
	u.queue(name+" (down)", func() {
		if pressed = find(); pressed == nil {
			return
		}
		ancestors, interaction = lineage(pressed), u.newInteraction()
		u.moveTo(pressed)
		u.page().Pressed = pressed
		withMouse = u.pointer(pressed, "pointerdown", nil, interaction)
		if !withMouse || u.pointer(pressed, "mousedown", nil, 0) {
			elements.MoveFocus(u.agent.Host(), u.agent.Document, dom.Find(slices.Values(ancestors), elements.Focusable))
		}
	})
	u.queue(name+" (up)", func() {
		// If a listener removed the element, the button comes up over what contained it.
		released := dom.Find(slices.Values(ancestors), (*dom.Node).IsConnected)
		if released == nil {
			return
		}
		u.page().Pressed = nil
		if u.pointer(released, "pointerup", nil, interaction); withMouse {
			u.pointer(released, "mouseup", nil, 0)
		}
		if pressed.IsConnected() {
			u.pointer(pressed, "click", nil, interaction)
		}
	})
}

// moveTo fires the events of the mouse arriving over an element.
//
// https://w3c.github.io/uievents/#events-mouseevent-event-order
func (u *User) moveTo(to *dom.Node) {
	from := u.page().Hovered
	if from != nil && !from.IsConnected() {
		from = nil
	}
	u.page().Hovered = to
	left := slices.DeleteFunc(lineage(from), func(n *dom.Node) bool { return n.ShadowContains(to) })
	entered := slices.DeleteFunc(lineage(to), func(n *dom.Node) bool { return n.ShadowContains(from) })
	for _, device := range []string{"pointer", "mouse"} {
		if from == to {
			break
		} else if from != nil {
			u.pointer(from, device+"out", to, 0)
		}
		for _, n := range left {
			u.pointer(n, device+"leave", to, 0)
		}
		u.pointer(to, device+"over", from, 0)
		for _, n := range slices.Backward(entered) {
			u.pointer(n, device+"enter", from, 0)
		}
	}
	u.pointer(to, "pointermove", nil, 0)
	u.pointer(to, "mousemove", nil, 0)
}

// pointer fires a pointer or mouse event, and reports whether it was not cancelled.
func (u *User) pointer(target *dom.Node, eventType string, related *dom.Node, interaction int) bool {
	isButton := slices.Contains([]string{"mousedown", "mouseup", "click"}, eventType)
	if isButton && slices.ContainsFunc(lineage(target), func(n *dom.Node) bool { return !n.Is("fieldset") && elements.Disabled(n) }) {
		return true
	}
	travels := !strings.HasSuffix(eventType, "enter") && !strings.HasSuffix(eventType, "leave")
	e := &dom.Event{
		Type: eventType, Bubbles: travels, Cancelable: travels, Composed: travels, Activates: true,
		Interface: "MouseEvent", Fields: map[string]any{},
	}
	if !strings.HasPrefix(eventType, "mouse") {
		e.Interface = "PointerEvent"
		e.Fields["pointerId"], e.Fields["pointerType"], e.Fields["isPrimary"] = 1, "mouse", eventType != "click"
	}
	if isButton {
		e.Fields["detail"], e.Fields["which"] = 1, 1
	}
	if strings.HasSuffix(eventType, "down") {
		e.Fields["buttons"] = 1
	}
	if related != nil {
		e.RelatedTarget = related
	}
	return u.fire(target, e, interaction)
}

// lineage returns an element and the elements around it, innermost first.
func lineage(n *dom.Node) (elements []*dom.Node) {
	for ; n != nil; n = n.ParentOrHost() {
		if n.IsElement() {
			elements = append(elements, n)
		}
	}
	return elements
}
