package style

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/invalidation"
)

// knownSelectors are those that the invalidator has been given, from the rules of all trees.
type knownSelectors struct {
	sets      *invalidation.Sets
	texts     map[string]bool
	documents []*rule // the rules of the document, when they were last read
}

func (en *Engine) forgetSelectors() {
	en.known = knownSelectors{sets: &invalidation.Sets{}, texts: map[string]bool{}}
	en.invalidator.Sets = []*invalidation.Sets{browserSets(), en.known.sets}
}

// learnSelectors gives the invalidator those of a set. If the document has lost a rule it starts afresh, which is safe
// because a change to the document's sheets has all other sets read again too.
func (en *Engine) learnSelectors(s *ruleSet) {
	if s.isDocuments {
		if !keepsAll(s.all, en.known.documents) {
			en.forgetSelectors()
		}
		en.known.documents = s.all
	}
	for _, r := range s.all {
		if !en.known.texts[r.Selector] || r.scope != nil {
			en.known.texts[r.Selector] = true
			r.addTo(en.known.sets)
		}
	}
}

// keepsAll reports whether some rules have all the selectors of earlier ones, in the same order.
func keepsAll(rules, earlier []*rule) bool {
	for _, r := range rules {
		if len(earlier) > 0 && earlier[0].Selector == r.Selector {
			earlier = earlier[1:]
		}
	}
	return len(earlier) == 0
}

func (r *rule) addTo(sets *invalidation.Sets) {
	if r.part == nil {
		sets.Add(r.selector.Outline(), &r.Rule)
	} else {
		sets.AddPart(r.selector.Outline(), &r.Rule)
		sets.Add(r.part.state[0].Outline(), &r.Rule)
	}
	for s := r.scope; s != nil; s = s.outer {
		for _, list := range []dom.Selector{s.start, s.end} {
			for i := range list {
				sets.AddScope(list[i].Outline(), &r.Rule)
			}
		}
	}
}
