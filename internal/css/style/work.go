package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/dom/chardata"
)

// The engine styles some elements that Chromium would not, and shares styles in its own way. This file counts
// what Chromium would do.

// A level is how much of an element's style Chromium makes again.
type level uint8

const (
	untouched level = iota
	inherits        // it copies independent properties from the parent
	adjusts         // it applies an animation or an edit of the style attribute to the style that it has
	rematches       // it finds the rules again
	rematchesSubtree
)

// A due is what an element needs, and why.
type due struct {
	level level
	cause invalidation.Cause
}

func (d due) or(other due) due {
	if other.level > d.level {
		return other
	}
	return d
}

func (d due) isInsertion() bool { return d.cause.Change != nil && d.cause.Change.What == Insertion }

// account counts the style that an element has just been given, and returns what that makes due for its children.
func (en *Engine) account(e *dom.Node, s, was *state, from descent) (children due) {
	if !en.counting {
		return due{}
	}
	d := from.due.or(was.due)
	isFirst := was.base == nil || was.unpaid
	isOther := s.matched != was.matched
	if en.catchingUp {
		isFirst = d.isInsertion()
		isOther = slices.ContainsFunc(s.base.rules, func(r *rule) bool { return r.layer.rank > hintRank })
	}
	if d.cause.Change == nil {
		d.cause = en.otherCause
	}
	if isFirst || isOther || d.level > untouched && s.base.usesVariables {
		d.level = max(d.level, rematches)
	}
	s.unpaid = from.isSkipped && (was.unpaid || d.level > untouched)
	if !from.isSkipped {
		en.count(e, s, d, isFirst)
	}
	if d.level == rematchesSubtree {
		return d
	}
	if !en.catchingUp {
		d.level = propagation(was.animated, s.animated)
	} else if d.level = untouched; isOther && !s.base.InheritsAllOf(s.base.parent) {
		d.level = rematchesSubtree
	}
	return d
}

// propagation returns what a new style makes due for the children.
func propagation(before, after *Computed) level {
	if before == nil || before == after {
		return untouched
	}
	// Chromium inherits these two.
	if before.own["user-select"] != after.own["user-select"] ||
		before.own["text-decoration-line"] != after.own["text-decoration-line"] {
		return rematchesSubtree
	}
	dependent, independent := before.bequest()
	switch nowDependent, nowIndependent := after.bequest(); {
	case dependent != nowDependent || before.blockifies != after.blockifies:
		return rematches
	case independent != nowIndependent:
		return inherits
	}
	return untouched
}

func (en *Engine) count(e *dom.Node, s *state, d due, isFirst bool) {
	if d.level == untouched {
		return
	}
	entry := en.ledger.of(d.cause)
	if d.level == inherits {
		entry.add(cost.InheritedStyle, 1)
		return
	}
	entry.add(cost.Style, 1)
	if d.level == adjusts {
		return
	}
	if isFirst {
		entry.add(cost.FirstStyle, 1)
	}
	en.countEffort(d.cause)
	switch whole, part := en.lookUp(e, s.base); {
	case whole:
	case part && !s.base.usesVariables:
		en.ledger.of(d.cause).add(cost.Cascade, 1) // only the few inherited properties are applied again
	default:
		en.countCascade(s.base, d.cause)
	}
}

// notable is the number of steps or declarations from which a rule answers for them, and not the change.
const notable = 16

// countEffort counts the matching since it was last counted or dropped.
func (en *Engine) countEffort(why invalidation.Cause) {
	spent := en.matcher.effort
	en.matcher.effort = effort{}
	if spent.most >= notable {
		en.ledger.of(invalidation.Cause{Rule: &spent.costliest.Rule}).add(cost.SelectorStep, spent.most)
		spent.steps -= spent.most
	}
	en.ledger.of(why).add(cost.SelectorStep, spent.steps)
}

// lookUp reports whether Chromium's matched properties cache has an element's whole style, or the part that does not
// depend on its parent. It then has both.
func (en *Engine) lookUp(e *dom.Node, c *Computed) (whole, part bool) {
	if isEdited(e) {
		return false, false
	}
	key := digest(1).with(e.Attr("style"))
	for _, r := range c.rules {
		key = key.and(r.digest)
	}
	dependent, independent := c.parent.bequest()
	if en.cached.remember(key.and(dependent).and(independent)) {
		return true, true
	}
	return false, en.cached.remember(key)
}

