package typescript

import "strings"

// Precedence decides nothing here, so an expression is operands with operators between them.

func (p *parser) expression() {
	for p.assignment(false); p.eat(","); {
		p.assignment(false)
	}
}

// assignment reads an expression with no comma. beforeColon is set for the first branch of a conditional.
func (p *parser) assignment(beforeColon bool) {
	defer p.nest()()
	for expectsOperand := true; ; {
		if expectsOperand && !p.operand(beforeColon) {
			return
		}
		expectsOperand = true
		switch {
		case p.is("as", "satisfies") && !p.onNewLine:
			p.assertion()
			expectsOperand = false
		case p.eat("?"):
			p.assignment(true)
			p.expect(":")
		case p.is(">"):
			p.resumeAt(p.start + span(p.text[p.start:], func(r rune) bool { return r == '>' || r == '=' }))
		case p.isOperator():
			p.next()
		default:
			return
		}
	}
}

func (s *scanner) isOperator() bool {
	if s.kind != punctuator {
		return s.is("in", "instanceof")
	}
	binary := strings.ContainsRune("+-*/%&|^<>=", rune(s.token[0])) && !s.is("++", "--", "=>")
	return binary || s.is("!=", "!==", "??", "??=")
}

func (p *parser) assertion() {
	e := edit{from: p.start}
	p.next()
	p.anyType()
	e.to = p.previousEnd
	if p.onNewLine && p.is("(", "[", "`") {
		e.first = ';' // or the next line would go on with this one
	}
	p.blank(e)
}

// operand reads one, and reports whether an operator can follow, which it cannot after an arrow function.
func (p *parser) operand(beforeColon bool) bool {
	for p.is("!", "~", "+", "-", "++", "--", "typeof", "void", "delete", "...") ||
		p.is("await", "yield", "new") && p.peek().startsOperand(p.token) {
		if p.eat("yield") {
			p.eat("*")
		} else {
			p.next()
		}
	}
	if p.arrow(beforeColon) {
		return false
	}
	p.primary()
	p.suffixes()
	return true
}

// startsOperand reports whether the token is that of a word that may also stand alone.
func (s *scanner) startsOperand(word string) bool {
	if word == "yield" && (s.onNewLine || s.is("*")) {
		return !s.onNewLine
	}
	return s.startsExpression()
}

func (s *scanner) startsExpression() bool {
	return s.kind == literal || s.kind == name && !s.isOperator() ||
		s.is("(", "[", "{", "`", "/", "/=", "<", "!", "~", "+", "-", "++", "--")
}

func (p *parser) primary() {
	switch {
	case p.eat("("):
		p.list(")", p.item)
	case p.eat("["):
		p.list("]", p.item)
	case p.eat("{"):
		p.list("}", p.property)
	case p.is("`"):
		p.template(p.expression)
	case p.is("/", "/="):
		p.regularExpression()
	case p.is("<"):
		p.refuse("The angle-bracket syntax for type assertions, `<T>expr`,")
		p.fail()
	case p.startsFunction():
		p.function()
	case p.is("class"):
		p.class()
	case p.kind == literal:
		p.next()
	default:
		p.name()
	}
}

func (p *parser) item() { p.assignment(false) }

func (p *parser) suffixes() {
	for {
		switch {
		case p.eat(".", "?."):
			if p.kind == name {
				p.next()
			}
		case p.is("(", "[", "`"):
			p.primary()
		case !p.onNewLine && (p.drop("!") || p.eat("++", "--")):
		case p.is("<") && p.attempt(p.typeArguments):
		default:
			return
		}
	}
}

// typeArguments reads what may be some, and reports whether they are, rather than two comparisons.
func (p *parser) typeArguments() bool {
	p.generics()
	switch {
	case p.is("(", "`"):
		return true
	case p.is("+", "-", "<", ">"), p.start == p.previousEnd && strings.HasPrefix(p.token, "="):
		return false
	}
	return p.onNewLine || p.is("as", "satisfies") || !p.startsExpression()
}

// property reads one of an object, or of a pattern.
func (p *parser) property() {
	if p.is("...") {
		p.item()
		return
	}
	for p.is("*") || p.is("async", "get", "set") && p.peek().startsKey() {
		p.next()
	}
	p.key()
	if p.is("(", "<") {
		p.signature()
		p.block()
	} else if p.eat(":", "=") {
		p.item()
	}
}

func (s *scanner) startsKey() bool { return s.kind == name || s.kind == literal || s.is("[", "*") }

func (p *parser) key() {
	switch {
	case p.is("["):
		p.primary()
	case p.kind == literal:
		p.next()
	default:
		p.name()
	}
}
