package typescript

// annotation blanks a colon and its type, if they come next.
func (p *parser) annotation() {
	if from := p.start; p.eat(":") {
		p.anyType()
		p.blankFrom(from)
	}
}

// generics blanks a list of type parameters or arguments, if one comes next.
func (p *parser) generics() {
	if from := p.start; p.is("<") {
		p.typeList()
		p.blankFrom(from)
	}
}

func (p *parser) typeList() {
	p.expect("<")
	for {
		for p.is("const", "in", "out") && p.peek().kind == name && p.peek().token != "extends" {
			p.next()
		}
		p.unionType()
		if p.eat("extends") {
			p.unionType()
			p.branches()
		}
		if p.eat("=") {
			p.anyType()
		}
		if !p.eat(",") || p.is(">") {
			break
		}
	}
	p.expect(">")
}

func (p *parser) anyType() {
	p.unionType()
	if !p.onNewLine && p.eat("extends") {
		p.unionType()
		p.branches()
	}
}

// branches reads those of a conditional type, if they come next.
func (p *parser) branches() {
	defer p.nest()()
	if p.eat("?") {
		p.anyType()
		p.expect(":")
		p.anyType()
	}
}

func (p *parser) unionType() {
	defer p.nest()()
	p.eat("|", "&")
	for p.singleType(); p.eat("|", "&"); {
		p.singleType()
	}
}

func (p *parser) singleType() {
	if p.is("infer") && p.peek().kind == name {
		p.next()
		p.next()
		if p.eat("extends") {
			p.unionType()
		}
		return
	}
	for p.is("keyof", "typeof", "readonly", "unique", "asserts", "abstract", "new", "-") && p.peek().startsType() {
		p.next()
	}
	switch {
	case p.is("<") || p.is("(") && p.startsFunctionType():
		p.generics()
		p.brackets()
		p.expect("=>")
		p.anyType()
		return
	case p.is("(", "[", "{", "`"):
		p.brackets()
	case p.kind == literal:
		p.next()
	default:
		p.reference()
	}
	for !p.onNewLine && p.is("[") {
		p.brackets()
	}
	if !p.onNewLine && p.eat("is") {
		p.anyType()
	}
}

func (s *scanner) startsType() bool {
	return s.kind == name || s.kind == literal || s.is("(", "[", "{", "<", "`")
}

func (p *parser) reference() {
	if p.is("import") {
		p.next()
		p.brackets()
	} else {
		p.name()
	}
	for p.eat(".") {
		p.name()
	}
	if !p.onNewLine {
		p.generics()
	}
}

// startsFunctionType tells a list of parameters from a type in parentheses.
func (p *parser) startsFunctionType() bool {
	ahead := &parser{scanner: *p.peek(), depth: p.depth}
	switch {
	case ahead.is(")", "..."):
		return true
	case ahead.is("{", "["):
		ahead.brackets()
	case ahead.kind == name:
		ahead.next()
	default:
		return false
	}
	return ahead.is(":", ",", "?", "=") || ahead.eat(")") && ahead.is("=>")
}

var closing = map[string]string{"(": ")", "[": "]", "{": "}"}

// brackets passes a pair of them, or a template, with all that is inside. That must be no regular expression.
func (p *parser) brackets() {
	defer p.nest()()
	if p.is("`") {
		p.template(func() { p.skipTo("}") })
		return
	}
	last, opens := closing[p.token]
	if !opens {
		p.fail()
	}
	p.next()
	p.skipTo(last)
	p.next()
}

func (p *parser) skipTo(token string) {
	for !p.is(token) {
		switch {
		case p.kind == end || p.is(")", "]", "}"):
			p.fail()
		case p.is("(", "[", "{", "`"):
			p.brackets()
		default:
			p.next()
		}
	}
}
