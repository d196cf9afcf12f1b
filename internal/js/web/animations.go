package web

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type (
	playback       = *animation.Animation
	keyframeEffect struct{ *animation.Effect }
	timelineObject struct{}
)

func (keyframeEffect) InterfaceName() string { return "KeyframeEffect" }
func (e keyframeEffect) heldNodes() []node   { return []node{e.Target} }
func (timelineObject) InterfaceName() string { return "DocumentTimeline" }

// https://drafts.csswg.org/web-animations-1/#programming-interface
func declareAnimations(s *webidl.Set) {
	declare(s, "Animation", defineAnimation)
	declare(s, "CSSTransition", func(c class[playback]) {
		c.Get("transitionProperty", func(a playback) any { return a.Name })
	})
	declare(s, "CSSAnimation", func(c class[playback]) {
		c.Get("animationName", func(a playback) any { return a.Name })
	})
	declare(s, "AnimationEffect", defineAnimationEffect)
	declare(s, "KeyframeEffect", defineKeyframeEffect)
	declare(s, "AnimationTimeline", func(c class[timelineObject]) {
		c.Get("currentTime", func(timelineObject) any { return c.r.window.Animations.Now() })
	})
	declare[timelineObject](s, "DocumentTimeline", nil)

	extend(s, "Document", func(c class[node]) { c.Same("timeline", func(node) any { return timelineObject{} }, nil) })
	extend(s, "Element Document ShadowRoot", func(c class[node]) {
		c.Method("getAnimations", func(n node, a call) any {
			subtree := !n.IsElement() || a.Arg(0).Get("subtree").Bool()
			return sequences.Map(c.r.window.Animations.Of(n, subtree), sequences.Any)
		})
	})
	extend(s, "Element", func(c class[node]) {
		c.Method("animate", func(e node, a call) any {
			played := c.r.window.Animations.New(c.r.newEffect(e, a.Arg(0), a.Arg(1)))
			if a.Arg(1).IsObject() {
				played.ID = webidl.StringOr(a.Arg(1).Get("id"), "")
			}
			c.r.Check(played.Play())
			return played
		})
	})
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
		return webidl.As[keyframeEffect](c.r, v, "AnimationEffect").Effect
	}
	c.ConstructWith(func(a call, prototype value) value {
		played := c.r.window.Animations.New(effectOf(a.Arg(0)))
		object := c.r.attach(prototype, played)
		if a.Arg(0).IsObject() {
			object.SetSlot("effect", a.Arg(0))
		}
		return object.Value()
	})
	c.Same("effect", func(a playback) any { return keyframeEffect{a.Effect} }, func(a playback, v value) {
		a.SetEffect(effectOf(v))
		c.r.wrapperOf(a).object.SetSlot("effect", v)
	})
	c.Get("timeline", func(playback) any { return c.r.ToJS(c.r.global.Document.Node).Get("timeline") })
	c.Attribute("id", func(a playback) any { return a.ID }, func(a playback, v value) { a.ID = v.String() })
	c.Attribute("currentTime", func(a playback) any { return timeOrNull(a.CurrentTime()) }, func(a playback, v value) {
		if !v.IsNullish() {
			a.SetCurrentTime(webidl.Finite(v))
		}
	})
	c.Attribute("startTime", func(a playback) any { return timeOrNull(a.StartTime()) }, func(a playback, v value) {
		if v.IsNullish() {
			a.SetStartTime(animation.Unresolved)
		} else {
			a.SetStartTime(webidl.Finite(v))
		}
	})
	c.Attribute("playbackRate",
		func(a playback) any { return a.PlaybackRate() },
		func(a playback, v value) { a.SetPlaybackRate(v.Float()) },
	)
	c.Action("updatePlaybackRate", func(a playback, args call) { a.SetPlaybackRate(args.Arg(0).Float()) })
	c.Get("playState", func(a playback) any { return a.PlayState() })
	c.Get("pending", func(a playback) any { return a.Pending() })
	c.Get("replaceState", func(a playback) any {
		if a.Persisted {
			return "persisted"
		}
		if a.Removed {
			return "removed"
		}
		return "active"
	})
	c.Action("persist", func(a playback, _ call) {
		a.Persisted = true
		a.Removed = false
		a.Effect.Changed()
	})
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
	c.Stored("ready", func(a playback, o *engine.Object) any { return c.r.promiseOf(o.Value(), "ready", a.Ready) }, nil)
	c.Stored("finished", func(a playback, o *engine.Object) any {
		return c.r.promiseOf(o.Value(), "finished", a.Finished)
	}, nil)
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
	c.Method("getTiming", func(e keyframeEffect, _ call) any { return timing(e) })
	c.Method("getComputedTiming", func(e keyframeEffect, _ call) any {
		s := e.Sample()
		return append(timing(e), dict{
			{"fill", strings.Replace(e.Fill, "auto", "none", 1)},
			{"activeDuration", e.ActiveDuration()},
			{"currentIteration", timeOrNull(s.Iteration)},
			{"endTime", e.End()}, {"localTime", timeOrNull(e.LocalTime())}, {"progress", timeOrNull(s.Progress)},
		}...)
	})
	c.Action("updateTiming", func(e keyframeEffect, a call) {
		e.Timing = c.r.timing(e.Timing, a.Arg(0))
		e.Changed()
	})
}

