package typescript

func (p *parser) block() {
	p.expect("{")
	for !p.eat("}") {
		p.statement()
	}
}

// statement reads one, and reports whether any of it is left.
func (p *parser) statement() (isCode bool) {
	defer p.nest()()
	from := p.start
	isCode = p.declarationOrCode()
	if !isCode {
		p.removeFrom(from)
	}
	return isCode
}

func (p *parser) declarationOrCode() (isCode bool) {
	switch {
	case p.kind != name:
	case p.is("export"):
		return p.export()
	case p.is("import") && !p.peek().is("(", "."):
		return p.importDeclaration()
	case p.startsFunction():
		return p.function()
	case p.typeDeclaration():
		return false
	}
	p.code()
	return true
}

// code reads a statement of JavaScript, or the head of one whose body can be read as the next.
func (p *parser) code() {
	switch {
	case p.is("{"):
		p.block()
	case p.eat(";", "else", "do", "try", "finally"):
	case p.is("class") || p.is("abstract") && p.peek().is("class") && p.drop("abstract"):
		p.class()
	case p.eat("if", "while", "switch", "with"):
		p.primary()
	case p.eat("catch"):
		if p.is("(") {
			p.parameters()
		}
	case p.eat("for"):
		p.forHead()
	case p.eat("case"):
		p.assignment(true)
		p.expect(":")
	case p.kind == name && p.peek().is(":"): // a label, or default
		p.next()
		p.next()
	case p.eat("return", "throw", "break", "continue"):
		if !p.onNewLine && p.kind != end && !p.is(";", "}") {
			p.expression()
		}
		p.semicolon()
	default:
		p.variablesOrExpression()
		p.semicolon()
	}
}

func (p *parser) semicolon() {
	if !p.eat(";") && !p.onNewLine && p.kind != end && !p.is("}") {
		p.fail()
	}
}

func (p *parser) variablesOrExpression() {
	if p.is("await") && p.peek().is("using") && p.peek().peek().kind == name {
		p.next()
	}
	declares := p.is("var", "const", "let", "using") && (p.peek().is("{", "[") || p.peek().kind == name)
	if !declares || p.peek().isOperator() {
		p.expression()
		return
	}
	p.next()
	for p.binding(); p.eat(","); {
		p.binding()
	}
}

func (p *parser) forHead() {
	p.eat("await")
	p.expect("(")
	for !p.eat(")") {
		if !p.eat(";") {
			p.variablesOrExpression()
			p.eat("of", "in")
		}
	}
}

// typeDeclaration reads a statement that is only about types, if one comes next.
func (p *parser) typeDeclaration() bool {
	if !p.is("type", "interface", "declare", "namespace", "module", "global", "enum", "const") {
		return false
	}
	ahead := p.peek()
	named := ahead.kind == name && !ahead.onNewLine && !ahead.isOperator() && !ahead.is("as", "satisfies")
	switch {
	case p.is("enum") || p.is("const") && ahead.is("enum"):
		p.refuse("TypeScript enum")
		p.skipTo("{")
		p.brackets()
	case p.ambient && p.is("namespace", "module", "global"):
		for p.kind != end && !p.is("{", ";") {
			p.next()
		}
		if !p.eat(";") {
			p.brackets()
		}
	case !named || p.is("const", "global"):
		return false
	case p.eat("declare"):
		outer := p.ambient
		p.ambient = true
		p.statement()
		p.ambient = outer
	case p.eat("type"):
		p.name()
		p.generics()
		p.expect("=")
		p.anyType()
		p.semicolon()
	case p.eat("interface"):
		p.name()
		p.generics()
		for p.eat("extends", ",") {
			p.unionType()
		}
		p.brackets()
	default:
		p.namespace()
	}
	return true
}

func (p *parser) namespace() {
	if p.is("module") {
		p.refuse("The `module` keyword")
	}
	p.next()
	p.reference()
	p.expect("{")
	for !p.eat("}") {
		if !p.eat(";") && p.statement() {
			p.refuse("TypeScript namespace declaration")
		}
	}
}

func (p *parser) importDeclaration() (isCode bool) {
	p.next()
	// In `import type from "x"`, type is a name.
	ahead := p.peek()
	isCode = !p.is("type") || ahead.is(",", "=") || ahead.is("from") && ahead.peek().kind == literal
	if !isCode {
		p.next()
	}
	if p.kind == name && p.peek().is("=") {
		if isCode {
			p.refuse("TypeScript import equals declaration")
		}
		p.expression()
		p.semicolon()
		return false
	}
	for p.kind != literal {
		switch {
		case p.is("{"):
			p.specifiers()
		case !p.eat("*", ","):
			p.name()
		}
	}
	p.source()
	return isCode
}

// source reads the end of an import or an export, from the name of its module on.
func (p *parser) source() {
	p.next()
	if p.eat("with") {
		p.brackets()
	}
	p.semicolon()
}

func (p *parser) specifiers() {
	p.expect("{")
	for !p.eat("}") {
		from := p.start
		typed := p.is("type")
		words := 0
		for ; !p.is(",", "}"); words++ {
			p.key()
		}
		p.eat(",")
		// "type" and "type as x" name a value. "type x" and "type x as y" name a type.
		if typed && words%2 == 0 {
			p.blankFrom(from)
		}
	}
}

func (p *parser) export() (isCode bool) {
	p.next()
	isCode = !p.is("type") || !p.peek().is("{", "*")
	if !isCode {
		p.next()
	}
	switch {
	case p.is("="):
		p.refuse("TypeScript export assignment")
		p.next()
		return p.statement()
	case p.eat("as"): // namespace X
		p.next()
		p.code()
		return false
	case p.eat("default"):
		if p.startsFunction() || p.is("class", "abstract", "interface") {
			return p.declarationOrCode()
		}
		p.item()
		p.semicolon()
		return true
	case p.is("{"):
		p.specifiers()
	case p.eat("*"):
		if p.eat("as") {
			p.key()
		}
	default:
		defer p.nest()()
		return p.declarationOrCode()
	}
	if p.eat("from") {
		p.source()
	} else {
		p.semicolon()
	}
	return isCode
}
