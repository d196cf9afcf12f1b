package elements

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// A revision is a text field at one point of its undo history.
type revision struct {
	text      string
	selection TextSelection
}

// An editStep is what one undo takes back.
type editStep struct{ before, after revision }

// maxEditSteps is how many steps can be undone, as in Chromium.
const maxEditSteps = 1000

// typing is what a text field remembers of the user's edits.
type typing struct {
	committed    *string // the value before the first edit that no change event has reported
	done, undone []editStep
	open         bool // whether further typing joins the latest step
}

// ShownText returns what a text field shows, which may not yet be a valid value, in UTF-16 code units.
func ShownText(e *dom.Node) []uint16 { return typedText(e) }

func revisionOf(e *dom.Node) revision { return revision{infra.FromUTF16(typedText(e)), Selection(e)} }

// Fit returns as much of a text as a field takes in the place of its selection.
func Fit(e *dom.Node, text string) string {
	units := typedText(e)
	s := Selection(e)
	text = normalizeNewlines(text)
	if e.Is("input") {
		text = strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", " ")
	}
	if isInput(e, "number") {
		return fitNumber(infra.FromUTF16(units[:s.Start]), text, infra.FromUTF16(units[s.End:]))
	}
	room := lengthAttr(e, "maxlength", math.MaxInt32) - (len(units) - (s.End - s.Start))
	for i, character := range text {
		room -= utf16.RuneLen(character)
		if room < 0 {
			return text[:i]
		}
	}
	return text
}

// fitNumber drops the characters that Chromium refuses between two parts of a number.
func fitNumber(left, text, right string) string {
	start := len(left)
	for _, character := range text {
		whole := left + right
		hasExponent := strings.ContainsAny(whole, "eE")
		leads := left == "" || strings.HasSuffix(strings.ToLower(left), "e")
		var fits bool
		switch character {
		case '.':
			fits = !strings.Contains(whole, ".") && !strings.ContainsAny(left, "eE")
		case 'e', 'E':
			fits = !hasExponent && !strings.Contains(right, ".")
		case '+', '-':
			fits = strings.Count(whole, "+")+strings.Count(whole, "-") < 2 && (leads || !hasExponent)
		default:
			fits = character <= '9' && unicode.IsDigit(character) && (!leads || strings.IndexAny(right, "+-") != 0)
		}
		if fits {
			left += string(character)
		}
	}
	return left[start:]
}

// Edit replaces a text field's selection with what fits of a text, as typing does. If nothing is selected, it first
// extends the selection by reach code units. It reports whether anything changed.
func Edit(host Host, e *dom.Node, text string, reach int) bool {
	before := revisionOf(e)
	units := typedText(e)
	s := before.selection
	typed := infra.UTF16(Fit(e, text))
	if s.Start == s.End {
		s.Start = max(s.Start+min(reach, 0), 0)
		s.End = min(s.End+max(reach, 0), len(units))
	}
	if s.Start == s.End && len(typed) == 0 {
		return false
	}
	caret := s.Start + len(typed)
	after := revision{
		text:      infra.FromUTF16(slices.Replace(units, s.Start, s.End, typed...)),
		selection: TextSelection{Start: caret, End: caret},
	}
	c := controls.Of(e)
	if n := len(c.done); c.open && n > 0 && c.done[n-1].after == before {
		c.done[n-1].after = after
	} else {
		c.done = append(c.done[max(n+1-maxEditSteps, 0):], editStep{before, after})
	}
	c.undone = nil
	show(host, e, after)
	c.open = true
	return true
}

// EndTyping makes the next edit of a field a step of its own in the undo history.
func EndTyping(e *dom.Node) { controls.Of(e).open = false }

// show gives a field the text and the selection that the user has made.
func show(host Host, e *dom.Node, r revision) {
	setTyped(e, r.text)
	if setSelection(e, r.selection) {
		CaretMoved(host, e)
	}
}

// setTyped gives a control a value of the user's, which a later [Commit] reports.
func setTyped(e *dom.Node, value string) {
	c := controls.Of(e)
	if c.committed == nil {
		before := Value(e)
		c.committed = &before
	}
	c.value = value
	c.dirtyValue = true
	c.typed = true
	PageOf(e.Document()).lastEdited = e
	textChanged(e)
}

// Commit fires the change event of a control, if the user's edits have left it with another value.
func Commit(host Host, e *dom.Node) {
	c := controls.Peek(e)
	if c == nil || c.committed == nil {
		return
	}
	changed := *c.committed != Value(e)
	c.committed = nil
	if changed {
		c.interacted = true
		dom.Fire(host, e, &dom.Event{Type: "change", Bubbles: true})
	}
}

func fireInput(host Host, e *dom.Node) {
	dom.Fire(host, e, &dom.Event{Type: "input", Bubbles: true, Composed: true})
}

// ClearSearch is what the Escape key does in a search field. It reports whether e is one that had any text.
func ClearSearch(host Host, e *dom.Node) bool {
	if !isInput(e, "search") || !Editable(e) || Value(e) == "" {
		return false
	}
	setTyped(e, "")
	fireInput(host, e)
	dom.Fire(host, e, &dom.Event{Type: "search", Bubbles: true})
	return true
}

// CanUndo reports whether a field has a step to undo, or else to redo. That is not known if a script has changed its
// text since, or if the document's latest edit was of another field.
func CanUndo(e *dom.Node, redo bool) (can, known bool) {
	c := controls.Of(e)
	if latest := PageOf(e.Document()).lastEdited; latest != nil && latest != e {
		return false, false
	}
	switch text := revisionOf(e).text; {
	case redo && len(c.undone) > 0:
		return true, c.undone[len(c.undone)-1].before.text == text
	case !redo && len(c.done) > 0:
		return true, c.done[len(c.done)-1].after.text == text
	}
	return false, true
}

// Undo takes back the latest step of a field's edits, or else makes again the latest that was undone.
func Undo(host Host, e *dom.Node, redo bool) {
	c := controls.Of(e)
	from, to := &c.done, &c.undone
	if redo {
		from, to = to, from
	}
	if len(*from) == 0 {
		return
	}
	step := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, step)
	c.open = false
	if redo {
		show(host, e, step.after)
	} else {
		show(host, e, step.before)
	}
}
