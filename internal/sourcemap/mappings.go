package sourcemap

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The fields of a segment, in their order.
const (
	generatedColumn = iota
	sourceIndex
	originalLine
	originalColumn
	nameIndex
	fieldCount
)

// A decoder reads the "mappings" of one map, whose sources and names are the last in the [Map].
type decoder struct {
	into                   *Map
	offset                 Position
	firstSource, firstName int

	line   int
	fields [fieldCount]int64 // each segment gives the differences from these
}

// https://tc39.es/ecma426/#sec-DecodeMappings
func (d *decoder) decode(mappings string) error {
	d.into.segments = slices.Grow(d.into.segments, len(mappings)/5) // about the size of a segment
	for group := range strings.SplitSeq(mappings, ";") {
		d.fields[generatedColumn] = 0
		for text := range strings.SplitSeq(group, ",") {
			if text == "" {
				continue
			}
			if err := d.segment(text); err != nil {
				return fmt.Errorf("its mappings for line %d have %w", d.line+1, err)
			}
		}
		d.line++
	}
	return nil
}

func (d *decoder) segment(text string) error {
	count := 0
	for ; text != "" && count < fieldCount; count++ {
		difference, rest, err := cutVLQ(text)
		if err != nil {
			return err
		}
		d.fields[count] += difference
		text = rest
	}
	if text != "" || count == 2 || count == 3 {
		return errors.New("a segment that is not of 1, 4 or 5 fields")
	}
	if !d.inRange(generatedColumn, math.MaxInt32, "column") {
		return nil
	}
	m := d.into
	s := unmapped(Position{d.line, int(d.fields[generatedColumn])}.after(d.offset))
	hasOriginal := count > sourceIndex &&
		d.inRange(sourceIndex, len(m.sources)-d.firstSource, "source") &&
		d.inRange(originalLine, math.MaxInt32, "original line") &&
		d.inRange(originalColumn, math.MaxInt32, "original column")
	if hasOriginal {
		s.source = int32(d.firstSource) + int32(d.fields[sourceIndex])
		s.originalLine = int32(d.fields[originalLine])
		s.originalColumn = int32(d.fields[originalColumn])
	}
	if count > nameIndex && d.inRange(nameIndex, len(m.names)-d.firstName, "name") {
		s.name = int32(d.firstName) + int32(d.fields[nameIndex])
	}
	m.segments = append(m.segments, s)
	return nil
}

// inRange reports whether a field is from 0 to below a limit. If it is not, the map has a flaw.
func (d *decoder) inRange(field, limit int, what string) bool {
	if value := d.fields[field]; value >= 0 && value < int64(limit) {
		return true
	}
	if d.into.Flaw == nil {
		d.into.Flaw = fmt.Errorf("a mapping for line %d has its %s out of range", d.offset.Line+d.line+1, what)
	}
	return false
}

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// cutVLQ splits off the first number: five bits a digit, least first, with the sign in the lowest bit.
//
// https://tc39.es/ecma426/#sec-base64-vlq
func cutVLQ(text string) (value int64, rest string, err error) {
	const continues = 1 << 5
	for i := range len(text) {
		digit := int64(strings.IndexByte(base64Digits, text[i]))
		if digit < 0 {
			return 0, "", errors.New("a character that is not of base64")
		}
		value |= digit % continues << min(5*i, 32)
		switch {
		case value > math.MaxUint32:
			return 0, "", errors.New("a number of over 32 bits")
		case digit >= continues:
		case value&1 == 1:
			return -(value >> 1), text[i+1:], nil
		default:
			return value >> 1, text[i+1:], nil
		}
	}
	return 0, "", errors.New("a number that is cut off")
}
