package intl

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// A pattern lays out a date or a time.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Date_Field_Symbol_Table
type pattern []token

// A token is a field, which is a letter some number of times, or else literal text.
type token struct {
	letter byte
	length int
	text   string
}

// A field is what a letter shows.
type field int

// The fields, the largest first.
const (
	era field = iota
	year
	month
	weekday
	day
	dayPeriod
	hour
	minute
	second
	fractionalSecond
	timeZoneName
	fieldCount // and the field of a literal
)

var (
	fieldLetters = [fieldCount]string{"G", "y", "ML", "Ec", "d", "aB", "hHKk", "m", "s", "S", "zOv"}
	fieldNames   = [fieldCount]string{
		"era", "year", "month", "weekday", "day", "dayPeriod", "hour", "minute", "second", "fractionalSecond",
		"timeZoneName",
	}
)

func (t token) field() field {
	for f, letters := range fieldLetters {
		if strings.IndexByte(letters, t.letter) >= 0 {
			return field(f)
		}
	}
	return fieldCount
}

// isWord reports whether a field is written as a name.
func (t token) isWord() bool {
	switch t.letter {
	case 'G', 'E', 'c', 'a', 'B', 'z', 'O', 'v':
		return true
	}
	return (t.letter == 'M' || t.letter == 'L') && t.length >= 3
}

// rank orders the lengths of a field, from narrow to wide.
func (t token) rank() int {
	switch {
	case !t.isWord():
		return t.length
	case t.length == 5:
		return 1
	}
	return max(t.length, 3)
}

func (t token) isTwelveHour() bool { return t.letter == 'h' || t.letter == 'K' }

func parsePattern(text string) (p pattern) {
	for isQuoted := false; text != ""; {
		_, size := utf8.DecodeRuneInString(text)
		switch t := (token{letter: text[0]}); {
		case strings.HasPrefix(text, "''"):
			p = p.withText("'")
			size = 2
		case t.letter == '\'':
			isQuoted = !isQuoted
		case isQuoted || t.field() == fieldCount:
			p = p.withText(text[:size])
		default:
			size = len(text) - len(strings.TrimLeft(text, text[:1]))
			p = append(p, token{letter: t.letter, length: size})
		}
		text = text[size:]
	}
	return p
}

func (p pattern) withText(text string) pattern {
	if text == "" {
		return p
	}
	if last := len(p) - 1; last >= 0 && p[last].letter == 0 {
		return append(p[:last:last], token{text: p[last].text + text})
	}
	return append(slices.Clip(p), token{text: text})
}

// index returns the place of a field, or -1.
func (p pattern) index(f field) int {
	return slices.IndexFunc(p, func(t token) bool { return t.field() == f })
}

// joinPatterns puts two patterns in the places {0} and {1} of a joint.
func joinPatterns(joint string, zero, one pattern) (p pattern) {
	if len(zero) == 0 || len(one) == 0 {
		return slices.Concat(zero, one)
	}
	for {
		before, rest, found := strings.Cut(joint, "{")
		for _, t := range parsePattern(before) {
			p = p.withText(t.text)
		}
		if !found {
			return p
		}
		if rest[0] == '0' {
			p = append(p, zero...)
		} else {
			p = append(p, one...)
		}
		joint = rest[len("0}"):]
	}
}

// A skeleton is the fields of a pattern without their order. One that is not shown has no length.
type skeleton [fieldCount]token

func (p pattern) skeleton() (s skeleton) {
	for _, t := range p {
		if t.letter != 0 {
			s[t.field()] = t
		}
	}
	return s
}

func (s skeleton) has(f field) bool { return s[f].length > 0 }

// hasAny reports whether it has one of the fields from first to last.
func (s skeleton) hasAny(first, last field) bool {
	return slices.ContainsFunc(s[first:last+1], func(t token) bool { return t.length > 0 })
}

// only returns some of the fields.
func (s skeleton) only(set fieldSet) (part skeleton) {
	for f := range fieldCount {
		if set&(1<<f) != 0 {
			part[f] = s[f]
		}
	}
	return part
}

func (s skeleton) fields() (set fieldSet) {
	for f := range fieldCount {
		if s.has(f) {
			set |= 1 << f
		}
	}
	return set
}

// A fieldSet has a bit for each field.
type fieldSet uint16

const dateFields fieldSet = 1<<dayPeriod - 1

func (s fieldSet) first() field { return field(bits.TrailingZeros16(uint16(s))) }
func (s fieldSet) last() field  { return field(bits.Len16(uint16(s)) - 1) }
