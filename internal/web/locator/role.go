package locator

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/aria"
	"github.com/loopsim/loopsim/internal/lazy"
)

// byRole finds elements by what a screen reader would say of them.
type byRole struct {
	role       string
	conditions []condition
	name       string // that a condition asks for
	withHidden bool
}

// A condition is one such as [name="Save" i] or [checked].
type condition struct {
	property string
	test     func(actual string) bool
}

var (
	conditionStart = lazy.Regexp(`^\[\s*([\w-]+)\s*([*^$|~]?=)?\s*`)
	conditionEnd   = lazy.Regexp(`^([^\]\s"']*)\s*\]\s*|^\s+([iIsS])\s*\]\s*`)
)

func parseRole(body string) (q *byRole, err error) {
	role, _, _ := strings.Cut(body, "[")
	q = &byRole{role: strings.ToLower(strings.TrimSpace(role))}
	if !aria.IsRole(q.role) {
		return nil, fmt.Errorf("%q is not an ARIA role, such as button, link, textbox or heading", role)
	}
	for rest := body[len(role):]; rest != "" && err == nil; {
		rest, err = q.cutCondition(rest)
	}
	return q, err
}

func (q *byRole) cutCondition(text string) (rest string, err error) {
	malformed := fmt.Errorf(`%s must be like [name="Save"] or [checked]`, text)
	start := conditionStart().FindStringSubmatch(text)
	if start == nil {
		return "", malformed
	}
	property, operator := start[1], start[2]
	value, rest, isQuoted := cutString(text[len(start[0]):])
	isExpression := !isQuoted && strings.HasPrefix(rest, "/")
	if isExpression {
		value, rest = rest[:quotedLength(rest)], rest[quotedLength(rest):]
	}
	end := conditionEnd().FindStringSubmatch(rest)
	if end == nil {
		return "", malformed
	}
	rest = rest[len(end[0]):]
	suffix := end[1] + end[2]
	if !isQuoted {
		value += suffix
	} else if !slices.Contains([]string{"", "i", "s"}, strings.ToLower(suffix)) {
		return "", malformed
	}

	switch {
	case property != "name" && property != "description":
		return rest, q.addState(property, operator, value)
	case operator == "", isExpression && operator != "=":
		return "", malformed
	case isExpression:
		p, err := ParsePattern(value)
		q.addText(property, p.text, p.Matches)
		return rest, err
	}
	ignoresCase := isQuoted && strings.EqualFold(suffix, "i")
	q.addText(property, value, comparison(operator, Normalize(value), ignoresCase))
	return rest, nil
}

func (q *byRole) addText(property, wanted string, test func(string) bool) {
	if property == "name" {
		q.name = wanted
	}
	q.conditions = append(q.conditions, condition{property, test})
}

func (q *byRole) addState(state, operator, value string) error {
	if operator == "" {
		value = "true"
	}
	isValid := value == "true" || value == "false" || value == "mixed" && (state == "checked" || state == "pressed")
	if state == "level" {
		_, err := strconv.Atoi(value)
		isValid = err == nil
	}
	switch {
	case state != "include-hidden" && !slices.Contains(strings.Fields(aria.States), state):
		known := strings.ReplaceAll(aria.States, " ", ", ")
		return fmt.Errorf("a role has no [%s], but name, description, %s and include-hidden", state, known)
	case !isValid || len(operator) > 1:
		return fmt.Errorf("[%s] cannot be %s%s", state, operator, value)
	case state == "include-hidden":
		q.withHidden = value == "true"
	case !aria.Supports(q.role, state):
		return fmt.Errorf("the role %s has no [%s]", q.role, state)
	default:
		q.conditions = append(q.conditions, condition{state, comparison("=", value, false)})
	}
	return nil
}

// comparison returns the test of an operator of CSS's attribute selectors.
func comparison(operator, wanted string, ignoresCase bool) func(string) bool {
	if ignoresCase {
		test := comparison(operator, strings.ToLower(wanted), false)
		return func(actual string) bool { return test(strings.ToLower(actual)) }
	}
	return func(actual string) bool {
		switch operator {
		case "*=":
			return strings.Contains(actual, wanted)
		case "^=":
			return strings.HasPrefix(actual, wanted)
		case "$=":
			return strings.HasSuffix(actual, wanted)
		case "|=":
			return strings.HasPrefix(actual+"-", wanted+"-")
		case "~=":
			return slices.Contains(strings.Fields(actual), wanted)
		}
		return actual == wanted
	}
}

func (q *byRole) in(s *Search, scope *dom.Node) []*dom.Node {
	s.names.WithHidden = q.withHidden
	return inside(scope, func(e *dom.Node) bool {
		fails := func(c condition) bool { return !c.test(s.property(e, c.property)) }
		return aria.Role(e) == q.role && (q.withHidden || !aria.Hidden(s.page, e)) &&
			!slices.ContainsFunc(q.conditions, fails)
	})
}

func (s *Search) property(e *dom.Node, name string) string {
	switch name {
	case "name":
		return Normalize(s.names.Name(e))
	case "description":
		return Normalize(s.names.Description(e))
	}
	return aria.State(e, name)
}

// nearest prefers a similar name, and then the same role. Any element of that role is better than none.
func (q *byRole) nearest(s *Search, scopes []*dom.Node) string {
	const otherRole, otherName = 0.2, 0.49
	var best closest
	forEach(scopes, func(e *dom.Node) {
		role := aria.Role(e)
		if role == "" || role != q.role && q.name == "" {
			return
		}
		isHidden := aria.Hidden(s.page, e)
		s.names.WithHidden = isHidden
		name := s.property(e, "name")
		d := Distance(q.name, name) + otherRole
		if role == q.role {
			d = min(d-otherRole, otherName)
		}
		description := "role=" + role
		if name != "" {
			description += "[name=" + Quote(name) + "]"
		}
		for _, c := range q.conditions {
			if aria.Supports(role, c.property) {
				description += "[" + c.property + "=" + cmp.Or(aria.State(e, c.property), "none") + "]"
			}
		}
		if isHidden {
			description += ", which is hidden"
		}
		best.offer(d, description)
	})
	return best.String()
}
