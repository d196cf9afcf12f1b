package style

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/trace"
)

// A rule is one selector with its declarations.
type rule struct {
	invalidation.Rule
	ruleSelector
	declarations func() Declarations // parsed on first use: most rules of a large sheet never match
	layer        *layer
	id           int    // grows with the order of appearance, and is unique in the document
	serial       int64  // of its declarations, if they are known from one reading of the sheets to the next
	digest       digest // of its declarations
	identity     digest // the same for as long as its block is
	container    *containerQuery
	scope        *scope
	proximity    float64 // to the root of its scope, once it has matched
	starting     bool    // it is inside @starting-style
	folds        bool    // it hides what is in a closed details element
}

// https://drafts.csswg.org/css-cascade-5/#layering
type layer struct {
	name     string
	children []*layer
	rank     int // higher wins among normal declarations
}

func (l *layer) child(path string) *layer {
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(l.children, func(c *layer) bool { return c.name == name && name != "" })
		if i < 0 {
			i = len(l.children)
			l.children = append(l.children, &layer{name: name})
		}
		l = l.children[i]
	}
	return l
}

// number ranks a layer above the layers in it, and returns the next free rank.
func (l *layer) number(rank int) int {
	for _, c := range l.children {
		rank = c.number(rank)
	}
	l.rank = rank
	return rank + 1
}

// A Keyframe is one step of an @keyframes rule.
type Keyframe struct {
	Offset       float64
	Declarations Declarations
}

// A ruleSet is the rules that apply in one tree.
type ruleSet struct {
	buckets        map[string]buckets // by pseudo-element
	all            []*rule
	text           digest // of the rules of the sheet that is being read
	identity       digest // of all its rules
	parts          []*rule
	transitions    []*transitionRule
	top            layer
	firstID, count int
	isDocuments    bool
	keyframes      map[string][]Keyframe
	fontFaces      []*FontFaceRule
	registrations  map[string]Registration
	reach
}

// reach says what styles depend on besides selectors.
type reach struct {
	starting   bool // some rule is inside @starting-style
	containers bool // some rule depends on the size of a query container
}

func (r *reach) extend(by reach) {
	r.starting = r.starting || by.starting
	r.containers = r.containers || by.containers
}

func newRuleSet(firstID int) *ruleSet {
	return &ruleSet{
		firstID:       firstID,
		buckets:       map[string]buckets{},
		keyframes:     map[string][]Keyframe{},
		registrations: map[string]Registration{},
	}
}

// ruleContext is what surrounds a block.
type ruleContext struct {
	url       string
	selector  string
	layer     *layer
	viewport  Viewport
	container *containerQuery
	owner     *dom.Node // of the sheet
	scope     *scope
	starting  bool
}

func (s *ruleSet) add(blocks []*block, c ruleContext) {
	for _, b := range blocks {
		inner := c
		keyword, rest := splitAtRule(b.prelude)
		switch keyword {
		case "":
			if !b.isNested {
				inner.selector = nest(b.prelude, c.selector)
			}
		case "media":
			if !c.viewport.Matches(rest) {
				continue
			}
		case "supports":
			if !SupportsCondition(rest) {
				continue
			}
		case "layer":
			for _, name := range strings.Split(rest, ",") {
				inner.layer = c.layer.child(strings.TrimSpace(name))
			}
		case "font-face":
			s.addFontFace(b, c)
			continue
		case "import":
			s.addImport(b.imports, c)
		case "container":
			inner.container = parseContainerQuery(rest, c.container)
			s.containers = true
		case "scope":
			if inner.scope = parseScope(rest, c); inner.scope == nil {
				continue
			}
			inner.selector = scopeRoot
		case "starting-style":
			inner.starting = true
			s.starting = true
		default:
			s.define(keyword, rest, b)
			continue
		}
		if inner.selector != "" && b.declarations != "" {
			s.addRule(b, inner)
		}
		s.add(b.children, inner)
	}
}

func splitAtRule(prelude string) (keyword, rest string) {
	if !strings.HasPrefix(prelude, "@") {
		return "", ""
	}
	end := strings.IndexAny(prelude+" ", " \t\n(\"'")
	return strings.TrimPrefix(strings.ToLower(prelude[1:end]), "-webkit-"), strings.TrimSpace(prelude[end:])
}

