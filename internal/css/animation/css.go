package animation

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// owned is the state of an animation that a style has made.
type owned struct {
	owner         *dom.Node
	disowned      bool // the style no longer asks for it
	beingStyled   bool // its element's style is being computed, and need not be again
	pausedByStyle bool
	last          Sample // as of the last events
	cancelledAt   float64

	// Of a transition:
	to, reversingStart string
	shortening         float64
}

func (t *Timeline) newOwned(kind Kind, name string, effect *Effect) *Animation {
	a := t.New(effect)
	a.Kind = kind
	a.Name = name
	a.owner = effect.Target
	a.quietly(func() { _ = a.Play() }) // it plays forwards, which cannot fail
	return a
}

func (a *Animation) quietly(change func()) {
	a.beingStyled = true
	change()
	a.beingStyled = false
}

func (a *Animation) disown() {
	a.disowned = true
	if a.Kind == CSSTransition && a.last.phase == idle && a.timeline.BriefTransitionsSendEvents {
		a.queueCSSEvents()
	}
	a.quietly(a.Cancel)
}

func ownedBy(e *dom.Node, kind Kind) (found []*Animation) {
	if stack := stacks.Peek(e); stack != nil {
		for _, a := range *stack {
			if a.Kind == kind && !a.disowned && (kind == CSSAnimation || a.isRelevant()) {
				found = append(found, a)
			}
		}
	}
	return found
}

func isShown(s *style.Computed) bool { return style.IsDisplayed(s) }

// item returns the i-th value of a list property, which repeats if it is short.
func item(s *style.Computed, property string, i int) string {
	items := values.Split(s.Text(property), ',')
	if len(items) == 0 {
		return ""
	}
	return items[i%len(items)]
}

func timingOf(s *style.Computed, prefix string, i int) Timing {
	easing, _ := ParseEasing(item(s, prefix+"-timing-function", i))
	return Timing{
		Delay:      values.Evaluate(item(s, prefix+"-delay", i), 0),
		Duration:   max(values.Evaluate(item(s, prefix+"-duration", i), 0), 0),
		Iterations: 1,
		Direction:  "normal",
		Fill:       "backwards",
		Easing:     easing,
	}
}

// placeOf returns which item of a style's transition-property covers a longhand, or -1.
func placeOf(s *style.Computed, property string) int {
	for i, name := range slices.Backward(values.Split(s.Text("transition-property"), ',')) {
		if name == "all" || slices.Contains(style.LonghandsOf(name), property) {
			return i
		}
	}
	return -1
}

// https://drafts.csswg.org/css-transitions-1/#starting
func (t *Timeline) updateTransitions(e *dom.Node, before, after *style.Computed) {
	running := map[string]*Animation{}
	for _, a := range ownedBy(e, CSSTransition) {
		if !isShown(after) || placeOf(after, a.Name) < 0 {
			a.disown()
		} else {
			running[a.Name] = a
		}
	}
	if !isShown(before) || !isShown(after) ||
		len(running) == 0 && after.Text("transition-duration") == "0s" && after.Text("transition-delay") == "0s" {
		return
	}
	// BROWSERS: transitions start, and send their events, in the order of their list.
	parent := traversal.FlatParent(e)
	changed := before.Differences(after)
	changed = slices.DeleteFunc(changed, func(property string) bool { return placeOf(after, property) < 0 })
	slices.SortStableFunc(changed, func(a, b string) int { return placeOf(after, a) - placeOf(after, b) })
	for _, property := range changed {
		old := running[property]
		from := before.Resolved(property)
		to := after.Resolved(property)
		if old != nil {
			from = old.Effect.apply(after, nil).Get(property).Value
			old.disown()
		}
		// A value that is inherited from an animation is moving already.
		inherited := style.IsInherited(property) && style.Of(parent) != nil &&
			style.Of(parent).Text(property) != style.Base(parent).Text(property)
		if !inherited && !strings.HasPrefix(property, "transition") && !strings.HasPrefix(property, "animation") {
			t.startTransition(e, after, property, from, to, old)
		}
	}
}

func (t *Timeline) startTransition(e *dom.Node, s *style.Computed, property, from, to string, old *Animation) {
	timing := timingOf(s, "transition", placeOf(s, property))
	if _, smooth := interpolate(property, from, to, 0.5); !smooth || from == to || timing.Duration+timing.Delay <= 0 {
		return
	}
	reversingStart := from
	shortening := 1.0
	if old != nil && old.reversingStart == to {
		// Going back takes as long as it took to get here.
		progress := old.Effect.sample(old.cancelledAt+old.Effect.Delay, false).Progress
		reversingStart = old.to
		shortening = min(math.Abs(lerp(1, progress, old.shortening)), 1)
		timing.Duration *= shortening
		timing.Delay = max(timing.Delay, timing.Delay*shortening)
	}
	a := t.newOwned(CSSTransition, property, &Effect{Timing: timing, Target: e, Keyframes: []Keyframe{
		{Offset: 0, Declarations: style.Declarations{{Property: property, Value: from}}},
		{Offset: 1, Declarations: style.Declarations{{Property: property, Value: to}}},
	}})
	a.to = to
	a.reversingStart = reversingStart
	a.shortening = shortening
}

