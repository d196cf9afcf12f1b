package flow

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/rendering/style"
)

// The pauses before steps.
const (
	pause    = 500 * time.Millisecond // in which most transitions end
	keyPause = 100 * time.Millisecond // as in the Recorder's replay
)

// A step has the fields of every type of step.
type step struct {
	Type      string
	Target    string
	Frame     []uint
	Selectors []path

	URL                string
	Width, Height      float64
	IsMobile, HasTouch bool
	Download, Latency  float64

	OffsetX, OffsetY *float64
	Button           string
	Duration         float64
	Value            *string
	Key              string
	X, Y             float64

	Operator   string
	Count      *uint32
	Visible    *bool
	Attributes map[string]string
	Properties map[string]any

	number int
	isLast bool
}

func (s *step) read(raw []byte) error {
	err := json.Unmarshal(raw, s)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", strings.ToLower(cmp.Or(wrong.Field, "a step")), wrong.Value)
	}
	return err
}

func (s *step) name() string {
	return fmt.Sprintf("step %d (%.40s)", s.number, cmp.Or(s.Type, "no type"))
}

func (f *Flow) add(s *step) error {
	switch s.Type {
	case "setViewport":
		return f.setViewport(s)
	case "emulateNetworkConditions":
		return f.throttle(s)
	case "navigate":
		return f.navigate(s)
	case "click":
		return f.click(s, input.Click)
	case "doubleClick":
		return f.click(s, input.DoubleClick)
	case "hover":
		return f.actOnElement(s, input.Action{Verb: input.Move})
	case "change":
		if s.Value == nil {
			return errors.New("it has no value")
		}
		return f.actOnElement(s, input.Action{Verb: input.Change, Text: *s.Value})
	case "keyDown":
		return f.moveKey(s, input.KeyDown)
	case "keyUp":
		return f.moveKey(s, input.KeyUp)
	case "scroll":
		return f.scroll(s)
	case "waitForElement":
		return f.waitForElement(s)
	case "waitForExpression":
		return errors.New("a flow runs no script of its own; use waitForElement")
	case "customStep":
		f.Skipped = append(f.Skipped, s.name())
		return nil
	case "close":
		if s.isLast {
			return nil
		}
		return errors.New("a run has one page, which stays open")
	}
	return errors.New("the Recorder has no such type of step")
}

// act adds an action of a step. The action's name, if it has one, follows the step's.
func (f *Flow) act(s *step, after time.Duration, action input.Action) {
	action.At = after
	action.Relative = true
	action.Name = s.name() + action.Name
	f.Actions = append(f.Actions, action)
}

func (f *Flow) setViewport(s *step) error {
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > 100_000 {
		return errors.New("it needs a width and a height from 1 to 100000")
	}
	size := style.Viewport{Width: math.Round(s.Width), Height: math.Round(s.Height)}
	if f.Actions != nil {
		f.act(s, pause, input.Action{Verb: input.Resize, X: size.Width, Y: size.Height})
		return nil
	}
	f.Viewport = size
	f.Touch = s.IsMobile || s.HasTouch
	return nil
}

func (f *Flow) throttle(s *step) error {
	switch bits := s.Download * 8; {
	case f.Actions != nil:
		return errors.New("the network cannot change during a run")
	case bits >= 0 && bits < fetch.MinBandwidth:
		return errors.New("a page cannot be offline")
	default:
		f.Bandwidth = int64(min(max(bits, 0), 1e15)) // a negative rate means no limit
		f.Latency = milliseconds(s.Latency)
		return nil
	}
}

func (f *Flow) navigate(s *step) error {
	url, err := fetch.Resolve("about:blank", s.URL)
	scheme, _, _ := strings.Cut(url, ":")
	switch {
	case err != nil:
		return err
	case f.URL != "" || f.Actions != nil || s.inFrame():
		return errors.New("a run has one page, which it does not leave; start another flow here")
	case scheme == "http" || scheme == "https" || scheme == "file":
		f.URL = url
	}
	return nil // any other is the empty tab in which the recording began
}

