package elements

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// A segment is a part of a date or a time that is typed by itself. Their order is that of American English.
type segment int

const (
	monthSegment segment = iota
	daySegment
	yearSegment
	hourSegment
	minuteSegment
	halfSegment  // 0 before noon, and 1 after
	pickerButton // the last stop of the Tab key in each such field
)

const (
	blank   = -1
	maxYear = 275760
)

// segments is a date or time field as the user sees it.
type segments struct {
	numbers [pickerButton]int
	loaded  bool   // whether numbers speaks for the value
	at      int    // the index of the stop that has the caret, or blank if that is not known
	digits  string // those typed since the caret came there
}

var segmentStates dom.Key[segments]

// IsDateField reports whether e is an input for a date or a time.
func IsDateField(e *dom.Node) bool { return isInput(e, dateTypes...) }

// stopsOf returns the segments of a field and then its button, or nil if they are not modelled: those of months, weeks
// and seconds, and those that a step or narrow limits make read-only.
func stopsOf(e *dom.Node) []segment {
	low, _, _ := strings.Cut(e.Attr("min"), "-")
	high, _, _ := strings.Cut(e.Attr("max"), "-")
	isNarrow := low != "" && high != "" && (low == high || isInput(e, "time"))
	switch kind := Type(e); {
	case isNarrow, kind != "date" && (e.HasAttr("step") || strings.Count(Value(e), ":") > 1):
	case kind == "date":
		return []segment{monthSegment, daySegment, yearSegment, pickerButton}
	case kind == "time":
		return []segment{hourSegment, minuteSegment, halfSegment, pickerButton}
	case kind == "datetime-local":
		return []segment{monthSegment, daySegment, yearSegment, hourSegment, minuteSegment, halfSegment, pickerButton}
	}
	return nil
}

func (s segment) limits(e *dom.Node) (low, high int) {
	switch s {
	case daySegment:
		return 1, 31
	case yearSegment:
		year, _, _ := strings.Cut(e.Attr("max"), "-")
		if high, err := strconv.Atoi(year); err == nil && high > 0 {
			return 1, high
		}
		return 1, maxYear
	case minuteSegment:
		return 0, 59
	case halfSegment:
		return 0, 1
	default:
		return 1, 12
	}
}

func segmentsOf(e *dom.Node) *segments {
	s := segmentStates.Of(e)
	if s.loaded && controls.Of(e).typed {
		return s
	}
	s.loaded = true
	s.numbers = [...]int{blank, blank, blank, blank, blank, blank}
	if milliseconds, ok := scaleOf(e).parse(Value(e)); ok {
		t := time.UnixMilli(int64(milliseconds)).UTC()
		s.numbers = [...]int{int(t.Month()), t.Day(), t.Year(), (t.Hour()+11)%12 + 1, t.Minute(), t.Hour() / 12}
	}
	return s
}

// text returns the value that the segments spell. It is not valid if only some are blank, and empty if all are.
func (s *segments) text(e *dom.Node) string {
	n := s.numbers
	stops := stopsOf(e)
	filled := slices.DeleteFunc(stopsOf(e), func(part segment) bool { return part == pickerButton || n[part] == blank })
	date := fmt.Sprintf("%04d-%02d-%02d", n[yearSegment], n[monthSegment], n[daySegment])
	clock := fmt.Sprintf("%02d:%02d", n[hourSegment]%12+12*n[halfSegment], n[minuteSegment])
	switch {
	case len(filled) == 0:
		return ""
	case len(filled) < len(stops)-1:
		return "incomplete"
	case isInput(e, "date"):
		return date
	case isInput(e, "time"):
		return clock
	}
	return date + "T" + clock
}

func (s *segments) moveTo(at int) {
	s.at = at
	s.digits = ""
}

// ForgetSegment notes that the mouse has put the caret in a segment of a date field, which one is not modelled.
func ForgetSegment(e *dom.Node) { segmentStates.Of(e).moveTo(blank) }

// TabWithin moves to the next stop inside a date field, or the one before. It reports whether there is one.
func TabWithin(e *dom.Node, backwards bool) (moved bool, err error) {
	if !IsDateField(e) {
		return false, nil
	}
	s := segmentStates.Of(e)
	if stopsOf(e) == nil || s.at == blank {
		return false, errSegments(e)
	}
	to := s.at + 1
	if backwards {
		to = s.at - 1
	}
	count := len(stopsOf(e))
	if e.HasAttr("readonly") {
		count-- // it has no button
	}
	if to < 0 || to >= count {
		return false, nil
	}
	s.moveTo(to)
	return true, nil
}

func errSegments(e *dom.Node) error {
	return fmt.Errorf("the segments of %s are not modelled; use fill", e.Describe())
}

// keyInSegments is what a key does in a date or time field: a character when it is typed, any other as it goes down.
func keyInSegments(host Host, e *dom.Node, k keys.Key) (handled bool, err error) {
	way := arrow(e, k.Value)
	erases := k.Value == "Backspace" || k.Value == "Delete"
	if way == 0 && !erases && k.Text == "" || e.HasAttr("readonly") {
		return false, nil
	}
	stops := stopsOf(e)
	s := segmentsOf(e)
	if s.at == blank || s.at >= len(stops)-1 || k.Value == " " || k.Alt {
		return true, errSegments(e)
	}
	part := stops[s.at]
	low, high := part.limits(e)
	isComplete := false
	switch number := &s.numbers[part]; {
	case k.Value == "ArrowLeft" || k.Value == "ArrowRight":
		s.moveTo(max(0, min(s.at+way, len(stops)-2)))
		return true, nil
	case erases:
		*number = blank
		s.digits = ""
	case way == 0:
		isComplete = s.enter(part, k.Text, low, high)
	case *number == blank && (part == yearSegment || part == halfSegment):
		return true, errSegments(e) // it would start from today
	default:
		*number = around(*number, -way, low, high)
		s.digits = ""
	}
	if isComplete && s.at < len(stops)-2 {
		s.moveTo(s.at + 1)
	}
	before := Value(e)
	setTyped(e, s.text(e))
	if Value(e) != before {
		fireInput(host, e)
	}
	Commit(host, e)
	return true, nil
}

// around returns the number that is a step from another, where the lowest follows the highest.
func around(number, step, low, high int) int {
	switch next := number + step; {
	case step > 0 && (number == blank || next > high):
		return low
	case number == blank || next < low:
		return high
	default:
		return next
	}
}

// enter types a character into a segment, and reports whether no further digit would fit.
func (s *segments) enter(part segment, character string, low, high int) bool {
	if part == halfSegment {
		if half := strings.Index("ap", strings.ToLower(character)); half >= 0 {
			s.numbers[part] = half
		}
		return false
	}
	if character < "0" || character > "9" {
		return false
	}
	width := len(strconv.Itoa(high))
	s.digits = s.digits[max(len(s.digits)+1-width, 0):] + character
	number, _ := strconv.Atoi(s.digits)
	switch {
	case number < low:
		s.numbers[part] = blank
	case part == hourSegment && number > high && number < 24:
		s.numbers[part] = number - 12
		s.numbers[halfSegment] = 1
	case part == yearSegment:
		s.numbers[part] = min(number, maxYear)
	default:
		s.numbers[part] = min(number, high)
	}
	return len(s.digits) == width || number*10 > high
}
