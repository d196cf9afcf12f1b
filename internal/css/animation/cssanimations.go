package animation

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// declared is what a style says of one of its animations.
type declared struct {
	timing            Timing // with no easing, since that goes to each keyframe
	easing, composite string
	rule              *style.Keyframe // the first, which stands for all
	paused            bool
}

func declaredIn(s *style.Computed, i int, frames []style.Keyframe) declared {
	d := declared{
		timing:    timingOf(s, "animation", i),
		easing:    item(s, "animation-timing-function", i),
		composite: item(s, "animation-composition", i),
		paused:    item(s, "animation-play-state", i) == "paused",
	}
	d.timing.Easing = easing.Function{}
	d.timing.Direction = item(s, "animation-direction", i)
	d.timing.Fill = item(s, "animation-fill-mode", i)
	d.timing.Iterations = math.Inf(1)
	if count := item(s, "animation-iteration-count", i); count != "infinite" {
		d.timing.Iterations = max(values.Evaluate(count, 0), 0)
	}
	if len(frames) > 0 {
		d.rule = &frames[0]
	}
	return d
}

func (an *Animator) keyframesNamed(e *dom.Node, name string) (frames []style.Keyframe, defined bool) {
	if name == "none" {
		return nil, false
	}
	element, _ := style.Origin(e)
	return an.view.Styles.Keyframes(element, values.Unquote(name))
}

// https://drafts.csswg.org/css-animations-1/#animations
func (an *Animator) updateCSSAnimations(e *dom.Node, s *style.Computed) {
	old := ownedBy(e, CSSAnimation)
	if len(old) == 0 && s.Text("animation-name") == "none" {
		return
	}
	var list []*Animation
	// BROWSERS: the standard matches a name that repeats from the end, and Chromium from the start.
	for i, name := range values.Split(s.Text("animation-name"), ',') {
		frames, defined := an.keyframesNamed(e, name)
		if !defined {
			continue
		}
		name = values.Unquote(name)
		var a *Animation
		if j := slices.IndexFunc(old, func(a *Animation) bool { return a.Name == name }); j >= 0 {
			a = old[j]
			old = slices.Delete(old, j, j+1)
		} else {
			a = an.newOwned(CSSAnimation, name, e)
			a.followTimeline(item(s, "animation-timeline", i))
		}
		a.follow(declaredIn(s, i, frames), frames, s)
		list = append(list, a)
	}
	for _, a := range old {
		a.disown()
	}
	ownerships.Of(e)[CSSAnimation] = list
	rankInOrder(list)
}

// rankInOrder has some animations trade their ranks, so that these rise.
func rankInOrder(list []*Animation) {
	ranks := sequences.Map(list, func(a *Animation) rank { return a.rank })
	if slices.IsSortedFunc(ranks, rank.compare) {
		return
	}
	slices.SortFunc(ranks, rank.compare)
	for _, a := range list {
		a.leaveStack()
	}
	for i, a := range list {
		a.rank = ranks[i]
		a.opening = ranks[i]
		a.joinStack()
	}
}

// followTimeline takes the timeline from an animation that is not driven by time.
func (a *Animation) followTimeline(name string) {
	if name == "auto" {
		return
	}
	a.timeline = nil
	if name != "none" {
		a.animator.window.Loop.Gap("css:animation-timeline", "scrolling drives an animation, which is not modelled")
	}
}

// follow starts or updates a CSS animation, apart from what a script has overridden.
//
// https://drafts.csswg.org/css-animations-2/#animations
func (a *Animation) follow(d declared, frames []style.Keyframe, s *style.Computed) {
	was := a.declared
	if d == was {
		return
	}
	a.declared = d
	isNew := was == declared{}
	if e := a.styledEffect; e == a.effect {
		e.Timing = e.scriptedTiming.applyTo(d.timing)
		if !e.scriptedComposite {
			e.composite = d.composite
		}
		if !e.scriptedKeyframes {
			e.setKeyframes(keyframesOfRule(frames, d.easing, s))
		}
	}
	// Neither can fail, unless a script has reversed an animation with no end. It then stays as it is.
	switch state := a.PlayState(); {
	case !isNew && (a.ignoresPlayState || d.paused == was.paused || state == "idle"):
	case d.paused:
		_ = a.pause()
	case isNew:
		_ = a.play(true)
	case state == "paused":
		_ = a.play(false)
	}
	a.changed(false)
}

// noteChangeOfPause returns a function to call after a script's change. If that has paused or resumed the animation,
// animation-play-state no longer applies.
func (a *Animation) noteChangeOfPause() func() {
	wasPaused := a.PlayState() == "paused"
	return func() { a.ignoresPlayState = a.ignoresPlayState || wasPaused != (a.PlayState() == "paused") }
}
