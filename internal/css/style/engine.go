// Package style is the part of CSS that scripts can observe: style sheets, the
// cascade, and computed values.
//
// Time never moves here. Styles are computed only when asked for, and again
// only for the elements that a change can have reached.
package style

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/trace"
)

// An Engine computes the styles of one document.
type Engine struct {
	// Restyled, if set, is told when an element's style changes. A style is nil
	// if the element has none, because it is new or an ancestor is not displayed.
	Restyled func(e *dom.Node, before, after *Computed)
	// Animate, if set, is told of each element whose style is computed or dropped. It returns the animated style.
	Animate func(e *dom.Node, c Change) *Computed
	// Fonts are those of the document. After changing them, call [Engine.SheetsChanged].
	Fonts font.Set
	// FontRulesRead, if set, is given the document's @font-face rules before styles are computed from new sheets.
	FontRulesRead func([]*FontFaceRule)
	// Skips, if set, reports whether a browser does no work on the contents of an element with content-visibility.
	Skips func(e *dom.Node) bool
	// Where, if set, returns the place of the running script.
	Where func() *trace.Site
	// TooDeep, if set, is told when elements are left without a style because they are below [MaxDepth].
	TooDeep func()

	doc          *dom.Document
	viewport     Viewport
	sets         map[*dom.Node]*ruleSet // by the root of their tree; nil until styles are first asked for
	made         int                    // how many sets there have been
	reach        reach
	shared       map[sharingKey]*Computed
	root         *Computed // what the root element inherits from
	matched      []*rule
	sheetsAreNew bool // from a change to the sheets of the document until the end of the next update
	texts        shownTexts

	matcher     matcher
	invalidator invalidation.Invalidator
	known       knownSelectors

	// What a browser would do:
	counting   bool // as against sketching
	catchingUp bool // from then until the end of the next update
	sketch     sketch
	ledger     ledger
	otherCause invalidation.Cause // of an element that turns out to have other rules
	cached     cache              // styles
	indexed    cache              // sheets
	parsed     cache              // the texts of style elements

	starting bool // set while @starting-style rules apply

	registrations map[string]Registration // by @property rules
	scripted      map[string]Registration
	containers    []*dom.Node // each element that has been a query container

	// Set during a recall:
	past  map[*dom.Node]Declarations
	isNew func(*dom.Node) bool
}

// Elements that have the same key have the same style.
type sharingKey struct {
	parent               *Computed
	rules, hints, inline string
	size                 geom.Vector // of a query container
}

type state struct {
	base, animated *Computed
	// What must be looked at again: the element, all that is in it, or something in it.
	dirty, subtreeDirty, childDirty bool
	// leads are the children that must be, so that a change in a long list need not pass the rest. Three stand for
	// more.
	leads []*dom.Node

	due     due
	unpaid  bool   // it was due while it was skipped
	matched digest // of its rules and hints; for the root of a tree, of all rules

	isContainer bool
	size        *geom.Vector // of a query container, as of the last layout
}

var states dom.Key[state]

// NewEngine returns the engine of a document. It must be passed each change.
func NewEngine(doc *dom.Document, viewport Viewport) *Engine {
	en := &Engine{doc: doc, viewport: viewport}
	en.invalidator.Client = client{en}
	return en
}

// Viewport returns the size of the window.
func (en *Engine) Viewport() Viewport { return en.viewport }

// SetViewport changes the size of the window.
func (en *Engine) SetViewport(viewport Viewport) {
	en.viewport.Width = viewport.Width
	en.viewport.Height = viewport.Height
	en.root = nil
	en.forgetSheets()
}

// Update brings the styles of all displayed elements up to date.
func (en *Engine) Update() {
	en.start()
	en.invalidator.Flush()
	if en.root == nil || en.sheetsAreNew {
		en.readSheets()
	}
	if s := states.Of(en.doc.Node); s.dirty || s.childDirty {
		all := s.subtreeDirty
		*s = state{matched: s.matched}
		// An animation can ask for a style in the middle of an update.
		outer := en.matcher.ancestors
		en.matcher.ancestors = &ancestorFilter{}
		en.doc.Matching(&en.invalidator, func() {
			en.update(en.doc.Children(), descent{inherited: en.root, children: all, all: all})
		})
		en.matcher.ancestors = outer
		en.catchingUp = en.catchingUp && outer != nil
	}
	en.sheetsAreNew = false
	en.needFonts()
}

