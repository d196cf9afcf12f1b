// Package typescript blanks out the types of a file, as Node does, so that all else keeps its line and column.
//
// It builds no tree, and checks only as much of the grammar as it needs to tell types from code. Libraries that compile
// TypeScript print the code afresh, and accept what Node refuses.
//
// https://nodejs.org/api/typescript.html#type-stripping
package typescript

import (
	"slices"
	"strings"
)

// An Error is why a file cannot be stripped.
type Error struct {
	Message string
	Line    int
	// Unsupported is set for valid TypeScript that needs code to be generated, such as an enum.
	Unsupported bool
}

func (e *Error) Error() string { return e.Message }

// Strip returns the JavaScript of a file.
func Strip(text string) (stripped string, err *Error) {
	p := &parser{scanner: scanner{text: text}, notArrows: map[int]bool{}}
	defer func() {
		if thrown := recover(); thrown != nil {
			if err, _ = thrown.(*Error); err == nil {
				panic(thrown)
			}
			err.Line = strings.Count(text[:p.start], "\n") + 1
		}
	}()
	p.next()
	for p.kind != end {
		p.statement()
	}
	return p.apply(), nil
}

// An edit blanks a stretch. first and last, unless they are 0, take the place of its first and last characters.
type edit struct {
	from, to    int
	first, last byte
}

type parser struct {
	scanner
	edits     []edit
	depth     int
	ambient   bool         // inside a declare, where nothing is code
	notArrows map[int]bool // the places at which an arrow function has been tried in vain
}

// maxDepth bounds how deeply statements, expressions and types nest.
const maxDepth = 2000

// nest enters a level. The function that it returns leaves it.
func (p *parser) nest() (leave func()) {
	p.depth++
	if p.depth > maxDepth {
		panic(&Error{Message: "The code is nested too deeply", Unsupported: true})
	}
	return p.leave
}

func (p *parser) leave() { p.depth-- }

func (p *parser) refuse(what string) {
	if !p.ambient {
		panic(&Error{Message: what + " is not supported in strip-only mode", Unsupported: true})
	}
}

// attempt runs parse, and undoes it if it fails or returns false.
func (p *parser) attempt(parse func() bool) (ok bool) {
	before := p.scanner
	edits := len(p.edits)
	defer func() {
		thrown := recover()
		if err, isOwn := thrown.(*Error); thrown != nil && (!isOwn || err.Unsupported) {
			panic(thrown)
		}
		if !ok {
			p.scanner = before
			p.edits = p.edits[:edits]
		}
	}()
	return parse()
}

// blankFrom blanks all that has been read since a place.
func (p *parser) blankFrom(from int) { p.blank(edit{from: from, to: p.previousEnd}) }

// removeFrom is blankFrom for a whole statement or member. A semicolon keeps its neighbours apart.
func (p *parser) removeFrom(from int) { p.blank(edit{from: from, to: p.previousEnd, first: ';'}) }

func (p *parser) blank(e edit) {
	for len(p.edits) > 0 && p.edits[len(p.edits)-1].from >= e.from {
		p.edits = p.edits[:len(p.edits)-1]
	}
	p.edits = append(p.edits, e)
}

// drop blanks the present token if it is one of some, and reports whether it was.
func (p *parser) drop(texts ...string) bool {
	from := p.start
	if !slices.Contains(texts, p.token) {
		return false
	}
	p.next()
	p.blankFrom(from)
	return true
}

func (p *parser) apply() string {
	var out strings.Builder
	done := 0
	for _, e := range p.edits {
		out.WriteString(p.text[done:e.from])
		blanked := []rune(strings.Map(blankOut, p.text[e.from:e.to]))
		if e.first != 0 {
			blanked[0] = rune(e.first)
		}
		if e.last != 0 {
			blanked[len(blanked)-1] = rune(e.last)
		}
		out.WriteString(string(blanked))
		done = e.to
	}
	return out.String() + p.text[done:]
}

func blankOut(r rune) rune {
	if isLineBreak(r) || r == '\t' {
		return r
	}
	return ' '
}
