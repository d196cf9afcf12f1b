package style

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/trace"
)

// A rule is one selector with its declarations.
type rule struct {
	selector     *dom.ComplexSelector
	declarations func() Declarations // parsed on first use: most rules of a large sheet never match
	layer        *layer
	id           int // grows with the order of appearance, and is unique in the document
	site         trace.Site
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
	byKey          map[string][]*rule
	transitions    []*transitionRule
	top            layer
	firstID, count int
	keyframes      map[string][]Keyframe
	initials       map[string]string // of custom properties, from @property
	reach
}

// reach says how far beyond an element's subtree a change to it can matter.
type reach struct {
	neighbours, later, earlier, everywhere bool
	states                                 bool // some selector has a pseudo-class
}

func (r *reach) extend(by reach) {
	r.neighbours = r.neighbours || by.neighbours
	r.later = r.later || by.later
	r.earlier = r.earlier || by.earlier
	r.everywhere = r.everywhere || by.everywhere
	r.states = r.states || by.states
}

func newRuleSet() *ruleSet {
	return &ruleSet{byKey: map[string][]*rule{}, keyframes: map[string][]Keyframe{}, initials: map[string]string{}}
}

// ruleContext is what surrounds a block.
type ruleContext struct {
	url      string
	selector string
	layer    *layer
	viewport Viewport
	// unmodelled, if set, names a condition that is never evaluated. It stands in for the declarations under it.
	unmodelled Declaration
}

func (s *ruleSet) add(blocks []*block, c ruleContext) {
	for _, b := range blocks {
		inner := c
		keyword, rest := splitAtRule(b.prelude)
		switch keyword {
		case "":
			inner.selector = nest(b.prelude, c.selector)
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
		case "import":
			s.addImport(b.imports, c)
		case "container", "scope", "starting-style":
			inner.unmodelled = Declaration{Property: "@" + keyword, Value: rest}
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
	parts := Split(selectors, ',')
	for i, part := range parts {
		if !strings.Contains(part, "&") {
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
			for _, offset := range Split(strings.NewReplacer("from", "0%", "to", "100%").Replace(frame.prelude), ',') {
				at, _ := evaluate(offset, 1)
				frames = append(frames, Keyframe{at, ParseDeclarations(frame.declarations)})
			}
		}
		slices.SortStableFunc(frames, func(a, b Keyframe) int { return cmp.Compare(a.Offset, b.Offset) })
		s.keyframes[strings.Trim(name, `"'`)] = frames
	case "property":
		if _, initial, ok := strings.Cut(b.declarations, "initial-value:"); ok {
			initial, _, _ = strings.Cut(initial, ";")
			s.initials[name] = strings.TrimSpace(initial)
		}
	}
}

var statePseudoClasses = strings.Fields(`
	:hover :active :focus :checked :defined :placeholder-shown :popover-open :modal :state( :target :indeterminate
	:valid :invalid :user-valid :user-invalid`)

func (s *ruleSet) addRule(b *block, c ruleContext) {
	selectors, err := dom.ParseSelector(c.selector)
	if err != nil {
		return
	}
	declarations := sync.OnceValue(func() Declarations {
		block := ParseDeclarations(b.declarations)
		if c.unmodelled.Property == "" {
			return block
		}
		if slices.ContainsFunc(block, func(d Declaration) bool { return AffectsLayout(d.Property) }) {
			return Declarations{c.unmodelled}
		}
		return nil
	})
	for i := range selectors {
		s.count++
		key := infra.Lower(selectors[i].Key)
		s.byKey[key] = append(s.byKey[key], &rule{
			selector:     &selectors[i],
			declarations: declarations,
			layer:        c.layer,
			id:           s.firstID + s.count,
			site:         trace.Site{URL: c.url, Line: b.line, Column: 1},
		})
	}
	if strings.Contains(c.selector, TransitionPrefix) {
		s.addTransitionRules(c.selector, rule{declarations: declarations, layer: c.layer, id: s.firstID + s.count})
	}
	uses := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(c.selector, part) })
	}
	s.neighbours = s.neighbours || uses("+", "-child")
	s.later = s.later || uses("~", ":nth-", "-of-type")
	s.earlier = s.earlier || uses(":nth-last", "last-of-type", "only-of-type")
	s.everywhere = s.everywhere || uses(":has(")
	s.states = s.states || uses(statePseudoClasses...)
}

