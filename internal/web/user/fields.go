package user

import (
	"fmt"
	"math"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// A column is where a key has left the caret in a textarea. The offset does not tell that where a line wraps, or in a
// row too short for the place that the caret is going up or down from.
type column struct {
	field       *dom.Node
	offset, row int
	x           float64
}

// keyInField does what a key is bound to in a text field on Linux, and reports whether it is bound.
func (w *window) keyInField(field *dom.Node, k keys.Key) bool {
	switch chord := k.Chord(); chord {
	case "Control+a":
		elements.SelectByUser(w.host, field, elements.TextSelection{End: math.MaxInt})
	case "Backspace", "Shift+Backspace":
		w.erase(field, "deleteContentBackward", elements.NextCharacter, -1)
	case "Delete":
		w.erase(field, "deleteContentForward", elements.NextCharacter, 1)
	case "Control+Backspace":
		w.erase(field, "deleteWordBackward", elements.NextWord, -1)
	case "Control+Delete":
		w.erase(field, "deleteWordForward", elements.NextWord, 1)
	case "Control+z", "Control+Shift+z", "Control+y":
		w.undo(field, chord != "Control+z")
	case "Escape":
		return elements.ClearSearch(w.host, field)
	default:
		return !k.Alt && !k.Meta && (w.spin(field, k) || w.moveCaret(field, k))
	}
	return true
}

// typeInField types a character or a line break. It reports whether the key is left to do more: Enter in an input.
func (w *window) typeInField(field *dom.Node, k keys.Key) bool {
	switch {
	case k.Value != "Enter":
		w.insert(field, "insertText", k.Text)
	case field.Is("textarea"):
		w.insert(field, "insertLineBreak", "\n")
	default:
		return w.inputEvent(field, "beforeinput", "insertLineBreak", "")
	}
	return false
}

// insert puts text in the place of the selection. It goes to the field that has the focus after the events.
//
// https://w3c.github.io/uievents/#legacy-textevent-events
func (w *window) insert(field *dom.Node, inputType, text string) {
	if !w.inputEvent(field, "beforeinput", inputType, text) {
		return
	}
	textInput := &dom.Event{
		Type: "textInput", Bubbles: true, Cancelable: true, Composed: true, Interface: "TextEvent",
		Fields: map[string]any{"data": text, "view": w.Global},
	}
	if !w.Fire(w.focus(), textInput) {
		return
	}
	if field = w.focus(); elements.IsTextField(field) && elements.Editable(field) {
		w.edit(field, inputType, elements.Fit(field, text), 0)
	}
}

// erase deletes the selection, or else from the caret to the next boundary in a direction.
func (w *window) erase(field *dom.Node, inputType string, next func(*dom.Node, int, int) int, direction int) {
	if elements.Editable(field) && w.inputEvent(field, "beforeinput", inputType, "") && w.focus() == field {
		caret := elements.Selection(field).Caret()
		w.edit(field, inputType, "", next(field, caret, direction)-caret)
	}
}

func (w *window) cutFrom(field *dom.Node) {
	if elements.IsTextField(field) {
		elements.EndTyping(field)
		w.erase(field, "deleteByCut", func(_ *dom.Node, caret, _ int) int { return caret }, 0)
		elements.EndTyping(field)
	}
}

func (w *window) pasteInto(field *dom.Node, text string) {
	if elements.IsTextField(field) {
		elements.EndTyping(field)
		w.insert(field, "insertFromPaste", text)
		elements.EndTyping(field)
	}
}

func (w *window) edit(field *dom.Node, inputType, text string, reach int) {
	if elements.Edit(w.host, field, text, reach) {
		w.column = column{}
		w.inputEvent(field, "input", inputType, text)
		w.revealCaret(field)
	}
}

func (w *window) undo(field *dom.Node, redo bool) {
	inputType := "historyUndo"
	if redo {
		inputType = "historyRedo"
	}
	switch can, known := elements.CanUndo(field, redo); {
	case !known:
		w.doubt(fmt.Errorf("undo in %s is not modelled after a script's edit, or another field's", field.Describe()))
	case can && elements.Editable(field) && w.inputEvent(field, "beforeinput", inputType, ""):
		elements.Undo(w.host, field, redo)
		w.inputEvent(field, "input", inputType, "")
	}
}

// spin steps a number field, and reports whether the key is one that does.
func (w *window) spin(field *dom.Node, k keys.Key) bool {
	direction := map[string]int{"ArrowUp": 1, "ArrowDown": -1}[k.Chord()]
	if direction == 0 || elements.Type(field) != "number" || !elements.Editable(field) {
		return false
	}
	if value, ok := elements.Spun(field, direction); ok && w.inputEvent(field, "beforeinput", "insertText", value) {
		elements.Spin(w.host, field, value)
	}
	elements.Commit(w.host, field)
	return true
}

// moveCaret moves the caret, or with Shift extends the selection. It reports whether the key is one that does.
func (w *window) moveCaret(field *dom.Node, k keys.Key) bool {
	direction := 1
	switch k.Value {
	case "ArrowLeft", "ArrowUp", "Home":
		direction = -1
	case "ArrowRight", "ArrowDown", "End":
	case "PageUp", "PageDown":
		if field.Is("textarea") {
			w.doubt(fmt.Errorf("the %s key is not modelled in a textarea", k.Value))
		}
		return field.Is("textarea")
	default:
		return false
	}
	if !elements.Editable(field) && !k.Shift {
		return false
	}
	if elements.HasRightToLeft(field) || elements.Suggestions(field) != nil && k.Value == "ArrowDown" {
		w.doubt(fmt.Errorf("the %s key is not modelled in right-to-left text or with a datalist", k.Value))
	}
	s := elements.Selection(field)
	to := w.caretAfter(field, k, direction)
	if k.Shift {
		s = s.ExtendedTo(to)
	} else {
		s = elements.TextSelection{Start: to, End: to}
	}
	elements.SelectByUser(w.host, field, s)
	w.revealCaret(field)
	return true
}

// caretAfter returns where a key takes the caret.
func (w *window) caretAfter(field *dom.Node, k keys.Key, direction int) int {
	s := elements.Selection(field)
	edge := s.Start
	if direction > 0 {
		edge = s.End
	}
	isSideways := k.Value == "ArrowLeft" || k.Value == "ArrowRight"
	isVertical := k.Value == "ArrowUp" || k.Value == "ArrowDown"
	switch {
	case isSideways && k.Control:
		return elements.NextWord(field, s.Caret(), direction)
	case isSideways && !k.Shift && s.Start != s.End:
		return edge
	case isSideways:
		return elements.NextCharacter(field, s.Caret(), direction)
	case field.Is("input") || k.Control && !isVertical:
		return max(direction, 0) * len(elements.ShownText(field))
	case k.Shift || !isVertical:
		edge = s.Caret()
	}
	text := w.view.FieldText(field)
	c := w.columnOf(field, &text, edge)
	switch {
	case isVertical:
		c.row += direction
	case direction > 0:
		c.x = text.RowEnd(c.row)
	default:
		c.x = 0
	}
	c.offset = text.Offset(c.row, c.x)
	w.column = c
	return c.offset
}

func (w *window) columnOf(field *dom.Node, text *layout.FieldText, offset int) column {
	row, x := text.Place(offset)
	if c := w.column; c.field == field && c.offset == offset && c.row >= 0 && (c.row == row || c.row == row-1) {
		return c
	}
	return column{field: field, offset: offset, row: row, x: x}
}

// revealCaret scrolls the caret into view, and the field too if that is out of sight.
func (w *window) revealCaret(field *dom.Node) {
	if !w.frame.Active() || w.focus() != field {
		return
	}
	if field.Is("textarea") {
		text := w.view.FieldText(field)
		text.Reveal(w.columnOf(field, &text, elements.Selection(field).Caret()).row)
		// The rest of a tall one may well be out of sight.
		if _, inView := text.Bounds().Intersect(w.view.Boxes().Viewport().PaddingBox()); inView {
			return
		}
	}
	spot{window: w, element: field}.revealFocused()
}

// inputEvent fires beforeinput or input at a text field, and reports whether it was not cancelled.
//
// https://w3c.github.io/input-events/#interface-InputEvent
func (w *window) inputEvent(field *dom.Node, eventType, inputType, text string) bool {
	fields := map[string]any{"inputType": inputType}
	if strings.HasPrefix(inputType, "insert") && inputType != "insertLineBreak" {
		fields["data"] = text
	}
	return w.fire(field, &dom.Event{
		Type:       eventType,
		Bubbles:    true,
		Cancelable: eventType != "input",
		Composed:   true,
		Interface:  "InputEvent",
		Fields:     fields,
	}, 0)
}
