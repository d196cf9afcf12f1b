// Package codec has the character encodings of Node's Buffer.
//
// Text is as the engine gives it: UTF-8, in which a lone surrogate takes the three bytes of its code point.
//
// https://nodejs.org/api/buffer.html#buffers-and-character-encodings
package codec

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"iter"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// An Encoding is the canonical name of one.
type Encoding string

// Node's encodings.
const (
	UTF8      Encoding = "utf8"
	UTF16     Encoding = "utf16le"
	Latin1    Encoding = "latin1"
	ASCII     Encoding = "ascii"
	Base64    Encoding = "base64"
	Base64URL Encoding = "base64url"
	Hex       Encoding = "hex"
)

// Encode returns the bytes that a text stands for. No text is invalid.
func (e Encoding) Encode(text string) []byte {
	switch e {
	case UTF8:
		return wellFormed(text)
	case UTF16:
		data := make([]byte, 0, 2*len(text))
		for unit := range units(text) {
			data = binary.LittleEndian.AppendUint16(data, unit)
		}
		return data
	case Base64, Base64URL:
		return fromBase64(lowBytes(text))
	case Hex:
		data, _ := hex.AppendDecode(nil, lowBytes(text)) // what precedes an invalid pair is the result
		return data
	default:
		return lowBytes(text)
	}
}

// Fit returns as much of what [Encoding.Encode] made as there is room for, without splitting a character.
func (e Encoding) Fit(data []byte, room int) []byte {
	if len(data) <= room {
		return data
	}
	if e == UTF16 {
		room -= room % 2
	}
	for e == UTF8 && room > 0 && !utf8.RuneStart(data[room]) {
		room--
	}
	return data[:room]
}

// Decode returns the text that bytes stand for.
func (e Encoding) Decode(data []byte) string {
	switch e {
	case UTF8:
		if !utf8.Valid(data) {
			data, _ = unicode.UTF8.NewDecoder().Bytes(data) // it replaces what is invalid, and never fails
		}
		return string(data)
	case UTF16:
		return fromUTF16(data)
	case Base64:
		return base64.StdEncoding.EncodeToString(data)
	case Base64URL:
		return base64.RawURLEncoding.EncodeToString(data)
	case Hex:
		return hex.EncodeToString(data)
	default:
		text := make([]byte, 0, len(data))
		for _, b := range data {
			if e == ASCII {
				b &= 0x7f
			}
			text = utf8.AppendRune(text, rune(b))
		}
		return string(text)
	}
}

// surrogateAt returns the lone surrogate that a text starts with.
func surrogateAt(text string) (unit uint16, ok bool) {
	if len(text) < 3 || text[0] != 0xed || text[1] < 0xa0 {
		return 0, false
	}
	return 0xd000 | uint16(text[1]&0x3f)<<6 | uint16(text[2]&0x3f), true
}

func wellFormed(text string) []byte {
	data := []byte(text)
	if utf8.Valid(data) {
		return data
	}
	for i := range data {
		if _, ok := surrogateAt(text[i:]); ok {
			utf8.EncodeRune(data[i:], utf8.RuneError)
		}
	}
	return data
}

// units yields a text's UTF-16 code units.
func units(text string) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		var pair [2]uint16
		for text != "" {
			r, size := utf8.DecodeRuneInString(text)
			next := utf16.AppendRune(pair[:0], r)
			if unit, ok := surrogateAt(text); ok {
				next[0], size = unit, 3
			}
			for _, unit := range next {
				if !yield(unit) {
					return
				}
			}
			text = text[size:]
		}
	}
}

func lowBytes(text string) []byte {
	data := make([]byte, 0, len(text))
	for unit := range units(text) {
		data = append(data, byte(unit))
	}
	return data
}

func fromUTF16(data []byte) string {
	text := make([]byte, 0, len(data))
	for ; len(data) >= 2; data = data[2:] {
		r := rune(binary.LittleEndian.Uint16(data))
		if len(data) >= 4 {
			if whole := utf16.DecodeRune(r, rune(binary.LittleEndian.Uint16(data[2:]))); whole != utf8.RuneError {
				r, data = whole, data[2:]
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
			continue
		}
		text = utf8.AppendRune(text, r)
	}
	return string(text)
}

// fromBase64 reads either alphabet up to the first padding, and skips any other character.
func fromBase64(text []byte) []byte {
	digits := text[:0]
	for _, c := range text {
		if c == '=' {
			break
		}
		switch {
		case c == '-':
			digits = append(digits, '+')
		case c == '_':
			digits = append(digits, '/')
		case c == '+', c == '/', '0' <= c && c <= '9', 'a' <= c|0x20 && c|0x20 <= 'z':
			digits = append(digits, c)
		}
	}
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	data, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // only digits are left
	return data
}
