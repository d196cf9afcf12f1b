package textcodec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// A decoder returns the text of as much input as it can read, and whether that had no errors.
//
// https://encoding.spec.whatwg.org/#encoders-and-decoders
type decoder func(input []byte, last bool) (text string, read int, valid bool)

// newDecoder uses the library's, except where that departs from the standard.
func newDecoder(name string, e encoding.Encoding) decoder {
	switch name {
	case "utf-8":
		return decodeUTF8
	case "utf-16le":
		return utf16Decoder(binary.LittleEndian)
	case "utf-16be":
		return utf16Decoder(binary.BigEndian)
	case "iso-2022-jp":
		return new(iso2022JP).decode
	case "big5", "euc-kr":
		return doubleByteDecoder(func(b byte) bool { return b >= 0x81 && b <= 0xFE }, indexOf(e))
	case "shift_jis":
		return shiftJISDecoder(indexOf(e))
	case "gbk":
		e = simplifiedchinese.GB18030
	case "iso-8859-8-i":
		e = charmap.ISO8859_8
	}
	if table, ok := e.(*charmap.Charmap); ok {
		return singleByteDecoder(table)
	}
	return libraryDecoder(e)
}

func decodeUTF8(input []byte, last bool) (string, int, bool) {
	read := len(input)
	for start := max(read-utf8.UTFMax+1, 0); start < read && !last; start++ {
		if !utf8.FullRune(input[start:]) {
			read = start
		}
	}
	if utf8.Valid(input[:read]) {
		return string(input[:read]), read, true
	}
	return UTF8WithBOM(input[:read]), read, false
}

// https://encoding.spec.whatwg.org/#shared-utf-16-decoder
func utf16Decoder(order binary.ByteOrder) decoder {
	return func(input []byte, last bool) (_ string, read int, valid bool) {
		var text strings.Builder
		valid = true
		for ; len(input)-read >= 2; read += 2 {
			c := rune(order.Uint16(input[read:]))
			if isLead(c) && len(input)-read < 4 {
				break
			}
			if isLead(c) {
				if pair := utf16.DecodeRune(c, rune(order.Uint16(input[read+2:]))); pair != utf8.RuneError {
					c = pair
					read += 2
				}
			}
			valid = valid && !utf16.IsSurrogate(c)
			text.WriteRune(c) // as U+FFFD, if it is a surrogate
		}
		if last && read < len(input) {
			return text.String() + string(utf8.RuneError), len(input), false
		}
		return text.String(), read, valid
	}
}

func isLead(unit rune) bool { return unit >= 0xD800 && unit < 0xDC00 }

// https://encoding.spec.whatwg.org/#single-byte-decoder
func singleByteDecoder(table *charmap.Charmap) decoder {
	return func(input []byte, _ bool) (string, int, bool) {
		var text strings.Builder
		valid := true
		for _, b := range input {
			c := table.DecodeByte(b)
			if c == utf8.RuneError && b < 0xA0 {
				c = rune(b) // the library leaves out the C1 controls
			}
			valid = valid && c != utf8.RuneError
			text.WriteRune(c)
		}
		return text.String(), len(input), valid
	}
}

// An index returns the text for the bytes of one character, or "" if there is none.
type index func(character []byte) string

func indexOf(e encoding.Encoding) index {
	library := e.NewDecoder()
	return func(character []byte) string {
		var output [2 * utf8.UTFMax]byte
		written, _, _ := library.Transform(output[:], character, true)
		if bytes.ContainsRune(output[:written], utf8.RuneError) {
			return ""
		}
		return string(output[:written])
	}
}

// doubleByteDecoder reads an ASCII byte again after a lead byte that it does not go with. The library would drop it.
//
// https://encoding.spec.whatwg.org/#big5-decoder
func doubleByteDecoder(leads func(byte) bool, lookUp index) decoder {
	return func(input []byte, last bool) (_ string, read int, valid bool) {
		var text strings.Builder
		valid = true
		for read < len(input) {
			size := 1
			if leads(input[read]) && read+1 < len(input) {
				size = 2
			} else if leads(input[read]) && !last {
				break
			}
			character := lookUp(input[read : read+size])
			if character == "" && input[read+size-1] < utf8.RuneSelf {
				size = 1
			}
			valid = valid && character != ""
			text.WriteString(cmp.Or(character, string(utf8.RuneError)))
			read += size
		}
		return text.String(), read, valid
	}
}

// https://encoding.spec.whatwg.org/#shift_jis-decoder
func shiftJISDecoder(lookUp index) decoder {
	leads := func(b byte) bool { return b >= 0x81 && b <= 0x9F || b >= 0xE0 && b <= 0xFC }
	return doubleByteDecoder(leads, func(c []byte) string {
		if len(c) < 2 || c[0] < 0xF0 || c[0] > 0xF9 || c[1] < 0x40 || c[1] == 0x7F || c[1] > 0xFC {
			return lookUp(c)
		}
		// The library leaves out the rows that are for private use.
		column := rune(c[1]) - 0x40
		if c[1] > 0x7F {
			column--
		}
		return string(0xE000 + 188*rune(c[0]-0xF0) + column)
	})
}

func libraryDecoder(e encoding.Encoding) decoder {
	stream := e.NewDecoder()
	// The library reports an error only as U+FFFD, which the input may have too.
	replacement, _ := e.NewEncoder().Bytes([]byte(string(utf8.RuneError)))
	return func(input []byte, last bool) (string, int, bool) {
		output := make([]byte, 3*len(input)+utf8.UTFMax)
		written, read, _ := stream.Transform(output, input, last)
		text := string(output[:written])
		failures := strings.Count(text, string(utf8.RuneError))
		if len(replacement) > 0 {
			failures -= bytes.Count(input[:read], replacement)
		}
		return text, read, failures <= 0
	}
}
