package bindings

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
)

type (
	playback       = *animation.Animation
	keyframeEffect struct{ *animation.Effect }
	timelineObject struct{}
)

func (keyframeEffect) interfaceName() string { return "KeyframeEffect" }
func (e keyframeEffect) heldNodes() []node   { return []node{e.Target} }
func (timelineObject) interfaceName() string { return "DocumentTimeline" }

// https://drafts.csswg.org/web-animations-1/#programming-interface
func init() {
	targetInterfaces = append(targetInterfaces, func(t dom.Target) string {
		if a, ok := t.(playback); ok {
			return [...]string{
				animation.CSSTransition: "CSSTransition",
				animation.CSSAnimation:  "CSSAnimation",
				animation.Scripted:      "Animation",
			}[a.Kind]
		}
		return ""
	})
	declare("Animation : EventTarget", inWindow, defineAnimation)
	declare("CSSTransition : Animation", inWindow, func(c class[playback]) {
		c.get("transitionProperty", func(a playback) any { return a.Name })
	})
	declare("CSSAnimation : Animation", inWindow, func(c class[playback]) {
		c.get("animationName", func(a playback) any { return a.Name })
	})
	declare("AnimationEffect", inWindow, defineAnimationEffect)
	declare("KeyframeEffect : AnimationEffect", inWindow, defineKeyframeEffect)
	declare("AnimationTimeline", inWindow, func(c class[timelineObject]) {
		c.get("currentTime", func(timelineObject) any { return c.animations.Now() })
	})
	declare[timelineObject]("DocumentTimeline : AnimationTimeline", inWindow, nil)

	extend("Document", func(c class[node]) { c.same("timeline", func(node) any { return timelineObject{} }, nil) })
	extend("Element Document ShadowRoot", func(c class[node]) {
		c.method("getAnimations", 0, func(n node, a call) any {
			return mapped(c.animations.Of(n, !n.IsElement() || option(a.Arg(0), "subtree").Bool()), c.wrapAnimation)
		})
	})
	extend("Element", func(c class[node]) {
		c.method("animate", 1, func(e node, a call) any {
			played := c.animations.New(c.newEffect(e, a.Arg(0), a.Arg(1)))
			if a.Arg(1).IsObject() {
				played.ID = stringOr(a.Arg(1).Get("id"), "")
			}
			c.check(played.Play())
			return c.wrapAnimation(played)
		})
	})
}

// wrapAnimation returns an animation's object, which Go holds only while it can still get an event.
func (r *Realm) wrapAnimation(a playback) any {
	w := r.wrapperOf(a)
	object := w.object.Value()
	if a.OnWatched == nil {
		w.object.Finalize = func() {
			a.EventTarget = dom.EventTarget{}
			a.OnWatched = nil
		}
		a.OnWatched = func() {
			defer w.pin.Release()
			if a.Watched() {
				w.pin = w.object.Value().Ref()
			}
		}
		a.OnWatched()
	}
	return object
}

func timeOrNull(ms float64) any {
	if math.IsNaN(ms) {
		return nil
	}
	return ms
}

func defineAnimation(c class[playback]) {
	effectOf := func(v value) *animation.Effect {
		if v.IsNullish() {
			return &animation.Effect{}
		}
		return as[keyframeEffect](c.Realm, v, "AnimationEffect").Effect
	}
	c.constructWith(0, func(a call, prototype value) value {
		played := c.animations.New(effectOf(a.Arg(0)))
		object := c.attach(prototype, played)
		if a.Arg(0).IsObject() {
			object.SetSlot("effect", a.Arg(0))
		}
		return c.toJS(c.wrapAnimation(played))
	})
	c.handlers("finish cancel remove")
	c.same("effect", func(a playback) any { return keyframeEffect{a.Effect} }, func(a playback, v value) {
		a.SetEffect(effectOf(v))
		c.wrapperOf(a).object.SetSlot("effect", v)
	})
	c.get("timeline", func(playback) any { return c.toJS(c.agent.Document.Node).Get("timeline") })
	c.attribute("id", func(a playback) any { return a.ID }, func(a playback, v value) { a.ID = v.String() })
	c.attribute("currentTime", func(a playback) any { return timeOrNull(a.CurrentTime()) }, func(a playback, v value) {
		if !v.IsNullish() {
			a.SetCurrentTime(finite(v))
		}
	})
	c.attribute("startTime", func(a playback) any { return timeOrNull(a.StartTime()) }, func(a playback, v value) {
		if v.IsNullish() {
			a.SetStartTime(animation.Unresolved)
		} else {
			a.SetStartTime(finite(v))
		}
	})
	c.attribute("playbackRate",
		func(a playback) any { return a.PlaybackRate() },
		func(a playback, v value) { a.SetPlaybackRate(finite(v)) },
	)
	c.action("updatePlaybackRate", 1, func(a playback, args call) { a.SetPlaybackRate(finite(args.Arg(0))) })
	c.get("playState", func(a playback) any { return a.PlayState() })
	c.get("pending", func(a playback) any { return a.Pending() })
	c.get("replaceState", func(a playback) any {
		if a.Persisted {
			return "persisted"
		}
		if a.Removed {
			return "removed"
		}
		return "active"
	})
	c.action("persist", 0, func(a playback, _ call) {
		a.Persisted = true
		a.Removed = false
		a.Effect.Changed()
	})
	c.action("cancel", 0, func(a playback, _ call) { a.Cancel() })
	for name, steps := range (sortedMap[func(playback) error]{
		"play":         playback.Play,
		"pause":        playback.Pause,
		"reverse":      playback.Reverse,
		"finish":       playback.Finish,
		"commitStyles": playback.CommitStyles,
	}).all() {
		c.action(name, 0, func(a playback, _ call) { c.check(steps(a)) })
	}
	c.accessor("ready", func(this value) value { return c.promiseOf(this, "ready", c.self(this).Ready) }, nil)
	c.accessor("finished", func(this value) value { return c.promiseOf(this, "finished", c.self(this).Finished) }, nil)
}