// readSheets drops all shared styles only if they depend on something that has changed. So when a library inserts a
// rule, most elements find the style that they had.
func (en *Engine) readSheets() {
	en.ReadFontRules()
	registrations := en.rulesOf(en.doc.Node).registrations
	if en.root != nil && en.root.fontsSeen == en.Fonts.Version() && maps.Equal(registrations, en.registrations) {
		// Animations look for their keyframes again when they get a new style.
		maps.DeleteFunc(en.shared, func(_ sharingKey, c *Computed) bool { return c.own["animation-name"] != "" })
		return
	}
	if root := en.doc.DocumentElement(); root != nil && !en.catchingUp && !maps.Equal(registrations, en.registrations) {
		en.owe(root, due{rematchesSubtree, en.because("@property", "", nil)})
	}
	en.registrations = registrations
	en.root = &Computed{Values: initialValues(), heritage: &heritage{}}
	en.root.units = units{engine: en, medium: 1, fontsSeen: en.Fonts.Version()}
	en.root.containerInside = geom.Vector{en.viewport.Width, en.viewport.Height}
	en.shared = map[sharingKey]*Computed{}
}

func (en *Engine) start() {
	if en.sets == nil {
		en.sets = map[*dom.Node]*ruleSet{}
		en.forgetSelectors()
		en.invalidate(en.doc.Node, true)
	}
}

// Started reports whether styles have ever been asked for.
func (en *Engine) Started() bool { return en.sets != nil }

// Recall comes before the first [Engine.Update] of a document with no style sheets. So that transitions
// have a style to start from, it computes those of the past: with the style attributes
// given, and without the elements that are new.
func (en *Engine) Recall(attributes map[*dom.Node]Declarations) {
	en.past = attributes
	en.isNew = en.sketch.isNew
	en.Update()
	en.past = nil
	en.isNew = nil
	en.invalidate(en.doc.Node, true)
}

// Of returns the style of an element as of the last update, or nil if an ancestor is not displayed.
func Of(e *dom.Node) *Computed {
	if s := states.Peek(e); s != nil {
		return s.animated
	}
	return nil
}

// Base returns what [Of] does, without the effect of the element's own animations.
func Base(e *dom.Node) *Computed { return states.Of(e).base }

// Compute returns the style of any element that is in the document or of its pseudo-element, even one that is not
// displayed.
func (en *Engine) Compute(e *dom.Node) *Computed {
	en.Update()
	if !e.IsElement() {
		return en.root
	}
	if known := Of(e); known != nil {
		return known
	}
	origin, selector := Origin(e)
	parent := origin
	if selector == "" {
		parent = traversal.FlatParent(e)
	}
	inherited := en.Compute(parent)
	outer := en.matcher
	en.matcher = matcher{}
	base := en.styleOf(origin, selector, inherited)
	en.matcher = outer
	if en.Animate == nil {
		return base
	}
	return en.Animate(e, Change{Base: base}) // only a script can animate it
}

// MaxDepth is how deep the elements that are displayed may nest. Layout recurses, and walks up from each box.
const MaxDepth = 4096

// A descent is what an update passes from an element to its children.
type descent struct {
	inherited     *Computed
	children, all bool // whether each child must be styled, and each descendant
	due           due
	isSkipped     bool
	depth         int // of the element
}

func (en *Engine) update(siblings iter.Seq[*dom.Node], from descent) {
	for e := range siblings {
		if !e.IsElement() || en.isNew != nil && en.isNew(e) {
			continue
		}
		s := states.Of(e)
		was := *s
		s.dirty = false
		s.subtreeDirty = false
		s.childDirty = false
		s.leads = nil
		s.due = due{}
		down := descent{all: from.all || was.subtreeDirty, depth: from.depth + 1}
		isStale := from.children || was.dirty || was.base == nil
		if isStale {
			en.matcher.effort = effort{}
			en.restyle(e, s, from.inherited)
			down.due = en.account(e, s, &was, from)
		}
		down.inherited = s.animated
		down.children = s.animated != was.animated || down.all
		down.isSkipped = from.isSkipped || en.skipsContents(e, s.animated)
		if isStale {
			en.matcher.effort = effort{}
			generated := descent{due: down.due.or(from.due).or(was.due), isSkipped: down.isSkipped}
			en.restyleGenerated(e, s.animated, generated)
		}
		en.updateInside(e, &was, down)
	}
}

func (en *Engine) updateInside(e *dom.Node, was *state, down descent) {
	switch hasChildren := e.FirstChild() != nil || e.ShadowRoot() != nil || e.Is("slot"); {
	case !hasChildren:
	case !IsDisplayed(down.inherited) || en.isTooDeep(down):
		for c := range traversal.FlatChildren(e) {
			if Of(c) != nil {
				en.forget(c)
			}
		}
	case down.children || was.childDirty || was.dirty:
		children := traversal.FlatChildren(e)
		if !down.children {
			children = inTreeOrder(e, was.leads)
		}
		size := en.matcher.ancestors.push(en.matcher.featuresOf(e))
		en.update(children, down)
		en.matcher.ancestors.pop(size)
	}
	if e.ShadowRoot() != nil {
		en.forgetUnshown(e)
	}
}

func (en *Engine) isTooDeep(down descent) bool {
	if down.depth >= MaxDepth && en.TooDeep != nil {
		en.TooDeep()
	}
	return down.depth >= MaxDepth
}

