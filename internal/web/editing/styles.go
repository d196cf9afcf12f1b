package editing

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// rewriteStyles serializes the style attributes of nodes that move, since Chromium moves them as markup.
func rewriteStyles(moved *dom.Node) {
	for n := range moved.ShadowIncluding() {
		if n.IsElement() && n.HasAttr("style") {
			style.SetInline(n, style.Inline(n))
		}
	}
}

// hasRelativeStyle reports whether an element, or one around it, is given a style of text in terms other than those of
// the computed value, such as rem or var(). Chromium takes that for a difference, and keeps it in a span on moved text.
func hasRelativeStyle(e *dom.Node) bool {
	if around(e, nil, func(n *dom.Node) bool { return n.IsElement() && isRelative(style.Inline(n)) }) != nil {
		return true
	}
	for _, sheet := range style.SheetsOf(e.Root()) {
		if givesRelativeStyle(sheet.Rules(), e) {
			return true
		}
	}
	return false
}

func givesRelativeStyle(rules *style.RuleList, e *dom.Node) bool {
	for i := 0; rules != nil && i < rules.Len(); i++ {
		rule := rules.At(i)
		if givesRelativeStyle(rule.Rules(), e) {
			return true
		}
		if !isRelative(rule.Declarations()) {
			continue
		}
		selector, err := dom.ParseSelector(rule.Selector())
		matches := func(n *dom.Node) bool { return n.IsElement() && selector.Matches(n, nil) }
		if err == nil && around(e, nil, matches) != nil {
			return true
		}
	}
	return false
}

func isRelative(block style.Declarations) bool {
	for name := range strings.FieldsSeq(carried + " font-size font-weight text-align") {
		value := block.Lookup(name).Value
		if strings.Contains(value, "var(") || strings.HasSuffix(value, "em") {
			return true
		}
	}
	return false
}
