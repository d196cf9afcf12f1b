// Package locator finds the elements that input names, with Playwright's selectors and its rules:
// `iframe >> role=button[name="Save"] >> nth=0`.
package locator

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/aria"
)

// A Page is what a search needs to know beyond the trees. Asking must have no effect that a script can see.
type Page interface {
	aria.View
	// HasArea reports whether the box of an element has a width and a height.
	HasArea(e *dom.Node) bool
	// Content returns the document of a frame's element, or nil.
	Content(e *dom.Node) *dom.Document
}

// A Chain is a parsed selector.
type Chain struct {
	parts []string
	steps [][]step // of each part
	// Volatile is whether what it matches depends on style or state, which change without a mutation.
	Volatile bool
}

// A step goes from the elements that a chain has matched so far to the next.
type step func(s *Search, from []*dom.Node) []*dom.Node

// A query is a step that looks inside elements, and inside their frames.
type query interface {
	// in returns the matches within one element or document.
	in(s *Search, scope *dom.Node) []*dom.Node
	// nearest describes what comes closest to matching, or returns "".
	nearest(s *Search, scopes []*dom.Node) string
}

// Parse reads a chain.
func Parse(text string) (*Chain, error) {
	c := &Chain{parts: Split(text)}
	for i, part := range c.parts {
		engine, body := cutEngine(part)
		if i == 0 && slices.Contains([]string{"nth", "visible", "has-text", "every"}, engine) {
			return nil, fmt.Errorf("%s= narrows what comes before it, as in li >> %s", engine, part)
		}
		steps, err := c.parsePart(engine, body)
		if err != nil {
			return nil, err
		}
		c.steps = append(c.steps, steps)
	}
	return c, nil
}

func (c *Chain) parsePart(engine, body string) ([]step, error) {
	switch engine {
	case "css":
		return c.parseCSS(body)
	case "role":
		c.Volatile = true
		q, err := parseRole(body)
		return []step{looking(q)}, err
	case "text":
		p, err := ParsePattern(body)
		return []step{looking(byText{p})}, err
	case "label":
		p, err := ParsePattern(body)
		return []step{looking(byLabel{p})}, err
	case "placeholder", "alt", "title":
		p, err := ParsePattern(body)
		return []step{looking(byAttribute{engine, p})}, err
	case "id", "data-testid", "data-test-id", "data-test":
		p, err := ParsePattern(body)
		if err == nil && p.expression == nil && !p.exact {
			p = Pattern{text: body, exact: true}
		}
		return []step{looking(byAttribute{engine, p})}, err
	case "has-text":
		p, err := ParsePattern(body)
		return []step{havingText(p)}, err
	case "visible":
		c.Volatile = true
		if body != "true" && body != "false" {
			return nil, errors.New("visible= takes true or false")
		}
		return []step{visible(body == "true")}, nil
	case "any", "ready":
		c.Volatile = true
		q, err := parseAlternatives(body, engine == "ready")
		return []step{looking(q)}, err
	case "every":
		c.Volatile = true
		filter, err := parseEvery(body)
		return []step{filter}, err
	case "frame":
		c.Volatile = true
		return []step{looking(byFrame(body))}, nil
	case "nth":
		n, err := strconv.Atoi(body)
		if err != nil {
			return nil, errors.New("nth= takes a whole number: 0 for the first, or -1 for the last")
		}
		return []step{nth(n)}, nil
	}
	const engines = "css, text, role, label, placeholder, alt, title, id, data-testid, has-text, visible or nth"
	return nil, fmt.Errorf("a selector cannot start with %s=, but with %s", engine, engines)
}

// A Search is the outcome of following a chain. It holds until the page changes.
type Search struct {
	// Found has the elements that match.
	Found []*dom.Node
	// Scopes are the elements and documents that it looked in last.
	Scopes []*dom.Node
	// Visited has the documents that it went through.
	Visited []*dom.Document

	page    Page
	chain   *Chain
	reached int       // how many parts matched
	count   int       // how many elements those matched
	stuck   query     // that found nothing, if it was a query
	unlike  *dom.Node // that every= has found to differ
	names   aria.Reader
	texts   map[*dom.Node]string
}

// Search follows the chain from a document. Each part reaches into shadow trees.
func (c *Chain) Search(page Page, top *dom.Document) *Search {
	s := &Search{page: page, chain: c, Found: []*dom.Node{top.Node}, Visited: []*dom.Document{top}}
	s.names.View = page
	for _, steps := range c.steps {
		for _, step := range steps {
			s.Found = step(s, s.Found)
			if len(s.Found) == 0 {
				return s
			}
		}
		s.reached++
		s.count = len(s.Found)
	}
	return s
}

// First returns the first element that matches, or nil.
func (s *Search) First() *dom.Node {
	if len(s.Found) == 0 {
		return nil
	}
	return s.Found[0]
}

func looking(q query) step {
	return func(s *Search, hosts []*dom.Node) (found []*dom.Node) {
		s.Scopes = nil
		seen := map[*dom.Node]bool{} // one host may be inside another
		for _, scope := range hosts {
			if content := s.page.Content(scope); content != nil {
				scope = content.Node
				s.Visited = append(s.Visited, content)
			}
			s.Scopes = append(s.Scopes, scope)
			for _, e := range q.in(s, scope) {
				if !seen[e] {
					seen[e] = true
					found = append(found, e)
				}
			}
		}
		if found == nil {
			s.stuck = q
		}
		return found
	}
}

func keeping(test func(*Search, *dom.Node) bool) step {
	return func(s *Search, from []*dom.Node) []*dom.Node {
		return slices.DeleteFunc(from, func(e *dom.Node) bool { return !test(s, e) })
	}
}

func visible(wanted bool) step {
	return keeping(func(s *Search, e *dom.Node) bool { return wanted == (s.page.Shows(e) && s.page.HasArea(e)) })
}

func nth(n int) step {
	return func(_ *Search, from []*dom.Node) []*dom.Node {
		i := n
		if n < 0 {
			i += len(from)
		}
		if i < 0 || i >= len(from) {
			return nil
		}
		return from[i : i+1]
	}
}

// inside returns the elements within scope that pass a test: those of its own tree, and then those of shadow trees.
func inside(scope *dom.Node, test func(*dom.Node) bool) (found []*dom.Node) {
	var shadows []*dom.Node
	for n := scope; n != nil; n = n.Following(scope) {
		if n != scope && n.IsElement() && test(n) {
			found = append(found, n)
		}
		if root := n.ShadowRoot(); root != nil {
			shadows = append(shadows, root)
		}
	}
	for _, root := range shadows {
		found = append(found, inside(root, test)...)
	}
	return found
}
