package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// A RuleList is the rules of a sheet or of another rule, as scripts see them: without those that are not valid.
// After changing one, or a rule in it, call [Engine.SheetsChanged].
//
// https://drafts.csswg.org/cssom/#the-cssrulelist-interface
type RuleList struct {
	sheet  *Sheet // of a list at the top
	parent *Rule  // of any other
	sifted bool
	made   int // how many of its rules have been asked for
}

// Rules returns the sheet's top-level rules.
func (s *Sheet) Rules() *RuleList {
	if s.list == nil {
		s.list = &RuleList{sheet: s}
	}
	return s.list
}

// blocks returns the list to read or change.
func (l *RuleList) blocks() *[]*block {
	var blocks *[]*block
	if l.parent != nil {
		blocks = &l.parent.children
	} else {
		l.sheet.blocks()
		blocks = &l.sheet.rules
	}
	if !l.sifted {
		l.sifted = true
		latest := amongLayers
		*blocks = slices.DeleteFunc(*blocks, func(b *block) bool {
			kind := l.kindOf(b)
			place := kind.place(latest)
			if kind == "" || place < latest {
				return true
			}
			latest = place
			return false
		})
	}
	return blocks
}

// Replace sets the sheet's text.
//
// https://drafts.csswg.org/cssom/#dom-cssstylesheet-replacesync
func (s *Sheet) Replace(text string) {
	for _, b := range s.rules {
		if b.object != nil {
			b.object.list = nil
		}
	}
	s.text = text
	s.rules = nil
	s.Rules().sifted = false
}

// A place is one of the parts of a sheet, which come in this order.
type place int

const (
	amongLayers place = iota
	amongImports
	amongNamespaces
	inBody
)

// place returns where a rule belongs if the one before it is at another place.
func (k RuleKind) place(before place) place {
	switch {
	case k == LayerStatementRule && before == amongLayers:
		return amongLayers
	case k == ImportRule:
		return amongImports
	case k == NamespaceRule:
		return amongNamespaces
	}
	return inBody
}

// Len returns the number of rules.
func (l *RuleList) Len() int { return len(*l.blocks()) }

// At returns the rule at an index, or nil.
func (l *RuleList) At(index int) *Rule {
	if index < 0 || index >= l.Len() {
		return nil
	}
	b := (*l.blocks())[index]
	if b.object == nil {
		l.made++
		b.object = &Rule{block: b, Kind: l.kindOf(b), Serial: l.made, list: l}
	}
	return b.object
}

// isInStyleRule reports whether the list is nested in a style rule, and so may hold declarations.
func (l *RuleList) isInStyleRule() bool {
	for r := l.parent; r != nil; r = r.Parent() {
		if r.Kind == StyleRule || r.Kind == ScopeRule {
			return true
		}
	}
	return false
}

// parse returns the one rule in a text, or nil.
func (l *RuleList) parse(text string) *block {
	// What follows a rule shows whether the text ends cleanly with it.
	const sentinel = "@end;"
	blocks := parseSheet(text+sentinel, 1)
	if l.isInStyleRule() {
		outer := parseSheet("&{"+text+"}", 1)
		if len(outer) == 1 && outer[0].children == nil {
			return &block{declarations: outer[0].declarations, isNested: true}
		}
		if len(blocks) == 2 && len(outer) == 1 {
			return outer[0].children[0]
		}
	}
	switch {
	case len(blocks) == 2 && blocks[1].prelude+";" == sentinel:
		return blocks[0]
	case len(blocks) == 1 && !strings.HasSuffix(strings.TrimRight(text, "; \n"), "}"): // its end is left open
		if blocks = parseSheet(text, 1); len(blocks) == 1 {
			return blocks[0]
		}
	}
	return nil
}

// Insert adds a rule at an index.
//
// https://drafts.csswg.org/cssom/#insert-a-css-rule
func (l *RuleList) Insert(text string, index int) error {
	if index > l.Len() {
		return dom.Errorf("IndexSizeError", "the list has only %d rules", l.Len())
	}
	b := l.parse(text)
	if b != nil && l.parent != nil && b.isStatement && topKindOf(b).place(inBody) != inBody {
		return dom.Errorf("HierarchyRequestError", "'%s' rules cannot be inserted inside a group rule.", text)
	}
	var kind RuleKind
	if b != nil {
		kind = l.kindOf(b)
	}
	if kind == "" || kind == ImportRule && l.sheet.IsConstructed() {
		return dom.Errorf("SyntaxError", "Failed to parse the rule '%s'.", text)
	}
	if err := l.admits(kind, index); err != nil {
		return err
	}
	*l.blocks() = slices.Insert(*l.blocks(), index, b)
	return nil
}

// admits checks that a sheet's parts would stay in order.
func (l *RuleList) admits(kind RuleKind, index int) error {
	if l.parent != nil {
		return nil
	}
	if kind == NamespaceRule && l.hasBody() {
		return dom.Errorf("InvalidStateError", "Failed to insert the rule.")
	}
	// Nothing after the first block can be out of place, so a long sheet is not walked.
	var kinds []RuleKind
	for _, b := range *l.blocks() {
		if !b.isStatement {
			kinds = append(kinds, StyleRule)
			break
		}
		kinds = append(kinds, topKindOf(b))
	}
	latest := amongLayers
	for _, k := range slices.Insert(kinds, min(index, len(kinds)), kind) {
		if k.place(latest) < latest {
			return dom.Errorf("HierarchyRequestError", "Failed to insert the rule.")
		}
		latest = k.place(latest)
	}
	return nil
}

func (l *RuleList) hasBody() bool {
	return slices.ContainsFunc(*l.blocks(), func(b *block) bool { return !b.isStatement })
}

// Delete removes the rule at an index, and returns it.
//
// https://drafts.csswg.org/cssom/#remove-a-css-rule
func (l *RuleList) Delete(index int) (*Rule, error) {
	r := l.At(index)
	switch {
	case r == nil:
		return nil, dom.Errorf("IndexSizeError", "the list has only %d rules", l.Len())
	case r.Kind == NamespaceRule && l.hasBody():
		return nil, dom.Errorf("InvalidStateError", "Failed to delete rule")
	}
	*l.blocks() = slices.Delete(*l.blocks(), index, index+1)
	r.list = nil
	return r, nil
}

// FindKeyframe returns the index of the last keyframe that has a selector, or -1.
//
// https://drafts.csswg.org/css-animations-1/#dom-csskeyframesrule-findrule
func (l *RuleList) FindKeyframe(selector string) int {
	for i, b := range slices.Backward(*l.blocks()) {
		if keyText(b.prelude) == keyText(selector) {
			return i
		}
	}
	return -1
}
