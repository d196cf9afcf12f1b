package dom

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/selectors"
)

// The weights within [ComplexSelector.Specificity].
const (
	typeWeight = 1 << (10 * iota)
	classWeight
	idWeight
)

const maxSelectorDepth = 64

// ParseSelector parses a selector list. Its error is a SyntaxError [Exception].
//
// https://drafts.csswg.org/selectors/#parse-selector
func ParseSelector(text string) (Selector, error) {
	p := &selectorParser{tokens: selectorTokens(text)}
	s := p.list(false)
	if p.failed || len(p.tokens) > 0 {
		return nil, Errorf("SyntaxError", "%q is not a valid selector", text)
	}
	return s, nil
}

type selectorParser struct {
	tokens  []token
	depth   int
	failed  bool
	simples []selectors.Simple // the outline of the compound that is being read
}

func (p *selectorParser) note(s selectors.Simple) { p.simples = append(p.simples, s) }

func (p *selectorParser) peek(i int) token {
	if i >= len(p.tokens) || p.failed {
		return token{kind: css.ErrorToken}
	}
	return p.tokens[i]
}

func (p *selectorParser) next() token {
	t := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *selectorParser) accept(text string) bool {
	found := p.peek(0).text == text
	if found {
		p.next()
	}
	return found
}

func (p *selectorParser) require(ok bool) { p.failed = p.failed || !ok }

// close ends a bracket, which the end of the input also does.
func (p *selectorParser) close(bracket string) {
	p.space()
	p.require(p.accept(bracket) || len(p.tokens) == 0)
}

func (p *selectorParser) space() (found bool) {
	for p.peek(0).kind == css.WhitespaceToken {
		p.next()
		found = true
	}
	return found
}

func (p *selectorParser) ident() string {
	t := p.next()
	p.require(t.kind == css.IdentToken)
	return unescape(t.text)
}

func (p *selectorParser) identOrString() string {
	if p.peek(0).kind != css.StringToken {
		return p.ident()
	}
	quoted := p.next().text
	return unescape(strings.TrimSuffix(quoted[1:], quoted[:1]))
}

func (p *selectorParser) list(relative bool) (s Selector) {
	p.depth++
	p.require(p.depth <= maxSelectorDepth)
	for more := true; more && !p.failed; more = p.accept(",") {
		s = append(s, p.complex(relative))
	}
	p.depth--
	return s
}

// forgivingList is a list that drops each selector that is not valid.
//
// https://drafts.csswg.org/selectors/#forgiving-selector
func (p *selectorParser) forgivingList() (s Selector) {
	for more := true; more && !p.failed; more = p.accept(",") {
		one := selectorParser{tokens: p.argument(), depth: p.depth + 1}
		if c := one.complex(false); !one.failed && len(one.tokens) == 0 {
			s = append(s, c)
		}
	}
	return s
}

// argument takes the tokens up to a comma or a closing parenthesis that is not nested.
func (p *selectorParser) argument() []token {
	end := 0
	for depth := 0; end < len(p.tokens); end++ {
		switch t := p.tokens[end]; {
		case depth == 0 && (t.text == "," || t.text == ")"):
			return p.take(end)
		case t.kind == css.FunctionToken || t.text == "(":
			depth++
			p.require(p.depth+depth < maxSelectorDepth) // which is not forgiven
		case t.text == ")":
			depth--
		}
	}
	return p.take(end)
}

func (p *selectorParser) take(count int) []token {
	taken := p.tokens[:count]
	p.tokens = p.tokens[count:]
	return taken
}

func (p *selectorParser) complex(relative bool) (c ComplexSelector) {
	combinator := byte(' ')
	p.space()
	if relative {
		c.compounds = []compound{{anchor: true}}
		c.outline = selectors.Complex{{}}
		combinator = p.combinator()
	}
	outer := p.simples
	defer func() { p.simples = outer }()
	for !p.failed {
		c.Key = ""
		p.simples = nil
		c.compounds = append(c.compounds, p.compound(&c, combinator))
		c.outline = append(c.outline, selectors.Compound{Combinator: combinator, Simples: p.simples})
		spaced := p.space()
		if t := p.peek(0); t.kind == css.ErrorToken || t.text == "," || t.text == ")" {
			break
		}
		combinator = p.combinator()
		p.require(spaced || combinator != ' ')
	}
	if relative {
		c.siblings, c.depth = c.outline.Extent()
	}
	return c
}

