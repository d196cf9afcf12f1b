package intl

import (
	"github.com/rivo/uniseg"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A Segmenter splits text into graphemes, words or sentences.
//
// https://tc39.es/ecma402/#segmenter-objects
type Segmenter struct {
	host        *Host
	locale      *resolved
	granularity string
}

// Segmenter makes one. Its rules are the same in every locale.
func (h *Host) Segmenter(locales []string, options Options) (*Segmenter, error) {
	r := read("Segmenter", options)
	s := &Segmenter{h, h.resolve(locales, r), r.choice("granularity", "grapheme word sentence")}
	return s, r.err
}

// A Segment is a piece of a text. Its places count UTF-16 code units.
type Segment struct {
	Text       string
	Start, End int
}

var (
	wordLike = lazy.Regexp(`[\pL\pN]`)
	unspaced = lazy.Regexp(`[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{2}`)
)

// IsWordLike reports whether a segment is more than spaces and punctuation.
func (s Segment) IsWordLike() bool { return wordLike().MatchString(s.Text) }

// A Cursor is at the start of what remains of a text. A copy goes on by itself.
type Cursor struct {
	granularity  string
	rest         string
	index, state int
}

// Start returns a cursor at the start of a text.
func (s *Segmenter) Start(text string) Cursor {
	if s.granularity == "word" && unspaced().MatchString(text) {
		s.host.Gap("the page used Intl to find the words of a script without spaces, which takes a dictionary")
	}
	return Cursor{granularity: s.granularity, rest: text, state: -1}
}

// FindsWords reports whether the segments are words and what is between them.
func (c *Cursor) FindsWords() bool { return c.granularity == "word" }

// Next returns the next segment, if there is one.
func (c *Cursor) Next() (s Segment, found bool) {
	switch c.granularity {
	case "word":
		s.Text, c.rest, c.state = uniseg.FirstWordInString(c.rest, c.state)
	case "sentence":
		s.Text, c.rest, c.state = uniseg.FirstSentenceInString(c.rest, c.state)
	default:
		s.Text, c.rest, _, c.state = uniseg.FirstGraphemeClusterInString(c.rest, c.state)
	}
	s.Start = c.index
	c.index += len(infra.UTF16(s.Text))
	s.End = c.index
	return s, s.Text != ""
}

// Containing returns the segment from the cursor on that has a code unit.
func (c Cursor) Containing(index int) (s Segment, found bool) {
	for {
		if s, found = c.Next(); !found || index < s.End {
			return s, found && index >= s.Start
		}
	}
}

// Settings returns the resolved options.
func (s *Segmenter) Settings() []Setting {
	return []Setting{s.locale.setting(), {"granularity", s.granularity}}
}
