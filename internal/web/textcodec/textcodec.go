// Package textcodec has the rules of TextEncoder and TextDecoder.
//
// https://encoding.spec.whatwg.org/#api
package textcodec

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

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

// A Decoder turns bytes into text, whole or piece by piece.
type Decoder struct {
	Name             string
	Fatal, IgnoreBOM bool

	encoding encoding.Encoding
	stream   transform.Transformer // nil between streams
	pending  []byte                // the start of a character
	begun    bool                  // whether the stream has given any text
}

// NewDecoder returns a decoder for the encoding that a label names, or nil if there is none.
func NewDecoder(label string) *Decoder {
	e, name := charset.Lookup(label)
	if e == nil || name == "replacement" {
		return nil
	}
	return &Decoder{Name: name, encoding: e}
}

// Decode returns the text of some bytes. If more are to come, it keeps back an unfinished character.
//
// https://encoding.spec.whatwg.org/#dom-textdecoder-decode
func (d *Decoder) Decode(input []byte, more bool) (string, error) {
	if d.stream == nil {
		d.stream = d.encoding.NewDecoder()
		d.pending = nil
		d.begun = false
	}
	d.pending = append(d.pending, input...)
	output := make([]byte, 3*len(d.pending))
	written, read, _ := d.stream.Transform(output, d.pending, !more)
	text := string(output[:written])
	invalid := d.Fatal && strings.Count(text, "\uFFFD") > bytes.Count(d.pending[:read], d.replacement())
	d.pending = bytes.Clone(d.pending[read:])
	if !more {
		d.stream = nil
	}
	if invalid {
		return "", errors.New("the data is not valid " + d.Name)
	}
	if !d.begun && text != "" {
		d.begun = true
		if !d.IgnoreBOM {
			text = strings.TrimPrefix(text, "\uFEFF")
		}
	}
	return text, nil
}

// replacement returns U+FFFD as the input would have it. The library reports an error in no other way.
func (d *Decoder) replacement() []byte {
	encoded, _ := d.encoding.NewEncoder().Bytes([]byte("\uFFFD"))
	return encoded
}
