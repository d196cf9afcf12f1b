package style

import (
	"bytes"
	"strings"
	"sync/atomic"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A block is a rule as written: what stands before its braces, and what is in them.
type block struct {
	prelude      string
	line         int
	declarations string
	children     []*block
	isStatement  bool // an at-rule that ends in a semicolon
	imports      *Import
	// isNested is set for declarations that follow a rule inside another. They have no prelude.
	isNested bool

	// These are made when first needed.
	parsed    Declarations
	selectors *selectorList
	readings  *readings
	serial    int64
	digest    digest // of the declarations, once there is a serial number
	fontFace  *FontFaceRule
	object    *Rule
}

// serials is shared by all pages, which only compare its numbers for equality.
var serials atomic.Int64

// serialNumber tells the block's declarations from any others.
func (b *block) serialNumber() int64 {
	if b.serial == 0 {
		b.serial = serials.Add(1)
		b.digest = digest(1).with(b.declarations)
	}
	return b.serial
}

// takeDeclarations gives a block those that have been read since its last child.
//
// https://drafts.csswg.org/css-nesting/#nested-declarations-rule
func (b *block) takeDeclarations(text *strings.Builder) {
	switch {
	case text.Len() == 0:
	case len(b.children) == 0 && !holdsOnlyRules(b.prelude):
		b.declarations = text.String()
	default:
		b.children = append(b.children, &block{declarations: text.String(), line: b.line, isNested: true})
	}
	text.Reset()
}

// parseSheet splits a style sheet into rules. firstLine is where the text starts in its file.
//
// https://drafts.csswg.org/css-syntax/#parse-a-stylesheet
func parseSheet(text string, firstLine int) []*block {
	p := sheetParser{css.NewLexer(parse.NewInputString(text)), firstLine}
	var sheet block
	p.contents(&sheet, 0, true)
	return sheet.children
}

type sheetParser struct {
	lexer *css.Lexer
	line  int
}

// An item is the text of a declaration or of a rule's prelude, as far as it has been read.
type item struct {
	strings.Builder
	line      int
	open      []css.TokenType // the tokens that would close its open brackets
	commented bool            // whether a comment follows its text
}

// contents reads a block up to its closing brace, or the sheet if level is 0.
// Where only rules can stand, a stray semicolon is part of the next rule's prelude, and spoils it.
//
// https://drafts.csswg.org/css-syntax/#consume-block-contents
func (p *sheetParser) contents(parent *block, level int, onlyRules bool) {
	var declarations strings.Builder
	current := &item{}
	for {
		kind, data := p.lexer.Next()
		if current.Len() == 0 {
			current.line = p.line
		}
		p.line += bytes.Count(data, []byte("\n"))
		text := current.String()
		atRule := strings.HasPrefix(text, "@")
		outside := len(current.open) == 0
		ends := kind == css.ErrorToken || kind == css.RightBraceToken && outside && level > 0
		switch {
		case kind == css.CommentToken:
			current.commented = true
		case text == "" && kind == css.WhitespaceToken:
		case text == "" && level == 0 && (kind == css.CDOToken || kind == css.CDCToken):
		case kind == css.LeftBraceToken && outside && level < values.MaxNesting &&
			(onlyRules || !strings.HasPrefix(text, "--")):
			child := &block{prelude: strings.TrimSpace(text), line: current.line}
			p.contents(child, level+1, onlyRules && holdsOnlyRules(text))
			parent.takeDeclarations(&declarations)
			parent.children = append(parent.children, child)
			current = &item{}
		case ends || kind == css.SemicolonToken && outside && (atRule || !onlyRules):
			if atRule {
				parent.children = append(parent.children, &block{prelude: strings.TrimSpace(text), isStatement: true})
			} else if text != "" && !onlyRules {
				declarations.WriteString(text + current.closers() + ";")
			}
			if ends {
				parent.takeDeclarations(&declarations)
				return
			}
			current = &item{}
		default:
			current.add(kind, data)
		}
	}
}

var groupRule = lazy.Regexp(`(?i)^@(media|supports|layer|container|starting-style|(-webkit-)?keyframes)\b`)

// holdsOnlyRules reports whether the block after a prelude takes no declarations, outside a style rule.
func holdsOnlyRules(prelude string) bool {
	return strings.HasPrefix(prelude, "@") && groupRule().MatchString(prelude)
}

// add appends a token. A bracket closes only the one that it matches.
//
// https://drafts.csswg.org/css-syntax/#consume-simple-block
func (it *item) add(kind css.TokenType, data []byte) {
	switch kind {
	case css.LeftBraceToken:
		it.open = append(it.open, css.RightBraceToken)
	case css.LeftBracketToken:
		it.open = append(it.open, css.RightBracketToken)
	case css.LeftParenthesisToken, css.FunctionToken:
		it.open = append(it.open, css.RightParenthesisToken)
	default:
		if last := len(it.open) - 1; last >= 0 && it.open[last] == kind {
			it.open = it.open[:last]
		}
	}
	// A comment parts two words, but not a word and the punctuation after it.
	if text := it.String(); it.commented && text != "" && isWordByte(text[len(text)-1]) && isWordByte(data[0]) {
		it.WriteByte(' ')
	}
	it.commented = false
	it.Write(data)
}

// closers returns the parentheses that the end of the sheet closes.
func (it *item) closers() string { return strings.Repeat(")", len(it.open)) }

func isWordByte(c byte) bool {
	return c == '-' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
