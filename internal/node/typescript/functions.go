package typescript

import "strings"

func (s *scanner) startsFunction() bool {
	return s.is("function") || s.is("async") && s.peek().is("function") && !s.peek().onNewLine
}

// function reads one, and reports whether it has a body, which an overload has not.
func (p *parser) function() bool {
	p.eat("async")
	p.next()
	p.eat("*")
	if p.kind == name {
		p.next()
	}
	p.signature()
	return p.body()
}

func (p *parser) body() bool {
	if !p.is("{") {
		p.eat(";")
		return false
	}
	p.block()
	return true
}

func (p *parser) signature() {
	p.generics()
	p.parameters()
	p.annotation()
}

func (p *parser) parameters() {
	p.expect("(")
	if from := p.start; p.is("this") {
		p.next()
		p.annotation()
		p.eat(",")
		p.blankFrom(from)
	}
	p.list(")", func() {
		for p.is("public", "private", "protected", "readonly", "override") && p.peek().kind == name &&
			!p.peek().is("as", "satisfies", "in", "instanceof") {
			p.refuse("TypeScript parameter property")
			p.next()
		}
		p.eat("...")
		p.binding()
		if !p.is(",", ")") {
			p.fail()
		}
	})
}

// binding reads a name or a pattern, with its type and its value.
func (p *parser) binding() {
	if p.is("{", "[") {
		p.primary()
	} else {
		p.name()
	}
	if !p.onNewLine {
		p.drop("?", "!")
	}
	p.annotation()
	if p.eat("=") {
		p.item()
	}
}

// arrow reads an arrow function, if one comes next.
func (p *parser) arrow(beforeColon bool) bool {
	start := p.start
	if p.notArrows[start] || !p.is("(", "<", "async") && (p.kind != name || !p.followedByArrow()) {
		return false
	}
	var ambiguous bool
	head := func() bool {
		ambiguous = p.arrowHead() && beforeColon
		if !p.eat("=>") {
			return false
		}
		if ambiguous {
			// In a ? (b) : c => d, the colon is the conditional's.
			p.arrowBody(true)
			return p.is(":")
		}
		return true
	}
	if !p.attempt(head) {
		p.notArrows[start] = true
		return false
	}
	if !ambiguous {
		p.arrowBody(beforeColon)
	}
	return true
}

func (s *scanner) followedByArrow() bool {
	rest := s.text[s.start+len(s.token):]
	return strings.HasPrefix(rest[s.blanks(rest):], "=>")
}

// arrowHead reads what comes before the arrow, and reports whether that has a return type.
// No line may end before the arrow or after a return or an async, so a parenthesis moves over a type that has one.
func (p *parser) arrowHead() (typed bool) {
	if p.is("async") && !p.followedByArrow() {
		p.next()
	}
	if p.kind == name {
		p.next()
		return false
	}
	from := p.start
	p.generics()
	open := p.start
	edits := len(p.edits)
	p.parameters()
	if strings.ContainsFunc(p.text[from:open], isLineBreak) {
		p.edits[edits-1] = edit{from: from, to: open + 1, first: '('}
	}
	closed := p.previousEnd - 1
	typed = p.is(":")
	p.annotation()
	if strings.ContainsFunc(p.text[closed:p.previousEnd], isLineBreak) {
		p.blank(edit{from: closed, to: p.previousEnd, last: ')'})
	}
	return typed
}

func (p *parser) arrowBody(beforeColon bool) {
	if p.is("{") {
		p.block()
	} else {
		p.assignment(beforeColon)
	}
}

func (p *parser) class() {
	p.expect("class")
	if p.kind == name && !p.is("extends", "implements") {
		p.next()
	}
	p.generics()
	if p.eat("extends") {
		p.primary()
		p.suffixes()
		p.generics()
	}
	if from := p.start; p.eat("implements") {
		for p.unionType(); p.eat(","); {
			p.unionType()
		}
		p.blankFrom(from)
	}
	p.expect("{")
	for !p.eat("}") {
		if !p.eat(";") {
			p.member()
		}
	}
}

func (p *parser) member() {
	defer p.nest()()
	from := p.start
	isCode := p.modifiers()
	switch {
	case p.is("static") && p.peek().is("{"):
		p.next()
		p.block()
		return
	case p.is("[") && p.peek().peek().is(":"): // an index signature
		p.brackets()
		isCode = false
	default:
		p.key()
	}
	p.drop("?", "!")
	if p.is("(", "<") {
		p.signature()
		isCode = p.body() && isCode
	} else {
		p.field()
	}
	if !isCode {
		p.removeFrom(from)
	}
}

func (p *parser) field() {
	from := p.start
	p.annotation()
	if p.start > from && p.is("[", "*") {
		p.removeFrom(from) // or the next member would go on with this one
	}
	if p.eat("=") {
		p.item()
	}
	p.eat(";", ",")
}

// modifiers reads those of a member, and reports whether they leave it as code.
func (p *parser) modifiers() (isCode bool) {
	isCode = true
	for from := p.start; ; {
		applies := p.kind == name && p.peek().startsKey() && (!p.peek().onNewLine || p.is("static", "get", "set"))
		switch first := p.start == from; {
		case p.eat("*"), applies && p.eat("static", "async", "get", "set", "accessor"):
		case applies && p.eat("declare", "abstract"):
			isCode = false
		case applies && p.drop("public", "private", "protected", "readonly", "override"):
			if first {
				p.removeFrom(from)
			}
		default:
			return isCode
		}
	}
}
