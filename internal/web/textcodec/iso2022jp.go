package textcodec

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
)

// An iso2022JP decodes an encoding whose escape sequences switch between character sets.
// The library's decoder lets through what the standard makes errors.
//
// https://encoding.spec.whatwg.org/#iso-2022-jp-decoder
type iso2022JP struct {
	set      characterSet
	switched bool // whether nothing has followed the last escape sequence
}

type characterSet uint8

const (
	ascii characterSet = iota
	roman
	katakana
	jis0208
)

const escape = 0x1B

func (d *iso2022JP) decode(input []byte, last bool) (_ string, read int, valid bool) {
	var text strings.Builder
	valid = true
	for read < len(input) {
		rest := input[read:]
		if !last && d.incomplete(rest) {
			break
		}
		c, size := d.next(rest)
		read += size
		valid = valid && c != utf8.RuneError
		if c >= 0 {
			text.WriteRune(c)
		}
	}
	return text.String(), read, valid
}

func (d *iso2022JP) incomplete(input []byte) bool {
	if input[0] == escape {
		return len(input) == 1 || len(input) == 2 && (input[1] == '$' || input[1] == '(')
	}
	return d.set == jis0208 && len(input) == 1 && isGraphic(input[0])
}

func isGraphic(b byte) bool { return b >= 0x21 && b <= 0x7E }

// next returns the first character, which is -1 for a valid escape sequence.
func (d *iso2022JP) next(input []byte) (c rune, size int) {
	if set, ok := escapedSet(input); ok {
		d.set = set
		if d.switched {
			return utf8.RuneError, 3
		}
		d.switched = true
		return -1, 3
	}
	d.switched = false
	switch b := input[0]; {
	case b == escape || b == 0x0E || b == 0x0F || b > 0x7F:
	case d.set == roman && b == '\\':
		return '¥', 1
	case d.set == roman && b == '~':
		return '‾', 1
	case d.set == ascii || d.set == roman:
		return rune(b), 1
	case d.set == katakana && b >= 0x21 && b <= 0x5F:
		return 0xFF61 + rune(b) - 0x21, 1
	case d.set == jis0208 && isGraphic(b) && len(input) > 1 && input[1] != escape:
		return jis0208Character(b, input[1]), 2
	}
	return utf8.RuneError, 1
}

func escapedSet(input []byte) (set characterSet, ok bool) {
	switch string(input[:min(len(input), 3)]) {
	case "\x1B(B":
		return ascii, true
	case "\x1B(J":
		return roman, true
	case "\x1B(I":
		return katakana, true
	case "\x1B$@", "\x1B$B":
		return jis0208, true
	}
	return 0, false
}

// jis0208Character borrows the index of EUC-JP, which has the same bytes with their high bits set.
func jis0208Character(lead, trail byte) rune {
	if !isGraphic(trail) {
		return utf8.RuneError
	}
	text, _ := japanese.EUCJP.NewDecoder().Bytes([]byte{lead | 0x80, trail | 0x80})
	c, _ := utf8.DecodeRune(text)
	return c
}
