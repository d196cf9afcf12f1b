package web

import (
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type (
	playback         = *animation.Animation
	documentTimeline struct{ *animation.Timeline }
)

func (documentTimeline) InterfaceName() string { return "DocumentTimeline" }
func (t documentTimeline) heldNodes() []node   { return []node{t.Document.Node} }

// https://drafts.csswg.org/web-animations-1/#programming-interface
func declareAnimations(s *webidl.Set) {
	declare(s, "Animation", func(c class[playback]) {
		defineAnimationParts(c)
		defineAnimationTimes(c)
		defineAnimationControls(c)
	})
	declare(s, "CSSTransition", func(c class[playback]) {
		c.Get("transitionProperty", func(a playback) any { return a.Name })
	})
	declare(s, "CSSAnimation", func(c class[playback]) {
		c.Get("animationName", func(a playback) any { return a.Name })
	})
	declare(s, "AnimationEffect", defineAnimationEffect)
	declare(s, "KeyframeEffect", defineKeyframeEffect)
	declare(s, "AnimationTimeline", func(c class[documentTimeline]) {
		c.Get("currentTime", func(t documentTimeline) any { return timeOrNull(t.CurrentTime()) })
		c.Fixed(dict{{"duration", nil}})
	})
	declare(s, "DocumentTimeline", func(c class[documentTimeline]) {
		c.Constructor(func(a call) documentTimeline {
			return documentTimeline{c.r.window.Animations.NewTimeline(a.Arg(0).Get("originTime").Float())}
		})
	})

	extend(s, "Document", func(c class[node]) {
		c.Get("timeline", func(n node) any { return c.r.defaultTimeline(n.Document()) })
	})
	extend(s, "Element Document ShadowRoot", func(c class[node]) {
		c.Method("getAnimations", func(n node, a call) any {
			pseudo, subtree := "", true
			if n.IsElement() {
				pseudo = c.r.pseudoElement(a.Arg(0).Get("pseudoElement"))
				subtree = a.Arg(0).Get("subtree").Bool()
			}
			return sequences.Map(c.r.window.Animations.Of(n, pseudo, subtree), sequences.Any)
		})
	})
	extend(s, "Element", func(c class[node]) {
		c.Method("animate", func(e node, a call) any { return c.r.animate(e, a.Arg(0), a.Arg(1)) })
	})
}

// https://drafts.csswg.org/web-animations-1/#dom-animatable-animate
func (r *Realm) animate(e node, keyframes, options value) playback {
	played := r.window.Animations.New(r.newEffect(e, keyframes, options), animation.TimelineOf(e.Document()))
	if options.IsObject() {
		played.ID = options.Get("id").String()
		if timeline := options.Get("timeline"); !timeline.IsUndefined() {
			r.setTimeline(played, timeline)
		}
	}
	r.Check(played.Play())
	return played
}

func (r *Realm) defaultTimeline(d *dom.Document) value {
	return r.wrapperOf(d.Node).object.SlotOr("timeline", func() value {
		return r.realmOfNode(d.Node).ToJS(documentTimeline{animation.TimelineOf(d)})
	})
}

func (r *Realm) timelineOrNull(v value) *animation.Timeline {
	if v.IsNull() {
		return nil
	}
	return webidl.As[documentTimeline](r, v, "AnimationTimeline").Timeline
}

func (r *Realm) setTimeline(a playback, v value) {
	a.SetTimeline(r.timelineOrNull(v))
	r.wrapperOf(a).object.SetSlot("timeline", v)
}

func (r *Realm) effectOrNull(v value) *animation.Effect {
	if v.IsNull() {
		return nil
	}
	return webidl.As[keyframeEffect](r, v, "AnimationEffect").Effect
}

// keepEffect makes the objects of an animation and of its effect keep each other.
func keepEffect(owner *engine.Object, effect value) {
	owner.SetSlot("effect", effect)
	if effect.IsObject() {
		effect.Object().SetSlot("owner", owner.Value())
	}
}

func defineAnimationParts(c class[playback]) {
	c.ConstructWith(func(a call, prototype value) value {
		effect, given := a.Arg(0), a.Arg(1)
		timeline := animation.TimelineOf(c.r.global.Document)
		if !given.IsUndefined() {
			timeline = c.r.timelineOrNull(given)
		}
		object := c.r.attach(prototype, c.r.window.Animations.New(c.r.effectOrNull(effect), timeline))
		keepEffect(object, effect)
		if given.IsObject() {
			object.SetSlot("timeline", given)
		}
		return object.Value()
	})
	c.Attribute("id", func(a playback) any { return a.ID }, func(a playback, v value) { a.ID = v.String() })
	c.Stored("effect", func(a playback, o *engine.Object) any {
		if a.Effect() == nil {
			return nil
		}
		return o.SlotOr("effect", func() value {
			effect := c.r.ToJS(keyframeEffect{a.Effect()})
			effect.Object().SetSlot("owner", o.Value())
			return effect
		})
	}, func(a playback, v value) {
		a.SetEffect(c.r.effectOrNull(v))
		keepEffect(c.r.wrapperOf(a).object, v)
	})
	c.Stored("timeline", func(a playback, o *engine.Object) any {
		if a.Timeline() == nil {
			return nil
		}
		return o.SlotOr("timeline", func() value { return c.r.defaultTimeline(a.Timeline().Document) })
	}, c.r.setTimeline)
	c.Stored("ready", func(a playback, o *engine.Object) any { return c.r.promiseOf(o.Value(), "ready", a.Ready) }, nil)
	c.Stored("finished", func(a playback, o *engine.Object) any {
		return c.r.promiseOf(o.Value(), "finished", a.Finished)
	}, nil)
}

func timeOrNull(ms float64) any {
	if math.IsNaN(ms) {
		return nil
	}
	return ms
}

func timeOrUnresolved(v value) float64 {
	if v.IsNullish() {
		return animation.Unresolved
	}
	return webidl.Finite(v)
}

func defineAnimationTimes(c class[playback]) {
	c.Attribute("currentTime", func(a playback) any { return timeOrNull(a.CurrentTime()) }, func(a playback, v value) {
		if !v.IsNullish() {
			a.SetCurrentTime(webidl.Finite(v))
		} else if !math.IsNaN(a.CurrentTime()) {
			c.r.rt.ThrowTypeError("a current time cannot be made null")
		}
	})
	c.Attribute("startTime",
		func(a playback) any { return timeOrNull(a.StartTime()) },
		func(a playback, v value) { a.SetStartTime(timeOrUnresolved(v)) },
	)
	c.Attribute("playbackRate",
		func(a playback) any { return a.PlaybackRate() },
		func(a playback, v value) { a.SetPlaybackRate(v.Float()) },
	)
	c.Action("updatePlaybackRate", func(a playback, args call) { a.UpdatePlaybackRate(args.Arg(0).Float()) })
	c.Get("overallProgress", func(a playback) any { return timeOrNull(a.OverallProgress()) })
}

func defineAnimationControls(c class[playback]) {
	c.Get("playState", func(a playback) any {
		a.Flush()
		return a.PlayState()
	})
	c.Get("pending", func(a playback) any {
		a.Flush()
		return a.Pending()
	})
	c.Get("replaceState", func(a playback) any { return a.ReplaceState() })
	c.Action("persist", func(a playback, _ call) { a.Persist() })
	c.Action("cancel", func(a playback, _ call) { a.Cancel() })
	for name, steps := range (sortedMap[func(playback) error]{
		"play":         playback.Play,
		"pause":        playback.Pause,
		"reverse":      playback.Reverse,
		"finish":       playback.Finish,
		"commitStyles": playback.CommitStyles,
	}).all() {
		c.Action(name, func(a playback, _ call) { c.r.Check(steps(a)) })
	}
}

// promiseOf returns the promise that stands for one of an animation's, and makes it when it is first read.
func (r *Realm) promiseOf(owner value, name string, model *animation.Promise) value {
	if known, ok := owner.Object().Slot(name); ok && model.OnSettled != nil {
		return known
	}
	a := r.Native(owner).(playback)
	v := r.Promising(func(p *webidl.Promise) {
		model.OnSettled = func() {
			if model.Aborted {
				p.Reject(dom.Errorf("AbortError", "The user aborted a request."))
			} else {
				p.ResolveWith(func() any { return a })
			}
		}
	})
	v.Then(func(value, bool) {}) // its rejection counts as handled
	owner.Object().SetSlot(name, v)
	if model.Settled {
		model.OnSettled()
	}
	return v
}

func animationInterface(a playback) string {
	switch a.Kind {
	case animation.CSSTransition:
		return "CSSTransition"
	case animation.CSSAnimation:
		return "CSSAnimation"
	default:
		return "Animation"
	}
}