func defineKeyframeEffect(c class[keyframeEffect]) {
	c.Constructor(func(a call) keyframeEffect {
		var target node
		if !a.Arg(0).IsNullish() {
			target = c.r.element(a.Arg(0))
		}
		return keyframeEffect{c.r.newEffect(target, a.Arg(1), a.Arg(2))}
	})
	c.Get("target", func(e keyframeEffect) any {
		element, _ := style.Origin(e.Target)
		return element
	})
	c.Get("pseudoElement", func(e keyframeEffect) any {
		_, selector := style.Origin(e.Target)
		return webidl.Nullable(selector)
	})
	c.Fixed(dict{{"composite", "replace"}})
	c.Action("setKeyframes", func(e keyframeEffect, a call) {
		e.Keyframes = c.r.keyframes(a.Arg(0))
		e.Changed()
	})
	c.Method("getKeyframes", func(e keyframeEffect, _ call) any {
		return sequences.Map(e.Keyframes, func(frame animation.Keyframe) any {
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
		options = r.ToJS(dict{{"duration", options}})
	}
	options = r.ToIDL(options, idl.Named("KeyframeEffectOptions"))
	if how := options.Get("composite").String(); how != "replace" {
		r.loop.Gap("api:composite", "an animation has composite: "+how+", which is not modelled")
	}
	if selector := options.Get("pseudoElement"); target != nil && !selector.IsNullish() {
		target = style.PseudoElement(target, selector.String())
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
		switch v := options.Get(name); {
		case v.IsUndefined():
		case name == "delay" || name == "endDelay":
			*field = v.Float()
		case name == "duration" && v.String() == "auto":
			*field = 0
		default:
			*field = v.Float()
			if !(*field >= 0) {
				r.rt.ThrowTypeError(name + " must be a number that is not negative")
			}
		}
	}
	t.Direction = webidl.StringOr(options.Get("direction"), t.Direction)
	t.Fill = webidl.StringOr(options.Get("fill"), t.Fill)
	if v := options.Get("easing"); !v.IsUndefined() {
		t.Easing = r.easing(v)
	}
	return t
}

func (r *Realm) easing(v value) animation.Easing {
	easing, ok := animation.ParseEasing(webidl.StringOr(v, "linear"))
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
		items := webidl.Sequence(v, sequences.Itself)
		bases := sequences.Map(items, func(item value) value { return r.ToIDL(item, idl.Named("BaseKeyframe")) })
		offsets := r.offsets(sequences.Map(bases, func(base value) value { return base.Get("offset") }), len(items))
		for i, item := range items {
			frame := animation.Keyframe{Offset: offsets[i], Easing: r.easing(bases[i].Get("easing"))}
			eachProperty(item, func(property string, v value) {
				frame.Declarations = withValue(frame.Declarations, property, v)
			})
			frames = append(frames, frame)
		}
		return frames
	}
	listOf := func(v value) []value {
		if v.Kind() == engine.Array {
			return webidl.Sequence(v, sequences.Itself)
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
			offsets[i] = webidl.Finite(v)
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
