// Package locator reads the selectors of input, which can lead into shadow trees and frames: "iframe >> #save".
package locator

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// Separator stands between a host and what is looked up inside it.
const Separator = ">>"

// Split returns the selectors of a chain, outermost first. A separator in quotes or brackets does not count.
func Split(chain string) (parts []string) {
	var quote byte
	var start, depth int
	for i := 0; i < len(chain); i++ {
		switch c := chain[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case depth == 0 && strings.HasPrefix(chain[i:], Separator):
			parts = append(parts, strings.TrimSpace(chain[start:i]))
			start = i + len(Separator)
			i = start - 1
		}
	}
	return append(parts, strings.TrimSpace(chain[start:]))
}

// Join is the reverse of [Split].
func Join(parts []string) string { return strings.Join(parts, " "+Separator+" ") }

// Parse returns the selectors of a chain, parsed.
func Parse(chain string) (selectors []dom.Selector, err error) {
	for _, part := range Split(chain) {
		selector, err := dom.ParseSelector(part)
		if err != nil {
			return nil, err
		}
		selectors = append(selectors, selector)
	}
	return selectors, nil
}
