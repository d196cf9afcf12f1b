package values

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

// A Number is a number. A percentage is of 1.
type Number float64

// Parse sets the number.
func (n *Number) Parse(text string) bool {
	number, ok := Calculate(text, 1)
	*n = Number(number)
	return ok
}

// An Integer is a whole number, or a keyword such as auto.
type Integer struct {
	N     int
	Given bool
}

// Parse sets the integer.
func (i *Integer) Parse(text string) bool {
	number, ok := Calculate(text, 0)
	*i = Integer{int(math.Floor(number + 0.5)), ok}
	return ok || keyword.Of(text) != 0
}

// Keywords are several keywords in any order.
type Keywords []keyword.Keyword

// Parse sets the keywords.
func (k *Keywords) Parse(text string) bool {
	*k = nil
	for word := range strings.FieldsSeq(text) {
		*k = append(*k, keyword.Of(word))
	}
	return !k.Has(0)
}

// Has reports whether any of some keywords is there.
func (k Keywords) Has(wanted ...keyword.Keyword) bool {
	return slices.ContainsFunc(k, func(own keyword.Keyword) bool { return own.In(wanted...) })
}

// A Ratio is the value of aspect-ratio.
type Ratio struct {
	// Auto is set if the natural ratio of an image comes first.
	Auto  bool
	Ratio float64 // of width to height, or 0
}

// Parse sets the ratio.
func (r *Ratio) Parse(text string) bool {
	*r = Ratio{Auto: strings.Contains(text, "auto")}
	r.Ratio, _ = Sum(strings.ReplaceAll(text, "auto", ""), 0)
	return true
}

// An IntrinsicSize is the size that stands in for contained content.
//
// https://drafts.csswg.org/css-sizing-4/#intrinsic-size-override
type IntrinsicSize struct {
	// Auto is set if the size that the content last had comes first.
	Auto bool
	Length
}

// Parse sets the size.
func (s *IntrinsicSize) Parse(text string) bool {
	text, s.Auto = strings.CutPrefix(text, "auto ")
	return s.Length.Parse(text)
}

// An Alignment is the value of a property such as align-self.
//
// https://drafts.csswg.org/css-align-3/#alignment-values
type Alignment struct {
	keyword.Keyword
	Safe, Unsafe bool
	Last         bool // of a baseline
}

// Parse sets the alignment.
func (a *Alignment) Parse(text string) bool {
	*a = Alignment{Keyword: keyword.Normal}
	for word := range strings.FieldsSeq(text) {
		switch word {
		case "safe":
			a.Safe = true
		case "unsafe":
			a.Unsafe = true
		case "last":
			a.Last = true
		case "first", "legacy":
		default:
			a.Keyword = keyword.Of(word)
		}
	}
	return a.Keyword != 0
}

// Content is what a pseudo-element shows.
//
// https://drafts.csswg.org/css-content-3/#content-property
type Content struct {
	// Exists is false for none and normal.
	Exists bool
	Parts  []ContentPart
}

// A ContentPart is some text, or the name of an attribute whose value is that.
type ContentPart struct{ Text, Attribute string }

// Parse sets the content. It fails for counters and images, and keeps the rest.
func (c *Content) Parse(text string) (whole bool) {
	*c = Content{Exists: text != "none" && text != "normal"}
	if !c.Exists {
		return true
	}
	whole = true
	shown := append(Split(text, '/'), "")[0] // the rest is for speech
	for _, part := range Split(shown, ' ') {
		switch name, argument := Function(part); {
		case isString(part):
			c.Parts = append(c.Parts, ContentPart{Text: Unquote(part)})
		case name == "attr":
			c.Parts = append(c.Parts, ContentPart{Attribute: strings.TrimSpace(argument)})
		case part == "open-quote":
			c.Parts = append(c.Parts, ContentPart{Text: "“"})
		case part == "close-quote":
			c.Parts = append(c.Parts, ContentPart{Text: "”"})
		case !strings.HasSuffix(part, "-quote"):
			whole = false
		}
	}
	return whole
}