func (en *Engine) restyle(e *dom.Node, s *state, inherited *Computed) {
	was := *s
	origin, selector := Origin(e)
	s.base = en.styleOf(origin, selector, inherited)
	s.matched = 0
	for _, r := range s.base.rules {
		s.matched = s.matched.and(r.identity)
	}
	en.noteContainer(e, s)
	s.animated = en.animate(e, was, s.base)
	en.noteFont(e, was.animated, s.animated)
	if s.animated != was.animated && en.Restyled != nil {
		en.Restyled(e, was.animated, s.animated)
	}
}

// maxShared bounds the styles that are kept for reuse, since an animated style attribute makes a new one each frame.
const maxShared = 4096

// styleOf computes the style of an element, or with a selector that of its pseudo-element.
func (en *Engine) styleOf(e *dom.Node, pseudo string, parent *Computed) *Computed {
	en.matched = en.appendParts(en.appendMatching(en.matched[:0], e, pseudo), e, pseudo)
	if en.reach.starting && !en.starting {
		en.matched = slices.DeleteFunc(en.matched, isStarting)
	}
	ids := make([]byte, 0, 256)
	for _, r := range en.matched {
		ids = strconv.AppendInt(append(ids, ' '), cmp.Or(-r.serial, int64(r.id)), 36)
		ids = strconv.AppendInt(append(ids, '/'), int64(r.layer.rank), 36)
	}
	key := sharingKey{parent: parent, rules: string(ids)}
	var inline Declarations
	if pseudo == "" {
		key.hints = hintsOf(e)
		key.inline, inline = en.inlineOf(e)
		key.size = *cmp.Or(states.Of(e).size, &geom.Vector{})
	}
	return en.share(key, inline)
}

// share returns the style that a key stands for, whose rules are those last matched.
func (en *Engine) share(key sharingKey, inline Declarations) *Computed {
	if en.shared[key] != nil {
		return en.shared[key]
	}
	parent := key.parent
	rules := withHints(slices.Clone(en.matched), key.hints)
	c := compute(cascade(rules, inline), parent)
	c.source = source{parent: parent, rules: rules, inline: inline}
	if parent.settled != nil {
		atRest := key
		atRest.parent = parent.settled
		c.settled = en.share(atRest, inline)
	}
	c.contain(key.size)
	if parent == en.root {
		c.root = c
	}
	if len(en.shared) == maxShared {
		clear(en.shared)
	}
	en.shared[key] = c
	return c
}

// appendMatching appends the rules of each tree that can style an element, weakest first.
func (en *Engine) appendMatching(rules []*rule, e *dom.Node, pseudo string) []*rule {
	rules = en.matcher.appendRules(rules, defaultRules(e), e, en.doc.Node, pseudo)
	if shadow := e.ShadowRoot(); shadow != nil {
		rules = en.matcher.appendRules(rules, en.rulesOf(shadow), shadow, shadow, pseudo) // for :host
	}
	if parent := e.Parent(); parent.IsElement() && parent.ShadowRoot() != nil {
		shadow := parent.ShadowRoot()
		rules = en.matcher.appendRules(rules, en.rulesOf(shadow), e, shadow, pseudo) // for ::slotted
	}
	root := e.Root()
	return en.matcher.appendRules(rules, en.rulesOf(root), e, root, pseudo)
}

func (en *Engine) inlineOf(e *dom.Node) (string, Declarations) {
	if past, changed := en.past[e]; changed {
		return past.String(), past
	}
	text := e.Attr("style")
	if isEdited(e) {
		text = Inline(e).String() // styles are shared by this, and the attribute has only six digits of a number
	}
	en.reach.containers = en.reach.containers || strings.Contains(text, "cq")
	return text, Inline(e)
}

// Keyframes returns the @keyframes rule of a name, as an element sees it.
func (en *Engine) Keyframes(e *dom.Node, name string) (frames []Keyframe, found bool) {
	frames, found = en.rulesOf(e.Root()).keyframes[name]
	if !found {
		frames, found = en.rulesOf(en.doc.Node).keyframes[name]
	}
	if !found {
		return transitionKeyframes(name)
	}
	return frames, found
}

func (en *Engine) rulesOf(root *dom.Node) *ruleSet {
	s := en.sets[root]
	if s == nil {
		en.made++
		s = newRuleSet(en.made << 24)
		s.isDocuments = root == en.doc.Node
		en.sets[root] = s
		for _, sheet := range SheetsOf(root) {
			if en.viewport.Matches(sheet.Media()) {
				c := ruleContext{url: sheet.URL, owner: sheet.Owner, layer: &s.top, viewport: en.viewport}
				first := s.count
				s.text = 0
				s.add(sheet.blocks(), c)
				en.countSheet(sheet, s.count-first, s.text)
			}
		}
		s.top.number(0)
		en.reach.extend(s.reach)
		en.learnSelectors(s)
		en.countNewRules(root, s)
	}
	return s
}
