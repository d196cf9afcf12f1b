package elements

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/rivo/uniseg"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// Caret returns the end of a selection that moves.
func (s TextSelection) Caret() int {
	if s.Backward {
		return s.Start
	}
	return s.End
}

// ExtendedTo returns the selection with its caret elsewhere.
func (s TextSelection) ExtendedTo(caret int) TextSelection {
	anchor := s.Start + s.End - s.Caret()
	return TextSelection{Start: min(anchor, caret), End: max(anchor, caret), Backward: caret < anchor}
}

// SelectByUser sets a text field's selection as a key or the mouse does. Only one that has text gets a select event.
func SelectByUser(host Host, e *dom.Node, s TextSelection) {
	if !setSelection(e, s) {
		return
	}
	EndTyping(e)
	CaretMoved(host, e)
	if s := Selection(e); s.Start != s.End {
		queueSelect(host, e)
	}
}

// HasRightToLeft reports whether any of a field's text runs from right to left, where the arrow keys are not modelled.
func HasRightToLeft(e *dom.Node) bool {
	return direction(e) == "rtl" || strings.ContainsFunc(Value(e), func(character rune) bool {
		return character > unicode.MaxLatin1 && directionOfText(string(character)) == "rtl"
	})
}

// longestCluster is how many code units are looked at to find the end of a character.
const longestCluster = 64

// NextCharacter returns the offset in a field's text that is one character from another, in a direction of 1 or -1.
//
// https://unicode.org/reports/tr29/#Grapheme_Cluster_Boundaries
func NextCharacter(e *dom.Node, from, direction int) int {
	units := typedText(e)
	if direction > 0 {
		ahead := infra.FromUTF16(units[from:min(from+longestCluster, len(units))])
		cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(ahead, -1)
		return min(from+len(infra.UTF16(cluster)), len(units))
	}
	var cluster string
	for rest := infra.FromUTF16(units[max(from-longestCluster, 0):from]); rest != ""; {
		cluster, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
	}
	return max(from-len(infra.UTF16(cluster)), 0)
}

type characterClass int

const (
	spaceClass characterClass = iota
	wordClass
	punctuationClass
)

func classAt(units []uint16, i int) characterClass {
	isLetter := func(i int) bool { return i >= 0 && i < len(units) && unicode.IsLetter(rune(units[i])) }
	switch character := rune(units[i]); {
	case unicode.IsSpace(character):
		return spaceClass
	case character == '_' || utf16.IsSurrogate(character), character == '\'' && isLetter(i-1) && isLetter(i+1):
		return wordClass
	case unicode.IsPunct(character) || unicode.IsSymbol(character):
		return punctuationClass
	}
	return wordClass
}

// NextWord returns the far end of the next word in a direction. A run of punctuation counts as a word, and so does all
// of a password.
func NextWord(e *dom.Node, from, direction int) int {
	units := typedText(e)
	if isInput(e, "password") {
		return max(direction, 0) * len(units)
	}
	class := spaceClass
	for i := from + min(direction, 0); i >= 0 && i < len(units); i += direction {
		if class != spaceClass && classAt(units, i) != class {
			break
		}
		class = classAt(units, i)
		from += direction
	}
	return from
}

// WordAt returns what a double click at an offset selects.
func WordAt(e *dom.Node, offset int) TextSelection {
	units := typedText(e)
	if len(units) == 0 || isInput(e, "password") {
		return TextSelection{End: len(units)}
	}
	offset = min(offset, len(units)-1)
	class := classAt(units, offset)
	s := TextSelection{Start: offset, End: offset + 1}
	for class != punctuationClass && s.Start > 0 && classAt(units, s.Start-1) == class {
		s.Start--
	}
	for class != punctuationClass && s.End < len(units) && classAt(units, s.End) == class {
		s.End++
	}
	return s
}
