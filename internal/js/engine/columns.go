package engine

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/loopsim/loopsim/trace"
)

// A columnMap turns the engine's columns into those of a file, for the lines on which they differ. The engine counts
// code points of the text that it was given. V8 and source maps count UTF-16 units, of the text as it was written.
type columnMap map[int][]shift

// A shift is text that the file lacks. One of width -1 is a character that the engine counts as one unit, and is two.
type shift struct{ column, width int }

// An insertion is text to be added to a script.
type insertion struct {
	offset int
	text   string // ASCII, and on one line
}

// insert returns text with insertions, which are in order, and the way back to its columns.
func insert(text string, insertions []insertion) (string, columnMap) {
	columns := columnMap{}
	if len(insertions) == 0 && !hasAstral(text) {
		return text, columns
	}
	if len(insertions) == 1 && insertions[0].offset == 0 && !hasAstral(text) {
		prefix := insertions[0].text // as each module of Node's has
		return prefix + text, columnMap{1: {{1, len(prefix)}}}
	}
	var out strings.Builder
	line := 1
	column := 1
	for offset, character := range text + "\n" {
		for ; len(insertions) > 0 && insertions[0].offset == offset; insertions = insertions[1:] {
			columns[line] = append(columns[line], shift{column, len(insertions[0].text)})
			column += len(insertions[0].text)
			out.WriteString(insertions[0].text)
		}
		if utf16.RuneLen(character) == 2 {
			columns[line] = append(columns[line], shift{column, -1})
		}
		_, size := utf8.DecodeRuneInString(text[offset:])
		out.WriteString(text[offset : offset+size])
		if character == '\n' {
			line++
			column = 1
		} else if size > 0 && utf8.RuneStart(text[offset]) {
			column++
		}
	}
	return out.String(), columns
}

// hasAstral reports whether text has a character beyond U+FFFF, all of which take four bytes.
func hasAstral(text string) bool {
	for first := byte(0xF0); first <= 0xF4; first++ {
		if strings.IndexByte(text, first) >= 0 {
			return true
		}
	}
	return false
}

// restore corrects a site that the engine gave.
func (m columnMap) restore(site *trace.Site) {
	column := site.Column
	for _, s := range m[site.Line] {
		if s.column >= column {
			break
		}
		site.Column -= min(column-s.column, s.width)
	}
}

// units returns the length of text in UTF-16.
func units(text string) (n int) {
	for _, character := range text {
		n += utf16.RuneLen(character)
	}
	return n
}
