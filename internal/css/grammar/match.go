package grammar

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// maxSteps bounds the search for a match. A value that takes more has the benefit of the doubt.
const maxSteps = 200_000

// Matches reports whether a value fits the grammar. resolve returns the grammar of a type, or nil.
func (t *Term) Matches(v Value, resolve func(name string) *Term) bool {
	return (&matcher{resolve: resolve}).whole(t, v)
}

// A matcher backtracks: each term passes every place at which it can end to a continuation, until one is content.
type matcher struct {
	resolve func(string) *Term
	steps   int
}

type continuation func(at int) bool

func (m *matcher) whole(t *Term, v Value) bool {
	return m.match(t, v, 0, func(at int) bool { return at == len(v) })
}

func (m *matcher) match(t *Term, v Value, at int, then continuation) bool {
	m.steps++
	if m.steps > maxSteps {
		return true
	}
	switch t.kind {
	case oneOf:
		return slices.ContainsFunc(t.children, func(child *Term) bool { return m.match(child, v, at, then) })
	case anyOf, allOf:
		return m.inAnyOrder(t, 0, v, at, then)
	case sequence:
		return m.inOrder(t.children, v, at, then)
	case repeated, listed:
		return m.repeat(t, 0, v, at, then)
	case nonEmpty:
		return m.match(t.children[0], v, at, func(end int) bool { return end > at && then(end) })
	case reference:
		return m.matchType(t, v, at, then)
	}
	// A comma is left out where it would have nothing on one side.
	if t.name == "," && (at == 0 || at == len(v) || v[at-1].token == css.CommaToken) {
		return then(at)
	}
	return at < len(v) && m.isOne(t, v[at]) && (t.name != "," || at+1 < len(v)) && then(at+1)
}

// isOne reports whether a component is a keyword, a literal, a function or a block.
func (m *matcher) isOne(t *Term, c component) bool {
	if t.kind == keyword && c.token != css.IdentToken {
		return t.name[0] <= '9' && isLiteralNumber(t.name, c)
	}
	return c.text == t.name && (t.kind != nested || isRelativeColour(c) || m.whole(t.children[0], c.inner))
}

// isRelativeColour is for the names of channels, which the standard gives in prose.
func isRelativeColour(c component) bool {
	const functions = " rgb( rgba( hsl( hsla( hwb( lab( lch( oklab( oklch( color("
	return len(c.inner) > 4 && c.inner[0].text == "from" && strings.Contains(functions, " "+c.text)
}

func (m *matcher) inOrder(terms []*Term, v Value, at int, then continuation) bool {
	if len(terms) == 0 {
		return then(at)
	}
	return m.match(terms[0], v, at, func(end int) bool { return m.inOrder(terms[1:], v, end, then) })
}

// inAnyOrder matches the children that are not in the set used.
func (m *matcher) inAnyOrder(t *Term, used uint64, v Value, at int, then continuation) bool {
	isComplete := used != 0 || t.kind == allOf
	for i, child := range t.children {
		if used&(1<<i) != 0 {
			continue
		}
		if m.match(child, v, at, func(end int) bool { return end > at && m.inAnyOrder(t, used|1<<i, v, end, then) }) {
			return true
		}
		if t.kind == allOf && isComplete {
			isComplete = m.whole(child, nil)
		}
	}
	return isComplete && then(at)
}

func (m *matcher) repeat(t *Term, count float64, v Value, at int, then continuation) bool {
	start := at
	canGoOn := count < t.most
	if t.kind == listed && count > 0 {
		canGoOn = canGoOn && at < len(v) && v[at].token == css.CommaToken
		start++
	}
	again := func(end int) bool {
		return (end > start || count < t.least && t.kind != listed) && m.repeat(t, count+1, v, end, then)
	}
	return canGoOn && m.match(t.children[0], v, start, again) || count >= t.least && then(at)
}

func (m *matcher) matchType(t *Term, v Value, at int, then continuation) bool {
	if t.name == "any-value" || t.name == "declaration-value" {
		return at < len(v) && then(len(v))
	}
	var next component
	if at < len(v) {
		next = v[at]
	}
	if fits, isBasic := next.isOfType(t); isBasic {
		return fits && then(at+1)
	}
	// Most types are lists of functions, of which only one can fit.
	if name, isFunction := strings.CutSuffix(t.name, ")"); isFunction && !strings.EqualFold(name, next.text) {
		return false
	}
	definition := m.resolve(t.name)
	return definition != nil && m.match(definition, v, at, then)
}
