package style

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// An Import is an @import rule.
//
// https://drafts.csswg.org/css-cascade-5/#at-import
type Import struct {
	Ref string // the URL as written

	layer, supports, media string
	isLayered              bool
	sheet                  *Sheet // nil until it has loaded
	quirks                 bool
}

// Loaded gives the rule the sheet that it names, and returns that sheet.
func (i *Import) Loaded(url, text string) *Sheet {
	i.sheet = &Sheet{URL: url, text: text, line: 1, quirks: i.quirks}
	return i.sheet
}

// NewImports returns the sheet's @import rules that it has not returned before. Only those at its start count.
func (s *Sheet) NewImports() (imports []*Import) {
	if s.rules == nil && !strings.Contains(strings.ToLower(s.text), "@import") {
		return nil // most sheets are never parsed, since no script reads a style
	}
	for _, b := range s.blocks() {
		keyword, rest := splitAtRule(b.prelude)
		if !b.isStatement {
			break
		}
		if keyword == "import" && rest != "" && b.imports == nil {
			b.imports = parseImport(rest)
			b.imports.quirks = s.inQuirks()
			imports = append(imports, b.imports)
		}
	}
	return imports
}

func parseImport(prelude string) *Import {
	i := &Import{}
	terms := values.Split(prelude, ' ')
	take := func(function string) (arguments string, ok bool) {
		if len(terms) > 0 {
			name, arguments := values.Function(terms[0])
			if name == function || strings.EqualFold(terms[0], function) {
				terms = terms[1:]
				return strings.TrimSpace(arguments), true
			}
		}
		return "", false
	}
	ref, isFunction := take("url")
	if !isFunction {
		ref = terms[0]
		terms = terms[1:]
	}
	i.Ref = values.Unquote(ref)
	i.layer, i.isLayered = take("layer")
	i.supports, _ = take("supports")
	i.media = strings.Join(terms, " ")
	return i
}

func (s *ruleSet) addImport(i *Import, c ruleContext) {
	if i == nil || i.sheet == nil {
		return
	}
	supported := i.supports == "" || SupportsCondition(i.supports)
	if !supported || !c.viewport.Matches(i.media) {
		return
	}
	c.url = i.sheet.URL
	if i.isLayered {
		c.layer = c.layer.child(i.layer)
	}
	s.add(i.sheet.blocks(), c)
}

// Sheet returns the sheet that the rule names, or nil if that has not loaded.
func (i *Import) Sheet() *Sheet { return i.sheet }

// Layer returns the name of the layer that the sheet goes into, and whether there is one.
func (i *Import) Layer() (name string, isLayered bool) { return i.layer, i.isLayered }

// Supports returns the condition, or "".
func (i *Import) Supports() string { return i.supports }

// String returns what follows the rule's keyword.
func (i *Import) String() string {
	text := "url(" + values.Quote(i.Ref) + ")"
	if i.layer != "" {
		text += " layer(" + i.layer + ")"
	} else if i.isLayered {
		text += " layer"
	}
	if i.supports != "" {
		text += " supports(" + i.supports + ")"
	}
	return strings.TrimSpace(text + " " + strings.Join(MediaQueries(i.media), ", "))
}