func (en *Engine) countCascade(c *Computed, why invalidation.Cause) {
	en.ledger.of(why).add(cost.Cascade, 1)
	en.ledger.of(why).addDeclarations(c.inline)
	for _, r := range c.rules {
		if block := r.declarations(); len(block) >= notable && r.layer.rank > hintRank {
			en.ledger.of(invalidation.Cause{Rule: &r.Rule}).addDeclarations(block)
		} else {
			en.ledger.of(why).addDeclarations(block)
		}
	}
}

func (e *Entry) addDeclarations(block Declarations) {
	for _, d := range block {
		e.add(cost.Declaration, max(len(property.LonghandsOf(d.Property)), 1))
		if strings.Contains(d.Value, "var(") {
			e.add(cost.Substitution, 1)
		}
	}
}

// skipsContents reports whether Chromium does no work inside an element for now.
func (en *Engine) skipsContents(e *dom.Node, c *Computed) bool {
	return c.ContentVisibility != keyword.Visible && en.Skips != nil && en.Skips(e)
}

// levelOfEdit returns what a change to the style attribute takes. Chromium has a short way for a new value of a
// property that is often animated.
func levelOfEdit(c *dom.Change) level {
	s := inlineStyles.Peek(c.Target)
	if !isEdited(c.Target) {
		return rematches
	}
	isAdjusted := func(before, after Declaration) bool {
		return before == after || before.Property == after.Property && isIncremental(after.Property)
	}
	if s.former.text == c.OldValue && slices.EqualFunc(s.former.block, s.now.block, isAdjusted) {
		return adjusts
	}
	return rematches
}

func isIncremental(name string) bool {
	switch name {
	case "left", "top", "right", "bottom", "width", "height", "opacity", "background-color", "transform", "translate",
		"rotate", "scale":
		return true
	}
	return false
}

// countSheet counts the reading of a sheet, which has given a set some rules and a digest of their text.
func (en *Engine) countSheet(sheet *Sheet, rules int, text digest) {
	entry := en.ledger.of(en.because(sheetChange, "", sheet.Owner))
	if !sheet.isCounted && sheet.Owner.Is("link") {
		entry.add(cost.SheetByte, len(sheet.text)/2) // its declarations are parsed only when they are needed
	}
	sheet.isCounted = true
	// Style elements that have the same text share their rules, and other sheets share nothing.
	if sheet.Owner == nil {
		text = text.and(digest(sheet.serialNumber()))
	}
	if !en.indexed.remember(text) {
		entry.add(cost.IndexedRule, rules)
	}
}

// countNewRules counts what Chromium does when a tree has other rules: it gathers their features, and tries the
// rules that have changed on each element.
func (en *Engine) countNewRules(root *dom.Node, s *ruleSet) {
	// In units of a visit to one element:
	const visitsPerElement, visitsPerRule, visitsPerShadowRoot = 3, 4, 300
	known := states.Of(root)
	if known.matched == s.identity {
		return
	}
	known.matched = s.identity
	visits := visitsPerShadowRoot
	if s.isDocuments {
		visits = s.count * visitsPerRule
	}
	for e := range root.Descendants() {
		if Of(e) != nil && !en.catchingUp && en.counting {
			visits += visitsPerElement
		}
	}
	en.otherCause = en.because(sheetChange, "", nil)
	en.ledger.of(en.otherCause).add(cost.InvalidationStep, visits)
}

// The sorts of change that reach elements through no selector.
const (
	Insertion   = "new elements"
	sheetChange = "style sheet"
	styleChange = "inline style"
)

// Parsed returns how many bytes of CSS a change to the DOM makes Chromium parse. It parses all the text of a style
// element each time that changes, unless it has seen the same text before.
func (en *Engine) Parsed(c *dom.Change) (bytes int) {
	parse := func(e *dom.Node) {
		if !isStyleElement(e) {
			return
		}
		if text := chardata.OfChildren(e); !en.parsed.remember(digest(1).with(text)) {
			bytes += len(text)
		}
	}
	switch n := c.Target; {
	case c.Kind == dom.Attributes && c.Attribute.Local == "style" && !isEdited(n):
		return len(n.Attr("style"))
	case c.Kind == dom.ChildList:
		parse(n)
	case c.Kind == dom.CharacterData:
		parse(n.Parent())
	case c.Kind == dom.Inserted:
		for e := range n.ShadowIncluding() {
			parse(e)
			if !isEdited(e) {
				bytes += len(e.Attr("style"))
			}
		}
	}
	return bytes
}