func (f *Flow) click(s *step, verb input.Verb) error {
	button, known := map[string]int{"": 0, "primary": 0, "auxiliary": 1, "secondary": 2}[s.Button]
	if !known {
		return fmt.Errorf("the mouse has no button %q", s.Button)
	}
	mouse := input.Mouse{Button: button, Hold: milliseconds(s.Duration)}
	if s.OffsetX != nil && s.OffsetY != nil {
		mouse.Offset = true
		mouse.X = *s.OffsetX
		mouse.Y = *s.OffsetY
	}
	return f.actOnElement(s, input.Action{Verb: verb, Mouse: mouse})
}

// actOnElement adds an action, after a wait until its element is ready for it.
func (f *Flow) actOnElement(s *step, action input.Action) (err error) {
	action.Selector, err = s.selector("ready")
	if err != nil {
		return err
	}
	awaited := action.Selector
	if action.Verb != input.Move && action.Verb != input.ScrollTo {
		awaited += ` >> every={"properties":{"disabled":false}}`
	}
	f.act(s, pause, input.Action{Verb: input.Wait, Selector: awaited, Name: ", waiting"})
	f.act(s, 0, action)
	return nil
}

func (f *Flow) moveKey(s *step, verb input.Verb) error {
	name := keyNamed(s.Key)
	if key, err := keys.Parse(name); err != nil || key.Held != nil {
		return fmt.Errorf("a US keyboard has no key %q", s.Key)
	}
	f.act(s, keyPause, input.Action{Verb: verb, Text: name})
	return nil
}

// keyNamed returns the value of a key, for which Puppeteer also takes its code.
func keyNamed(name string) string {
	switch name {
	case "\r", "\n", "NumpadEnter":
		return "Enter"
	case " ":
		return "Space"
	}
	for _, prefix := range []string{"Key", "Digit"} {
		if character, ok := strings.CutPrefix(name, prefix); ok && len(character) == 1 {
			return strings.ToLower(character)
		}
	}
	for _, modifier := range []string{"Shift", "Control", "Alt", "Meta"} {
		if name == modifier+"Left" || name == modifier+"Right" {
			return modifier
		}
	}
	return name
}

func (f *Flow) scroll(s *step) error {
	const farthest = 1 << 25
	within := func(position float64) float64 { return math.Round(min(max(position, -farthest), farthest)) }
	action := input.Action{Verb: input.ScrollTo, X: within(s.X), Y: within(s.Y)}
	if s.Selectors == nil && !s.inFrame() {
		f.act(s, pause, action)
		return nil
	}
	if s.Selectors == nil {
		s.Selectors = []path{{":root"}}
	}
	return f.actOnElement(s, action)
}

// waitForElement takes "visible": false as the Recorder's replay does: it waits for the opposite.
func (f *Flow) waitForElement(s *step) error {
	count := int(*cmp.Or(s.Count, new(uint32(1))))
	isOpposite := s.Visible != nil && !*s.Visible
	until := input.Action{Verb: input.Until}
	switch operator := cmp.Or(s.Operator, ">="); {
	case operator != ">=" && operator != "<=" && operator != "==":
		return fmt.Errorf("there is no operator %q", operator)
	case !isOpposite && operator == ">=":
		until.Count, until.UpTo = count, math.MaxInt
	case !isOpposite && operator == "<=":
		until.UpTo = count
	case !isOpposite:
		until.Count = count
	case operator == ">=" && count > 0:
		until.UpTo = count - 1
	case operator == "<=" || operator == "==" && count == 0:
		until.Count, until.UpTo = count+1, math.MaxInt
	default:
		return fmt.Errorf(`"visible": false cannot go with %s %d`, operator, count)
	}
	// Elements that differ count as none, which must then decide the step the same way.
	if len(s.Attributes)+len(s.Properties) > 0 && (until.Count == 0) != isOpposite {
		return errors.New("attributes and properties need a count that no element falls short of, such as >= 1")
	}
	var err error
	until.Selector, err = s.selector("any")
	f.act(s, 0, until)
	return err
}

func milliseconds(ms float64) time.Duration {
	return time.Duration(min(max(ms, 0)*float64(time.Millisecond), float64(time.Hour)))
}
