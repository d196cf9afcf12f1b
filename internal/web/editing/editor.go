// Package editing does what Chromium does in editable content: it moves the caret, and changes the tree for typing,
// deleting and formatting. No standard says how, so the rules follow recordings of the browser.
//
// Time moves here only for the layout that an edit needs. What is not modelled is the gap "input".
package editing

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/selection"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// An Editor edits at the selection of one document.
type Editor struct {
	loop      *eventloop.Loop
	host      elements.Host
	document  *dom.Document
	selection *selection.Selection
	view      *layout.View
	clipboard *Clipboard
	noteGap   func(name, text string)

	margin    int // how many leaves beside the selection an excerpt tries first
	excerpt   excerpt
	lastSize  int // of a flow, which the next will be near
	memory    memory
	grip      grip
	byMouse   bool // a press is moving the focus, and will place the caret itself
	editing   bool // an edit is under way, and the page hears only of where it leaves the selection
	executing bool // a script's command is under way, and cannot be nested
}

// memory is what the editor knows of a selection that it made, beyond its points. It lapses when they change.
type memory struct {
	anchor, focus point
	atLineEnd     bool     // where a line wraps, the caret is on the upper one
	column        *float64 // what a series of moves up and down aims at
	series        series
	typing        *format // for the next text, in place of that at the caret
}

// A Window is what an editor needs of one.
type Window struct {
	Loop      *eventloop.Loop
	Host      elements.Host
	Document  *dom.Document
	Selection *selection.Selection
	View      *layout.View
	Clipboard *Clipboard
	Gap       func(name, text string)
}

// New returns the editor of a window's document.
func New(w Window) *Editor {
	return &Editor{
		loop: w.Loop, host: w.Host, document: w.Document, selection: w.Selection, view: w.View,
		clipboard: w.Clipboard, noteGap: w.Gap, margin: spareParagraphs + 2,
	}
}

func (ed *Editor) gap(what string) { ed.noteGap("input", what+" is not modelled") }

// Host returns the editing host that the selection is in, or nil. A text field that has the focus hides it.
func (ed *Editor) Host() *dom.Node {
	r := ed.selection.Range()
	if r == nil || ed.field() != nil {
		return nil
	}
	if host := elements.EditingHost(r.Start.Node); host.IsElement() && host.Contains(r.End.Node) {
		return host
	}
	return nil
}

func isPlain(host *dom.Node) bool { return elements.ContentEditable(host) == "plaintext-only" }

// selected returns the stops at the start and the end of the selection.
func (ed *Editor) selected(f *flow) (from, to int) {
	r := ed.selection.Range()
	return f.stopAt(r.Start), f.stopAt(r.End)
}

func (ed *Editor) recall() memory {
	if ed.memory.anchor != ed.selection.Anchor() || ed.memory.focus != ed.selection.Focus() {
		ed.memory = memory{anchor: ed.selection.Anchor(), focus: ed.selection.Focus()}
	}
	return ed.memory
}

func (ed *Editor) place(anchor, focus point) {
	ed.selection.Place(anchor, focus)
	if !ed.editing {
		ed.announce()
	}
	ed.memory = memory{anchor: anchor, focus: focus}
}

func (ed *Editor) announce() { elements.CaretMoved(ed.host, ed.document.Node) }

// span selects from one stop to another, unless that is selected.
func (ed *Editor) span(f *flow, anchor, focus int) {
	r := f.between(min(anchor, focus), max(anchor, focus))
	if focus < anchor {
		r.Start, r.End = r.End, r.Start
	}
	if r.Start != ed.selection.Anchor() || r.End != ed.selection.Focus() {
		ed.place(r.Start, r.End)
	}
}

// settle puts the caret at a stop after an edit.
func (ed *Editor) settle(host *dom.Node, stop int) {
	f := ed.reread(host)
	caret := f.caret(min(stop, f.last()))
	ed.place(caret, caret)
}

// Enter puts the caret at the start of an editing host that has got the focus, unless the selection is in it.
func (ed *Editor) Enter(host *dom.Node) {
	if r := ed.selection.Range(); !ed.byMouse && (r == nil || !host.Contains(r.CommonAncestor())) {
		ed.excerpt = excerpt{}
		ed.settle(host, 0)
	}
}

// SelectAll selects the content of the editing host, or else of the document, unless selectstart is cancelled.
func (ed *Editor) SelectAll() {
	if root := ed.scope(); root != nil && ed.maySelect(root) {
		f := ed.readAll(root)
		ed.span(f, 0, f.last())
	}
}

// scope returns the element that the keyboard cannot take the selection out of, or nil.
func (ed *Editor) scope() *dom.Node {
	if host := ed.Host(); host != nil {
		return host
	}
	return ed.document.Body()
}

// https://w3c.github.io/selection-api/#selectstart-event
func (ed *Editor) maySelect(target *dom.Node) bool {
	return dom.Fire(ed.host, target, &dom.Event{Type: "selectstart", Bubbles: true, Cancelable: true})
}
