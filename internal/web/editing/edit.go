package editing

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// An Edit is a change to what is selected.
type Edit struct {
	// Type is one of https://w3c.github.io/input-events/#interface-InputEvent-Attributes.
	Type string
	// Text is what is typed or pasted.
	Text string
	// Transfer is the dataTransfer of the events of a paste.
	Transfer any
	// IsMarkup is set if what is pasted is more than its text.
	IsMarkup bool
}

// A Dispatcher fires an event, and reports whether it was not cancelled.
type Dispatcher func(target *dom.Node, e *dom.Event) bool

const targetsField = "editing.targets"

// TargetRanges returns what the edit that a beforeinput event announces would replace.
//
// https://w3c.github.io/input-events/#dom-inputevent-gettargetranges
func TargetRanges(e *dom.Event) []ranges.Range {
	if field, found := e.Fields[targetsField].(func() any); found {
		return field().([]ranges.Range)
	}
	return nil
}

// Request makes an edit for the user, unless the page cancels it.
//
// https://w3c.github.io/input-events/#event-type-beforeinput
func (ed *Editor) Request(edit Edit, fire Dispatcher) {
	host := ed.Host()
	if host == nil || isPlain(host) && strings.HasPrefix(edit.Type, "format") {
		return
	}
	before := ed.adapt(edit, host).event("beforeinput", host)
	targets := ed.targets(edit, host)
	before.Fields[targetsField] = func() any { return targets }
	if !fire(ed.targetOf(edit), before) {
		return
	}
	if text, isTyped := edit.typed(); isTyped && ed.Host() != nil {
		legacy := &dom.Event{
			Type: "textInput", Bubbles: true, Cancelable: true, Composed: true,
			Interface: "TextEvent", Fields: map[string]any{"data": text},
		}
		if !fire(ed.targetOf(edit), legacy) {
			return
		}
	}
	ed.Perform(edit, fire)
}

// adapt returns the edit that is made in place of another, given where the selection is.
func (ed *Editor) adapt(edit Edit, host *dom.Node) Edit {
	if edit.Type == "insertParagraph" && isPlain(host) {
		edit.Type = "insertLineBreak"
	}
	if m, deletes := deletions[edit.Type]; deletes && m.By != Character && !ed.selection.Range().Collapsed() {
		edit.Type = "deleteContentBackward"
		if m.Forward {
			edit.Type = "deleteContentForward"
		}
	}
	return edit
}

func (edit Edit) typed() (text string, isTyped bool) {
	if edit.Type == "insertParagraph" || edit.Type == "insertLineBreak" {
		return "\n", true
	}
	if edit.Transfer != nil {
		return "", true
	}
	return edit.Text, strings.HasPrefix(edit.Type, "insert")
}

// targetOf returns where the events that come before an edit go. Those of the clipboard follow its own.
func (ed *Editor) targetOf(edit Edit) *dom.Node {
	if edit.Type == "insertFromPaste" || edit.Type == "deleteByCut" {
		return ed.clipboardTarget()
	}
	return ed.Host()
}

func (edit Edit) event(eventType string, host *dom.Node) *dom.Event {
	fields := map[string]any{"inputType": edit.Type}
	if edit.Transfer != nil && !isPlain(host) {
		fields["dataTransfer"] = edit.Transfer
	} else if edit.Type == "insertText" || edit.Type == "insertFromPaste" {
		fields["data"] = edit.Text
	}
	return &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: eventType == "beforeinput", Composed: true,
		Interface: "InputEvent", Fields: fields,
	}
}

func (ed *Editor) targets(edit Edit, host *dom.Node) []ranges.Range {
	if isPlain(host) || strings.HasPrefix(edit.Type, "history") {
		return nil
	}
	f := ed.readNearby(host)
	return []ranges.Range{f.between(ed.reach(f, edit))}
}

// Perform makes an edit without asking the page, and fires input if anything changed.
func (ed *Editor) Perform(edit Edit, fire Dispatcher) {
	host := ed.Host()
	if host == nil {
		return
	}
	ed.view.Force(true)
	made := ed.adapt(edit, host)
	before := ed.recall()
	series := before.series.after(made)
	atCaret := ed.selection.Range().Collapsed()
	ed.editing = true
	changed := ed.apply(made, host)
	ed.editing = false
	if before.anchor != ed.selection.Anchor() || before.focus != ed.selection.Focus() {
		ed.announce()
	}
	if changed && isText(ed.selection.Focus().Node) {
		ed.memory.series = series
	}
	if atCaret && series.byWord {
		made.Type = strings.Replace(made.Type, "Content", "Word", 1)
	}
	if changed && host.IsConnected() {
		ed.reveal("nearest")
		fire(host, made.event("input", host))
	}
}

// A series is the keys that Chromium would undo together. Its input events name deletions after the first key's.
type series struct{ byWord, backspacing bool }

func (s series) after(edit Edit) series {
	m, deletes := deletions[edit.Type]
	backspacing := deletes && !m.Forward
	isTyping := deletes || edit.Type != "insertFromPaste" && strings.HasPrefix(edit.Type, "insert")
	if m.By == Word || backspacing && !s.backspacing || !isTyping {
		s.byWord = m.By == Word
	}
	return series{s.byWord, backspacing}
}

func (ed *Editor) apply(edit Edit, host *dom.Node) (changed bool) {
	switch edit.Type {
	case "insertText":
		ed.insertText(host, edit.Text)
	case "insertFromPaste":
		ed.paste(host, edit)
	case "insertLineBreak":
		ed.insertLineBreak(host, ed.clear(host))
	case "insertParagraph":
		ed.insertParagraph(host, ed.clear(host))
	case "formatBold", "formatItalic", "formatUnderline":
		return ed.toggle(host, markOf(edit.Type))
	default:
		if _, deletes := deletions[edit.Type]; deletes {
			return ed.delete(host, edit)
		}
		ed.gap("the edit " + edit.Type)
		return false
	}
	return true
}
