package style

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/selectors"
)

// A bucket has the rules whose subject needs one feature.
type bucket struct {
	isOfAttribute bool
	plain         []*rule // those that need no feature of an ancestor
	guarded       []*rule
	// byAncestor has the guarded rules again, each under one of the features that it needs.
	byAncestor map[selectors.Feature][]*rule
}

// buckets are by feature. The rules that need none are under 0.
type buckets map[selectors.Feature]*bucket

func (all buckets) add(r *rule) {
	var rarest selectors.Simple
	if subject := r.selector.Outline().Subject(); subject.Slotted() == nil {
		rarest, _ = subject.Rarest()
	}
	key := cmp.Or(rarest.Valued, rarest.Feature)
	if all[key] == nil {
		all[key] = &bucket{isOfAttribute: rarest.Kind == selectors.Attribute}
	}
	b := all[key]
	if len(r.ancestors) == 0 {
		b.plain = append(b.plain, r)
		return
	}
	if b.byAncestor == nil {
		b.byAncestor = map[selectors.Feature][]*rule{}
	}
	leastUsed := slices.MinFunc(r.ancestors, func(f, g selectors.Feature) int {
		return len(b.byAncestor[f]) - len(b.byAncestor[g])
	})
	b.guarded = append(b.guarded, r)
	b.byAncestor[leastUsed] = append(b.byAncestor[leastUsed], r)
}

// ancestorFeatures returns features that the ancestors of a matching element must have between them.
func ancestorFeatures(c selectors.Complex) (features []selectors.Feature) {
	for i := len(c) - 2; i >= 0; i-- {
		if !c[i+1].FollowsSibling() {
			c[i].Required(func(s selectors.Simple) { features = append(features, cmp.Or(s.Valued, s.Feature)) })
		}
	}
	// What a nested rule's parent asks of ancestors is inside :is().
	for i, compound := range c {
		for _, s := range compound.Simples {
			if s.Kind == selectors.Is && len(s.Arguments) == 1 && (i < len(c)-1 || compound.Slotted() == nil) {
				features = append(features, ancestorFeatures(s.Arguments[0])...)
			}
		}
	}
	return features
}

// An ancestorFilter has the features of the ancestors of the element that is being styled. It does the job of
// Chromium's Bloom filter.
type ancestorFilter struct {
	has   map[selectors.Feature]bool
	order []selectors.Feature
	// counts has how many of them end in each byte, which rejects most rules sooner than the map does.
	counts [256]int32
}

// push adds an element's features, and returns what [ancestorFilter.pop] takes.
func (f *ancestorFilter) push(features []selectors.Feature) (size int) {
	if f.has == nil {
		f.has = map[selectors.Feature]bool{}
	}
	size = len(f.order)
	for _, feature := range features {
		if !f.has[feature] {
			f.has[feature] = true
			f.counts[byte(feature)]++
			f.order = append(f.order, feature)
		}
	}
	return size
}

func (f *ancestorFilter) pop(size int) {
	for _, feature := range f.order[size:] {
		delete(f.has, feature)
		f.counts[byte(feature)]--
	}
	f.order = f.order[:size]
}

func (f *ancestorFilter) admits(r *rule) bool {
	lacks := func(needed selectors.Feature) bool { return f.counts[byte(needed)] == 0 || !f.has[needed] }
	return f == nil || !slices.ContainsFunc(r.ancestors, lacks)
}

// A matcher finds the rules of elements, and counts the effort.
type matcher struct {
	ancestors *ancestorFilter // nil for an element that is styled on its own
	effort    effort

	// The features of the last element, as of a version of its document:
	element  *dom.Node
	version  uint64
	features []selectors.Feature
}

// An effort is the steps taken on the page's rules for one element.
type effort struct {
	steps     int
	costliest *rule
	most      int // the steps of that one
}

func (m *matcher) featuresOf(e *dom.Node) []selectors.Feature {
	if version := e.Document().Version(); m.element != e || m.version != version {
		m.element = e
		m.version = version
		m.features = invalidation.AppendFeatures(m.features[:0], e)
	}
	return m.features
}

// appendRules appends the rules of a set that match e or one of its pseudo-elements, weakest first.
func (m *matcher) appendRules(matched []*rule, s *ruleSet, e, scope *dom.Node, pseudo string) []*rule {
	all := s.buckets[pseudo]
	if all == nil {
		return matched
	}
	first := len(matched)
	before := m.effort
	matched = m.search(matched, all[0], e, scope, pseudo)
	for _, feature := range m.featuresOf(e) {
		matched = m.search(matched, all[feature], e, scope, pseudo)
	}
	if s.top.rank == browserRank {
		m.effort = before // it is part of the price of any style
	}
	slices.SortFunc(matched[first:], weakestFirst)
	return matched
}

func (m *matcher) search(matched []*rule, b *bucket, e, scope *dom.Node, pseudo string) []*rule {
	if b == nil {
		return matched
	}
	try := func(rules []*rule) {
		for _, r := range rules {
			if !m.ancestors.admits(r) {
				continue
			}
			if r = m.try(r, e, scope); r != nil && r.container.holds(e, pseudo != "") {
				matched = append(matched, r)
			}
		}
	}
	const rejectionsPerStep, manyAttributeRules = 4, 50
	m.effort.steps += len(b.guarded) / rejectionsPerStep
	before := m.effort
	try(b.plain)
	if b.isOfAttribute && len(b.plain) >= manyAttributeRules {
		m.effort = before // Chromium looks for all their values in one pass
	}
	if m.ancestors == nil || len(b.guarded) <= len(m.ancestors.order) {
		try(b.guarded)
		return matched
	}
	for _, feature := range m.ancestors.order {
		try(b.byAncestor[feature])
	}
	return matched
}

func (m *matcher) try(r *rule, e, scope *dom.Node) *rule {
	const stepsToStart = 2
	start := e.Document().Compared()
	applied := r.match(e, scope)
	steps := stepsToStart + int(e.Document().Compared()-start)
	m.effort.steps += steps
	if steps > m.effort.most {
		m.effort.costliest = r
		m.effort.most = steps
	}
	return applied
}
