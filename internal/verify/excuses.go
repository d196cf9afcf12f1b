package verify

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/loopsim/loopsim/internal/lazy"
)

const digits = "0123456789"

var (
	// A word is also a whole number with its unit, an id or a time of day.
	word   = lazy.Regexp(`[\w+-]+(?:[.:]\d[\w+-]*)*`)
	number = lazy.Regexp(`-?\d+(?:\.\d+)?(?:e[+-]?\d+)?`)
	// The seconds of a time of day, and the lines of a stack, which engines word in their own ways.
	seconds = lazy.Regexp(`(\d:\d\d):\d\d(?:\.\d+)?`)
	stack   = lazy.Regexp(`\n\s+at .*`)
	blobURL = lazy.Regexp(`(blob:\S+/)[\w-]+`)
)

// shape returns a text without its numbers.
func shape(text string) string { return number().ReplaceAllString(text, "0") }

// isExcused reports whether a text of Chrome's differs from the model's only by time, chance or rounding. Each word
// that differs needs a reason of its own, so a timing does not excuse the count beside it.
func isExcused(model, chrome string, variants []variant[string]) bool {
	ours, layout := split(model)
	theirs, theirLayout := split(chrome)
	if layout != theirLayout {
		return false
	}
	others := partsOf(variants, func(text string) ([]string, bool) {
		words, otherLayout := split(text)
		return words, otherLayout == layout
	})
	for i := range ours {
		explains := func(other variant[[]string]) bool {
			return varies(ours[i], theirs[i], other.part[i], other.byChance)
		}
		if ours[i] != theirs[i] && !isRounding(ours[i], theirs[i]) && !slices.ContainsFunc(others, explains) {
			return false
		}
	}
	return true
}

// split returns the words of a text, and what is left around them.
func split(text string) (words []string, layout string) {
	text = seconds().ReplaceAllString(text, "$1")
	text = stack().ReplaceAllString(text, "")
	text = blobURL().ReplaceAllString(text, "$1")
	return word().FindAllString(text, -1), word().ReplaceAllString(text, "w")
}

// varies reports whether a witness has a word otherwise than the model, in a way that could also give Chrome's.
func varies(model, chrome, witness string, byChance bool) bool {
	const shortestID = 5
	mayBeID := min(len(model), len(chrome)) >= shortestID &&
		slices.ContainsFunc([]string{model, chrome, witness}, isCode)
	switch {
	case witness == model:
		return false
	case byChance:
		// Chrome has the model's Math.random, so only the ids of crypto and of frames are left to chance.
		return mayBeID
	}
	return chrome == witness || shape(model) == shape(chrome) || mayBeID
}

// isCode reports whether a word is none of a language.
func isCode(word string) bool {
	return strings.ContainsAny(word, digits) || strings.ContainsFunc(word[1:], unicode.IsUpper)
}

// isRounding reports whether two words have the same numbers but for their last digits, or for part of a pixel.
func isRounding(a, b string) bool {
	if shape(a) != shape(b) {
		return false
	}
	return slices.EqualFunc(number().FindAllString(a, -1), number().FindAllString(b, -1), func(p, q string) bool {
		x, _ := strconv.ParseFloat(p, 64)
		y, _ := strconv.ParseFloat(q, 64)
		switch {
		case !strings.ContainsAny(p+q, ".e"):
			return p == q
		case strings.HasSuffix(a, "px"):
			return math.Abs(x-y) < 1
		}
		return math.Abs(x-y) <= 1e-12*max(math.Abs(x), 1)
	})
}
