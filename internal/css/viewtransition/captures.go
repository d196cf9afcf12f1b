package viewtransition

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// A capture is a name with the element that had it before the update, and the one that has it after. Either may be nil.
//
// https://drafts.csswg.org/css-view-transitions-1/#captured-elements
type capture struct {
	name     string
	classes  []string
	old, new *dom.Node
}

// https://drafts.csswg.org/css-view-transitions-1/#capture-the-old-state
func (t *Transition) captureOldState() error {
	t.viewport = t.stage.view.Styles.Viewport()
	return t.capture(func(c *capture) **dom.Node { return &c.old })
}

// https://drafts.csswg.org/css-view-transitions-1/#capture-the-new-state
func (t *Transition) captureNewState() error {
	t.stage.view.Force(true)
	if err := t.capture(func(c *capture) **dom.Node { return &c.new }); err != nil {
		return err
	}
	return t.checkCaptures()
}

// capture puts each rendered element that has a name on one side of that name's capture.
func (t *Transition) capture(side func(*capture) **dom.Node) error {
	s := t.stage
	byName := map[string]*capture{}
	matched := map[*dom.Node]string{}
	for _, c := range t.captures {
		byName[c.name] = c
		matched[c.old] = c.name
	}
	for e := range s.window.Document.Descendants() {
		name, classes := t.nameOf(e)
		if name == "match-element" && strings.HasPrefix(matched[e], ownPrefix) {
			name = matched[e]
		} else if name == "match-element" {
			name = ownPrefix + strconv.Itoa(len(t.captures))
		}
		if name == "" {
			continue
		}
		c := byName[name]
		if c == nil {
			c = &capture{name: name}
			byName[name] = c
			t.captures = append(t.captures, c)
		}
		if *side(c) != nil {
			return invalidState("Duplicate view-transition-name: " + name)
		}
		*side(c) = e
		c.classes = classes
		s.window.Loop.Work(cost.Layer, 1)
	}
	return nil
}

// ownPrefix starts the names that are made up for elements.
const ownPrefix = "-ua-auto-"

// nameOf returns the name under which a node is captured, or "".
func (t *Transition) nameOf(e *dom.Node) (name string, classes []string) {
	if !e.IsElement() {
		return "", nil
	}
	s := t.stage.view.Rendered(e)
	if s == nil || s.Display == keyword.Contents {
		return "", nil
	}
	name = s.Text("view-transition-name")
	if name == "none" {
		return "", nil
	}
	return name, strings.Fields(s.Text("view-transition-class"))
}

// checkCaptures fails if the new state can no longer be shown.
//
// https://drafts.csswg.org/css-view-transitions-1/#update-pseudo-element-styles
func (t *Transition) checkCaptures() error {
	view := t.stage.view
	if view.Styles.Viewport() != t.viewport {
		return invalidState("Viewport size changed")
	}
	for _, c := range t.captures {
		if c.new != nil && (!c.new.IsConnected() || view.Rendered(c.new) == nil) {
			return invalidState("An element is no longer rendered: " + c.name)
		}
	}
	return nil
}

// The browser's own declarations for the pseudo-elements.
//
// https://drafts.csswg.org/css-view-transitions-1/#ua-styles
const (
	groupDefaults = "animation-duration: 0.25s; animation-fill-mode: both;"
	imageDefaults = `animation-duration: inherit; animation-fill-mode: inherit; animation-delay: inherit;
		animation-timing-function: inherit; animation-iteration-count: inherit; animation-direction: inherit;
		animation-play-state: inherit;`
)

// stylePseudoElements computes their styles, which starts their animations.
//
// https://drafts.csswg.org/css-view-transitions-1/#setup-transition-pseudo-elements
func (t *Transition) stylePseudoElements() {
	s := t.stage
	apply := func(part style.TransitionPart, defaults string, parent *style.Computed) *style.Computed {
		computed := s.view.Styles.TransitionStyle(part, defaults, parent)
		s.window.Loop.Work(cost.Style, 1)
		s.window.Loop.Work(cost.LayoutBox, 1)
		s.animator.StylePseudoElement(t.Root, part.Selector(), computed)
		return computed
	}
	top := apply(style.TransitionPart{}, "", s.view.Styles.Compute(s.window.Document.Node))
	s.view.Covered = top.PointerEvents != keyword.None
	for _, c := range t.captures {
		s.view.Covered = s.view.Covered || c.new == t.Root
		isPair := c.old != nil && c.new != nil
		part := func(kind string) style.TransitionPart {
			return style.TransitionPart{Kind: kind, Name: c.name, Classes: c.classes, OnlyChild: !isPair}
		}
		var moves, blends string
		if isPair {
			moves = "animation-name: -ua-view-transition-group-anim-" + c.name
			blends = ", -ua-mix-blend-mode-plus-lighter"
		}
		pair := apply(part("image-pair"), imageDefaults, apply(part("group"), groupDefaults+moves, top))
		if c.old != nil {
			apply(part("old"), imageDefaults+"animation-name: -ua-view-transition-fade-out"+blends, pair)
		}
		if c.new != nil {
			apply(part("new"), imageDefaults+"animation-name: -ua-view-transition-fade-in"+blends, pair)
		}
	}
}

func (t *Transition) removePseudoElements() {
	t.stage.view.Covered = false
	t.stage.animator.RemovePseudoElements(t.Root, style.TransitionPrefix)
	t.captures = nil
}

func (t *Transition) hasActiveAnimations() bool {
	all := animation.OfPseudoElements(t.Root, style.TransitionPrefix)
	return slices.ContainsFunc(all, func(a *animation.Animation) bool {
		return a.PlayState() == "running" || a.PlayState() == "paused"
	})
}
