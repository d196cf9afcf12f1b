package style

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/trace"
)

// The ranks of what is in no layer of the author's.
const (
	browserRank = math.MinInt32 + iota
	hintRank
	inlineRank = math.MaxInt32
)

// A cascaded declaration has the rank of its layer.
type cascaded struct {
	Sourced
	rank int
}

// cascade returns the declarations of the rules and the style attribute, weakest first.
//
// https://drafts.csswg.org/css-cascade-5/#cascade-sort
func cascade(rules []*rule, inline Declarations) []cascaded {
	count := len(inline)
	for _, r := range rules {
		count += len(r.declarations())
	}
	all := make([]cascaded, 0, count)
	add := func(block Declarations, site trace.Site, rank int, important bool) {
		for _, d := range block {
			if d.Important == important {
				all = append(all, cascaded{Sourced{d, site}, rank})
			}
		}
	}
	for _, r := range rules {
		add(r.declarations(), r.Site, r.layer.rank, false)
	}
	add(inline, trace.Site{}, inlineRank, false)

	// Among important declarations the first layer wins.
	rules = slices.SortedStableFunc(slices.Values(rules), func(a, b *rule) int { return b.layer.rank - a.layer.rank })
	browsers := slices.IndexFunc(rules, func(r *rule) bool { return r.layer.rank == browserRank })
	if browsers < 0 {
		browsers = len(rules)
	}
	for _, r := range rules[:browsers] {
		add(r.declarations(), r.Site, r.layer.rank, true)
	}
	add(inline, trace.Site{}, inlineRank, true)
	for _, r := range rules[browsers:] {
		add(r.declarations(), r.Site, browserRank, true)
	}
	return all
}

// A specifier finds the declaration that wins for each physical longhand.
type specifier struct {
	declarations []cascaded
	style        *Computed                  // with its direction and its custom properties
	below        map[int]map[string]Sourced // the results so far, by rank
}

// spareLonghands has empty maps that have grown already. Growing one would be a fifth of computing a style.
var spareLonghands = sync.Pool{New: func() any { return map[string]Sourced{} }}

// close ends the use of the specifier and its results.
func (s *specifier) close() {
	for _, specified := range s.below {
		clear(specified)
		spareLonghands.Put(specified)
	}
}

// specify takes the declarations of the layers below a rank.
func (s *specifier) specify(rank int) map[string]Sourced {
	if known, ok := s.below[rank]; ok {
		return known
	}
	specified := spareLonghands.Get().(map[string]Sourced)
	for _, d := range s.declarations {
		if d.rank >= rank || property.IsCustom(d.Property) {
			continue
		}
		set := func(name, text string) {
			name = Physical(name, s.style.Direction)
			specified[name] = Sourced{Declaration{Property: name, Value: text}, d.Site}
			switch text {
			case "revert":
				specified[name] = s.specify(min(hintRank, d.rank))[name]
			case "revert-layer":
				specified[name] = s.specify(d.rank)[name]
			}
		}
		if text := s.valueOf(d.Declaration); d.Property != "all" {
			Expand(d.Property, text, set)
		} else if grammar.IsWideKeyword(text) {
			resetAll(text, set)
		}
	}
	if s.below == nil {
		s.below = map[int]map[string]Sourced{}
	}
	s.below[rank] = specified
	return specified
}

// valueOf returns a declaration's value with its variables put in.
//
// https://drafts.csswg.org/css-variables/#invalid-at-computed-value-time
func (s *specifier) valueOf(d Declaration) string {
	text, ok := substitute(d.Value, s.style.variable)
	text = strings.TrimSpace(text)
	if !ok || text != d.Value && !isValid(d.Property, text) {
		return "unset"
	}
	if lower := strings.ToLower(text); grammar.IsWideKeyword(lower) {
		return lower
	}
	return text
}

// https://drafts.csswg.org/css-cascade-5/#all-shorthand
func resetAll(text string, set func(name, value string)) {
	for _, name := range Longhands() {
		if name != "direction" && name != "unicode-bidi" {
			set(name, text)
		}
	}
}

// directionOf finds the direction ahead of the rest, since logical properties depend on it.
func (s *specifier) directionOf(inherited keyword.Keyword) keyword.Keyword {
	for _, d := range slices.Backward(s.declarations) {
		if d.Property != "direction" {
			continue
		}
		switch strings.ToLower(s.valueOf(d.Declaration)) {
		case "rtl":
			return keyword.Rtl
		case "ltr", "initial":
			return keyword.Ltr
		}
		break
	}
	return inherited
}
