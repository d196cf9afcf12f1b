package input

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/internal/web/locator"
	"github.com/loopsim/loopsim/rendering/style"
)

// Parse reads an action: a time such as "300ms" or "+1.5s", a verb, and its arguments.
// A selector that is followed by more must be quoted if it has spaces outside its own quotes and brackets.
// "HOST >> SELECTOR" looks inside an element, its shadow root, or its frame's document.
func Parse(line string) (Action, error) {
	var a Action
	when, rest := cutWord(line)
	verb, rest := cutWord(rest)
	a.Verb = Verb(strings.ToLower(verb))
	a.Relative = strings.HasPrefix(when, "+")
	var err error
	a.At, err = time.ParseDuration(strings.ToLower(when))
	if err != nil || a.At < 0 {
		return a, fmt.Errorf("%q must start with a time, such as 300ms or +1s", line)
	}
	if err := a.parseArguments(rest); err != nil {
		return a, fmt.Errorf("%q: %w", line, err)
	}
	return a, nil
}

// ParseLines reads one action a line. Blank lines and lines that start with # are skipped.
func ParseLines(text string) (actions []Action, err error) {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		action, err := Parse(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		actions = append(actions, action)
	}
	return actions, nil
}

func (a *Action) parseArguments(rest string) error {
	switch a.Verb {
	case Hide, Show, Mark:
		if rest != "" {
			return fmt.Errorf("%s takes no arguments", a.Verb)
		}
		return nil
	case Resize:
		size, err := ParseSize(rest)
		a.X = size.Width
		a.Y = size.Height
		return err
	case Scroll, ScrollTo:
		var ok bool
		rest, a.Y, ok = cutNumber(rest)
		if !ok {
			return fmt.Errorf("%s needs a distance in px, after a selector if it is not for the page", a.Verb)
		}
		if before, x, ok := cutNumber(rest); ok {
			rest = before
			a.X = x
		}
		a.Selector = unquote(rest)
		if a.Selector == "" {
			return nil
		}
	case Expect, Until:
		if err := a.parseExpectation(rest); err != nil {
			return err
		}
	case Drag, Swipe:
		if err := a.parseWay(rest); err != nil {
			return err
		}
	case Click, DoubleClick:
		selector, err := a.Mouse.cut(rest)
		if err != nil {
			return err
		}
		a.Selector = unquote(selector)
	case Tap, Move, Wait:
		a.Selector = unquote(rest)
	case Type, Select, Fill, Change, Paste:
		a.Selector, rest = cutSelector(rest)
		a.Text = unquote(rest)
		if a.Text == "" && (a.Verb != Fill && a.Verb != Change || rest == "") {
			return fmt.Errorf("%s needs a selector and then the text", a.Verb)
		}
	case Press, KeyDown, KeyUp:
		a.Text = unquote(rest)
		key, err := keys.Parse(a.Text)
		if a.Verb != Press && key.Held != nil {
			return fmt.Errorf("%s takes one key", a.Verb)
		}
		return err
	default:
		return errors.New("the action must be " + verbs)
	}
	return tidyChain(&a.Selector)
}

// cut reads the options that end a click, such as "@at=4,8 @button=2 @hold=80ms", and returns what is before them.
func (m *Mouse) cut(text string) (selector string, err error) {
	for {
		start := strings.LastIndexAny(text, " \t") + 1
		switch name, value, _ := strings.Cut(text[start:], "="); name {
		case "@at":
			m.Offset = true
			_, err = fmt.Sscanf(value+"\n", "%g,%g\n", &m.X, &m.Y)
		case "@button":
			m.Button, err = strconv.Atoi(value)
		case "@hold":
			m.Hold, err = time.ParseDuration(value)
		default:
			return text, nil
		}
		if err != nil || m.Button < 0 || m.Button > 2 || m.Hold < 0 || math.IsNaN(m.X+m.Y) {
			return "", errors.New("a click's options are like @at=4,8 @hold=80ms and @button=0, 1 or 2")
		}
		text = strings.TrimSpace(text[:start])
	}
}

// parseWay reads a selector with two distances, or for a drag "SELECTOR onto SELECTOR".
func (a *Action) parseWay(text string) error {
	if from, onto, found := cutAfterChain(text, " onto "); found && a.Verb == Drag {
		a.Selector = unquote(from)
		a.Onto = unquote(onto)
		return tidyChain(&a.Onto)
	}
	text, y, hasY := cutNumber(text)
	text, x, hasX := cutNumber(text)
	if !hasX || !hasY {
		return fmt.Errorf("%s needs a selector and then two distances in px", a.Verb)
	}
	a.Selector = unquote(text)
	a.X = x
	a.Y = y
	return nil
}

// textCheck stands between the selector of an expect and its text.
const textCheck = " text="

// parseExpectation reads a selector with "3", "2..5", "2..", "..5" or "text=PATTERN".
func (a *Action) parseExpectation(text string) error {
	if selector, pattern, found := cutAfterChain(text, textCheck); found && a.Verb == Expect {
		a.Selector = unquote(selector)
		a.Text = pattern
		_, err := locator.ParsePattern(pattern)
		return err
	}
	start := strings.LastIndexAny(text, " \t") + 1
	a.Selector = unquote(strings.TrimSpace(text[:start]))
	low, high, isRange := strings.Cut(text[start:], "..")
	if !isRange {
		high = low
	}
	_, least, hasLeast := cutNumber(cmp.Or(low, "0"))
	_, most, hasMost := cutNumber(high)
	if low+high == "" || !hasLeast || least < 0 || high != "" && (!hasMost || most < least) {
		if a.Verb == Until {
			return errors.New("until needs a selector and then a count, or a range such as 2..5")
		}
		return errors.New("expect needs a selector and then a count, a range such as 2..5, or text=")
	}
	a.Count = int(least)
	if high == "" {
		a.UpTo = math.MaxInt
	} else if most > least {
		a.UpTo = int(most)
	}
	return nil
}

// ParseSize reads the size of a window, such as "390x844".
func ParseSize(text string) (style.Viewport, error) {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, _ := strconv.Atoi(strings.TrimSpace(w))
	height, _ := strconv.Atoi(strings.TrimSpace(h))
	if min(width, height) < 1 || max(width, height) > 100_000 {
		return style.Viewport{}, errors.New("the size must be WIDTHxHEIGHT in px, such as 390x844")
	}
	return style.Viewport{Width: float64(width), Height: float64(height)}, nil
}
