// Package input has what a user can do to a page, and reads it from lines such as "300ms click #save".
package input

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/internal/web/locator"
	"github.com/loopsim/loopsim/rendering/style"
)

// A Verb says what an [Action] does.
type Verb string

// The verbs, each with the fields that it uses.
const (
	Click  Verb = "click"  // Selector
	Type   Verb = "type"   // Selector, Text
	Press  Verb = "press"  // Text is a key, such as "Enter" or "Shift+Tab"
	Move   Verb = "move"   // Selector: the mouse goes to the element
	Scroll Verb = "scroll" // X, Y: the distance in px; Selector, or "" for the page
	Resize Verb = "resize" // X, Y: the new size of the window
	Hide   Verb = "hide"   // the user goes to another tab
	Wait   Verb = "wait"   // Selector: later actions wait until an element matches
	Expect Verb = "expect" // Selector, Count: the run fails unless that many elements match
	Mark   Verb = "mark"   // measuring starts here
	Show   Verb = "show"

	DoubleClick Verb = "dblclick" // Selector
	Drag        Verb = "drag"     // Selector; X, Y: the distance in px, or else Onto
	Tap         Verb = "tap"      // Selector
	Swipe       Verb = "swipe"    // Selector; X, Y: how far the finger moves, in px
	Select      Verb = "select"   // Selector; Text is the value or the label of an option
	Fill        Verb = "fill"     // Selector; Text takes the place of what is there, and may be ""
	Paste       Verb = "paste"    // Selector, Text
)

const verbs = "click, dblclick, drag, move, scroll, tap, swipe, type, press, fill, paste, select, resize, hide, show, " +
	"wait, expect or mark"

// An Action is one thing that the user does.
type Action struct {
	At       time.Duration // since navigation
	Relative bool          // At counts from the end of the action before instead
	Verb     Verb
	Selector string
	Onto     string // the selector of what a drag ends on
	Text     string
	Count    int
	X, Y     float64
}

// Parse reads an action: a time such as "300ms" or "+1.5s", a verb, and its arguments.
// A selector that is followed by more must be quoted if it has spaces.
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
	case Scroll:
		var ok bool
		rest, a.Y, ok = cutNumber(rest)
		if !ok {
			return errors.New("scroll needs a distance in px, after a selector if it is not for the page")
		}
		if before, x, ok := cutNumber(rest); ok {
			rest = before
			a.X = x
		}
		a.Selector = unquote(rest)
		if a.Selector == "" {
			return nil
		}
	case Expect:
		before, count, ok := cutNumber(rest)
		a.Selector = unquote(before)
		a.Count = int(count)
		if !ok || count < 0 {
			return errors.New("expect needs a selector and then a count")
		}
	case Drag, Swipe:
		if err := a.parseWay(rest); err != nil {
			return err
		}
	case Click, DoubleClick, Tap, Move, Wait:
		a.Selector = unquote(rest)
	case Type, Select, Fill, Paste:
		a.Selector, rest = cutSelector(rest)
		a.Text = unquote(rest)
		if a.Text == "" && (a.Verb != Fill || rest == "") {
			return fmt.Errorf("%s needs a selector and then the text", a.Verb)
		}
	case Press:
		a.Text = unquote(rest)
		_, err := keys.Parse(a.Text)
		return err
	default:
		return errors.New("the action must be " + verbs)
	}
	parts := locator.Split(a.Selector)
	a.Selector = locator.Join(sequences.Map(parts, unquote))
	_, err := locator.Parse(a.Selector)
	return err
}

// parseWay reads a selector with two distances, or for a drag "SELECTOR onto SELECTOR".
func (a *Action) parseWay(text string) error {
	if from, onto, found := strings.Cut(text, " onto "); found && a.Verb == Drag {
		a.Selector = unquote(strings.TrimSpace(from))
		a.Onto = locator.Join(sequences.Map(locator.Split(unquote(strings.TrimSpace(onto))), unquote))
		_, err := locator.Parse(a.Onto)
		return err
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

// cutSelector splits off the first word or quoted phrase, with those that ">>" joins to it.
func cutSelector(s string) (selector, rest string) {
	selector, rest = cutWord(s)
	for {
		word, after := cutWord(rest)
		isOpen := strings.HasSuffix(selector, locator.Separator)
		goesOn := strings.HasPrefix(rest, locator.Separator) && after != ""
		if rest == "" || !isOpen && !goesOn {
			return selector, rest
		}
		selector += " " + word
		rest = after
	}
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

// cutNumber splits off a whole number that is the last word.
func cutNumber(s string) (before string, n float64, ok bool) {
	start := strings.LastIndexAny(s, " \t") + 1
	number, err := strconv.Atoi(strings.TrimSuffix(strings.ToLower(s[start:]), "px"))
	return strings.TrimSpace(s[:start]), float64(number), err == nil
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

// String returns the action without its time.
func (a Action) String() string {
	return strings.Join(strings.Fields(string(a.Verb)+" "+a.Selector+" "+a.Text), " ")
}

// Line returns the whole action in a form that [Parse] reads. Equal actions have equal lines.
func (a Action) Line() string {
	words := []string{a.At.String(), string(a.Verb)}
	if a.Relative {
		words[0] = "+" + words[0]
	}
	if a.Selector != "" {
		words = append(words, locator.Join(sequences.Map(locator.Split(a.Selector), quote)))
	}
	if a.Text != "" {
		words = append(words, quote(a.Text))
	}
	if a.Onto != "" {
		return strings.Join(append(words, "onto", locator.Join(sequences.Map(locator.Split(a.Onto), quote))), " ")
	}
	if a.Verb == Fill && a.Text == "" {
		words = append(words, `""`)
	}
	switch a.Verb {
	case Scroll, Drag, Swipe:
		words = append(words, fmt.Sprintf("%.0f %.0f", a.X, a.Y))
	case Resize:
		words = append(words, fmt.Sprintf("%.0fx%.0f", a.X, a.Y))
	case Expect:
		words = append(words, strconv.Itoa(a.Count))
	default:
	}
	return strings.Join(words, " ")
}

// quote keeps a phrase together for [cutWord], if it has a quotation mark to spare.
func quote(phrase string) string {
	for _, mark := range []string{`"`, `'`} {
		if strings.ContainsAny(phrase, " \t\"'") && !strings.Contains(phrase, mark) {
			return mark + phrase + mark
		}
	}
	return phrase
}

// cutWord splits off the first word, or the first quoted phrase.
func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if s != "" && (s[0] == '"' || s[0] == '\'') {
		if word, rest, closed := strings.Cut(s[1:], s[:1]); closed {
			return word, strings.TrimSpace(rest)
		}
	}
	if end := strings.IndexAny(s, " \t"); end >= 0 {
		return s[:end], strings.TrimSpace(s[end:])
	}
	return s, ""
}

func unquote(s string) string {
	if word, rest := cutWord(s); rest == "" {
		return word
	}
	return s
}
