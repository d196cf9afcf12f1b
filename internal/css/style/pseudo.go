package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// The pseudo-elements that have boxes.
const (
	Before = "::before"
	After  = "::after"
)

// A pseudo-element is no node. An element that is in no tree stands in for it, with its style, box and animations.
type pseudoElement struct {
	origin   *dom.Node
	selector string
}

var (
	pseudoElements dom.Key[pseudoElement]        // of a stand-in
	standIns       dom.Key[map[string]*dom.Node] // of an element, by selector
)

// PseudoElement returns the element that stands for a pseudo-element of origin.
func PseudoElement(origin *dom.Node, selector string) *dom.Node {
	all := standIns.Of(origin)
	if *all == nil {
		*all = map[string]*dom.Node{}
	}
	if (*all)[selector] == nil {
		standIn := origin.Document().CreateElement("span")
		*pseudoElements.Of(standIn) = pseudoElement{origin, selector}
		(*all)[selector] = standIn
	}
	return (*all)[selector]
}

// PseudoElements returns the stand-ins that an element has so far, by selector.
func PseudoElements(origin *dom.Node) map[string]*dom.Node {
	if all := standIns.Peek(origin); all != nil {
		return *all
	}
	return nil
}

// Origin returns the element that a node is or stands for a part of, and the selector of that part or "".
func Origin(n *dom.Node) (element *dom.Node, selector string) {
	if n != nil {
		if p := pseudoElements.Peek(n); p != nil {
			return p.origin, p.selector
		}
	}
	return n, ""
}

// trailingPseudoElement returns the pseudo-element that a selector ends with, as it is written, or "".
func trailingPseudoElement(text string) string {
	start := len(text)
	for start > 0 && (isWordByte(text[start-1]) || text[start-1] == '_') {
		start--
	}
	before, name := text[:start], infra.Lower(text[start:])
	isLegacy := name == "before" || name == "after" || name == "first-line" || name == "first-letter"
	switch {
	case name != "" && strings.HasSuffix(before, "::"):
		return text[start-2:]
	case isLegacy && strings.HasSuffix(before, ":"):
		return text[start-1:]
	}
	return ""
}

// PseudoSelector returns the usual form of a selector that is one pseudo-element and no more, or else "".
func PseudoSelector(text string) string {
	if origin, selector := cutPseudoElement(text); origin == "*" {
		return selector
	}
	return ""
}

// cutPseudoElement splits a selector into that of an element and that of its pseudo-element, which may be "".
func cutPseudoElement(text string) (origin, selector string) {
	if !strings.Contains(text, ":") {
		return text, ""
	}
	found := trailingPseudoElement(text)
	origin = strings.TrimSuffix(text, found)
	if found == "" || strings.HasSuffix(origin, `\`) {
		return text, ""
	}
	if origin == "" || strings.ContainsAny(origin[len(origin)-1:], " >+~") {
		origin += "*"
	}
	return origin, "::" + infra.Lower(strings.TrimLeft(found, ":"))
}

// A part is what follows the host in a selector such as "x-tabs::part(tab):hover".
//
// https://drafts.csswg.org/css-shadow-parts/#part
type part struct {
	names []string
	state dom.Selector
}

// cutPart splits a selector into that of a host and its part, which may be nil.
func cutPart(text string) (host string, p *part) {
	host, rest, found := strings.Cut(text, "::part(")
	names, state, _ := strings.Cut(rest, ")")
	if !found {
		return text, nil
	}
	selector, err := dom.ParseSelector("*" + state)
	if err != nil {
		return text, nil
	}
	if host == "" || strings.HasSuffix(host, " ") {
		host += "*"
	}
	return host, &part{strings.Fields(names), selector}
}

// appendParts appends the rules of outer trees that select an element by its part attribute.
func (en *Engine) appendParts(rules []*rule, e *dom.Node, pseudo string) []*rule {
	names := infra.Fields(e.Attr("part"))
	for root := e.Root(); len(names) > 0 && root.Shadow() != nil; root = root.Owner().Root() {
		host := root.Owner()
		first := len(rules)
		for _, r := range en.rulesOf(host.Root()).parts {
			lacks := func(name string) bool { return !slices.Contains(names, name) }
			if r.pseudo == pseudo && !slices.ContainsFunc(r.part.names, lacks) && r.part.state.Matches(e, root) &&
				r.selector.Matches(host, host.Root()) {
				rules = append(rules, r)
			}
		}
		slices.SortFunc(rules[first:], weakestFirst)
		names = exported(host, names)
	}
	return rules
}

// exported returns the names that some parts have outside the tree of their host.
func exported(host *dom.Node, names []string) (outer []string) {
	for _, mapping := range values.Split(host.Attr("exportparts"), ',') {
		if pair := values.Split(mapping, ':'); len(pair) > 0 && slices.Contains(names, pair[0]) {
			outer = append(outer, pair[len(pair)-1])
		}
	}
	return outer
}

// restyleGenerated gives an element the ::before and the ::after that its rules ask for, and takes others away.
func (en *Engine) restyleGenerated(e *dom.Node, around *Computed, from descent) {
	for _, selector := range [...]string{Backdrop, Marker, Before, After} {
		standIn := PseudoElements(e)[selector]
		if IsDisplayed(around) && en.generates(e, selector, around) {
			standIn = PseudoElement(e, selector)
			s := states.Of(standIn)
			was := *s
			en.restyle(standIn, s, around)
			en.account(standIn, s, &was, from)
		} else if standIn != nil {
			en.drop(standIn)
		}
	}
	if from.due.level >= rematches && !from.isSkipped {
		en.countEffort(from.due.cause)
	}
}

func (en *Engine) generates(e *dom.Node, selector string, around *Computed) bool {
	if selector == Marker || selector == Backdrop {
		exists := selector == Marker && around.Display == keyword.ListItem ||
			selector == Backdrop && around.Text("overlay") == "auto"
		return exists && len(en.matcher.appendRules(nil, en.rulesOf(e.Root()), e, e.Root(), selector)) > 0
	}
	// Sheets that reset "*, ::before, ::after" match everywhere, so the few rules that set content are tried first.
	en.matched = en.appendMatching(en.matched[:0], e, selector+contentSuffix)
	if len(en.matched) == 0 && !e.HasAttr("part") {
		return false
	}
	s := en.styleOf(e, selector, around)
	return s.Content.Exists && s.Display != keyword.None
}

// These have no box here, but are styled for their animations.
const (
	Marker   = "::marker"
	Backdrop = "::backdrop"
)

// contentSuffix follows the selector of a pseudo-element, to name the index of those of its rules that set content.
const contentSuffix = " content"
