package style

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A block is a rule as written: what stands before its braces, and what is in them.
type block struct {
	prelude      string
	line         int
	declarations string
	children     []*block
	isStatement  bool // an at-rule that ends in a semicolon
	imports      *Import
}

const maxNesting = 64

// parseSheet splits a style sheet into rules. firstLine is where the text starts in its file.
//
// https://drafts.csswg.org/css-syntax/#parse-a-stylesheet
func parseSheet(text string, firstLine int) []*block {
	p := sheetParser{css.NewLexer(parse.NewInputString(text)), firstLine}
	var sheet block
	p.contents(&sheet, 0)
	return sheet.children
}

type sheetParser struct {
	lexer *css.Lexer
	line  int
}

func (p *sheetParser) contents(parent *block, level int) {
	var item, declarations strings.Builder
	line, depth := p.line, 0
	for {
		kind, data := p.lexer.Next()
		if item.Len() == 0 {
			line = p.line
		}
		p.line += strings.Count(string(data), "\n")
		closes := kind == css.ErrorToken || kind == css.RightBraceToken && depth == 0
		switch {
		case kind == css.CommentToken || kind == css.WhitespaceToken && item.Len() == 0:
		case kind == css.LeftBraceToken && depth == 0 && level < maxNesting && !strings.HasPrefix(item.String(), "--"):
			child := &block{prelude: strings.TrimSpace(item.String()), line: line}
			p.contents(child, level+1)
			parent.children = append(parent.children, child)
			item.Reset()
		case closes || kind == css.SemicolonToken && depth == 0:
			if strings.HasPrefix(item.String(), "@") {
				parent.children = append(parent.children, &block{prelude: strings.TrimSpace(item.String()), isStatement: true})
			} else if item.Len() > 0 {
				declarations.WriteString(item.String() + ";")
			}
			if item.Reset(); closes && (level > 0 || kind == css.ErrorToken) {
				parent.declarations = declarations.String()
				return
			}
		default:
			depth = max(depth+nesting(kind), 0)
			item.Write(data)
		}
	}
}

// Split cuts a value at each separator that is not inside brackets or quotes, and trims the parts.
// A space as the separator stands for any white space.
func Split(value string, separator byte) (parts []string) {
	var quote byte
	start, depth := 0, 0
	for i := 0; i <= len(value); i++ {
		c := separator
		if i < len(value) {
			c = value[i]
		}
		switch {
		case i == len(value) || quote == 0 && depth == 0 && (c == separator || separator == ' ' && (c == '\n' || c == '\t')):
			if part := strings.TrimSpace(value[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + 1
		case c == '\\' && i+1 < len(value):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		}
	}
	return parts
}

// Function splits "name(arguments)". The name is "" if the value is not a function.
func Function(value string) (name, arguments string) {
	name, arguments, ok := strings.Cut(value, "(")
	if !ok || !strings.HasSuffix(arguments, ")") {
		return "", ""
	}
	return strings.ToLower(name), arguments[:len(arguments)-1]
}
