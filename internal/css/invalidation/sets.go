// Package invalidation finds the elements whose rules a change to the DOM can have altered. It follows Chromium's
// invalidation sets, so it finds about the same elements.
//
// https://chromium.googlesource.com/chromium/src/+/main/third_party/blink/renderer/core/css/style-invalidation.md
package invalidation

import (
	"cmp"

	"github.com/loopsim/loopsim/internal/selectors"
	"github.com/loopsim/loopsim/trace"
)

// A Rule is a selector, and the place where it was written.
type Rule struct {
	Selector string
	Site     trace.Site
}

// Sets say, for each feature that some rules mention, which elements depend on it. The zero value has no rules.
type Sets struct {
	effects map[selectors.Feature]*effect
	// adjacent has, for the compounds before a sibling combinator, what depends on where their element is.
	adjacent map[selectors.Feature]*siblingSet
	nth      *siblingSet // the children that depend on their position

	anchors     effect // what depends on the result of any :has()
	hasSiblings int    // how many siblings a :has() can look ahead
	hasAnything bool   // some :has() can depend on an element that has none of its features

	// isOpaque is set by a selector too intricate to follow. Each change must then look at every element.
	isOpaque bool
}

// An effect is what depends on one feature of an element.
type effect struct {
	self        *Rule // nil if the element itself does not
	descendants *set
	siblings    *siblingSet
	inHas       bool
	reorders    bool // the feature decides which siblings :nth-child(… of …) counts
}

// A set is the elements that have any of some features.
type set struct {
	whole    *Rule // if it has all elements
	features map[selectors.Feature]*Rule
	crosses  bool // into shadow trees
}

// A siblingSet is some of the later siblings of an element, or what is in them.
type siblingSet struct {
	set
	distance    int
	self        bool
	descendants *set
}

// A target is features of which an element has one if it matches a compound. Without any, it is all elements.
type target []selectors.Feature

// anyElement stands in a map for a target without features.
const anyElement selectors.Feature = 0

func targetOf(c selectors.Compound) target {
	if slotted := c.Slotted(); slotted != nil {
		return union(slotted)
	}
	if rarest, exists := c.Rarest(); exists {
		return target{rarest.Feature}
	}
	for _, s := range c.Simples {
		if s.Kind != selectors.Is {
			continue
		}
		if t := union(s.Arguments); t != nil {
			return t
		}
	}
	return nil
}

func union(list []selectors.Complex) (all target) {
	for _, c := range list {
		t := targetOf(c.Subject())
		if t == nil {
			return nil
		}
		all = append(all, t...)
	}
	return all
}

func (s *set) add(t target, r *Rule) {
	if t == nil {
		s.whole = cmp.Or(s.whole, r)
	}
	for _, f := range t {
		if s.features == nil {
			s.features = map[selectors.Feature]*Rule{}
		}
		s.features[f] = cmp.Or(s.features[f], r)
	}
}

// find returns a rule that puts an element with some features in the set, or nil.
func (s *set) find(features []selectors.Feature) *Rule {
	for _, f := range features {
		if r := s.features[f]; r != nil {
			return r
		}
	}
	return s.whole
}

// A route leads from the element of one compound to the subject of a rule: along siblings, and then down.
type route struct {
	rule    *Rule
	subject target

	distance int    // along siblings, or 0
	sibling  target // where that ends
	stops    bool   // the subject is there
	descends bool   // the subject is inside
	crosses  bool
}

// Add takes in the selector of a rule.
func (s *Sets) Add(c selectors.Complex, r *Rule) {
	s.follow(c, nil, route{rule: r, subject: targetOf(c.Subject()), stops: true})
}

// AddScope takes in a selector that starts or ends a scope.
func (s *Sets) AddScope(c selectors.Complex, r *Rule) {
	s.follow(c, nil, route{rule: r, stops: true, descends: true})
}

// AddPart takes in the selector of the host in a rule for ::part().
func (s *Sets) AddPart(host selectors.Complex, r *Rule) {
	s.follow(host, nil, route{rule: r, subject: target{selectors.Attribute.Of("part")}, descends: true, crosses: true})
}

