// Package tokenlist reads and writes attributes that hold a set of tokens.
package tokenlist

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// A List is an attribute seen as an ordered set, as classList sees the class.
//
// https://dom.spec.whatwg.org/#interface-domtokenlist
type List struct {
	Element   *dom.Node
	Attribute string
}

// Tokens returns the tokens without duplicates.
func (l List) Tokens() []string { return orderedSet(infra.Fields(l.Element.Attr(l.Attribute))) }

// Update sets the attribute to the tokens, without duplicates.
//
// https://dom.spec.whatwg.org/#concept-dtl-update
func (l List) Update(tokens []string) {
	if len(tokens) > 0 || l.Element.HasAttr(l.Attribute) {
		l.Element.SetAttr(l.Attribute, strings.Join(orderedSet(tokens), " "))
	}
}

// Check returns an error unless each token could be in a [List].
func Check(tokens ...string) error {
	if slices.Contains(tokens, "") {
		return dom.Errorf("SyntaxError", "a token must not be empty")
	}
	if i := slices.IndexFunc(tokens, func(t string) bool { return strings.ContainsAny(t, infra.Whitespace) }); i >= 0 {
		return dom.Errorf("InvalidCharacterError", "the token %q contains white space", tokens[i])
	}
	return nil
}

func orderedSet(tokens []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(tokens, func(t string) bool {
		duplicate := seen[t]
		seen[t] = true
		return duplicate
	})
}
