package style

import (
	_ "embed" // for the sheet
	"slices"
	"sync"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/infra"
)

//go:embed defaults.css
var htmlSheet string

// https://html.spec.whatwg.org/multipage/rendering.html#tables-2
const quirksSheet = `
table { font-weight: initial; font-style: initial; font-size: initial; line-height: initial; white-space: initial;
	text-align: initial }
form { margin-block-end: 1em }
input:not([type=image i]), textarea { box-sizing: border-box }`

// https://svgwg.org/svg2-draft/styling.html#UAStyleSheet
const foreignSheet = `
svg:not(:root), symbol, foreignObject { overflow: hidden }
foreignObject { display: block }
svg :not(foreignObject > svg) { transform-origin: 0px 0px }
script, style, title, desc, metadata { display: none }
math { display: math }`

// foldingSheet stands for the slot of a closed details element, whose content-visibility is hidden.
//
// https://html.spec.whatwg.org/multipage/rendering.html#the-details-and-summary-elements
const foldingSheet = `details:not([open]) > :not(summary:first-of-type) { display: none !important }`

var (
	htmlRules    = sync.OnceValue(func() *ruleSet { return browserRules(htmlSheet, 0) })
	quirksRules  = sync.OnceValue(func() *ruleSet { return browserRules(htmlSheet+quirksSheet, 0) })
	foreignRules = sync.OnceValue(func() *ruleSet { return browserRules(foreignSheet, 1<<20) })

	// The rules for quirks mode include those for HTML.
	browserSets = sync.OnceValue(func() *invalidation.Sets {
		sets := &invalidation.Sets{}
		for _, r := range slices.Concat(quirksRules().all, foreignRules().all) {
			r.addTo(sets)
		}
		return sets
	})
)

func browserRules(sheet string, firstID int) *ruleSet {
	s := newRuleSet(firstID)
	s.top.rank = browserRank
	s.add(parseSheet(sheet, 0), ruleContext{layer: &s.top})
	s.add(parseSheet(foldingSheet, 0), ruleContext{layer: &s.top})
	s.all[len(s.all)-1].folds = true
	return s
}

// Unfolded returns the style as a browser has it, where a closed details element does not change a child's display.
func (c *Computed) Unfolded() *Computed {
	folds := func(r *rule) bool { return r.folds }
	if c.parent == nil || !slices.ContainsFunc(c.rules, folds) && !slices.ContainsFunc(c.parent.rules, folds) {
		return c
	}
	return compute(cascade(slices.DeleteFunc(slices.Clone(c.rules), folds), c.inline), c.parent.Unfolded())
}

// Prepare parses the browser's own rules and fonts, so that another core can do it while a page loads.
func Prepare() {
	htmlRules()
	browserSets()
	font.Prepare()
}

// defaultRules returns the browser's own rules for an element.
func defaultRules(e *dom.Node) *ruleSet {
	switch {
	case e.Name().Namespace != infra.HTMLNamespace:
		return foreignRules()
	case e.Document().Quirks:
		return quirksRules()
	}
	return htmlRules()
}
