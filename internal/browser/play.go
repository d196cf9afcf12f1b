package browser

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/internal/web/locator"
	"github.com/loopsim/loopsim/internal/web/user"
)

const (
	// findLimit is how long an action waits for its element. A real browser may just be late.
	findLimit    = 5 * time.Second
	pollInterval = 50 * time.Millisecond
)

// An Obstacle is why no user could make an action, as against a fault of the browser.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// Aim does the part of an action that no user does, such as finding its element, and returns the rest. Neither heeds
// the action's time. Both may fail with an [Obstacle].
func (t *Tab) Aim(a input.Action) (act func() error, err error) {
	limit := findLimit
	if a.Verb == input.Wait || a.Verb == input.Until {
		limit = user.WaitLimit
	}
	for start := time.Now(); ; {
		act, err = t.aim(a)
		if _, isObstacle := errors.AsType[Obstacle](err); !isObstacle || time.Since(start) > limit {
			return act, err
		}
		if err := t.Sleep(pollInterval); err != nil {
			return nil, err
		}
	}
}

func nothing() error { return nil }

func (t *Tab) aim(a input.Action) (act func() error, err error) {
	switch a.Verb {
	case input.Mark:
		return func() error {
			return t.send("Runtime.evaluate", object{"expression": "console.timeStamp('mark')"})
		}, nil
	case input.Wait, input.Until, input.Expect:
		return nothing, t.check(a)
	case input.Resize:
		return func() error { return t.resize(a.X, a.Y) }, nil
	case input.Hide, input.Show:
		return func() error { return t.setHidden(a.Verb == input.Hide) }, nil
	case input.Press:
		key, err := keys.Parse(a.Text)
		return func() error { return t.press(key) }, err
	case input.KeyDown:
		key, err := keys.Parse(a.Text)
		return func() error { return t.hold(key) }, err
	case input.KeyUp:
		key, err := keys.Parse(a.Text)
		return func() error { return t.release(key) }, err
	case input.ScrollTo:
		box, err := t.reach(cmp.Or(a.Selector, ":root"), false)
		return func() error { return t.probe(box, "scrollTo", []float64{a.X, a.Y}, nil) }, err
	case input.Change:
		control, err := t.reach(a.Selector, true)
		return func() error { return t.change(a, control) }, err
	case input.Type, input.Fill, input.Paste, input.Select:
		field, err := t.reach(a.Selector, true)
		return func() error { return t.enter(a, field) }, err
	case input.Click, input.DoubleClick, input.Move, input.Drag, input.Scroll, input.Tap, input.Swipe:
		return t.aimPointer(a)
	}
	return nil, fmt.Errorf("%q cannot be played in Chrome", a)
}

func (t *Tab) check(a input.Action) error {
	found, err := t.search(a.Selector)
	switch {
	case err != nil:
		return err
	case a.Verb == input.Until, a.Verb == input.Expect && a.Text == "":
		if count := len(found.Found); count < a.Count || count > max(a.Count, a.UpTo) {
			return Obstacle(fmt.Sprintf("%d elements match", count))
		}
	case found.first == nil:
		return Obstacle(found.Miss())
	case a.Verb == input.Expect:
		pattern, err := locator.ParsePattern(a.Text)
		if err != nil {
			return err
		}
		if text := found.Text(found.First()); !pattern.Matches(text) {
			return Obstacle("the text is " + locator.Quote(locator.Normalize(text)))
		}
	}
	return nil
}

// reach returns the element of a selector, if a user can see it, and can operate it if they are to.
func (t *Tab) reach(selector string, operates bool) (handle, error) {
	found, err := t.search(selector)
	if err != nil {
		return "", err
	}
	if found.first == nil {
		return "", Obstacle(found.Miss())
	}
	element, err := t.handleOf(found.first)
	if err != nil {
		return "", err
	}
	return element, t.try(element, "obstacle", operates)
}

// try calls a method of the probe that returns an obstacle.
func (t *Tab) try(element handle, method string, argument any) error {
	var obstacle Obstacle
	if err := t.probe(element, method, argument, &obstacle); err != nil || obstacle == "" {
		return err
	}
	return obstacle
}

func (t *Tab) enter(a input.Action, field handle) error {
	switch a.Verb {
	case input.Select:
		return t.try(field, "select", a.Text)
	case input.Fill:
		return t.fill(field, a.Text)
	}
	if err := t.try(field, "focus", nil); err != nil {
		return err
	}
	if a.Verb == input.Paste {
		return t.paste(field, a.Text)
	}
	return t.typeText(a.Text)
}

// change gives a control a value by the model's rules, which the probe has.
func (t *Tab) change(a input.Action, control handle) error {
	var rest struct {
		Verb input.Verb
		Text string
	}
	if err := t.probe(control, "prepareChange", a.Text, &rest); err != nil || rest.Verb == "" {
		return err
	}
	if rest.Verb != input.Click {
		return t.enter(input.Action{Verb: rest.Verb, Text: rest.Text}, control)
	}
	click, err := t.aimPointer(input.Action{Verb: input.Click, Selector: a.Selector})
	if err != nil {
		return err
	}
	return click()
}

func (t *Tab) fill(field handle, text string) error {
	var isSet bool
	if err := t.probe(field, "setValue", text, &isSet); err != nil || isSet {
		return err
	}
	if err := t.try(field, "selectAll", nil); err != nil {
		return err
	}
	if text != "" {
		return t.send("Input.insertText", object{"text": text})
	}
	key, _ := keys.Parse("Delete")
	return t.press(key)
}

// paste goes through the clipboard, which a headless browser does not share with the system.
func (t *Tab) paste(field handle, text string) error {
	granted := object{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}}
	err := cmp.Or(t.browser().send("Browser.grantPermissions", granted), t.probe(field, "copy", text, nil))
	if err != nil {
		return err
	}
	key, _ := keys.Parse("Control+v")
	return t.press(key)
}

// setHidden minimizes the window, or restores it. A page whose focus is emulated would stay visible.
func (t *Tab) setHidden(hidden bool) error {
	var window struct{ WindowID int }
	if err := t.call("Browser.getWindowForTarget", nil, &window); err != nil {
		return err
	}
	bounds := object{"windowState": "normal"}
	if hidden {
		bounds["windowState"] = "minimized"
	}
	return cmp.Or(
		t.browser().send("Browser.setWindowBounds", object{"windowId": window.WindowID, "bounds": bounds}),
		t.send("Emulation.setFocusEmulationEnabled", object{"enabled": !hidden}),
	)
}
