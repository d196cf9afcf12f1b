package locator

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A Pattern is what some text must be.
type Pattern struct {
	text       string
	exact      bool
	cased      bool // a part, but in its own case
	expression *regexp.Regexp
}

// ParsePattern reads bare text, which may be anywhere and in any case; "quoted text", which must be the whole; or a
// /regular expression/ with flags.
func ParsePattern(source string) (p Pattern, err error) {
	if source == "" {
		return p, errors.New("the text to look for is missing")
	}
	if end := strings.LastIndexByte(source, '/'); source[0] == '/' && end > 0 {
		p.text = source[1:end]
		p.expression, err = compile(p.text, source[end+1:])
		return p, err
	}
	if content, rest, found := cutString(source); found && rest == "" {
		return Pattern{text: Normalize(content), exact: true}, nil
	}
	return Pattern{text: strings.ToLower(Normalize(source))}, nil
}

func compile(source, flags string) (*regexp.Regexp, error) {
	if strings.Trim(flags, "gimsu") != "" {
		return nil, fmt.Errorf("/%s/%s has unknown flags; quote text that starts with a slash", source, flags)
	}
	return regexp.Compile("(?" + strings.NewReplacer("g", "", "u", "").Replace(flags) + ":" + source + ")")
}

// Matches reports whether text fits. Only a regular expression sees its white space as it is.
func (p Pattern) Matches(text string) bool {
	switch {
	case p.expression != nil:
		return p.expression.MatchString(text)
	case p.exact:
		return Normalize(text) == p.text
	case p.cased:
		return strings.Contains(Normalize(text), p.text)
	}
	return strings.Contains(strings.ToLower(Normalize(text)), p.text)
}

// Normalize trims text, makes each run of white space one space, and drops the invisible hints for line breaks.
func Normalize(text string) string {
	text = strings.ReplaceAll(text, "\u200b", "")
	text = strings.ReplaceAll(text, "\u00ad", "")
	return strings.Join(strings.Fields(text), " ")
}
