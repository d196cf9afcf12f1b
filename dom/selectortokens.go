package dom

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

type token struct {
	kind css.TokenType
	text string
}

func selectorTokens(text string) (tokens []token) {
	// https://drafts.csswg.org/css-syntax/#input-preprocessing
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\x00", "\uFFFD")
	if (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 {
		text += "\uFFFD"
	}
	lexer := css.NewLexer(parse.NewInputString(text))
	for kind, data := lexer.Next(); kind != css.ErrorToken; kind, data = lexer.Next() {
		if kind == css.CustomPropertyNameToken {
			kind = css.IdentToken
		}
		if kind != css.CommentToken {
			tokens = append(tokens, token{kind, string(data)})
		}
	}
	return tokens
}

var cssEscape = lazy.Regexp(`(?s)\\([0-9a-fA-F]{1,6})[ \t\n\f\r]?|\\(.)`)

// https://drafts.csswg.org/css-syntax/#consume-escaped-code-point
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return cssEscape().ReplaceAllStringFunc(s, func(escape string) string {
		code, err := strconv.ParseInt(strings.TrimRight(escape[1:], infra.Whitespace), 16, 32)
		if err != nil {
			return strings.TrimPrefix(escape[1:], "\n")
		}
		if code == 0 {
			code = utf8.RuneError
		}
		return string(rune(code))
	})
}
