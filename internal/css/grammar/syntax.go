// Package grammar matches CSS values against the grammars in which the standards define them.
//
// https://drafts.csswg.org/css-values-4/#value-defs
package grammar

import (
	"math"
	"strconv"
	"strings"
)

// A Term is a grammar, or a part of one.
type Term struct {
	kind     termKind
	name     string  // of a keyword, a type or a function; the text of a literal
	children []*Term // one, for a function, a block or a repetition
	// least and most bound the value of a numeric type, or the count of a repetition.
	least, most float64
}

type termKind uint8

const (
	// The combinators, the loosest first.
	oneOf    termKind = iota // a | b
	anyOf                    // a || b
	allOf                    // a && b
	sequence                 // a b

	keyword
	literal   // such as "/"
	reference // <type>, <function()> or <'property'>
	nested    // a function, or a block in square brackets
	repeated  // a*, a+, a? or a{1,4}
	listed    // a#
	nonEmpty  // [ a? b? ]!
)

var combinators = [...]string{oneOf: "|", anyOf: "||", allOf: "&&"}

// Parse reads a grammar of a standard. What it cannot read matches nothing.
func Parse(syntax string) *Term { return (&parser{syntax}).combination(oneOf) }

type parser struct{ rest string }

func (p *parser) accept(text string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(p.rest, " "), text)
	if found = found && (text != "|" || !strings.HasPrefix(rest, "|")); found {
		p.rest = rest
	}
	return found
}

// until returns what comes before a mark, and passes both.
func (p *parser) until(mark string) (text string) {
	text, p.rest, _ = strings.Cut(p.rest, mark)
	return text
}

func (p *parser) atEndOfSequence() bool {
	p.rest = strings.TrimLeft(p.rest, " ")
	return p.rest == "" || strings.ContainsAny(p.rest[:1], "|&])") || strings.HasPrefix(p.rest, "']'")
}

// https://drafts.csswg.org/css-values-4/#component-combinators
func (p *parser) combination(kind termKind) *Term {
	t := &Term{kind: kind}
	if kind == sequence {
		for !p.atEndOfSequence() {
			t.children = append(t.children, p.multiplied(p.component()))
		}
	} else {
		for more := true; more; more = p.accept(combinators[kind]) {
			t.children = append(t.children, p.combination(kind+1))
		}
	}
	if len(t.children) == 1 {
		return t.children[0]
	}
	return t
}

// https://drafts.csswg.org/css-values-4/#component-types
func (p *parser) component() *Term {
	inside := func(end string) *Term {
		defer p.accept(end)
		return p.combination(oneOf)
	}
	switch {
	case p.accept("["):
		return inside("]")
	case p.accept("'['"):
		return &Term{kind: nested, name: "[", children: []*Term{inside("']'")}}
	case p.accept("'"):
		return &Term{kind: literal, name: p.until("'")}
	case p.accept("<"):
		return referenceTo(p.until(">"))
	}
	end := strings.IndexFunc(p.rest+" ", func(r rune) bool { return !isNameCharacter(r) })
	name := strings.ToLower(p.rest[:end])
	p.rest = p.rest[end:]
	if rest, isFunction := strings.CutPrefix(p.rest, "("); isFunction {
		p.rest = rest
		return &Term{kind: nested, name: name + "(", children: []*Term{inside(")")}}
	}
	if name == "" {
		name, p.rest = p.rest[:1], p.rest[1:]
		return &Term{kind: literal, name: name}
	}
	return &Term{kind: keyword, name: name}
}

func isNameCharacter(r rune) bool {
	return r == '-' || r == '_' || r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z'
}

// https://drafts.csswg.org/css-values-4/#numeric-ranges
func referenceTo(text string) *Term {
	name, bounds, _ := strings.Cut(text, "[")
	least, most, _ := strings.Cut(strings.Trim(bounds, "] "), ",")
	return &Term{kind: reference, name: strings.TrimSpace(name), least: bound(least, -1), most: bound(most, 1)}
}

// bound reads a number with any unit. Without one it is infinite.
func bound(text string, sign int) float64 {
	n, err := strconv.ParseFloat(strings.Trim(text, " %abcdefghijklmnopqrstuvwxyzH"), 64)
	if err != nil {
		return math.Inf(sign)
	}
	return n
}

// https://drafts.csswg.org/css-values-4/#component-multipliers
func (p *parser) multiplied(t *Term) *Term {
	if p.rest == "" || !strings.ContainsAny(p.rest[:1], "*+?#!{") {
		return t
	}
	mark := p.rest[0]
	p.rest = p.rest[1:]
	many := &Term{kind: repeated, children: []*Term{t}, least: 1, most: math.Inf(1)}
	switch mark {
	case '*':
		many.least = 0
	case '?':
		many.least, many.most = 0, 1
	case '!':
		many.kind = nonEmpty
	case '#':
		many.kind = listed
	}
	if mark == '{' || mark == '#' && p.accept("{") {
		counts := strings.Split(p.until("}"), ",")
		many.least, many.most = bound(counts[0], 1), bound(counts[len(counts)-1], 1)
	}
	return p.multiplied(many)
}
