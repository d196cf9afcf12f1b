package cjsexports

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

type token struct {
	kind   js.TokenType
	text   string
	spaced bool // white space or a comment precedes it
	depth  int  // how many brackets are around it
}

func (t token) isName() bool   { return js.IsIdentifierName(t.kind) }
func (t token) isString() bool { return t.kind == js.StringToken }

// value returns what a string stands for.
func (t token) value() string {
	content := t.text[1 : len(t.text)-1]
	if unquoted, err := strconv.Unquote(`"` + strings.ReplaceAll(content, `\'`, "'") + `"`); err == nil {
		return unquoted
	}
	return content
}

var (
	statementHeads = []string{"if", "for", "while", "with"}
	valueEnds      = []string{"this", "super", "null", "true", "false", "++", "--", "]"}
)

// scan returns the significant tokens of a script, as far as its first lexical error.
func scan(text string) (tokens []token) {
	input := parse.NewInputString(text)
	lexer := js.NewLexer(input)
	var (
		previous   token
		spaced     bool
		afterValue bool   // a slash would divide, rather than start a regular expression
		heads      []bool // for each open bracket, whether a statement follows its end
	)
	for {
		kind, data := lexer.Next()
		if !afterValue && (kind == js.DivToken || kind == js.DivEqToken) {
			kind, data = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			return tokens
		case js.WhitespaceToken, js.CommentToken, js.LineTerminatorToken, js.CommentLineTerminatorToken:
			spaced = true
			continue
		default:
		}
		t := token{kind: kind, text: text[input.Offset()-len(data) : input.Offset()], depth: len(heads)}
		t.spaced = spaced
		spaced = false
		afterValue = js.IsIdentifier(kind) || js.IsNumeric(kind) || previous.text == "." ||
			slices.Contains(valueEnds, t.text)
		switch kind {
		case js.StringToken, js.RegExpToken, js.TemplateToken, js.TemplateEndToken, js.PrivateIdentifierToken:
			afterValue = true
		case js.OpenParenToken:
			heads = append(heads, slices.Contains(statementHeads, previous.text))
		case js.OpenBraceToken:
			// An object is hardly ever divided, so a brace is taken to end a block.
			heads = append(heads, true)
		case js.CloseParenToken, js.CloseBraceToken:
			if t.depth > 0 {
				t.depth--
				afterValue = !heads[t.depth]
				heads = heads[:t.depth]
			}
		default:
		}
		tokens = append(tokens, t)
		previous = t
	}
}
