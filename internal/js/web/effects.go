package web

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type keyframeEffect struct{ *animation.Effect }

func (keyframeEffect) InterfaceName() string { return "KeyframeEffect" }

func (e keyframeEffect) heldNodes() []node {
	element, _ := e.Target()
	return []node{element}
}

// https://drafts.csswg.org/web-animations-1/#the-animationeffect-interface
func defineAnimationEffect(c class[keyframeEffect]) {
	timing := func(e keyframeEffect, duration any, fill string) dict {
		return dict{
			{"delay", e.Delay}, {"direction", e.Direction}, {"duration", duration}, {"easing", e.Easing.String()},
			{"endDelay", e.EndDelay}, {"fill", fill},
			{"iterationStart", e.IterationStart}, {"iterations", e.Iterations},
		}
	}
	c.Method("getTiming", func(e keyframeEffect, _ call) any {
		e.Flush()
		if e.AutoDuration {
			return timing(e, "auto", e.Fill)
		}
		return timing(e, e.Duration, e.Fill)
	})
	c.Method("getComputedTiming", func(e keyframeEffect, _ call) any {
		e.Flush()
		s := e.Sample()
		return append(timing(e, e.Duration, strings.Replace(e.Fill, "auto", "none", 1)), dict{
			{"activeDuration", e.ActiveDuration()}, {"currentIteration", timeOrNull(s.Iteration)}, {"endTime", e.End()},
			{"localTime", timeOrNull(e.LocalTime())}, {"progress", timeOrNull(s.Progress)},
		}...)
	})
	c.Action("updateTiming", func(e keyframeEffect, a call) { c.r.updateTiming(e.Effect, a.Arg(0)) })
}

// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface
func defineKeyframeEffect(c class[keyframeEffect]) {
	elementOrNull := func(v value) node {
		if v.IsNull() {
			return nil
		}
		return c.r.element(v)
	}
	c.Constructor(func(a call) keyframeEffect {
		if source, isCopy := c.r.Native(a.Arg(0)).(keyframeEffect); isCopy {
			return keyframeEffect{source.Clone()}
		}
		return keyframeEffect{c.r.newEffect(elementOrNull(a.Arg(0)), a.Arg(1), a.Arg(2))}
	})
	c.Attribute("target", func(e keyframeEffect) any {
		element, _ := e.Target()
		return element
	}, func(e keyframeEffect, v value) {
		_, pseudo := e.Target()
		e.SetTarget(elementOrNull(v), pseudo)
	})
	c.Attribute("pseudoElement", func(e keyframeEffect) any {
		_, pseudo := e.Target()
		return webidl.Nullable(pseudo)
	}, func(e keyframeEffect, v value) {
		element, _ := e.Target()
		e.SetTarget(element, c.r.pseudoElement(v))
	})
	c.Attribute("composite",
		func(e keyframeEffect) any { return e.Composite() },
		func(e keyframeEffect, v value) { e.SetComposite(v.String()) },
	)
	c.Action("setKeyframes", func(e keyframeEffect, a call) { e.SetKeyframes(c.r.keyframes(a.Arg(0))) })
	c.Method("getKeyframes", func(e keyframeEffect, _ call) any {
		e.Flush()
		return keyframeObjects(e.Keyframes())
	})
}

func (r *Realm) pseudoElement(v value) string {
	if v.IsNullish() {
		return ""
	}
	selector, err := animation.ParsePseudoElement(v.String())
	r.Check(err)
	return selector
}

// https://drafts.csswg.org/web-animations-1/#dom-keyframeeffect-keyframeeffect
func (r *Realm) newEffect(target node, keyframes, options value) *animation.Effect {
	if !options.IsObject() {
		options = r.ToJS(dict{{"duration", options}})
	}
	r.memory.Expect(expectedEffect)
	effect := animation.NewEffect(target, r.pseudoElement(options.Get("pseudoElement")))
	r.updateTiming(effect, options)
	effect.SetComposite(webidl.StringOr(options.Get("composite"), "replace"))
	effect.SetKeyframes(r.keyframes(keyframes))
	return effect
}

func (r *Realm) updateTiming(e *animation.Effect, options value) {
	number := func(name string) *float64 { return webidl.Optional(options.Get(name), value.Float) }
	u := animation.TimingUpdate{
		Delay:          number("delay"),
		EndDelay:       number("endDelay"),
		Iterations:     number("iterations"),
		IterationStart: number("iterationStart"),
		Direction:      webidl.Optional(options.Get("direction"), value.String),
		Fill:           webidl.Optional(options.Get("fill"), value.String),
		AutoDuration:   webidl.Optional(options.Get("duration"), value.IsString),
	}
	if text := options.Get("easing"); !text.IsUndefined() {
		u.Easing = new(r.easing(text.String()))
	}
	switch duration := options.Get("duration"); {
	case !duration.IsString():
		u.Duration = number("duration")
	case duration.String() == "auto":
		u.Duration = new(0.0)
	default:
		r.rt.ThrowTypeError("duration must be a number or 'auto'")
	}
	if err := e.UpdateTiming(u); err != nil {
		r.rt.ThrowTypeError(err.Error())
	}
}

func (r *Realm) easing(text string) easing.Function {
	function, ok := easing.Parse(text)
	if !ok {
		r.rt.ThrowTypeError("'" + text + "' is not a valid easing")
	}
	return function
}
