package locator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/aria"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/xpath"
	"github.com/loopsim/loopsim/internal/lazy"
)

// byAlternatives finds what the first to match of the selectors of DevTools' Recorder finds, by Puppeteer's rules.
// Each is a path, whose parts look inside the shadow root or else the element that the part before has found.
//
// https://developer.chrome.com/docs/devtools/recorder/reference#selector
type byAlternatives struct {
	paths [][]finder
	ready bool // only the first match of a path counts, and only if it is visible
}

type finder func(s *Search, scope *dom.Node) []*dom.Node

// parseAlternatives reads JSON such as [["aria/Save"],["my-form","#save"]].
func parseAlternatives(body string, ready bool) (q byAlternatives, err error) {
	var paths [][]string
	if json.Unmarshal([]byte(body), &paths) != nil || len(paths) == 0 {
		return q, errors.New(`the selectors must be lists in a list, such as [["aria/Save"],["#save"]]`)
	}
	q.ready = ready
	for _, parts := range paths {
		path, problem := parsePath(parts)
		if problem == nil {
			q.paths = append(q.paths, path)
		}
		err = cmp.Or(err, problem)
	}
	if len(q.paths) > 0 {
		return q, nil // the others are there to stand in for one that fails
	}
	return q, err
}

func parsePath(parts []string) (path []finder, err error) {
	if len(parts) == 0 {
		return nil, errors.New("a selector is empty")
	}
	for _, part := range parts {
		find, err := parseFinder(part)
		if err != nil {
			return nil, err
		}
		path = append(path, find)
	}
	return path, nil
}

func parseFinder(text string) (finder, error) {
	switch kind, rest, _ := strings.Cut(text, "/"); {
	case rest == "":
	case kind == "aria":
		return byAccessibility(rest), nil
	case kind == "text":
		return byText{Pattern{text: Normalize(rest), cased: true}}.in, nil
	case kind == "xpath":
		return byXPath(rest)
	case kind == "pierce":
		selector, err := dom.ParseSelector(rest)
		return byCSS{rest, selector}.in, err
	}
	selector, err := dom.ParseSelector(text)
	return func(_ *Search, scope *dom.Node) (found []*dom.Node) {
		for n := range scope.Descendants() {
			if n != scope && n.IsElement() && selector.Matches(n, scope) {
				found = append(found, n)
			}
		}
		return found
	}, err
}

var ariaAttribute = lazy.Regexp(`\[\s*(name|role)\s*=\s*(?:"([^"]*)"|'([^']*)')\s*\]`)

// byAccessibility reads a name, a role or both, as in Save[role="button"].
func byAccessibility(text string) finder {
	wanted := map[string]string{"name": ariaAttribute().ReplaceAllString(text, "")}
	for _, match := range ariaAttribute().FindAllStringSubmatch(text, -1) {
		wanted[match[1]] = match[2] + match[3]
	}
	name, role := Normalize(wanted["name"]), wanted["role"]
	if role == "image" {
		role = "img"
	}
	return func(s *Search, scope *dom.Node) []*dom.Node {
		s.names.WithHidden = false
		return inside(scope, func(e *dom.Node) bool {
			return (role == "" || role == cmp.Or(aria.Role(e), "generic")) && !aria.Hidden(s.page, e) &&
				(name == "" || name == s.property(e, "name"))
		})
	}
}

func byXPath(text string) (finder, error) {
	expression, err := xpath.Parse(text, func(string) string { return "" })
	return func(_ *Search, scope *dom.Node) []*dom.Node {
		result, err := expression.Evaluate(scope, xpath.OrderedSnapshot, new(uint64))
		if err != nil {
			return nil
		}
		return slices.DeleteFunc(result.Nodes, func(n *dom.Node) bool { return !n.IsElement() })
	}, err
}

func (q byAlternatives) in(s *Search, scope *dom.Node) []*dom.Node {
	for _, path := range q.paths {
		found := follow(s, scope, path)
		if q.ready {
			found = visible(true)(s, nth(0)(s, found))
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func follow(s *Search, scope *dom.Node, path []finder) []*dom.Node {
	found := path[0](s, scope)
	for _, find := range path[1:] {
		hosts := found
		found = nil
		seen := map[*dom.Node]bool{} // one host may be inside another
		for _, host := range hosts {
			for _, e := range find(s, cmp.Or(host.ShadowRoot(), host)) {
				if !seen[e] {
					seen[e] = true
					found = append(found, e)
				}
			}
		}
	}
	return found
}

func (q byAlternatives) nearest(s *Search, scopes []*dom.Node) string {
	q.ready = false
	for _, scope := range scopes {
		if found := q.in(s, scope); len(found) > 0 {
			return found[0].Describe() + " matches, but is not visible"
		}
	}
	return ""
}

// byFrame finds a frame's element: by its place among those of a document, from 0, or at any depth by its URL.
type byFrame string

func (q byFrame) in(s *Search, scope *dom.Node) (found []*dom.Node) {
	frames := inside(scope, func(e *dom.Node) bool { return s.page.Content(e) != nil })
	if place, err := strconv.Atoi(string(q)); err == nil {
		return nth(place)(s, frames)
	}
	for _, frame := range frames {
		content := s.page.Content(frame)
		if content.URL == string(q) {
			found = append(found, frame)
		}
		found = append(found, q.in(s, content.Node)...)
	}
	return found
}

func (byFrame) nearest(*Search, []*dom.Node) string { return "" }

// parseEvery reads JSON such as {"attributes":{"role":"tab"},"properties":{"disabled":false}}. Its step keeps all the
// matches if each is so, and otherwise none.
func parseEvery(body string) (step, error) {
	var wanted struct {
		Attributes map[string]string
		Properties map[string]any
	}
	if json.Unmarshal([]byte(body), &wanted) != nil {
		return nil, errors.New(`every= takes JSON such as {"attributes":{"role":"tab"}}`)
	}
	for _, name := range slices.Sorted(maps.Keys(wanted.Properties)) {
		if reader(name) == nil {
			return nil, fmt.Errorf("the property %q cannot be read; %s can", name, readable)
		}
	}
	differs := func(e *dom.Node) bool {
		for name, value := range wanted.Attributes {
			if !e.HasAttr(name) || e.Attr(name) != value {
				return true
			}
		}
		for name, value := range wanted.Properties {
			if reader(name)(e) != value {
				return true
			}
		}
		return false
	}
	return func(s *Search, from []*dom.Node) []*dom.Node {
		s.unlike = dom.Find(slices.Values(from), differs)
		if s.unlike != nil {
			return nil
		}
		return from
	}, nil
}

const readable = "value, checked, disabled, hidden, id, className and textContent"

// reader returns what gives a property of an element without running a script, or nil.
func reader(property string) func(e *dom.Node) any {
	switch property {
	case "value":
		return func(e *dom.Node) any { return elements.Value(e) }
	case "checked":
		return func(e *dom.Node) any { return elements.Checked(e) }
	case "disabled", "hidden":
		return func(e *dom.Node) any { return e.HasAttr(property) }
	case "id":
		return func(e *dom.Node) any { return e.Attr("id") }
	case "className":
		return func(e *dom.Node) any { return e.Attr("class") }
	case "textContent":
		return func(e *dom.Node) any { return e.TextContent() }
	}
	return nil
}
