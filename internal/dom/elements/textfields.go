package elements

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
)

// A TextSelection is what is selected in a text field, in UTF-16 code units.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
type TextSelection struct {
	Start, End int
	Backward   bool
}

// CheckSelectable returns an error unless a script may see the selection of a control.
func CheckSelectable(e *dom.Node) error {
	if !IsTextField(e) || isInput(e, "email", "number") {
		return dom.Errorf("InvalidStateError", "an input of type %s has no selection", Type(e))
	}
	return nil
}

// Selection returns a text field's selection.
func Selection(e *dom.Node) TextSelection { return controls.Of(e).selection.within(e) }

func (s TextSelection) within(e *dom.Node) TextSelection {
	s.End = min(s.End, len(typedText(e)))
	s.Start = min(s.Start, s.End)
	return s
}

// SelectedText returns the text of a field's selection.
func SelectedText(e *dom.Node) string {
	s := Selection(e)
	return infra.FromUTF16(typedText(e)[s.Start:s.End])
}

// typedText returns what a field shows, which may not yet be a valid value.
func typedText(e *dom.Node) []uint16 {
	if c := controls.Of(e); c.dirtyValue {
		return infra.UTF16(c.value)
	}
	return infra.UTF16(Value(e))
}

// Select sets a text field's selection as a script does. If that is a change, a select event follows.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#set-the-selection-range
func Select(host Host, e *dom.Node, s TextSelection) {
	if setSelection(e, s) {
		ScheduleSelectionChange(host, e)
		queueSelect(host, e)
	}
}

func queueSelect(host Host, e *dom.Node) {
	host.QueueLateEvent(e, "select", func() { dom.Fire(host, e, &dom.Event{Type: "select", Bubbles: true}) })
}

// SelectAll selects all of a text field. BROWSERS: that gives it the focus.
func SelectAll(host Host, e *dom.Node) {
	if IsTextField(e) {
		Select(host, e, TextSelection{End: math.MaxInt})
		FocusInPlace(host, e)
	}
}

// MoveCaretToEnd puts the caret after a field's text, with no event.
func MoveCaretToEnd(e *dom.Node) {
	setSelection(e, TextSelection{Start: math.MaxInt, End: math.MaxInt})
}

// moveCaret tells the page only if the user can see the caret.
func moveCaret(host Host, e *dom.Node, to int) {
	if setSelection(e, TextSelection{Start: to, End: to}) && PageOf(e.Document()).focused == e {
		CaretMoved(host, e)
	}
}

func setSelection(e *dom.Node, s TextSelection) (changed bool) {
	c := controls.Of(e)
	s = s.within(e)
	changed = s != c.selection
	c.selection = s
	return changed
}

// CaretMoved is [ScheduleSelectionChange] if anything listens. A task for each key that none hears would only multiply
// the schedules to explore.
func CaretMoved(host Host, target *dom.Node) {
	listens := func(t dom.Target) bool { return t != nil && len(t.Events().Listeners("selectionchange")) > 0 }
	if listens(target.Document().Window) || nearest(target, func(n *dom.Node) bool { return listens(n) }) != nil {
		ScheduleSelectionChange(host, target)
	}
}

var selectionChangeScheduled dom.Key[bool]

// ScheduleSelectionChange queues an event for a document or a text field, unless one is waiting.
//
// https://w3c.github.io/selection-api/#scheduling-selectionchange-event
func ScheduleSelectionChange(host Host, target *dom.Node) {
	scheduled := selectionChangeScheduled.Of(target)
	if *scheduled {
		return
	}
	*scheduled = true
	host.QueueElementTask(target, "selectionchange", func() {
		*scheduled = false
		dom.Fire(host, target, &dom.Event{Type: "selectionchange", Bubbles: target.IsElement()})
	})
}

// SetRangeText replaces a part of a field's value. mode is "select", "start", "end" or "preserve".
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#dom-textarea/input-setrangetext
func SetRangeText(host Host, e *dom.Node, text string, part TextSelection, mode string) error {
	if part.Start > part.End {
		return dom.Errorf("IndexSizeError", "the start is after the end")
	}
	part = part.within(e)
	before := Selection(e)
	added := infra.UTF16(text)
	c := controls.Of(e)
	c.value = infra.FromUTF16(slices.Replace(typedText(e), part.Start, part.End, added...))
	c.dirtyValue = true
	textChanged(e)
	s := TextSelection{Start: part.Start, End: part.Start + len(added)}
	follow := func(offset, ifInside int) int {
		switch {
		case offset > part.End:
			return offset + s.End - part.End
		case offset > part.Start:
			return ifInside
		}
		return offset
	}
	switch mode {
	case "start":
		s.End = s.Start
	case "end":
		s.Start = s.End
	case "preserve":
		s = TextSelection{Start: follow(before.Start, s.Start), End: follow(before.End, s.End)}
	}
	Select(host, e, s)
	return nil
}

func lengthAttr(e *dom.Node, name string, otherwise int) int {
	if length, ok := microsyntax.Integer(e.Attr(name)); ok && length >= 0 && !isInput(e, "number") {
		return length
	}
	return otherwise
}
