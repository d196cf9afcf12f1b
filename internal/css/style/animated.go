package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
)

// A Change is what has become of an element's style.
//
// https://drafts.csswg.org/css-transitions-1/#starting
type Change struct {
	// Before and After have the effect of no animation, not even an ancestor's. For an element that was not displayed,
	// Before is its starting style or nil. After is nil if the element has lost its style.
	Before, After *Computed
	// From and Base are the same two, with what the element inherits from animations.
	From, Base   *Computed
	WasDisplayed bool
}

// A source is what a style was computed from, so that animations can have it computed again with their values.
type source struct {
	parent    *Computed
	rules     []*rule
	inline    Declarations
	overrides Declarations

	base      *Computed // of a style that has overrides
	settled   *Computed // the style without any animation, if that is another
	important map[string]bool
}

// animate tells animations of an element's new base style, and returns what they make of it.
func (en *Engine) animate(e *dom.Node, was state, base *Computed) *Computed {
	if en.Animate == nil {
		return base
	}
	c := Change{After: base.atRest(), Base: base, WasDisplayed: IsDisplayed(was.animated)}
	switch {
	case c.WasDisplayed:
		c.Before = was.base.atRest()
		c.From = was.base
	case en.reach.starting && IsDisplayed(base):
		c.From = en.startingStyle(e, c.After)
		c.Before = c.From
	}
	return en.Animate(e, c)
}

// startingStyle returns nil if no @starting-style rule applies.
//
// https://drafts.csswg.org/css-transitions-2/#defining-before-change-style
func (en *Engine) startingStyle(e *dom.Node, after *Computed) *Computed {
	origin, selector := Origin(e)
	en.starting = true
	starting := en.styleOf(origin, selector, after.parent)
	en.starting = false
	if !slices.ContainsFunc(starting.rules, isStarting) {
		return nil
	}
	return starting
}

func isStarting(r *rule) bool { return r.starting }

// atRest returns the style that the element would have if neither it nor an ancestor were animated.
func (c *Computed) atRest() *Computed {
	if c.settled != nil {
		return c.settled
	}
	return c
}

// Destination returns the value that a transition of a longhand goes to. For one that is inherited from an animation,
// that is its value without the animation.
//
// BROWSERS: in Chromium a value that only follows one, such as a length in em, changes with each frame.
func (c *Computed) Destination(name string) string {
	if text := c.Text(name); c.settled == nil || text != c.parent.Text(name) {
		return text
	}
	return c.settled.Text(name)
}

// WithoutAnimations returns the style without the effect of the element's own animations.
func (c *Computed) WithoutAnimations() *Computed {
	if c.base != nil {
		return c.base
	}
	return c
}

// Animated returns the style with some computed longhands replaced, and with all that follows from those.
func (c *Computed) Animated(overrides Declarations) (animated *Computed) {
	if slices.ContainsFunc(overrides, isDependedOn) {
		animated = c.recomputed(overrides)
	} else {
		animated = c.With(nil)
		for _, d := range overrides {
			if !animated.set(d.Property, d.Value) {
				d.Value = "an animated value"
				animated.Unmodelled = append(slices.Clip(animated.Unmodelled), Sourced{Declaration: d})
			}
		}
	}
	animated.source = c.source
	animated.overrides = slices.Concat(c.overrides, overrides)
	animated.base = c.WithoutAnimations()
	animated.settled = c.atRest()
	return animated
}

// isDependedOn reports whether other values are computed from that of a property.
func isDependedOn(d Declaration) bool {
	switch d.Property {
	case "display", "position", "float", "overflow-x", "overflow-y":
		return true
	}
	return property.IsCustom(d.Property) || slices.Contains(early, d.Property)
}

// recomputed returns the style with some more declarations, which outrank all others.
func (c *Computed) recomputed(more Declarations) *Computed {
	all := cascade(c.rules, c.inline)
	for _, d := range slices.Concat(c.overrides, more) {
		all = append(all, cascaded{Sourced{Declaration: d}, inlineRank})
	}
	again := compute(all, c.parent)
	again.containerInside = c.containerInside
	if c.parent == c.engine.root {
		again.root = again
	}
	return again
}

// IsImportant reports whether a longhand has an important declaration, which only a transition overrides.
func (c *Computed) IsImportant(longhand string) bool {
	if c.important == nil {
		c.important = map[string]bool{}
		for _, d := range cascade(c.rules, c.inline) {
			if !d.Important {
				continue
			}
			for _, name := range property.LonghandsOf(d.Property) {
				c.important[Physical(name, c.Direction)] = true
			}
		}
	}
	return c.important[longhand]
}

// SyntaxOf returns the grammar of a custom property, or "" if it is not registered.
func (c *Computed) SyntaxOf(name string) string {
	r, _ := c.engine.Registered(name)
	return r.Syntax
}

// ValueOf returns the computed value that a declaration in a keyframe gives a physical longhand.
func (c *Computed) ValueOf(longhand string, d Declaration) (text string) {
	Expand(d.Property, (&specifier{style: c}).valueOf(d), func(name, value string) {
		if Physical(name, c.Direction) == longhand {
			text = value
		}
	})
	p := property.Lookup(longhand)
	switch {
	case text == "revert-layer":
		return c.WithoutAnimations().Text(longhand)
	case p == nil && !grammar.IsWideKeyword(text) && c.SyntaxOf(longhand) == "":
		return text
	case p != nil && text == "initial":
		return p.Initial
	case p == nil:
		return c.recomputed(Declarations{{Property: longhand, Value: text}}).Text(longhand)
	// These depend on the parent.
	case grammar.IsWideKeyword(text), longhand == "font-size", longhand == "font-weight",
		longhand == "color" && strings.EqualFold(text, "currentcolor"):
		return c.recomputed(Declarations{{Property: longhand, Value: text}}).computed(p)
	}
	return c.absolute(longhand, text)
}
