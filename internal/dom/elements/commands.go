package elements

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// Command returns a button's command, or "" if it has none that is known.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#dom-button-command
func Command(button *dom.Node) string {
	if given := button.Attr("command"); strings.HasPrefix(given, "--") {
		return given
	}
	return keyword(button, "command",
		"toggle-popover", "show-popover", "hide-popover", "show-modal", "close", "request-close")
}

// invoke is what a button does to the element that its commandfor or popovertarget attribute names.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element:activation-behaviour
func invoke(host Host, button *dom.Node, click *dom.Event) {
	if target := elementAttr(button, "commandfor"); target != nil && button.Is("button") {
		sendCommand(host, button, target)
		return
	}
	// https://html.spec.whatwg.org/multipage/popover.html#popover-target-attribute-activation-behavior
	popover := elementAttr(button, "popovertarget")
	clicked, _ := click.Target().(*dom.Node)
	if popover == nil || traversal.FlatContains(popover, clicked) && button.ShadowContains(popover) {
		return
	}
	actOnPopover(host, popover, keyword(button, "popovertargetaction", "show", "hide"), button)
}

func actOnPopover(host Host, popover *dom.Node, action string, button *dom.Node) {
	open := action == "show" || action != "hide" && !IsShowing(popover)
	_ = SetShowing(host, popover, open, button) // a button fails silently
}

func sendCommand(host Host, button, target *dom.Node) {
	command := Command(button)
	action, forPopover := strings.CutSuffix(command, "-popover")
	isCustom := strings.HasPrefix(command, "--")
	if command == "" || !isCustom && !forPopover && !target.Is("dialog") {
		return
	}
	agreed := dom.Fire(host, target, &dom.Event{
		Type:       "command",
		Cancelable: true,
		Interface:  "CommandEvent",
		Fields:     map[string]any{"command": command, "source": button},
	})
	c := closing{source: button}
	if button.HasAttr("value") {
		c.result = new(button.Attr("value"))
	}
	switch {
	case !agreed || isCustom || !target.IsConnected():
	case forPopover:
		actOnPopover(host, target, action, button)
	case command == "show-modal":
		_ = ShowDialog(host, target, true, button) // a button fails silently
	case command == "close":
		closeDialog(host, target, c)
	default:
		cancelDialog(host, target, true, c)
	}
}
