package animation

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/interpolation"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// placeOf returns which item of a style's transition-property covers a longhand, or -1.
func placeOf(s *style.Computed, longhand string) int {
	covers := func(name string) bool { return style.Physical(name, s.Direction) == longhand }
	for i, name := range slices.Backward(values.Split(s.Text("transition-property"), ',')) {
		// BROWSERS: in Chromium, all leaves out custom properties.
		name = style.Normalize(name)
		if name == "all" && !property.IsCustom(longhand) || slices.ContainsFunc(property.LonghandsOf(name), covers) {
			return i
		}
	}
	return -1
}

func allowsDiscrete(s *style.Computed, place int) bool {
	return item(s, "transition-behavior", place) == "allow-discrete"
}

func runningTransitions(e *dom.Node) []*Animation {
	return slices.DeleteFunc(slices.Clone(ownedBy(e, CSSTransition)), func(a *Animation) bool {
		return !a.isRunningTransition()
	})
}

// listTransition keeps a transition on its element's list while it runs, which a script can make it do again.
func (a *Animation) listTransition() {
	if a.class != CSSTransition {
		return
	}
	list := &ownerships.Of(a.owner)[CSSTransition]
	switch i := slices.Index(*list, a); {
	case i < 0 && a.isRunningTransition():
		*list = append(*list, a)
	case i >= 0 && !a.isRunningTransition():
		*list = slices.Delete(*list, i, i+1)
	}
}

func (a *Animation) isRunningTransition() bool { return a.PlayState() != "idle" && !a.isFinished() }

// https://drafts.csswg.org/css-transitions-1/#starting
func (an *Animator) updateTransitions(e *dom.Node, c style.Change) {
	hasTime := c.After.Text("transition-duration") != "0s" || c.After.Text("transition-delay") != "0s"
	running := runningTransitions(e)
	if len(running) == 0 && (!hasTime || c.Before == nil) {
		return
	}
	var started []*Animation
	for _, name := range changedProperties(c) {
		var old *Animation
		if i := slices.IndexFunc(running, func(a *Animation) bool { return a.Name == name }); i >= 0 {
			old = running[i]
			running = slices.Delete(running, i, i+1)
		}
		if a := an.replaceTransition(e, c, name, old); a != nil {
			started = append(started, a)
		}
	}
	for _, a := range running {
		if placeOf(c.After, a.Name) < 0 {
			a.disown()
		}
	}

	// BROWSERS: transitions that start together send their first events in the order of their list.
	listed := slices.SortedStableFunc(slices.Values(started), func(a, b *Animation) int {
		return placeOf(c.After, a.Name) - placeOf(c.After, b.Name)
	})
	for i, a := range listed {
		a.opening = started[i].rank
	}
}

// changedProperties returns the longhands that have changed and have a transition, by name.
func changedProperties(c style.Change) []string {
	if c.Before == nil {
		return nil
	}
	names := c.Before.Differences(c.After)
	if c.Base != c.After {
		names = append(names, c.From.Differences(c.Base)...)
	}
	for _, name := range values.Split(c.After.Text("transition-property"), ',') {
		if property.IsCustom(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return !interpolation.IsAnimatable(name) || placeOf(c.After, name) < 0 ||
			c.From.Destination(name) == c.Base.Destination(name)
	})
}

// replaceTransition cancels the running transition of a property, if there is one, and returns the next or nil.
func (an *Animator) replaceTransition(e *dom.Node, c style.Change, name string, old *Animation) *Animation {
	from := c.From.Text(name)
	to := c.Base.Destination(name)
	var progress float64
	if old != nil {
		from, progress = old.presentValue(c.From)
		old.disown()
	}
	place := placeOf(c.After, name)
	timing := timingOf(c.After, "transition", place)
	if timing.Duration+timing.Delay <= 0 || isAnimated(e, name) || !isTransitionable(c.After, place, name, from, to) {
		return nil
	}
	a := an.newOwned(CSSTransition, name, e)
	a.to = to
	a.reversingStart = from
	a.shortening = 1
	if old != nil && old.reversingStart == to {
		// Going back takes as long as it took to get here.
		a.reversingStart = old.to
		a.shortening = min(math.Abs(values.Lerp(1, progress, old.shortening)), 1)
		timing.Duration *= a.shortening
		timing.Delay = max(timing.Delay, timing.Delay*a.shortening)
	}
	a.effect.Timing = timing
	a.effect.keyframes = []Keyframe{
		{Offset: 0, Declarations: style.Declarations{{Property: name, Value: cmp.Or(from, "initial")}}},
		{Offset: 1, Declarations: style.Declarations{{Property: name, Value: cmp.Or(to, "initial")}}},
	}
	_ = a.play(true) // it plays forwards, which cannot fail
	return a
}

// presentValue returns the value that a transition gives its property, and its progress.
func (a *Animation) presentValue(base *style.Computed) (value string, progress float64) {
	s := a.sample()
	if a.effect == nil || !resolved(s.Progress) {
		return base.Text(a.Name), 1
	}
	return compose(base, []layer{{a.effect, s, true}}).Text(a.Name), s.Progress
}

// https://drafts.csswg.org/css-transitions-2/#transitionable
func isTransitionable(s *style.Computed, place int, name, from, to string) bool {
	context := contextOf(s, name)
	// One value can be written in several ways.
	normal := func(value string) string {
		value, _ = interpolation.Context{}.Interpolate(name, value, value, 0)
		return value
	}
	_, smooth := context.Interpolate(name, from, to, 0.5)
	return (smooth || allowsDiscrete(s, place)) && normal(from) != normal(to)
}