// promiseOf returns the promise that stands for one of an animation's, and makes it when it is first read.
func (r *Realm) promiseOf(owner value, name string, model *animation.Promise) value {
	if known, ok := owner.Object().Slot(name); ok && model.OnSettled != nil {
		return known
	}
	a := r.native(owner).(playback)
	v := r.promising(func(p *promise) {
		model.OnSettled = func() {
			if model.Aborted {
				p.reject(dom.Errorf("AbortError", "The user aborted a request."))
			} else {
				p.resolveWith(func() any { return r.wrapAnimation(a) })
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

func defineAnimationEffect(c class[keyframeEffect]) {
	timing := func(e keyframeEffect) dict {
		return dict{
			{"delay", e.Delay}, {"direction", e.Direction}, {"duration", e.Duration}, {"easing", e.Easing.String()},
			{"endDelay", e.EndDelay},
			{"fill", e.Fill},
			{"iterationStart", e.IterationStart},
			{"iterations", e.Iterations},
		}
	}
	c.method("getTiming", 0, func(e keyframeEffect, _ call) any { return timing(e) })
	c.method("getComputedTiming", 0, func(e keyframeEffect, _ call) any {
		s := e.Sample()
		return append(timing(e), dict{
			{"fill", strings.Replace(e.Fill, "auto", "none", 1)},
			{"activeDuration", e.ActiveDuration()},
			{"currentIteration", timeOrNull(s.Iteration)},
			{"endTime", e.End()}, {"localTime", timeOrNull(e.LocalTime())}, {"progress", timeOrNull(s.Progress)},
		}...)
	})
	c.action("updateTiming", 0, func(e keyframeEffect, a call) {
		e.Timing = c.timing(e.Timing, a.Arg(0))
		e.Changed()
	})
}

func defineKeyframeEffect(c class[keyframeEffect]) {
	c.constructor(2, func(a call) keyframeEffect {
		var target node
		if !a.Arg(0).IsNullish() {
			target = c.element(a.Arg(0))
		}
		return keyframeEffect{c.newEffect(target, a.Arg(1), a.Arg(2))}
	})
	c.get("target", func(e keyframeEffect) any { return e.Target })
	c.fixed(dict{{"pseudoElement", nil}, {"composite", "replace"}})
	c.action("setKeyframes", 1, func(e keyframeEffect, a call) {
		e.Keyframes = c.keyframes(a.Arg(0))
		e.Changed()
	})
	c.method("getKeyframes", 0, func(e keyframeEffect, _ call) any {
		return mapped(e.Keyframes, func(frame animation.Keyframe) any {
			members := dict{{"offset", frame.Offset}, {"easing", frame.Easing.String()}, {"composite", "auto"}}
			for _, d := range frame.Declarations {
				members = append(members, member{camelCase(d.Property), d.Value})
			}
			return append(members, member{"computedOffset", frame.Offset})
		})
	})
}

func (r *Realm) newEffect(target node, keyframes, options value) *animation.Effect {
	timing := animation.Timing{Iterations: 1, Direction: "normal", Fill: "auto"}
	if !options.IsObject() && !options.IsNullish() {
		options = r.toJS(dict{{"duration", options}})
	}
	if how := stringOr(option(options, "composite"), "replace"); how != "replace" {
		r.agent.Gap("api:composite", "an animation has composite: "+how+", which is not modelled")
	}
	if !option(options, "pseudoElement").IsNullish() {
		target = nil // pseudo-elements have no boxes
	}
	return &animation.Effect{Target: target, Timing: r.timing(timing, options), Keyframes: r.keyframes(keyframes)}
}

// https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect
func (r *Realm) timing(t animation.Timing, options value) animation.Timing {
	for name, field := range (sortedMap[*float64]{
		"delay":          &t.Delay,
		"endDelay":       &t.EndDelay,
		"duration":       &t.Duration,
		"iterations":     &t.Iterations,
		"iterationStart": &t.IterationStart,
	}).all() {
		switch v := option(options, name); {
		case v.IsUndefined():
		case name == "delay" || name == "endDelay":
			*field = finite(v)
		case name == "duration" && v.String() == "auto":
			*field = 0
		default:
			*field = v.Float()
			if !(*field >= 0) {
				r.rt.ThrowTypeError(name + " must be a number that is not negative")
			}
		}
	}
	t.Direction = enumeration(
		option(options, "direction"), t.Direction, "normal", "reverse", "alternate", "alternate-reverse",
	)
	t.Fill = enumeration(option(options, "fill"), t.Fill, "auto", "none", "forwards", "backwards", "both")
	if v := option(options, "easing"); !v.IsUndefined() {
		t.Easing = r.easing(v)
	}
	return t
}

func (r *Realm) easing(v value) animation.Easing {
	easing, ok := animation.ParseEasing(stringOr(v, "linear"))
	if !ok {
		r.rt.ThrowTypeError("'" + v.String() + "' is not a valid easing")
	}
	return easing
}

// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
func (r *Realm) keyframes(v value) (frames []animation.Keyframe) {
	switch {
	case v.IsNullish():
		return nil
	case !v.IsObject():
		r.rt.ThrowTypeError("the keyframes are not an object")
	case !v.GetKey(r.rt.Symbol("iterator")).IsUndefined():
		items := sequence(v, itself)
		offsets := r.offsets(mapped(items, func(item value) value { return option(item, "offset") }), len(items))
		for i, item := range items {
			frame := animation.Keyframe{Offset: offsets[i], Easing: r.easing(option(item, "easing"))}
			eachProperty(item, func(property string, v value) {
				frame.Declarations = withValue(frame.Declarations, property, v)
			})
			frames = append(frames, frame)
		}
		return frames
	}
	listOf := func(v value) []value {
		if v.Kind() == engine.Array {
			return sequence(v, itself)
		}
		return []value{v}
	}
	easings := append(listOf(v.Get("easing")), r.rt.Undefined())
	eachProperty(v, func(property string, list value) {
		values := listOf(list)
		for i, offset := range r.offsets(listOf(v.Get("offset")), len(values)) {
			j, found := slices.BinarySearchFunc(frames, offset, func(f animation.Keyframe, offset float64) int {
				return cmp.Compare(f.Offset, offset)
			})
			if !found || frames[j].Declarations.Get(property).Value != "" {
				for j < len(frames) && frames[j].Offset == offset {
					j++
				}
				frames = slices.Insert(frames, j, animation.Keyframe{Offset: offset})
			}
			frames[j].Declarations = withValue(frames[j].Declarations, property, values[i])
		}
	})
	for i := range frames {
		frames[i].Easing = r.easing(easings[i%max(len(easings)-1, 1)])
	}
	return frames
}

// offsets returns n offsets, from those that are given.
func (r *Realm) offsets(given []value, n int) []float64 {
	offsets := slices.Repeat([]float64{animation.Unresolved}, n)
	last := 0.0
	for i, v := range given[:min(len(given), n)] {
		if !v.IsNullish() {
			offsets[i] = finite(v)
			if offsets[i] < last || offsets[i] > 1 {
				r.rt.ThrowTypeError("offsets must rise from 0 to 1")
			}
			last = offsets[i]
		}
	}
	animation.SpaceEvenly(offsets)
	return offsets
}

func eachProperty(object value, visit func(property string, v value)) {
	if !object.IsObject() {
		return
	}
	for _, key := range object.Keys(false) {
		if name := key.String(); strings.HasPrefix(name, "--") {
			visit(name, object.GetKey(key))
		} else if name != "offset" && propertyOf(name) != "" {
			visit(propertyOf(name), object.GetKey(key))
		}
	}
}

func withValue(block style.Declarations, property string, v value) style.Declarations {
	if text := strings.TrimSpace(v.String()); style.Supports(property, text) {
		return block.With(style.Declaration{Property: property, Value: text})
	}
	return block
}
