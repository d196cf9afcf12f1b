package dom

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/selectors"
)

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
