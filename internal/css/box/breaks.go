package box

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// A breakFinder tells where the lines of a text may break.
//
// https://drafts.csswg.org/css-text-3/#line-breaking
type breakFinder struct {
	text []rune
	// standard has the breaks of Unicode's algorithm, before each character. It is made if the text is not all ASCII.
	standard []bool
}

// breaksBetween takes the indices of two characters that have at most invisible ones between them.
func (f *breakFinder) breaksBetween(i, j int32, s *style.Computed) bool {
	before := f.text[i]
	after := f.text[j]
	isSpace := func(r rune) bool { return r == ' ' || r == '\t' }
	switch {
	case isSpace(after):
		return isSpace(before) && s.WhiteSpaceCollapse == keyword.BreakSpaces
	case isSpace(before) || before == objectReplacement || after == objectReplacement:
		return true
	case s.LineBreak == keyword.Anywhere:
		return !isMark(after)
	case s.WordBreak == keyword.KeepAll && isAlphanumeric(before) && isAlphanumeric(after):
		return false
	case s.WordBreak == keyword.BreakAll && !isMark(after) && (after < utf8.RuneSelf || isAlphanumeric(after)):
		return !strings.ContainsRune(`!"'%),./:;?]}`, after) && !strings.ContainsRune("\"'([{$\u00A0", before)
	case before == '\u00AD':
		return s.Hyphens != keyword.None
	case before < utf8.RuneSelf && after < utf8.RuneSelf:
		return f.breaksInASCII(i, after)
	}
	if f.standard == nil {
		f.standard = unicodeBreaks(f.text)
	}
	return f.standard[j]
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func isMark(r rune) bool         { return unicode.In(r, unicode.M, unicode.Cf) }

// BROWSERS: within ASCII they break in fewer places than Unicode does: not after a slash, for one.
func (f *breakFinder) breaksInASCII(i int32, after rune) bool {
	switch before := f.text[i]; {
	case before == '-' && unicode.IsDigit(after): // it may be a minus sign
		return i > 0 && isAlphanumeric(f.text[i-1])
	case before == '-':
		return !strings.ContainsRune("!$),./:;?]}", after)
	case before == '?':
		return !strings.ContainsRune(`!"'),./:;?]}`, after)
	default:
		return strings.ContainsRune("(<[{", after) && strings.ContainsRune(`!"#%&)*+,.:;=>\]|}~`, before)
	}
}

func unicodeBreaks(text []rune) []bool {
	breaks := make([]bool, len(text))
	var s segmenter.Segmenter
	s.Init(text)
	for lines := s.LineIterator(); lines.Next(); {
		breaks[lines.Line().Offset] = true
	}
	return breaks
}
