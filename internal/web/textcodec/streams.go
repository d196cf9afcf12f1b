package textcodec

import (
	"errors"
	"slices"
	"unicode/utf16"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// A DecoderStream is a TextDecoderStream.
//
// https://encoding.spec.whatwg.org/#interface-textdecoderstream
type DecoderStream struct {
	streams.Conversion
	*Decoder
}

// NewDecoderStream returns a pair of streams that turns bytes into text.
func NewDecoderStream(realm ecma.Realm, d *Decoder) *DecoderStream {
	s := &DecoderStream{Decoder: d}
	s.SetUp(realm, s)
	return s
}

// DecodeStream returns the text of a stream of UTF-8, which must not be locked.
func DecodeStream(s *streams.Readable) *streams.Readable {
	return s.Through(NewDecoderStream(s.Realm, NewDecoder("utf-8")).Sides())
}

// Convert implements [streams.Converter].
func (s *DecoderStream) Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error {
	view, ok := s.Realm.ViewOf(chunk)
	if !ok {
		return errors.New("the chunk is not a buffer source")
	}
	return s.emit(view.Bytes(s.Realm), true, enqueue)
}

// Flush implements [streams.Converter].
func (s *DecoderStream) Flush(enqueue func(ecma.Value) error) error {
	return s.emit(nil, false, enqueue)
}

func (s *DecoderStream) emit(input []byte, more bool, enqueue func(ecma.Value) error) error {
	s.Realm.Work(cost.Character, len(input))
	text, err := s.Decode(input, more)
	if text == "" {
		return err
	}
	return enqueue(text)
}

// An EncoderStream is a TextEncoderStream.
//
// https://encoding.spec.whatwg.org/#interface-textencoderstream
type EncoderStream struct {
	streams.Conversion
	lead []uint16 // a surrogate that ended the last chunk, if any
}

// NewEncoderStream returns a pair of streams that turns text into UTF-8.
func NewEncoderStream(realm ecma.Realm) *EncoderStream {
	s := &EncoderStream{}
	s.SetUp(realm, s)
	return s
}

// Convert implements [streams.Converter].
func (s *EncoderStream) Convert(chunk ecma.Value, enqueue func(ecma.Value) error) error {
	text, err := s.Realm.String(chunk)
	if err != nil {
		return err
	}
	units := slices.Concat(s.lead, infra.UTF16(text))
	s.lead = nil
	if last := len(units) - 1; last >= 0 && isLead(rune(units[last])) {
		s.lead = []uint16{units[last]}
		units = units[:last]
	}
	return s.emit(units, enqueue)
}

// Flush implements [streams.Converter].
func (s *EncoderStream) Flush(enqueue func(ecma.Value) error) error { return s.emit(s.lead, enqueue) }

func (s *EncoderStream) emit(units []uint16, enqueue func(ecma.Value) error) error {
	if len(units) == 0 {
		return nil
	}
	s.Realm.Work(cost.Character, len(units))
	encoded, err := ecma.NewBytes(s.Realm, []byte(string(utf16.Decode(units))))
	if err != nil {
		return err
	}
	return enqueue(encoded)
}
