package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
)

// TransitionPrefix starts the selector of each pseudo-element of a view transition.
const TransitionPrefix = "::view-transition"

// A TransitionPart is a pseudo-element of a view transition.
//
// https://drafts.csswg.org/css-view-transitions-1/#pseudo
type TransitionPart struct {
	Kind      string // "group", "image-pair", "old" or "new"; "" for the root of them all
	Name      string
	Classes   []string
	OnlyChild bool
}

// Selector returns the selector that names the part.
func (p TransitionPart) Selector() string {
	if p.Kind == "" {
		return TransitionPrefix
	}
	return TransitionPrefix + "-" + p.Kind + "(" + p.Name + ")"
}

// A transitionRule styles the parts that are like its own. Its selector is that of the document element.
type transitionRule struct {
	rule
	part TransitionPart // without a name, it stands for any
}

func (r *transitionRule) selects(p TransitionPart) bool {
	lacks := func(class string) bool { return !slices.Contains(p.Classes, class) }
	return r.part.Kind == p.Kind && cmp.Or(r.part.Name, p.Name) == p.Name &&
		(p.OnlyChild || !r.part.OnlyChild) && !slices.ContainsFunc(r.part.Classes, lacks)
}

// addTransitionRules keeps the selectors of a list that end in a part of a view transition.
func (s *ruleSet) addTransitionRules(selectors string, like rule) {
	for _, text := range values.Split(selectors, ',') {
		origin, rest, found := strings.Cut(text, TransitionPrefix)
		if !found {
			continue
		}
		if origin == "" || strings.HasSuffix(origin, " ") {
			origin += "*"
		}
		parsed, err := dom.ParseSelector(origin)
		if err != nil {
			continue
		}
		kind, rest, _ := strings.Cut(strings.TrimPrefix(rest, "-"), "(")
		argument, rest, _ := strings.Cut(rest, ")")
		names := strings.Split(strings.TrimSpace(argument), ".")
		r := &transitionRule{like, TransitionPart{
			Kind:      kind,
			Name:      strings.TrimPrefix(names[0], "*"),
			Classes:   names[1:],
			OnlyChild: rest == ":only-child",
		}}
		r.selector = &parsed[0]
		// A name and each class weigh as much as a type selector.
		r.selector.Specificity += len(r.part.Classes) + min(len(r.part.Name), 1)
		s.transitions = append(s.transitions, r)
	}
}

// TransitionStyle computes the style of a part. defaults are the declarations of the browser's own sheet for it.
func (en *Engine) TransitionStyle(p TransitionPart, defaults string, parent *Computed) *Computed {
	own := &rule{layer: &layer{rank: browserRank}}
	own.declarations = func() Declarations { return ParseDeclarations(defaults) }
	rules := []*rule{own}
	for _, r := range en.rulesOf(en.doc.Node).transitions {
		if r.selects(p) && r.selector.Matches(en.doc.DocumentElement(), en.doc.Node) {
			rules = append(rules, &r.rule)
		}
	}
	slices.SortStableFunc(rules[1:], weakestFirst)
	c := compute(cascade(rules, nil), parent)
	c.source = source{parent: parent, rules: rules}
	return c
}

// transitionKeyframes returns the browser's own keyframes of a name. Since nothing is painted, they only say that a
// compositor can run them.
//
// https://drafts.csswg.org/css-view-transitions-1/#ua-styles
func transitionKeyframes(name string) (frames []Keyframe, found bool) {
	switch {
	case name == "-ua-view-transition-fade-in":
		return []Keyframe{{0, ParseDeclarations("opacity: 0")}}, true
	case name == "-ua-view-transition-fade-out":
		return []Keyframe{{1, ParseDeclarations("opacity: 0")}}, true
	case strings.HasPrefix(name, "-ua-view-transition-group-anim-"):
		return []Keyframe{{0, ParseDeclarations("transform: none")}}, true
	}
	return nil, name == "-ua-mix-blend-mode-plus-lighter"
}