// https://drafts.csswg.org/css-animations-1/#animations
func (t *Timeline) updateCSSAnimations(e *dom.Node, s *style.Computed) {
	old := ownedBy(e, CSSAnimation)
	if isShown(s) && s.Text("animation-name") != "none" {
		for i, name := range values.Split(s.Text("animation-name"), ',') {
			name = strings.Trim(name, `"'`)
			element, _ := style.Origin(e)
			frames, defined := t.view.Styles.Keyframes(element, name)
			if !defined {
				continue
			}
			effect := effectOf(e, s, i, frames)
			var a *Animation
			if j := slices.IndexFunc(old, func(a *Animation) bool { return a.Name == name }); j >= 0 {
				a = old[j]
				old = slices.Delete(old, j, j+1)
				a.Effect.Timing = effect.Timing
				a.Effect.Keyframes = effect.Keyframes
				a.quietly(a.Effect.Changed)
			} else {
				a = t.newOwned(CSSAnimation, name, effect)
			}
			a.followPlayState(item(s, "animation-play-state", i) == "paused")
		}
	}
	for _, a := range old {
		a.disown()
	}
}

func (a *Animation) followPlayState(paused bool) {
	if paused != a.pausedByStyle && a.PlayState() != "finished" {
		a.quietly(func() {
			if paused {
				_ = a.Pause()
			} else {
				_ = a.Play()
			}
		})
	}
	a.pausedByStyle = paused
}

// effectOf returns the effect of an element's i-th animation.
func effectOf(e *dom.Node, s *style.Computed, i int, frames []style.Keyframe) *Effect {
	effect := &Effect{Timing: timingOf(s, "animation", i), Target: e}
	easing := effect.Easing
	count := item(s, "animation-iteration-count", i)
	effect.Easing = Easing{}
	effect.Direction = item(s, "animation-direction", i)
	effect.Fill = item(s, "animation-fill-mode", i)
	effect.Iterations = max(values.Evaluate(count, 0), 0)
	if count == "infinite" {
		effect.Iterations = math.Inf(1)
	}
	const easingProperty = "animation-timing-function"
	for _, frame := range frames {
		own, ok := ParseEasing(frame.Declarations.Get(easingProperty).Value)
		if !ok {
			own = easing
		}
		effect.Keyframes = append(effect.Keyframes, Keyframe{
			Offset:       frame.Offset,
			Easing:       own,
			Declarations: frame.Declarations.With(style.Declaration{Property: easingProperty}),
		})
	}
	effect.firstEasing = easing
	return effect
}

// queueCSSEvents compares the animation's phase with the one that it last had.
//
// https://drafts.csswg.org/css-transitions-2/#event-dispatch
// https://drafts.csswg.org/css-animations-2/#event-dispatch
func (a *Animation) queueCSSEvents() {
	if a.owner == nil {
		return
	}
	was := a.last
	is := a.Effect.Sample()
	timing := &a.Effect.Timing
	a.last = is
	begin := max(min(-timing.Delay, timing.ActiveDuration()), 0)
	end := timing.ActiveDuration()
	if was.phase == idle && is.phase != idle {
		was.phase = before
		if a.Kind == CSSTransition {
			a.queueCSSEvent("run", begin)
		}
	}
	if was.phase > is.phase {
		begin, end = end, begin
	}
	switch {
	case is.phase == idle:
		if was.phase == before || was.phase == active {
			a.queueCSSEvent("cancel", a.cancelledAt)
		}
	case was.phase != is.phase:
		if was.phase != active {
			a.queueCSSEvent("start", begin)
		}
		if is.phase != active {
			a.queueCSSEvent("end", end)
		}
	case is.phase == active && is.Iteration != was.Iteration && a.Kind == CSSAnimation:
		a.queueCSSEvent("iteration", max(is.Iteration, was.Iteration)*timing.Duration)
	}
}

func (a *Animation) queueCSSEvent(what string, elapsed float64) {
	e := &dom.Event{
		Type:      "animation" + what,
		Bubbles:   true,
		Interface: "AnimationEvent",
		Fields:    map[string]any{"animationName": a.Name},
	}
	if a.Kind == CSSTransition {
		e.Type = "transition" + what
		e.Interface = "TransitionEvent"
		e.Fields = map[string]any{"propertyName": a.Name}
	}
	e.Fields["elapsedTime"] = elapsed / 1000
	target, selector := style.Origin(a.owner)
	e.Fields["pseudoElement"] = selector
	scheduled := a.toTimeline(a.Effect.Delay + elapsed)
	if what == "run" {
		scheduled = a.start
	}
	a.timeline.queue(a, target, scheduled, e)
}