// matching appends the rules that match e, weakest first.
func (s *ruleSet) matching(matched []*rule, e, scope *dom.Node) []*rule {
	first := len(matched)
	try := func(key string) {
		for _, r := range s.byKey[key] {
			if r.selector.Matches(e, scope) {
				matched = append(matched, r)
			}
		}
	}
	try("")
	if e.IsElement() {
		try(infra.Lower(e.Name().Local))
		if id := e.Attr("id"); id != "" {
			try("#" + infra.Lower(id))
		}
		for _, class := range infra.Fields(e.Attr("class")) {
			try("." + infra.Lower(class))
		}
	}
	slices.SortFunc(matched[first:], weakestFirst)
	return matched
}

func weakestFirst(a, b *rule) int {
	return cmp.Or(a.layer.rank-b.layer.rank, a.selector.Specificity-b.selector.Specificity, a.id-b.id)
}

// defaultSheet is the part of a browser's own style sheet that sizes boxes. Controls have Chromium's sizes.
//
// https://html.spec.whatwg.org/multipage/rendering.html
const defaultSheet = `
html, body, address, article, aside, blockquote, center, dd, details, dialog[open], div, dl, dt, fieldset,
figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hgroup, hr, legend, main, menu, nav, ol, p, pre,
search, section, summary, ul { display: block }
area, base, datalist, dialog:not([open]), head, link, meta, noscript, option, optgroup, script, style, template, title,
[hidden], [popover]:not(:popover-open, dialog[open]), input[type=hidden],
details:not([open]) > :not(summary) { display: none }
[popover] {
	position: fixed; inset: 0; margin: auto; width: fit-content; height: fit-content;
	padding: .25em; border: solid; overflow: auto
}
dialog {
	position: absolute; left: 0; right: 0; margin: auto; width: fit-content; height: fit-content;
	padding: 1em; border: solid
}
dialog:modal {
	position: fixed; top: 0; bottom: 0; overflow: auto; visibility: visible;
	max-width: calc(100% - 6px - 2em); max-height: calc(100% - 6px - 2em)
}
li { display: list-item } slot { display: contents } table { display: table } caption { display: table-caption }
thead, tbody, tfoot { display: table-row-group } tr { display: table-row } td, th { display: table-cell; padding: 1px }
body { margin: 8px } p, dl, ol, ul, menu, pre { margin: 1em 0 }
ol, ul, menu { padding-left: 40px } li ol, li ul { margin: 0 }
blockquote, figure { margin: 1em 40px } dd { margin-left: 40px } hr { margin: .5em auto; border: 1px inset }
h1 { font-size: 2em; margin: .67em 0 } h2 { font-size: 1.5em; margin: .83em 0 } h3 { font-size: 1.17em; margin: 1em 0 }
h4 { margin: 1.33em 0 } h5 { font-size: .83em; margin: 1.67em 0 } h6 { font-size: .67em; margin: 2.33em 0 }
pre, textarea { white-space: pre } pre { font-size: 13px } small { font-size: .83em }
fieldset { margin: 0 2px; padding: .35em .75em .625em; border: 2px groove }
button, input, select, textarea { display: inline-block; font-size: 13.3333px; line-height: normal }
button, input { padding: 1px 2px; border: 2px solid } textarea { padding: 2px; border: 1px solid }
button, select, input:is([type=button], [type=submit], [type=reset]) { box-sizing: border-box; padding: 1px 6px }
input:is([type=checkbox], [type=radio]) {
	width: 13px; height: 13px; margin: 3px 3px 3px 4px; padding: 0; border: none
}`

var defaultRules = sync.OnceValue(func() *ruleSet {
	s := newRuleSet()
	s.top.rank = math.MinInt32
	s.add(parseSheet(defaultSheet, 0), ruleContext{layer: &s.top})
	return s
})
