package locator

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/reflection"
)

// Text returns what an element says, whether or not it is rendered. For a form control that is its value.
func (s *Search) Text(e *dom.Node) string {
	if e.Is("input") || e.Is("textarea") || e.Is("select") {
		return elements.Value(e)
	}
	return s.text(e)
}

// text returns that of a node with its shadow tree, and without scripts and style sheets.
func (s *Search) text(n *dom.Node) string {
	if text, known := s.texts[n]; known {
		return text
	}
	if s.texts == nil {
		s.texts = map[*dom.Node]string{}
	}
	s.collect(n, &strings.Builder{})
	return s.texts[n]
}

// collect notes the text of each element as a part of one string, so that deep trees take no more memory.
func (s *Search) collect(n *dom.Node, all *strings.Builder) {
	start := all.Len()
	switch {
	case isMute(n):
	case isButtonInput(n):
		all.WriteString(elements.Value(n))
	default:
		for child := range n.Children() {
			if child.Type() == dom.TextNode {
				all.WriteString(child.Data())
			} else if child.IsElement() {
				s.collect(child, all)
			}
		}
		if root := n.ShadowRoot(); root != nil {
			s.collect(root, all)
		}
	}
	s.texts[n] = all.String()[start:]
}

func isMute(n *dom.Node) bool {
	return n.IsElement() && slices.Contains([]string{"head", "noscript", "script", "style"}, n.Name().Local) ||
		n.Parent().Is("head")
}

func isButtonInput(n *dom.Node) bool {
	return n.Is("input") && slices.Contains([]string{"button", "reset", "submit"}, elements.Type(n))
}

// ownTexts returns the runs of text between an element's child elements.
func ownTexts(e *dom.Node) []string {
	if isButtonInput(e) {
		return []string{elements.Value(e)}
	}
	runs := []string{""}
	for child := range e.Children() {
		if child.Type() == dom.TextNode {
			runs[len(runs)-1] += child.Data()
		} else if child.IsElement() {
			runs = append(runs, "")
		}
	}
	return slices.DeleteFunc(runs, func(run string) bool { return run == "" })
}

func havingText(p Pattern) step {
	return keeping(func(s *Search, e *dom.Node) bool { return p.Matches(s.text(e)) })
}

// byText finds the smallest elements that have some text. Exact text must be a run of the element's own.
type byText struct{ Pattern }

func (q byText) in(s *Search, scope *dom.Node) (found []*dom.Node) {
	if scope.IsElement() && q.matches(s, scope) {
		found = append(found, scope)
	}
	return append(found, inside(scope, func(e *dom.Node) bool { return q.matches(s, e) })...)
}

func (q byText) matches(s *Search, e *dom.Node) bool {
	if isMute(e) {
		return false
	}
	if q.exact {
		runs := ownTexts(e)
		return slices.ContainsFunc(runs, q.Matches) || q.text == "" && len(runs) == 0
	}
	has := func(n *dom.Node) bool { return n != nil && !n.IsCharacterData() && q.Matches(s.text(n)) }
	return has(e) && dom.Find(e.Children(), has) == nil && !has(e.ShadowRoot())
}

func (q byText) nearest(_ *Search, scopes []*dom.Node) string {
	return q.nearestOf("text", scopes, func(e *dom.Node) []string {
		if isMute(e) {
			return nil
		}
		return ownTexts(e)
	})
}

// byLabel finds the elements that a label, aria-labelledby or aria-label names.
type byLabel struct{ Pattern }

func (q byLabel) in(s *Search, scope *dom.Node) []*dom.Node {
	return inside(scope, func(e *dom.Node) bool { return slices.ContainsFunc(s.labels(e), q.Matches) })
}

func (q byLabel) nearest(s *Search, scopes []*dom.Node) string {
	return q.nearestOf("label", scopes, s.labels)
}

func (s *Search) labels(e *dom.Node) (texts []string) {
	sources := reflection.Elements(e, "aria-labelledby")
	if len(sources) == 0 {
		if label := e.Attr("aria-label"); Normalize(label) != "" {
			return []string{label}
		}
		sources = s.names.Labels(e)
	}
	for _, source := range sources {
		texts = append(texts, s.text(source))
	}
	return texts
}

type byAttribute struct {
	name string
	Pattern
}

func (q byAttribute) in(_ *Search, scope *dom.Node) []*dom.Node {
	return inside(scope, func(e *dom.Node) bool { return e.HasAttr(q.name) && q.Matches(e.Attr(q.name)) })
}

func (q byAttribute) nearest(_ *Search, scopes []*dom.Node) string {
	return q.nearestOf(q.name, scopes, func(e *dom.Node) []string { return []string{e.Attr(q.name)} })
}
