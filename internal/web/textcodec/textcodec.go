// Package textcodec has the rules of TextEncoder and TextDecoder, and of their streams.
//
// https://encoding.spec.whatwg.org/#api
package textcodec

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/infra"
)

// EncodeInto copies the whole characters of text that fit. It returns their count of code units, and of bytes.
//
// https://encoding.spec.whatwg.org/#dom-textencoder-encodeinto
func EncodeInto(text string, target []byte) (read, written int) {
	fits := min(len(text), len(target))
	for fits < len(text) && !utf8.RuneStart(text[fits]) {
		fits--
	}
	return len(infra.UTF16(text[:fits])), copy(target, text[:fits])
}

// UTF8 returns bytes as text, without a byte order mark, and with U+FFFD for what is not valid.
//
// https://encoding.spec.whatwg.org/#utf-8-decode
func UTF8(data []byte) string { return UTF8WithBOM(bytes.TrimPrefix(data, []byte(bom))) }

// UTF8WithBOM is like [UTF8], but keeps a byte order mark.
//
// https://encoding.spec.whatwg.org/#utf-8-decode-without-bom
func UTF8WithBOM(data []byte) string {
	if !utf8.Valid(data) {
		data, _ = unicode.UTF8.NewDecoder().Bytes(data)
	}
	return string(data)
}

const bom = "\uFEFF"

// A Decoder turns bytes into text, whole or piece by piece.
type Decoder struct {
	Name             string
	Fatal, IgnoreBOM bool

	encoding encoding.Encoding
	stream   decoder // nil between streams
	pending  []byte  // the start of a character
	begun    bool    // whether the stream has given any text
}

// NewDecoder returns a decoder for the encoding that a label names, or nil if there is none.
//
// https://encoding.spec.whatwg.org/#concept-encoding-get
func NewDecoder(label string) *Decoder {
	// The library would also trim and fold what is not ASCII.
	label = strings.TrimFunc(label, infra.IsSpace)
	if strings.ContainsFunc(label, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return nil
	}
	e, err := htmlindex.Get(label)
	if err != nil || e == encoding.Replacement {
		return nil
	}
	name, _ := htmlindex.Name(e)
	return &Decoder{Name: name, encoding: e}
}

// Decode returns the text of some bytes. If more are to come, it keeps back an unfinished character.
//
// https://encoding.spec.whatwg.org/#dom-textdecoder-decode
func (d *Decoder) Decode(input []byte, more bool) (string, error) {
	if d.stream == nil {
		d.stream = newDecoder(d.Name, d.encoding)
		d.pending = nil
		d.begun = false
	}
	if len(d.pending) > 0 {
		input = append(d.pending, input...)
	}
	text, read, valid := d.stream(input, !more)
	d.pending = bytes.Clone(input[read:])
	if !more {
		d.stream = nil
	}
	if d.Fatal && !valid {
		d.pending = nil
		return "", errors.New("the data is not valid " + d.Name)
	}
	if !d.begun && text != "" {
		d.begun = true
		if !d.IgnoreBOM && strings.HasPrefix(d.Name, "utf-") {
			text = strings.TrimPrefix(text, bom)
		}
	}
	return text, nil
}
