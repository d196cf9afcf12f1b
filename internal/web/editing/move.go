package editing

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

// A Granularity is how far a motion goes. The values are those of Selection.modify.
type Granularity string

// The granularities that are modelled.
const (
	Character         Granularity = "character"
	Word              Granularity = "word"
	Line              Granularity = "line"
	LineBoundary      Granularity = "lineboundary"
	ParagraphBoundary Granularity = "paragraphboundary"
	DocumentBoundary  Granularity = "documentboundary"
)

// A Motion moves the caret, or extends the selection.
type Motion struct {
	By      Granularity
	Forward bool
	Extend  bool
	// Visual is set if forward means to the right.
	Visual bool
}

// ParseMotion reads the arguments of Selection.modify.
func ParseMotion(alter, direction, granularity string) (m Motion, valid bool) {
	m = Motion{
		By:      Granularity(granularity),
		Forward: direction == "forward" || direction == "right",
		Extend:  alter == "extend",
		Visual:  direction == "left" || direction == "right",
	}
	known := []Granularity{
		Character, Word, Line, LineBoundary, ParagraphBoundary, DocumentBoundary,
		"sentence", "sentenceboundary", "paragraph",
	}
	isDirection := m.Forward || m.Visual || direction == "backward"
	return m, isDirection && (m.Extend || alter == "move") && slices.Contains(known, m.By)
}

// Move is [Editor.Modify] for the user, who is shown the caret, and whose selecting the page can cancel.
func (ed *Editor) Move(m Motion) {
	if r := ed.selection.Range(); r == nil || m.Extend && r.Collapsed() && !ed.maySelect(r.Start.Node) {
		return
	}
	ed.Modify(m)
	ed.reveal("nearest")
}

// Modify changes the selection by a motion.
//
// https://w3c.github.io/selection-api/#dom-selection-modify
func (ed *Editor) Modify(m Motion) {
	root := ed.scope()
	if r := ed.selection.Range(); r == nil || root == nil {
		return
	} else if !root.Contains(r.CommonAncestor()) {
		ed.gap("moving a selection that is not in the body")
		return
	}
	ed.view.Force(true)
	read := ed.readNearby
	if m.By == DocumentBoundary {
		read = ed.readAll
	}
	f := read(root)
	anchor := f.stopAt(ed.selection.Anchor())
	focus := f.stopAt(ed.selection.Focus())
	if m.Visual && f.hasRightToLeft(focus) {
		ed.gap("moving the caret in right-to-left text")
	}
	from := focus
	if !m.Extend && m.By == Character {
		from = min(anchor, focus)
		if m.Forward {
			from = max(anchor, focus)
		}
	}
	to := place{stop: from}
	var column *float64
	switch here := (place{from, ed.recall().atLineEnd}); {
	case m.By == Character && !m.Extend && anchor != focus:
	case m.By == LineBoundary:
		to = f.lineAt(here).boundary(m.Forward)
	case m.By == Line:
		to, column = ed.nextLine(f, here, m.Forward)
	default:
		to.stop = ed.destination(f, from, m)
	}
	if !m.Extend {
		anchor = to.stop
	}
	ed.span(f, anchor, to.stop)
	ed.memory.atLineEnd = to.atLineEnd
	ed.memory.column = column
}

func (f *flow) hasRightToLeft(stop int) bool {
	first, last := f.paragraph(stop)
	if s := f.view.Rendered(f.units[stop].block); s != nil && s.Direction == keyword.Rtl {
		return true
	}
	return slices.ContainsFunc(f.units[first:last], func(u unit) bool {
		p, _ := bidi.LookupRune(u.char)
		return p.Class() == bidi.R || p.Class() == bidi.AL
	})
}

// destination returns where a motion that needs no lines leads from a stop.
func (ed *Editor) destination(f *flow, stop int, m Motion) int {
	first, last := 0, f.last()
	switch m.By {
	case Character:
		first, last = max(stop-1, first), min(stop+1, last)
	case Word:
		return ed.wordFrom(f, stop, m.Forward)
	case ParagraphBoundary:
		first, last = f.paragraph(stop)
	case DocumentBoundary:
	default:
		ed.gap("moving the selection by " + string(m.By))
		return stop
	}
	if m.Forward {
		return last
	}
	return first
}

// A class is what a unit is to the words around it.
type class int

const (
	blank class = iota
	letter
	punctuation
	ending
)

func (f *flow) classOf(stop int) class {
	u := f.units[stop]
	isInside := func(is func(rune) bool) bool {
		return stop > 0 && is(f.units[stop-1].char) && is(f.units[stop+1].char)
	}
	switch c := u.char; {
	case u.endsParagraph():
		return ending
	case unicode.IsSpace(c):
		return blank
	case unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_':
		return letter
	case (c == '\'' || c == '’') && isInside(unicode.IsLetter), (c == '.' || c == ',') && isInside(unicode.IsDigit):
		return letter
	}
	return punctuation
}

// run returns the stops around the units of one class that include the one after a stop.
func (f *flow) run(stop int) (from, to int) {
	c := f.classOf(stop)
	from, to = stop, min(stop+1, f.last())
	for c != ending && from > 0 && f.classOf(from-1) == c {
		from--
	}
	for c != ending && f.classOf(to) == c {
		to++
	}
	return from, to
}

func (ed *Editor) wordFrom(f *flow, stop int, forward bool) int {
	to := f.previousWord(stop)
	if forward {
		to = f.nextWord(stop)
	}
	for _, end := range []int{stop, to} {
		ed.checkWords(f, end)
		first, last := f.paragraph(end)
		if _, runEnd := f.run(first); to != stop && f.classOf(first) == blank && runEnd == last {
			ed.gap("moving by word in a line of only spaces")
		}
	}
	return to
}

// nextWord returns the end of the next word. The start of a paragraph is a stop too, unless a space follows.
func (f *flow) nextWord(stop int) int {
	if f.endsParagraph(stop) {
		stop = min(stop+1, f.last())
		if f.classOf(stop) != blank {
			return stop
		}
	}
	_, to := f.run(stop)
	if f.classOf(stop) == blank && !f.endsParagraph(to) {
		_, to = f.run(to)
	}
	return to
}

// previousWord is nextWord's mirror.
func (f *flow) previousWord(stop int) int {
	if f.startsParagraph(stop) {
		stop = max(stop-1, 0)
		if stop == 0 || f.classOf(stop-1) != blank {
			return stop
		}
	}
	from, _ := f.run(stop - 1)
	if f.classOf(from) == blank && !f.startsParagraph(from) {
		from, _ = f.run(from - 1)
	}
	return from
}

// checkWords notes a paragraph whose words Chromium finds by other rules, or with a dictionary.
func (ed *Editor) checkWords(f *flow, stop int) {
	first, last := f.paragraph(stop)
	if slices.ContainsFunc(f.units[first:last], unit.isIsland) {
		ed.gap("finding words around what cannot be edited")
	}
	if slices.ContainsFunc(f.units[first:last], func(u unit) bool {
		return unicode.In(u.char, unicode.Han, unicode.Hiragana, unicode.Katakana,
			unicode.Thai, unicode.Lao, unicode.Khmer)
	}) {
		ed.gap("finding words in a script that has no spaces")
	}
}
