package dom

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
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

var (
	firstChild, lastChild = atEdge(previousElement), atEdge(nextElement)
	firstOfType           = (&numbering{previousElement, sameType, selectors.OnEarlier}).nth(0, 1)
	lastOfType            = (&numbering{nextElement, sameType, selectors.OnLater}).nth(0, 1)

	structuralClasses = map[string]test{
		"scope": isScope, "root": isRoot, "empty": isEmpty, "link": isLink, "any-link": isLink,
		"-webkit-any-link": isLink, "-webkit-autofill": never,
		"first-child": firstChild, "last-child": lastChild, "first-of-type": firstOfType, "last-of-type": lastOfType,
		"only-child":   func(e, s *Node) bool { return firstChild(e, s) && lastChild(e, s) },
		"only-of-type": func(e, s *Node) bool { return firstOfType(e, s) && lastOfType(e, s) },
		"host":         func(_, _ *Node) bool { return true },
		"before":       never, "after": never, "first-line": never, "first-letter": never,
	}
	stateClasses = infra.Fields(`
		active autofill checked default defined disabled enabled focus focus-visible focus-within fullscreen hover
		in-range indeterminate invalid modal open optional out-of-range placeholder-shown popover-open read-only
		read-write required target user-invalid user-valid valid visited active-view-transition`)
)

func (p *selectorParser) pseudo() (weight int, t test) {
	element := p.accept(":")
	token := p.next()
	name := infra.Lower(unescape(token.text))
	switch {
	case element && token.kind == css.FunctionToken:
		p.list(false)
		p.close(")")
		return typeWeight, never
	case element:
		p.require(token.kind == css.IdentToken)
		return typeWeight, never
	case token.kind == css.FunctionToken:
		defer p.close(")")
		p.space()
		return p.functional(strings.TrimSuffix(name, "("))
	case slices.Contains(stateClasses, name):
		p.note(selectors.Named(selectors.State, name))
		return classWeight, inState(name)
	}
	p.noteStructural(name)
	p.require(structuralClasses[name] != nil)
	return classWeight, structuralClasses[name]
}

func (p *selectorParser) noteStructural(name string) {
	switch name {
	case "first-child":
		p.note(selectors.Named(selectors.First, ""))
	case "last-child":
		p.note(selectors.Named(selectors.Last, ""))
	case "only-child":
		p.noteStructural("first-child")
		p.noteStructural("last-child")
	case "first-of-type", "last-of-type", "only-of-type":
		p.note(selectors.Named(selectors.Nth, ""))
	case "empty":
		p.note(selectors.Named(selectors.Empty, ""))
	case "link", "any-link", "-webkit-any-link":
		p.note(selectors.Named(selectors.Attribute, "href"))
	}
}

var logicalClasses = map[string]selectors.Kind{
	"is": selectors.Is, "where": selectors.Is, "not": selectors.Not, "has": selectors.Has,
	"host": selectors.Host, "host-context": selectors.HostContext,
}

func (p *selectorParser) functional(name string) (weight int, t test) {
	switch name {
	case "is", "where", "not", "has", "host", "host-context":
		var s Selector
		if name == "is" || name == "where" {
			s = p.forgivingList()
		} else {
			s = p.list(name == "has")
		}
		for _, c := range s {
			weight = max(weight, c.Specificity)
		}
		p.note(selectors.Simple{Kind: logicalClasses[name], Arguments: s.outlines()})
		switch name {
		case "where":
			return 0, s.Matches
		case "not":
			return weight, func(e, scope *Node) bool { return !s.Matches(e, scope) }
		case "has":
			return weight, has(s)
		case "host-context":
			return weight, hostContext(s)
		}
		return weight, s.Matches
	case "dir":
		p.note(selectors.Named(selectors.State, name))
		return classWeight, inState("dir " + infra.Lower(p.ident()))
	case "state":
		p.note(selectors.Named(selectors.State, name))
		return classWeight, inState("state " + p.ident())
	case "active-view-transition-type":
		p.note(selectors.Named(selectors.State, name))
		return classWeight, p.anyState(name)
	case "lang":
		p.note(selectors.Named(selectors.Language, ""))
		return classWeight, inLanguage(p.identOrString())
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		return classWeight, p.nth(name)
	}
	p.require(false)
	return 0, never
}

func (p *selectorParser) nth(name string) test {
	a, b := p.anPlusB()
	outline := selectors.Named(selectors.Nth, "")
	n := &numbering{previousElement, anySibling, selectors.OnEarlier}
	if strings.Contains(name, "last") {
		n.step = nextElement
		n.on = selectors.OnLater
	}
	if strings.HasSuffix(name, "type") {
		n.counts = sameType
	} else if p.accept("of") {
		of := p.list(false)
		outline.Arguments = of.outlines()
		n.counts = func(sibling, _, scope *Node) bool { return of.Matches(sibling, scope) }
	}
	p.note(outline)
	return n.nth(a, b)
}

// anyState reads a list of names. The host is asked about each as the state "pseudoClass name".
func (p *selectorParser) anyState(pseudoClass string) test {
	var states []string
	for more := true; more && !p.failed; more = p.accept(",") {
		p.space()
		states = append(states, pseudoClass+" "+p.ident())
		p.space()
	}
	return func(e, _ *Node) bool {
		return slices.ContainsFunc(states, e.isInState)
	}
}

var anPlusB = lazy.Regexp(`^(?:([+-]?)(\d*)n(?:\s*([+-])\s*(\d+))?|([+-]?\d+))\s*$`)

// https://drafts.csswg.org/css-syntax/#anb-microsyntax
func (p *selectorParser) anPlusB() (a, b int) {
	var text strings.Builder
	for t := p.peek(0); t.kind != css.ErrorToken && t.text != ")" && t.text != "of"; t = p.peek(0) {
		text.WriteString(infra.Lower(p.next().text))
	}
	m := anPlusB().FindStringSubmatch(strings.NewReplacer("odd", "2n+1", "even", "2n").Replace(text.String()))
	p.require(m != nil)
	if m == nil {
		return 0, 0
	}
	if m[2] == "" && m[5] == "" {
		m[2] = "1"
	}
	a, _ = strconv.Atoi(m[1] + m[2])
	b, _ = strconv.Atoi(m[3] + m[4] + m[5])
	return a, b
}
