package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// keyText returns the usual form of a keyframe's selector, or "" if it is not valid.
func keyText(selector string) string {
	keys := values.Split(strings.NewReplacer("from", "0%", "to", "100%").Replace(infra.Lower(selector)), ',')
	for i, key := range keys {
		percentage, valid := values.Calculate(key, 100)
		if !valid || !strings.HasSuffix(key, "%") || percentage < 0 || percentage > 100 {
			return ""
		}
		keys[i] = values.FormatNumber(percentage) + "%"
	}
	return strings.Join(keys, ", ")
}

// A Rule is a block as scripts see it.
//
// https://drafts.csswg.org/cssom/#the-cssrule-interface
type Rule struct {
	*block
	Kind RuleKind
	// Serial tells it from all that have ever been in its list.
	Serial int

	list  *RuleList // nil once it has been removed
	inner *RuleList
}

// Parent returns the rule that it is in, or nil.
func (r *Rule) Parent() *Rule {
	if r.list == nil {
		return nil
	}
	return r.list.parent
}

// Sheet returns the sheet that it is in, or nil.
func (r *Rule) Sheet() *Sheet {
	for r.Parent() != nil {
		r = r.Parent()
	}
	if r.list == nil {
		return nil
	}
	return r.list.sheet
}

// Rules returns those inside it.
func (r *Rule) Rules() *RuleList {
	if r.inner == nil {
		r.inner = &RuleList{parent: r}
	}
	return r.inner
}

// Condition returns what stands between an at-rule's keyword and its block.
func (r *Rule) Condition() string {
	_, rest := splitAtRule(r.prelude)
	if r.Kind == MediaRule {
		return r.Media()
	}
	return rest
}

// Name returns that of a layer, some keyframes, a property or a counter style.
func (r *Rule) Name() string { return values.Unquote(r.Condition()) }

// SetName renames some keyframes.
func (r *Rule) SetName(name string) { r.prelude = "@keyframes " + values.Quote(name) }

// Media returns the media query list of an @media or an @import rule.
func (r *Rule) Media() string {
	_, list := splitAtRule(r.prelude)
	if r.Kind == ImportRule {
		list = r.Import().media
	}
	return strings.Join(MediaQueries(list), ", ")
}

// SetMedia changes the media query list.
func (r *Rule) SetMedia(list string) {
	if r.Kind == ImportRule {
		r.Import().media = list
	} else {
		r.prelude = "@media " + list
	}
}

// Import returns the parts of an @import rule.
func (r *Rule) Import() *Import {
	if r.imports == nil {
		r.imports = parseImport(r.Condition())
	}
	return r.imports
}

// Container returns the parts of an @container rule's condition.
func (r *Rule) Container() (name, query string) {
	q := parseContainerQuery(r.Condition(), nil)
	return q.name, q.condition
}

// Namespace returns the parts of an @namespace rule.
func (r *Rule) Namespace() (prefix, url string) {
	parts := values.Split(r.Condition(), ' ')
	if len(parts) > 1 {
		prefix = parts[0]
	}
	return prefix, parseImport(parts[len(parts)-1]).Ref
}

// Scope returns the selectors of an @scope rule. Either may be "".
func (r *Rule) Scope() (start, end string) {
	target := &start
	for _, part := range values.Split(r.Condition(), ' ') {
		word, selector, _ := strings.Cut(strings.TrimSuffix(part, ")"), "(")
		if strings.EqualFold(word, "to") {
			target = &end
		}
		*target = serializeSelectors(selector)
	}
	return start, end
}

// Registration returns the descriptors of an @property rule.
func (r *Rule) Registration() Registration {
	registration, _ := parseRegistration(r.declarations) // it is valid, or there would be no rule
	return registration
}

// Selector returns that of a style rule, a keyframe or a page.
func (r *Rule) Selector() string {
	switch r.Kind {
	case KeyframeRule:
		return keyText(r.prelude)
	case PageRule:
		return r.Condition()
	}
	return r.list.selectorText(r.prelude)
}

