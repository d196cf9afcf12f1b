package engine

import (
	"slices"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// tokens are the significant tokens of a script: enough to find where a statement ends, with no syntax tree.
type tokens []token

type token struct {
	source     string
	start, end int
	closer     int // for an opening bracket, the index of its match
	kind       js.TokenType
	newLine    bool // a line break precedes it
	endsValue  bool // an operator may follow it, and a regular expression may not
}

var (
	headed        = []string{"if", "for", "while", "with", "await"}
	valueKeywords = []string{"this", "super", "null", "true", "false", "++", "--"}
	valueKinds    = []js.TokenType{js.StringToken, js.RegExpToken, js.TemplateToken, js.PrivateIdentifierToken}
)

func (t token) isOperand() bool {
	if js.IsIdentifier(t.kind) {
		return t.source != "of"
	}
	return js.IsNumeric(t.kind) || slices.Contains(valueKinds, t.kind) || slices.Contains(valueKeywords, t.source)
}

// startsStatement reports whether the token cannot go on with an expression from the line before.
func (t token) startsStatement() bool {
	if js.IsIdentifierName(t.kind) {
		return t.source != "in" && t.source != "instanceof"
	}
	isLiteral := js.IsNumeric(t.kind) || t.kind == js.StringToken
	return isLiteral || slices.Contains([]string{"{", "++", "--", "!", "~"}, t.source)
}

// scan returns nil if the script has a lexical error.
func scan(text string) (t tokens) {
	input := parse.NewInputString(text)
	lexer := js.NewLexer(input)
	t = make(tokens, 0, len(text)/4)
	var open []int
	newLine := false
	for {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && (len(t) == 0 || !t[len(t)-1].endsValue) {
			kind, data = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			if input.Offset() < len(text) {
				return nil
			}
			return t
		case js.WhitespaceToken, js.CommentToken:
			continue
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			newLine = true
			continue
		default:
		}
		end := input.Offset()
		next := token{kind: kind, source: text[end-len(data) : end], start: end - len(data), end: end, newLine: newLine}
		next.endsValue = next.isOperand() || t.text(len(t)-1) == "."
		switch kind {
		case js.OpenParenToken, js.OpenBracketToken, js.OpenBraceToken, js.TemplateStartToken:
			open = append(open, len(t))
		case js.CloseParenToken, js.CloseBracketToken, js.CloseBraceToken, js.TemplateEndToken:
			if len(open) == 0 {
				return nil
			}
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			t[opener].closer = len(t)
			next.endsValue = kind != js.CloseParenToken || !t.isHead(opener)
		default:
		}
		t = append(t, next)
		newLine = false
	}
}

// isHead reports whether the parenthesis at i starts the head of a statement such as "if".
func (t tokens) isHead(i int) bool {
	keyword := t.text(i - 1)
	return slices.Contains(headed, keyword) && t.text(i-2) != "." && (keyword != "await" || t.text(i-2) == "for")
}

func (t tokens) text(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].source
}

// skip returns the index after the token at i, or after the brackets that it opens.
func (t tokens) skip(i int) int {
	if i < len(t) {
		i = max(i, t[i].closer)
	}
	return i + 1
}

func (t tokens) isLabel(i int) bool {
	return i >= 0 && t.text(i+1) == ":" && js.IsIdentifier(t[i].kind) && t.text(i-1) != "case" && t.text(i-1) != "."
}

// endOfStatement returns the index after the statement that starts at i.
func (t tokens) endOfStatement(i int) int {
	switch word := t.text(i); {
	case i >= len(t):
		return i + 1
	case word == "{":
		return t.skip(i)
	case t.isLabel(i):
		return t.endOfStatement(i + 2)
	case word == "for" && t.text(i+1) == "await":
		return t.endOfStatement(t.skip(i + 2))
	case word == "for" || word == "while" || word == "with" || word == "switch":
		return t.endOfStatement(t.skip(i + 1))
	case word == "if":
		i = t.endOfStatement(t.skip(i + 1))
		if t.text(i) == "else" {
			return t.endOfStatement(i + 1)
		}
		return i
	case word == "do":
		i = t.skip(t.endOfStatement(i+1) + 1)
		if t.text(i) == ";" {
			i++
		}
		return i
	case word == "try":
		for i = t.skip(i + 1); t.text(i) == "catch" || t.text(i) == "finally"; i = t.skip(i) {
			i++
			if t.text(i) == "(" {
				i = t.skip(i)
			}
		}
		return i
	}
	for ; t.text(i) != ";"; i = t.skip(i) {
		if next := t.skip(i); next >= len(t) || t.text(next) == "}" || t.insertsSemicolon(next) {
			return next
		}
	}
	return i + 1
}

// https://tc39.es/ecma262/#sec-automatic-semicolon-insertion
func (t tokens) insertsSemicolon(before int) bool {
	previous := t[before-1]
	next := t[before]
	if !next.newLine || next.source == ";" {
		return false
	}
	if slices.Contains([]string{"break", "continue", "return", "yield"}, previous.source) {
		return true
	}
	return previous.endsValue && next.startsStatement()
}
