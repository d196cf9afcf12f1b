package animation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// ReplaceState returns "active", "removed" or "persisted".
func (a *Animation) ReplaceState() string { return a.replaceState }

// Persist keeps the animation from being removed when later ones cover it, or brings it back.
func (a *Animation) Persist() {
	a.replaceState = "persisted"
	a.changed(false)
}

// https://drafts.csswg.org/web-animations-1/#replaceable-animation
func (a *Animation) isReplaceable() bool {
	return a.class == Scripted && a.listedOn != nil && a.isFinished() && a.replaceState != "removed" &&
		resolved(a.timeline.CurrentTime()) && resolved(a.sample().Progress)
}

// removeReplaced drops the finished animations all of whose properties later ones, which have finished too, fill.
// Only the stacks of animations that have changed can have any.
//
// https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
func removeReplaced(changed []*Animation) {
	seen := map[*dom.Node]bool{}
	for _, a := range changed {
		if !seen[a.listedOn] && a.isReplaceable() && a.effect.element.IsConnected() {
			seen[a.listedOn] = true
			removeReplacedIn(stackOf(a.listedOn))
		}
	}
}

func removeReplacedIn(stack []*Animation) {
	covered := map[string]bool{}
	shows := func(name string) bool { return !covered[name] }
	for _, a := range slices.Backward(stack) {
		if !a.isReplaceable() {
			continue
		}
		if a.replaceState == "active" && !slices.ContainsFunc(a.properties(), shows) {
			a.replaceState = "removed"
			a.restyle() // what is above it may have been added to it
			a.queuePlaybackEvent("remove", a.animator.Now())
		}
		for _, name := range a.properties() {
			covered[name] = true
		}
	}
}