// SetSelector changes the selector, if the text is a valid one. Otherwise only a keyframe gives an error.
//
// https://drafts.csswg.org/cssom/#dom-cssstylerule-selectortext
func (r *Rule) SetSelector(text string) error {
	switch {
	case r.Kind == KeyframeRule && keyText(text) == "":
		return dom.Errorf("SyntaxError", "The key '%s' is invalid and cannot be parsed", text)
	case r.Kind == KeyframeRule:
		r.prelude = keyText(text)
	case r.Kind == PageRule:
		r.prelude = "@page " + text
	case r.list.selectorText(text) != "":
		r.prelude = r.list.selectorText(text)
	}
	return nil
}

// selectorText returns the usual form of a selector in the list, which may be nil. It is "" if that is not valid.
func (l *RuleList) selectorText(text string) string {
	if l != nil && l.isInStyleRule() {
		parts := values.Split(text, ',')
		for i, part := range parts {
			if !strings.Contains(part, "&") && (!l.isScoped() || strings.ContainsAny(part[:1], ">+~")) {
				parts[i] = "& " + part
			}
		}
		text = strings.Join(parts, ", ")
	}
	return serializeSelectors(text)
}

// isScoped reports whether an @scope rule is nearer than any style rule.
func (l *RuleList) isScoped() bool {
	r := l.parent
	for r != nil && r.Kind != StyleRule && r.Kind != ScopeRule {
		r = r.Parent()
	}
	return r != nil && r.Kind == ScopeRule
}

// Declarations returns those of the rule, or its descriptors. They must not be modified.
func (r *Rule) Declarations() Declarations {
	switch r.Kind {
	case StyleRule, NestedDeclarations, PageRule:
		return r.parsedDeclarations()
	case KeyframeRule:
		return slices.DeleteFunc(slices.Clone(r.parsedDeclarations()), func(d Declaration) bool { return d.Important })
	}
	var descriptors Declarations
	for _, text := range values.Split(r.declarations, ';') {
		name, value, _ := strings.Cut(text, ":")
		d := Declaration{Property: infra.Lower(strings.TrimSpace(name)), Value: strings.TrimSpace(value)}
		if r.Kind == FontRule {
			d.Value = font.ParseDescriptor(d.Property, d.Value)
		}
		if d.Value != "" {
			descriptors = descriptors.With(d)
		}
	}
	return descriptors
}

// SetDeclarations replaces the declarations or the descriptors.
func (r *Rule) SetDeclarations(text string) {
	r.declarations = text
	r.parsed = nil
	r.serial = 0
	r.fontFace = nil
}

// String returns the rule's text.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-rule
func (r *Rule) String() string {
	var children []string
	if r.Kind.isGroup() || r.Kind == StyleRule || r.Kind == KeyframesRule {
		for i := range r.Rules().Len() {
			children = append(children, r.Rules().At(i).String())
		}
	}
	declarations := r.Declarations().Serialized()
	switch {
	case r.Kind == NestedDeclarations:
		return declarations
	case r.isStatement:
		return r.header() + ";"
	case r.Kind == KeyframesRule:
		return r.header() + " { \n" + indented(children) + "}"
	case r.Kind.isGroup() || children != nil:
		return r.header() + " {\n" + indented(append([]string{declarations}, children...)) + "}"
	}
	return r.header() + " { " + strings.TrimPrefix(declarations+" }", " ")
}

func indented(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		if line != "" {
			text.WriteString("  " + line + "\n")
		}
	}
	return text.String()
}

// header returns what stands before the rule's block.
func (r *Rule) header() string {
	keyword, rest := splitAtRule(r.prelude)
	switch r.Kind {
	case StyleRule, KeyframeRule:
		return r.Selector()
	case MediaRule:
		return "@media " + r.Media()
	case LayerStatementRule:
		rest = strings.Join(values.Split(rest, ','), ", ")
	case ImportRule:
		rest = r.Import().String()
	case NamespaceRule:
		prefix, url := r.Namespace()
		rest = strings.TrimSpace(prefix + " url(" + values.Quote(url) + ")")
	case KeyframesRule:
		if rest = values.Quote(r.Name()); !isReservedName(r.Name()) {
			rest = values.Escape(r.Name())
		}
		if strings.HasPrefix(infra.Lower(r.prelude), "@-webkit-") {
			keyword = "-webkit-keyframes"
		}
	}
	return strings.TrimSpace("@" + keyword + " " + rest)
}