// https://drafts.csswg.org/css-nesting/
func nest(selectors, parent string) string {
	const maxLength = 1 << 16 // each level can multiply it
	if parent == "" {
		return selectors
	}
	parts := values.Split(selectors, ',')
	for i, part := range parts {
		if !strings.Contains(part, "&") && (parent != scopeRoot || !strings.Contains(part, ":scope")) {
			part = "& " + part
		}
		if len(parent)*len(selectors) > maxLength*64 {
			return ":not(*)"
		}
		parts[i] = strings.ReplaceAll(part, "&", ":is("+parent+")")
	}
	return strings.Join(parts, ",")
}

func (s *ruleSet) define(keyword, name string, b *block) {
	switch keyword {
	case "keyframes":
		var frames []Keyframe
		for _, frame := range b.children {
			for _, offset := range values.Split(keyText(frame.prelude), ',') {
				frames = append(frames, Keyframe{values.Evaluate(offset, 1), ParseDeclarations(frame.declarations)})
			}
		}
		slices.SortStableFunc(frames, func(a, b Keyframe) int { return cmp.Compare(a.Offset, b.Offset) })
		s.keyframes[values.Unquote(name)] = frames
	case "property":
		if r, valid := parseRegistration(b.declarations); valid {
			s.registrations[name] = r
		}
	}
}

// declarationsOf parses a block when it is first needed. If it is not modelled, a note of that stands in for it.
func declarationsOf(b *block, unmodelled Declaration) func() Declarations {
	return sync.OnceValue(func() Declarations {
		block := b.parsedDeclarations()
		if unmodelled.Property == "" {
			return block
		}
		if slices.ContainsFunc(block, func(d Declaration) bool { return AffectsLayout(d.Property) }) {
			return Declarations{unmodelled}
		}
		return nil
	})
}

func (s *ruleSet) addRule(b *block, c ruleContext) {
	declarations := declarationsOf(b, Declaration{})
	endsEmpty := strings.HasSuffix(c.selector, ",") && !strings.HasSuffix(c.selector, `\,`)
	if endsEmpty || strings.HasPrefix(c.selector, ",") {
		return
	}
	list := b.parsedSelectors(c.selector)
	if list == nil {
		return
	}
	for _, one := range list {
		r := &rule{ruleSelector: one, declarations: declarations, layer: c.layer, scope: c.scope}
		r.container = c.container
		r.starting = c.starting
		r.Rule = invalidation.Rule{Selector: one.text, Site: trace.Site{URL: c.url, Line: b.line, Column: 1}}
		r.identity = digest(b.serialNumber())
		r.digest = b.digest
		if r.pseudo == "::first-line" || r.pseudo == "::first-letter" {
			r.declarations = declarationsOf(b, Declaration{Property: r.pseudo, Value: "a style of its own"})
			r.pseudo = ""
		} else if s.isDocuments {
			r.serial = b.serialNumber()
		}
		s.count++
		r.id = s.firstID + s.count
		s.all = append(s.all, r)
		s.text = s.text.with(r.Selector).and(r.digest)
		s.identity = s.identity.and(r.identity).and(s.text)
		s.index(r, r.pseudo)
		if r.pseudo != "" && strings.Contains(infra.Lower(b.declarations), "content") && r.part == nil {
			s.index(r, r.pseudo+contentSuffix)
		}
	}
	s.containers = s.containers || strings.Contains(b.declarations, "cq") && containerUnit().MatchString(b.declarations)
	if strings.Contains(c.selector, TransitionPrefix) {
		s.addTransitionRules(c.selector, rule{declarations: declarations, layer: c.layer, id: s.firstID + s.count})
	}
}

func (s *ruleSet) index(r *rule, pseudo string) {
	if r.part != nil {
		s.parts = append(s.parts, r)
		return
	}
	if s.buckets[pseudo] == nil {
		s.buckets[pseudo] = buckets{}
	}
	s.buckets[pseudo].add(r)
}

func weakestFirst(a, b *rule) int {
	return cmp.Or(
		a.layer.rank-b.layer.rank,
		a.selector.Specificity-b.selector.Specificity,
		cmp.Compare(a.proximity, b.proximity),
		a.id-b.id,
	)
}
