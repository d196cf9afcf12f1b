package typescript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	end        kind = iota
	name            // an identifier, a keyword or a private name
	literal         // a number or a string
	punctuator      // a backquote too. A ">" is always one by itself, since it may close a list of types.
)

// A scanner reads one token ahead. It is a value, so a copy can look further or go back.
type scanner struct {
	text        string
	kind        kind
	token       string
	start       int
	previousEnd int
	onNewLine   bool
}

// punctuators are those of several characters, longest first.
var punctuators = []string{
	"...", "===", "!==", "**=", "<<=", "&&=", "||=", "??=",
	"=>", "==", "!=", "<=", "++", "--", "**", "&&", "||", "??", "?.", "<<",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

func isInName(r rune) bool {
	if r > unicode.MaxASCII {
		return !isSpace(r)
	}
	return r == '$' || r == '_' || r == '\\' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// span returns the length of the start of a text whose characters pass a test.
func span(text string, passes func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, passes))
}

func (s *scanner) fail() {
	if s.kind == end {
		panic(&Error{Message: "Unexpected end of input"})
	}
	panic(&Error{Message: "Unexpected token '" + s.token + "'"})
}

func (s *scanner) next() { s.resumeAt(s.start + len(s.token)) }

// resumeAt reads the first token after a place.
func (s *scanner) resumeAt(at int) {
	s.previousEnd = at
	s.start = at + s.blanks(s.text[at:])
	s.onNewLine = strings.ContainsFunc(s.text[at:s.start], isLineBreak)
	rest := s.text[s.start:]
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		s.kind = end
	case startsWithDigit(strings.TrimPrefix(rest, ".")):
		s.kind = literal // the sign of an exponent reads as an operator, which does no harm
		size = span(rest, func(r rune) bool { return r == '.' || isInName(r) })
	case first == '#' || isInName(first):
		s.kind = name
		size += span(rest[size:], isInName)
	case first == '"' || first == '\'':
		s.kind = literal
		size = s.until(s.start+1, string(first)) + 1 - s.start
	default:
		s.kind = punctuator
		i := slices.IndexFunc(punctuators, func(p string) bool { return strings.HasPrefix(rest, p) })
		if i >= 0 && (punctuators[i] != "?." || !startsWithDigit(rest[2:])) {
			size = len(punctuators[i])
		}
	}
	s.token = rest[:size]
}

// blanks returns the length of the white space and the comments that a text starts with.
func (s *scanner) blanks(text string) (n int) {
	for {
		n += span(text[n:], isSpace)
		switch rest := text[n:]; {
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#!"):
			n += span(rest, func(r rune) bool { return !isLineBreak(r) })
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				panic(&Error{Message: "Unterminated comment"})
			}
			n += len(comment) + len("/**/")
		default:
			return n
		}
	}
}

// until returns the place of the first of some texts that no backslash escapes.
func (s *scanner) until(from int, stops ...string) int {
	for at := from; at < len(s.text); at++ {
		if slices.ContainsFunc(stops, func(stop string) bool { return strings.HasPrefix(s.text[at:], stop) }) {
			return at
		}
		if s.text[at] == '\\' {
			at++
		}
	}
	panic(&Error{Message: "Unterminated literal"})
}

func (s *scanner) regularExpression() {
	at := s.until(s.start+1, "/", "[")
	for s.text[at] == '[' {
		at = s.until(s.until(at, "]"), "/", "[")
	}
	s.resumeAt(at + 1 + span(s.text[at+1:], isInName))
}

// template reads one, with inner for each of its substitutions.
func (s *scanner) template(inner func()) {
	at := s.until(s.start+1, "`", "${")
	for s.text[at] == '$' {
		s.resumeAt(at + len("${"))
		inner()
		if s.token != "}" {
			s.fail()
		}
		at = s.until(s.start+1, "`", "${")
	}
	s.resumeAt(at + 1)
}

func (s *scanner) is(tokens ...string) bool { return slices.Contains(tokens, s.token) }

func (s *scanner) eat(tokens ...string) bool {
	found := s.is(tokens...)
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(token string) {
	if !s.eat(token) {
		s.fail()
	}
}

func (s *scanner) name() {
	if s.kind != name {
		s.fail()
	}
	s.next()
}

// peek returns the scanner as it will be one token on.
func (s *scanner) peek() *scanner {
	ahead := *s
	ahead.next()
	return &ahead
}

// list reads items, with commas between them, up to a closing token, and that too.
func (s *scanner) list(closing string, item func()) {
	for !s.eat(closing) {
		if !s.eat(",") {
			before := s.start
			item()
			if s.start == before {
				s.fail()
			}
		}
	}
}