func (p *selectorParser) combinator() byte {
	for _, c := range []string{">", "+", "~"} {
		if p.accept(c) {
			p.space()
			return c[0]
		}
	}
	return ' '
}

// namespace reads "*|" or "|". A named prefix is an error, since none can be declared.
func (p *selectorParser) namespace() (anyNamespace, none bool) {
	if p.peek(0).text == "*" && p.peek(1).text == "|" {
		p.tokens = p.tokens[2:]
		return true, false
	}
	return false, p.accept("|")
}

func (p *selectorParser) compound(c *ComplexSelector, combinator byte) compound {
	result := compound{combinator: combinator}
	start := len(p.tokens)
	add := func(weight int, t test) {
		c.Specificity += weight
		result.tests = append(result.tests, t)
	}
	addOwn := func(weight int, t test) {
		if result.ownTests == len(result.tests) {
			result.ownTests++
		}
		add(weight, t)
	}
	anyNamespace, none := p.namespace()
	if none {
		addOwn(0, func(e, _ *Node) bool { return e.name.Namespace == "" })
	}
	if !p.accept("*") && (anyNamespace || none || p.peek(0).kind == css.IdentToken) {
		name := p.ident()
		lower := infra.Lower(name)
		c.Key = lower
		p.note(selectors.Named(selectors.Type, name))
		addOwn(typeWeight, func(e, _ *Node) bool {
			return e.name.Local == lower && (name == lower || e.foldsCase()) || e.name.Local == name && !e.foldsCase()
		})
	}
	for {
		switch t := p.peek(0); {
		case t.kind == css.HashToken:
			id := unescape(p.next().text[1:])
			p.require(selectorTokens(t.text[1:])[0].kind == css.IdentToken)
			c.Key = "#" + id
			p.note(selectors.Named(selectors.ID, id))
			addOwn(idWeight, func(e, _ *Node) bool {
				return e.Attr("id") == id || e.doc.Quirks && infra.Lower(e.Attr("id")) == infra.Lower(id)
			})
		case p.accept("."):
			class := p.ident()
			p.note(selectors.Named(selectors.Class, class))
			if !strings.HasPrefix(c.Key, "#") {
				c.Key = "." + class
			}
			addOwn(classWeight, func(e, _ *Node) bool { return e.HasClass(class) })
		case p.accept("&"):
			add(0, isScope)
		case p.accept("["):
			addOwn(classWeight, p.attribute())
		case p.peek(0).text == ":" && p.peek(1).text == ":" && infra.Lower(p.peek(2).text) == "slotted(":
			p.tokens = p.tokens[3:]
			inner := p.list(false)
			p.close(")")
			c.Key = ""
			c.Specificity = c.Specificity + typeWeight + inner[0].Specificity
			result.slotted = inner
			p.note(selectors.Simple{Kind: selectors.Slotted, Arguments: inner.outlines()})
		case p.accept(":"):
			name := infra.Lower(p.peek(0).text)
			result.host = result.host || name == "host" || name == "host(" || name == "host-context("
			add(p.pseudo())
		default:
			p.require(len(p.tokens) < start)
			return result
		}
	}
}

func (p *selectorParser) attribute() test {
	var operator, value, flag string
	p.space()
	anyNamespace, _ := p.namespace()
	name := p.ident()
	p.space()
	if p.peek(0).text != "" && attributeOperators[p.peek(0).text] != nil {
		operator = p.next().text
		p.space()
		value = p.identOrString()
		p.space()
		if p.peek(0).kind == css.IdentToken {
			flag = infra.Lower(p.ident())
			p.require(flag == "i" || flag == "s")
		}
	}
	p.close("]")
	outline := selectors.Named(selectors.Attribute, name)
	if operator == "=" {
		outline.Valued = outline.Feature.Equal(value)
	}
	p.note(outline)
	return attributeTest(anyNamespace, name, operator, value, flag)
}
