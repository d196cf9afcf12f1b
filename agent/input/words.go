package input

import (
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/locator"
)

// cutWord splits off the first word, or the first quoted phrase.
func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if s != "" && (s[0] == '"' || s[0] == '\'') {
		if word, rest, closed := strings.Cut(s[1:], s[:1]); closed {
			return word, strings.TrimSpace(rest)
		}
	}
	if end := strings.IndexAny(s, " \t"); end >= 0 {
		return s[:end], strings.TrimSpace(s[end:])
	}
	return s, ""
}

// cutNumber splits off a whole number that is the last word.
func cutNumber(s string) (before string, n float64, ok bool) {
	start := strings.LastIndexAny(s, " \t") + 1
	number, err := strconv.Atoi(strings.TrimSuffix(strings.ToLower(s[start:]), "px"))
	return strings.TrimSpace(s[:start]), float64(number), err == nil
}

func unquote(s string) string {
	if word, rest := cutWord(s); rest == "" {
		return word
	}
	return s
}

// quote keeps a phrase together for [cutWord], if it has a quotation mark to spare.
func quote(phrase string) string {
	for _, mark := range []string{`"`, `'`} {
		if strings.ContainsAny(phrase, " \t\"'") && !strings.Contains(phrase, mark) {
			return mark + phrase + mark
		}
	}
	return phrase
}

// cutSelector splits off the first word or quoted phrase, with those that ">>" joins to it.
func cutSelector(s string) (selector, rest string) {
	selector, rest = cutPart(s)
	for {
		word, after := cutPart(rest)
		isOpen := strings.HasSuffix(selector, locator.Separator)
		goesOn := strings.HasPrefix(rest, locator.Separator) && after != ""
		if rest == "" || !isOpen && !goesOn {
			return selector, rest
		}
		selector += " " + word
		rest = after
	}
}

// cutPart is [cutWord] for a part of a selector, whose own quotes and brackets hold it together.
func cutPart(s string) (part, rest string) {
	s = strings.TrimSpace(s)
	if strings.IndexAny(s, `"'`) == 0 {
		return cutWord(s)
	}
	for end := 0; ; end += len(locator.Separator) {
		next := locator.Index(s[end:], " ", "\t", locator.Separator)
		if next < 0 {
			return cutUnclosed(s, end)
		}
		end += next
		if !strings.HasPrefix(s[end:], locator.Separator) {
			return s[:end], strings.TrimSpace(s[end:])
		}
	}
}

// cutUnclosed takes all of s, unless a bracket in its last part, which begins at start, is left open.
func cutUnclosed(s string, start int) (part, rest string) {
	if locator.Index(s[start:]+" ", " ") < 0 {
		return cutWord(s)
	}
	return s, ""
}

// cutAfterChain splits text at the first mark that follows a whole selector.
func cutAfterChain(text, mark string) (chain, rest string, found bool) {
	for start := 0; ; {
		start = len(text) - len(strings.TrimSpace(text[start:]))
		next := locator.Index(text[start:], mark, locator.Separator)
		if next < 0 {
			return text, "", false
		}
		if rest, found := strings.CutPrefix(text[start+next:], mark); found {
			return strings.TrimSpace(text[:start+next]), strings.TrimSpace(rest), true
		}
		start += next + len(locator.Separator)
	}
}

// tidyChain takes the quotes off the parts of a selector, and checks it.
func tidyChain(chain *string) error {
	*chain = locator.Join(sequences.Map(locator.Split(*chain), unquote))
	_, err := locator.Parse(*chain)
	return err
}

// quoteChain is the reverse of [tidyChain].
func quoteChain(chain string) string {
	return locator.Join(sequences.Map(locator.Split(chain), func(part string) string {
		if _, rest := cutPart(part); rest == "" && !locator.IsCSS(part) {
			return part
		}
		return quote(part)
	}))
}
