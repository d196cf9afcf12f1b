package seed

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// A text is a script's string. Package json would replace its lone surrogates, of which compressed items are full.
type text string

var escapes = lazy.Regexp(`(?:\\u[[:xdigit:]]{4})+|\\.`)

func (t *text) UnmarshalJSON(literal []byte) error {
	if err := json.Unmarshal(literal, (*string)(t)); err != nil || !strings.ContainsRune(string(*t), '\uFFFD') {
		return err
	}
	*t = text(escapes().ReplaceAllStringFunc(string(literal[1:len(literal)-1]), unescape))
	return nil
}

// unescape reads one escape, or a run of those that give code units.
func unescape(run string) (s string) {
	if run[1] != 'u' {
		_ = json.Unmarshal([]byte(`"`+run+`"`), &s) // it is known to be valid
		return s
	}
	var units []uint16
	for digits := range strings.SplitSeq(run[2:], `\u`) {
		unit, _ := strconv.ParseUint(digits, 16, 16)
		units = append(units, uint16(unit))
	}
	return infra.FromUTF16(units)
}

// A jsonReader reads JSON that is known to be valid, and keeps the order of properties.
type jsonReader struct {
	*json.Decoder
	source []byte
}

func parseJSON(source []byte) structured.Value {
	r := jsonReader{json.NewDecoder(bytes.NewReader(source)), source}
	r.UseNumber()
	return r.value()
}

func (r jsonReader) value() structured.Value {
	start := r.InputOffset()
	switch token, _ := r.Token(); token := token.(type) {
	case json.Delim:
		defer r.Token() //nolint:errcheck // it is the closing one
		if token == '[' {
			return r.array()
		}
		return r.object()
	case json.Number:
		number, _ := token.Float64() // one that is too large is infinite, as in a script
		return number
	case string:
		var t text
		_ = t.UnmarshalJSON(bytes.TrimLeft(r.source[start:r.InputOffset()], " \t\r\n,:"))
		return string(t)
	default:
		return token
	}
}

func (r jsonReader) array() *structured.Object {
	var items []structured.Value
	for r.More() {
		items = append(items, r.value())
	}
	return fillArray(&structured.Object{}, items)
}

func (r jsonReader) object() *structured.Object {
	o := &structured.Object{}
	for r.More() {
		o.Entries = append(o.Entries, structured.Entry{Key: r.value(), Value: r.value()})
	}
	return o
}

func fillArray(o *structured.Object, items []structured.Value) *structured.Object {
	o.Slots = structured.Array{Length: len(items)}
	for i, item := range items {
		o.Entries = append(o.Entries, structured.Entry{Key: strconv.Itoa(i), Value: item})
	}
	return o
}
