// Package input has what a user can do to a page, and reads it from lines such as "300ms click #save".
package input

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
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
	Expect Verb = "expect" // Selector; the run fails unless Count elements match, or else the first has Text
	Mark   Verb = "mark"   // measuring starts here
	Show   Verb = "show"

	DoubleClick Verb = "dblclick" // Selector
	Drag        Verb = "drag"     // Selector; X, Y: the distance in px, or else Onto
	Tap         Verb = "tap"      // Selector
	Swipe       Verb = "swipe"    // Selector; X, Y: how far the finger moves, in px
	Select      Verb = "select"   // Selector; Text is the value or the label of an option
	Fill        Verb = "fill"     // Selector; Text takes the place of what is there, and may be ""
	Paste       Verb = "paste"    // Selector, Text

	Change   Verb = "change"   // Selector; Text is the value to reach, by typing what is missing if it is text
	KeyDown  Verb = "keydown"  // Text is one key; a modifier holds for later actions
	KeyUp    Verb = "keyup"    // Text
	ScrollTo Verb = "scrollto" // X, Y: the position in px; Selector, or "" for the page
	Until    Verb = "until"    // Selector: later actions wait until Count elements match
)

const verbs = "click, dblclick, drag, move, scroll, scrollto, tap, swipe, type, press, keydown, keyup, " +
	"fill, change, paste, select, resize, hide, show, wait, until, expect or mark"

// An Action is one thing that the user does.
//
// The Text of an [Expect] is a pattern: a part in any case, `"the whole"`, or a `/regular expression/`.
type Action struct {
	At       time.Duration // since navigation
	Relative bool          // At counts from the end of the action before instead
	Verb     Verb
	Selector string // CSS, or one of Playwright's, such as role=button[name="Save"]
	Onto     string // the selector of what a drag ends on
	Text     string
	Count    int
	UpTo     int // if it is above Count, any number from Count to it will do
	X, Y     float64
	Mouse    Mouse  // of a click or a double click
	Name     string // if set, what messages call the action
}

// Mouse says how a click is made. The zero value is a press and release of the main button, at the element's centre.
type Mouse struct {
	Offset bool // it aims at X, Y from the element's top left corner
	X, Y   float64
	Button int           // as in MouseEvent.button
	Hold   time.Duration // from the press to the release
}

// words returns the options that [Mouse.cut] reads.
func (m Mouse) words() (words []string) {
	if m.Offset {
		words = append(words, fmt.Sprintf("@at=%v,%v", m.X, m.Y))
	}
	if m.Button != 0 {
		words = append(words, fmt.Sprintf("@button=%d", m.Button))
	}
	if m.Hold != 0 {
		words = append(words, fmt.Sprintf("@hold=%v", m.Hold))
	}
	return words
}

// String returns the action without its time.
func (a Action) String() string {
	if a.Name != "" {
		return a.Name
	}
	if a.Verb == Expect && a.Text != "" {
		return "expect " + a.Selector + textCheck + a.Text
	}
	return strings.Join(strings.Fields(string(a.Verb)+" "+a.Selector+" "+a.Text), " ")
}

// Line returns the whole action in a form that [Parse] reads. Equal actions have equal lines.
func (a Action) Line() string {
	words := []string{a.At.String(), string(a.Verb)}
	if a.Relative {
		words[0] = "+" + words[0]
	}
	if a.Selector != "" {
		words = append(words, quoteChain(a.Selector))
	}
	switch {
	case a.Verb == Expect && a.Text != "":
		return strings.Join(words, " ") + textCheck + a.Text
	case a.Verb == Expect, a.Verb == Until:
		words = append(words, a.counts())
	case a.Onto != "":
		words = append(words, "onto", quoteChain(a.Onto))
	case a.Verb == Scroll, a.Verb == ScrollTo, a.Verb == Drag, a.Verb == Swipe:
		words = append(words, fmt.Sprintf("%.0f %.0f", a.X, a.Y))
	case a.Verb == Resize:
		words = append(words, fmt.Sprintf("%.0fx%.0f", a.X, a.Y))
	case a.Text != "":
		words = append(words, quote(a.Text))
	case a.Verb == Fill, a.Verb == Change:
		words = append(words, `""`)
	}
	return strings.Join(append(words, a.Mouse.words()...), " ")
}

func (a Action) counts() string {
	switch {
	case a.UpTo <= a.Count:
		return strconv.Itoa(a.Count)
	case a.UpTo == math.MaxInt:
		return fmt.Sprintf("%d..", a.Count)
	}
	return fmt.Sprintf("%d..%d", a.Count, a.UpTo)
}
