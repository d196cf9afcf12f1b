package animation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// owned is the state of an animation that a style has made.
type owned struct {
	owner                    *dom.Node // which gets its events; nil once the last has been queued
	disowned                 bool      // the style no longer asks for it
	last                     Sample    // as of the last events
	cancelledAt, cancelledOn float64   // the elapsed time, and that of the default timeline
	styledEffect             *Effect   // the one that it was made with
	opening                  rank      // the place of its first events

	// Of a CSS animation:
	declared         declared
	ignoresPlayState bool

	// Of a transition:
	to, reversingStart string
	shortening         float64
}

// ownerships hold the transitions and the CSS animations of each element.
var ownerships dom.Key[[Scripted][]*Animation]

func ownedBy(e *dom.Node, kind Kind) []*Animation {
	if lists := ownerships.Peek(e); lists != nil {
		return lists[kind]
	}
	return nil
}

func (an *Animator) newOwned(kind Kind, name string, e *dom.Node) *Animation {
	a := an.New(NewEffect(style.Origin(e)), TimelineOf(an.window.Document))
	a.Kind = kind
	a.class = kind
	a.Name = name
	a.owner = e
	a.styledEffect = a.effect
	a.opening = a.rank
	return a
}

// disown cancels an animation that the style no longer asks for. A script may play it again, as one of its own.
func (a *Animation) disown() {
	if a.Kind == CSSTransition && a.last.phase == idle && a.animator.BriefTransitionsSendEvents {
		a.queueCSSEvents()
	}
	a.Cancel()
	a.disowned = true
	a.leaveStack()
	a.opening = a.rank
	a.rank = a.animator.nextRank(Scripted)
}

// Flush applies the changes of style that can bear on an animation that a style has made.
func (a *Animation) Flush() {
	if a.class != Scripted {
		a.animator.view.Force(false)
	}
}

// item returns the i-th value of a list property, which repeats if it is short.
func item(s *style.Computed, property string, i int) string {
	items := values.Split(s.Text(property), ',')
	if len(items) == 0 {
		return ""
	}
	return items[i%len(items)]
}

// timingOf reads the i-th delay, duration and easing of a style's transitions or animations.
func timingOf(s *style.Computed, prefix string, i int) Timing {
	function, _ := easing.Parse(item(s, prefix+"-timing-function", i))
	return Timing{
		Delay:      values.Evaluate(item(s, prefix+"-delay", i), 0),
		Duration:   max(values.Evaluate(item(s, prefix+"-duration", i), 0), 0),
		Iterations: 1,
		Direction:  "normal",
		Fill:       "backwards",
		Easing:     function,
	}
}

// animate is the style engine's hook. It follows the change of an element's style, and returns the animated style.
func (an *Animator) animate(e *dom.Node, c style.Change) *style.Computed {
	outer := an.styling
	an.styling = e
	defer func() { an.styling = outer }()

	switch {
	case c.Before == c.After && (c.Before == nil || c.From == c.Base):
	case style.IsDisplayed(c.After) || c.WasDisplayed && c.After != nil && an.animatesDisplay(e, c):
		if c.Before != c.After {
			an.updateCSSAnimations(e, c.After)
		}
		an.updateTransitions(e, c)
	default:
		an.disownAll(e)
	}
	if c.Base == nil || len(stackOf(e)) == 0 {
		return c.Base
	}
	animated := compose(c.Base, layersOf(stackOf(e)))
	if style.IsDisplayed(c.Base) || style.IsDisplayed(animated) || ownerships.Peek(e) == nil {
		return animated
	}
	// What kept the element displayed is over.
	for _, a := range ownedBy(e, CSSAnimation) {
		if a.isFinished() {
			a.notifyFinished()
			a.queueCSSEvents()
		}
	}
	an.disownAll(e)
	return compose(c.Base, layersOf(stackOf(e)))
}

// animatesDisplay reports whether anything can keep an element displayed whose display has become none.
//
// https://drafts.csswg.org/css-display-4/#display-animation
func (an *Animator) animatesDisplay(e *dom.Node, c style.Change) bool {
	hasDisplay := func(f style.Keyframe) bool { return f.Declarations.Get("display").Value != "" }
	for _, name := range values.Split(c.After.Text("animation-name"), ',') {
		if frames, _ := an.keyframesNamed(e, name); slices.ContainsFunc(frames, hasDisplay) {
			return true
		}
	}
	if place := placeOf(c.After, "display"); place >= 0 && allowsDiscrete(c.After, place) {
		if t := timingOf(c.After, "transition", place); t.Duration+t.Delay > 0 {
			return true
		}
	}
	return isAnimated(e, "display")
}

// isAnimated reports whether something other than a transition now gives a property its value.
func isAnimated(e *dom.Node, property string) bool {
	return slices.ContainsFunc(stackOf(e), func(a *Animation) bool {
		return a.class != CSSTransition && slices.Contains(a.properties(), property) && resolved(a.sample().Progress)
	})
}

func (an *Animator) disownAll(e *dom.Node) {
	lists := ownerships.Peek(e)
	if lists == nil {
		return
	}
	for _, a := range slices.Concat(runningTransitions(e), lists[CSSAnimation]) {
		a.disown()
	}
	clear(lists[:])
}
