package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// A RuleKind is the name of the interface of a rule.
type RuleKind string

// The kinds that are told apart here.
const (
	StyleRule          RuleKind = "CSSStyleRule"
	NestedDeclarations RuleKind = "CSSNestedDeclarations"
	ImportRule         RuleKind = "CSSImportRule"
	NamespaceRule      RuleKind = "CSSNamespaceRule"
	MediaRule          RuleKind = "CSSMediaRule"
	SupportsRule       RuleKind = "CSSSupportsRule"
	ContainerRule      RuleKind = "CSSContainerRule"
	LayerBlockRule     RuleKind = "CSSLayerBlockRule"
	LayerStatementRule RuleKind = "CSSLayerStatementRule"
	ScopeRule          RuleKind = "CSSScopeRule"
	StartingStyleRule  RuleKind = "CSSStartingStyleRule"
	KeyframesRule      RuleKind = "CSSKeyframesRule"
	KeyframeRule       RuleKind = "CSSKeyframeRule"
	FontRule           RuleKind = "CSSFontFaceRule"
	PropertyRule       RuleKind = "CSSPropertyRule"
	PageRule           RuleKind = "CSSPageRule"
	CounterStyleRule   RuleKind = "CSSCounterStyleRule"
	FeatureValuesRule  RuleKind = "CSSFontFeatureValuesRule"
)

// Type returns the number that the oldest kinds have, or 0.
//
// https://drafts.csswg.org/cssom/#dom-cssrule-type
func (k RuleKind) Type() int {
	return max(0, slices.Index([]RuleKind{
		1: StyleRule, 3: ImportRule, 4: MediaRule, 5: FontRule, 6: PageRule, 7: KeyframesRule, 8: KeyframeRule,
		10: NamespaceRule, 11: CounterStyleRule, 12: SupportsRule, 14: FeatureValuesRule,
	}, k))
}

func (k RuleKind) isGroup() bool {
	return slices.Contains([]RuleKind{
		MediaRule, SupportsRule, ContainerRule, LayerBlockRule, ScopeRule, StartingStyleRule,
	}, k)
}

// kindOf returns the kind of a block in the list, or "" if it is not valid there.
func (l *RuleList) kindOf(b *block) RuleKind {
	switch {
	case l.parent != nil && l.parent.Kind == KeyframesRule:
		return kindIf(keyText(b.prelude) != "", KeyframeRule)
	case b.isNested:
		return kindIf(len(b.parsedDeclarations()) > 0, NestedDeclarations)
	case !strings.HasPrefix(b.prelude, "@"):
		return kindIf(l.selectorText(b.prelude) != "", StyleRule)
	}
	kind := topKindOf(b)
	if l.isInStyleRule() {
		return kindIf(kind.isGroup(), kind)
	}
	return kindIf(l.parent == nil || kind.place(inBody) == inBody, kind)
}

func kindIf(valid bool, kind RuleKind) RuleKind {
	if valid {
		return kind
	}
	return ""
}

// topKindOf returns the kind of an at-rule at the top of a sheet, or "" if it is not valid.
func topKindOf(b *block) RuleKind {
	keyword, rest := splitAtRule(b.prelude)
	areLayers := func() bool { return !slices.ContainsFunc(values.Split(rest, ','), isNoLayerName) }
	if b.isStatement {
		kinds := map[string]RuleKind{"import": ImportRule, "namespace": NamespaceRule, "layer": LayerStatementRule}
		return kindIf(rest != "" && (keyword != "layer" || areLayers()), kinds[keyword])
	}
	switch keyword {
	case "media":
		return MediaRule
	case "supports":
		_, valid := supportsCondition(rest)
		return kindIf(valid, SupportsRule)
	case "container":
		return kindIf(rest != "", ContainerRule)
	case "layer":
		return kindIf(!strings.Contains(rest, ",") && areLayers(), LayerBlockRule)
	case "scope":
		return ScopeRule
	case "starting-style":
		return kindIf(rest == "", StartingStyleRule)
	case "keyframes":
		return kindIf(property.Matches("<custom-ident> | <string>", rest) && !isReservedName(rest), KeyframesRule)
	case "font-face":
		return kindIf(rest == "", FontRule)
	case "property":
		_, valid := parseRegistration(b.declarations)
		return kindIf(valid && property.IsCustom(rest), PropertyRule)
	case "page", "counter-style", "font-feature-values", "font-palette-values", "view-transition", "position-try",
		"function":
		name := "CSS"
		for word := range strings.SplitSeq(keyword, "-") {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		return RuleKind(name + "Rule")
	}
	return ""
}

func isNoLayerName(name string) bool { return strings.ContainsAny(name, " \t\n\"'(") }

func isReservedName(name string) bool {
	name = infra.Lower(name)
	return name == "none" || name == "default" || grammar.IsWideKeyword(name)
}
