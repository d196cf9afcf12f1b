package web

import (
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

func declareInteractiveElements(s *webidl.Set) {
	extend(s, "HTMLDialogElement", defineDialog)
	extend(s, "HTMLElement", definePopover)
	extend(s, "HTMLButtonElement", func(c class[node]) {
		reflectOnSetting(c, "command", func(e node) any { return elements.Command(e) })
	})
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#htmldialogelement
func defineDialog(c class[node]) {
	result := func(a call) *string { return webidl.Optional(a.Arg(0), value.String) }
	c.Attribute("returnValue",
		func(e node) any { return *elements.ReturnValue(e) },
		func(e node, v value) { *elements.ReturnValue(e) = v.String() },
	)
	reflectOnSetting(c, "closedBy", func(e node) any { return elements.ClosedBy(e) })
	c.Action("show", func(e node, _ call) { c.r.Check(elements.ShowDialog(c.r.window.Host(), e, false, nil)) })
	c.Action("showModal", func(e node, _ call) { c.r.Check(elements.ShowDialog(c.r.window.Host(), e, true, nil)) })
	c.Action("close", func(e node, a call) { elements.CloseDialog(c.r.window.Host(), e, result(a)) })
	c.Action("requestClose", func(e node, a call) { elements.RequestDialogClose(c.r.window.Host(), e, result(a)) })
}

// https://html.spec.whatwg.org/multipage/popover.html#the-popover-attribute
func definePopover(c class[node]) {
	set := func(e node, open bool, source value) {
		c.r.Check(elements.SetShowing(c.r.window.Host(), e, open, c.r.nodeOrNull(source)))
	}
	c.Action("showPopover", func(e node, a call) { set(e, true, a.Arg(0).Get("source")) })
	c.Action("hidePopover", func(e node, _ call) { set(e, false, c.r.rt.Null()) })
	c.Method("togglePopover", func(e node, a call) any {
		force := a.Arg(0)
		source := c.r.rt.Null()
		if options := a.Arg(0); options.IsObject() {
			force = options.Get("force")
			source = options.Get("source")
		}
		set(e, force.Bool() || force.IsNullish() && !elements.IsShowing(e), source)
		return elements.IsShowing(e)
	})
}
