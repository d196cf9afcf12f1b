package grammar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A Value is a list of component values, without the white space.
//
// https://drafts.csswg.org/css-syntax/#component-value
type Value []component

type component struct {
	token  css.TokenType
	text   string // in lower case: the unit of a numeric token, or else the whole of it
	number float64
	inner  Value // of a function or a block
}

// maxDepth bounds the nesting of functions.
const maxDepth = 64

// ParseValue reads the value of a declaration. It is not well formed if no property could take it.
//
// https://drafts.csswg.org/css-syntax/#typedef-declaration-value
func ParseValue(text string) (v Value, wellFormed bool) {
	return parseUntil(css.NewLexer(parse.NewInputString(text)), css.ErrorToken, 0)
}

func parseUntil(lexer *css.Lexer, closer css.TokenType, depth int) (v Value, wellFormed bool) {
	for {
		token, data := lexer.Next()
		c := component{token: token}
		switch token {
		case css.ErrorToken, closer:
			return v, true
		case css.WhitespaceToken, css.CommentToken:
			continue
		case css.BadStringToken, css.BadURLToken, css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
			return nil, false
		case css.NumberToken, css.PercentageToken, css.DimensionToken:
			digits := parse.Number(data)
			c.number, _ = strconv.ParseFloat(string(data[:digits]), 64)
			c.text = strings.ToLower(string(data[digits:]))
			if token == css.NumberToken && strings.ContainsAny(string(data), ".eE") {
				c.text = fractional
			}
		case css.StringToken, css.URLToken:
		case css.CustomPropertyNameToken:
			c = component{token: css.IdentToken, text: string(data)}
		default:
			c.text = strings.ToLower(string(data))
		}
		if depth == 0 && (token == css.SemicolonToken || c.text == "!") {
			return nil, false
		}
		if end, opens := closerOf(token); opens {
			if depth == maxDepth {
				return nil, false
			}
			if c.inner, wellFormed = parseUntil(lexer, end, depth+1); !wellFormed {
				return nil, false
			}
		}
		v = append(v, c)
	}
}

// fractional stands in for the unit of a number that is not written as an integer.
const fractional = "."

func closerOf(token css.TokenType) (closer css.TokenType, opens bool) {
	switch token {
	case css.FunctionToken, css.LeftParenthesisToken:
		return css.RightParenthesisToken, true
	case css.LeftBracketToken:
		return css.RightBracketToken, true
	case css.LeftBraceToken:
		return css.RightBraceToken, true
	}
	return 0, false
}

// Keyword returns the value, in lower case, if it is one identifier.
func (v Value) Keyword() (name string, isKeyword bool) {
	if len(v) != 1 || v[0].token != css.IdentToken {
		return "", false
	}
	return v[0].text, true
}

// IsWideKeyword reports whether every property takes a keyword.
//
// https://drafts.csswg.org/css-values-4/#common-keywords
func IsWideKeyword(name string) bool {
	return slices.Contains([]string{"inherit", "initial", "unset", "revert", "revert-layer"}, name)
}

// IsSubstituted reports whether the value has a function such as var(), so that it can only be judged when computed.
//
// https://drafts.csswg.org/css-values-5/#arbitrary-substitution
func (v Value) IsSubstituted() bool {
	return slices.ContainsFunc(v, func(c component) bool {
		switch c.text {
		case "var(":
			return len(c.inner) > 0 && strings.HasPrefix(c.inner[0].text, "--")
		case "env(", "attr(", "if(":
			return len(c.inner) > 0
		}
		return c.token == css.FunctionToken && strings.HasPrefix(c.text, "--") || c.inner.IsSubstituted()
	})
}
