package user

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering"
)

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
		pressed = find()
		if pressed == nil {
			return
		}
		ancestors = lineage(pressed)
		interaction = u.newInteraction()
		u.moveTo(pressed)
		u.setPressed(pressed, ancestors)
		withMouse = u.pointer(pressed, "pointerdown", nil, interaction)
		if !withMouse || u.pointer(pressed, "mousedown", nil, 0) {
			elements.MoveFocus(u.host, u.window.Document, dom.Find(slices.Values(ancestors), elements.Focusable))
		}
	})
	u.queue(name+" (up)", func() {
		// If a listener removed the element, the button comes up over what contained it.
		released := dom.Find(slices.Values(ancestors), (*dom.Node).IsConnected)
		if released == nil {
			return
		}
		u.setPressed(nil, ancestors)
		u.pointer(released, "pointerup", nil, interaction)
		if withMouse {
			u.pointer(released, "mouseup", nil, 0)
		}
		if pressed.IsConnected() {
			u.pointer(pressed, "click", nil, interaction)
		}
	})
}

// setPressed makes an element :active, or none. Finding what is under the pointer brings styles up to date first.
func (u *User) setPressed(e *dom.Node, ancestors []*dom.Node) {
	u.view.StyleChange()
	u.page().Pressed = e
	for _, n := range ancestors {
		n.StateChanged()
	}
}

// move waits for the next frame or the next other input, and only the last of several moves is seen.
func (u *User) move(action input.Action) {
	at := u.last
	keep := u.promise(action.String())
	u.window.Loop.SetAlarm(&eventloop.Alarm{Name: action.String(), Ring: func() {
		keep()
		if !u.present(action) {
			return
		}
		u.shownBy = u.window.Agent.Rendering.Frames() + 1
		u.moved = func() {
			if target := u.aim(action); target != nil {
				u.acted = at
				u.moveTo(target)
			}
		}
		u.window.Rendering.Need(rendering.Input)
	}}, at)
}

// FlushMove dispatches the mouse move that waits for a frame, if there is one.
func (u *User) FlushMove() {
	if moved := u.moved; moved != nil {
		u.moved = nil
		moved()
	}
}

// scroll turns the wheel over an element, which scrolls it or the nearest element around it that can go that way.
func (u *User) scroll(action input.Action) {
	target := cmp.Or(u.view.ScrollingElement(), u.window.Document.Node)
	if action.Selector != "" {
		target = u.aim(action)
	} else if !u.present(action) {
		return
	}
	if target == nil || !u.fire(target, &dom.Event{
		Type: "wheel", Bubbles: true, Cancelable: true, Composed: true, Interface: "WheelEvent",
		Fields: map[string]any{"deltaX": action.X, "deltaY": action.Y},
	}, 0) {
		return
	}
	for _, e := range lineage(target) {
		box := u.view.Peek(e)
		before := box.Scroll()
		box.ScrollTo(before.X+action.X, before.Y+action.Y)
		if box.Scroll() != before {
			return
		}
	}
}

// locate gives a mouse event its coordinates, which are those of the middle of the element that the mouse is over.
// They are found only if a listener reads them, since that takes a layout.
func (u *User) locate(e *dom.Event, target *dom.Node) {
	middle := sync.OnceValue(func() layout.Rect { return u.view.Peek(target).Bounds() })
	for _, name := range []string{"client", "screen", "page", "offset"} {
		at := func() (x, y float64) {
			r := middle()
			if name == "offset" {
				r.X = 0
				r.Y = 0
			} else if name == "page" && u.view.ScrollingElement() != nil {
				scroll := u.view.Peek(u.view.ScrollingElement()).Scroll()
				r.X += scroll.X
				r.Y += scroll.Y
			}
			return r.X + r.Width/2, r.Y + r.Height/2
		}
		e.Fields[name+"X"] = func() any {
			x, _ := at()
			return int(x)
		}
		e.Fields[name+"Y"] = func() any {
			_, y := at()
			return int(y)
		}
	}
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
	for _, n := range slices.Concat(left, entered) {
		n.StateChanged()
	}
	for _, device := range []string{"pointer", "mouse"} {
		if from == to {
			break
		}
		if from != nil {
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
	if isButton && inDisabledControl(target) {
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
	u.locate(e, u.page().Hovered)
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