// follow goes from the last compound to the first. outer is the target of a compound that the selector is inside.
func (s *Sets) follow(c selectors.Complex, outer target, to route) {
	for i := len(c) - 1; i >= 0; i-- {
		if slotted := c[i].Slotted(); slotted != nil {
			for _, argument := range slotted {
				s.follow(argument, nil, to)
			}
			to = route{rule: to.rule, subject: to.subject, descends: true, crosses: true}
		}
		here := outer
		if i < len(c)-1 || here == nil {
			here = targetOf(selectors.Compound{Simples: withoutSlotted(c[i].Simples)})
		}
		if i < len(c)-1 && c[i+1].FollowsSibling() {
			s.addAdjacent(here, to)
		}
		for _, simple := range c[i].Simples {
			s.addSimple(simple, here, to)
		}
		if !c[i].FollowsSibling() {
			to = route{rule: to.rule, subject: to.subject, descends: true, crosses: to.crosses}
			continue
		}
		if to.distance == 0 {
			to.sibling = here
		}
		to.distance = min(to.distance+c[i].Span(), selectors.Unlimited)
	}
}

func withoutSlotted(simples []selectors.Simple) []selectors.Simple {
	for i, s := range simples {
		if s.Kind == selectors.Slotted {
			return simples[:i]
		}
	}
	return simples
}

func (s *Sets) addSimple(simple selectors.Simple, here target, to route) {
	switch simple.Kind {
	case selectors.Type, selectors.Language, selectors.Slotted: // a new language restyles a whole subtree
	case selectors.Has:
		s.anchors.add(to)
		s.addRelative(simple.Arguments)
	case selectors.Nth:
		if to.distance == 0 {
			to.sibling = here
		}
		to.distance = selectors.Unlimited
		s.nth = s.nth.with(to)
		s.mention(simple.Arguments, func(e *effect) { e.reorders = true })
		s.isOpaque = s.isOpaque || s.effectOf(simple.Feature).reorders
	case selectors.Is, selectors.Not, selectors.Host, selectors.HostContext:
		to.crosses = to.crosses || simple.Kind == selectors.Host || simple.Kind == selectors.HostContext
		to.descends = to.descends || simple.Kind == selectors.HostContext
		for _, argument := range simple.Arguments {
			s.follow(argument, here, to)
		}
	default:
		s.effectOf(simple.Feature).add(to)
	}
}

func (s *Sets) effectOf(f selectors.Feature) *effect {
	if s.effects == nil {
		s.effects = map[selectors.Feature]*effect{}
	}
	if s.effects[f] == nil {
		s.effects[f] = &effect{}
	}
	return s.effects[f]
}

func (e *effect) add(to route) {
	if to.distance > 0 {
		e.siblings = e.siblings.with(to)
		return
	}
	if to.stops {
		e.self = cmp.Or(e.self, to.rule)
	}
	e.descendants = e.descendants.withSubject(to)
}

// withSubject returns the set, which may be nil, with the subject of a route that descends.
func (s *set) withSubject(to route) *set {
	if !to.descends {
		return s
	}
	if s == nil {
		s = &set{}
	}
	s.add(to.subject, to.rule)
	s.crosses = s.crosses || to.crosses
	return s
}

// with returns the set, which may be nil, with one more route.
func (s *siblingSet) with(to route) *siblingSet {
	if s == nil {
		s = &siblingSet{}
	}
	s.add(to.sibling, to.rule)
	s.distance = max(s.distance, to.distance)
	s.self = s.self || to.stops
	s.descendants = s.descendants.withSubject(to)
	return s
}

func (s *Sets) addAdjacent(here target, to route) {
	if s.adjacent == nil {
		s.adjacent = map[selectors.Feature]*siblingSet{}
	}
	if here == nil {
		here = target{anyElement}
	}
	for _, f := range here {
		s.adjacent[f] = s.adjacent[f].with(to)
	}
}

// addRelative takes in the arguments of :has().
func (s *Sets) addRelative(arguments []selectors.Complex) {
	for _, c := range arguments {
		siblings, _ := c.Extent()
		s.hasSiblings = max(s.hasSiblings, siblings)
		for _, compound := range c[1:] {
			s.hasAnything = s.hasAnything || targetOf(compound) == nil || compound.Combinator == '+'
			s.mention([]selectors.Complex{{compound}}, func(e *effect) { e.inHas = true })
		}
	}
}

// mention calls note with the effect of each feature in selectors that are about one element, and about no relative.
func (s *Sets) mention(list []selectors.Complex, note func(*effect)) {
	for _, c := range list {
		s.isOpaque = s.isOpaque || len(c) > 1
		for _, simple := range c.Subject().Simples {
			switch simple.Kind {
			case selectors.Is, selectors.Not:
				s.mention(simple.Arguments, note)
			case selectors.Has, selectors.Host, selectors.HostContext, selectors.Slotted, selectors.Language:
				s.isOpaque = true
			default:
				s.isOpaque = s.isOpaque || simple.Arguments != nil
				note(s.effectOf(simple.Feature))
			}
		}
	}
}
