package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
func (r *Realm) keyframes(v value) (frames []animation.Keyframe) {
	if v.IsNullish() {
		return nil
	}
	var easings []string
	if r.isIterable(v) {
		frames, easings = r.listedKeyframes(v)
	} else {
		frames, easings = r.indexedKeyframes(v)
	}
	if err := animation.CheckKeyframes(frames); err != nil {
		r.rt.ThrowTypeError(err.Error())
	}
	// Easings are judged last, even those that no keyframe uses.
	functions := sequences.Map(easings, r.easing)
	for i := 0; i < len(frames) && len(functions) > 0; i++ {
		frames[i].Easing = functions[i%len(functions)]
	}
	return frames
}

func (r *Realm) isIterable(v value) bool {
	return v.IsObject() && !v.GetKey(r.rt.Symbol("iterator")).IsNullish()
}

func (r *Realm) listedKeyframes(list value) (frames []animation.Keyframe, easings []string) {
	list.Each(func(item value) {
		base := r.ToIDL(item, idl.Named("BaseKeyframe"))
		frame := animation.Keyframe{
			Offset:    timeOrUnresolved(base.Get("offset")),
			Composite: compositeOrAuto(base.Get("composite")),
		}
		easings = append(easings, base.Get("easing").String())
		eachAnimatable(item, func(name string, v value) {
			frame.Declarations = append(frame.Declarations, style.Declaration{Property: name, Value: keyframeValue(v)})
		})
		frames = append(frames, frame)
	})
	return frames, easings
}

func (r *Realm) indexedKeyframes(object value) (frames []animation.Keyframe, easings []string) {
	base := r.ToIDL(object, idl.Named("BasePropertyIndexedKeyframe"))
	listed := func(name string) []value {
		if v := base.Get(name); v.Kind() != engine.Array {
			return []value{v}
		}
		return webidl.Items(base.Get(name))
	}
	var properties []animation.PropertyValues
	eachAnimatable(object, func(name string, v value) {
		p := animation.PropertyValues{Property: name}
		if r.isIterable(v) {
			p.Values = webidl.Sequence(v, keyframeValue)
		} else {
			p.Values = []string{keyframeValue(v)}
		}
		properties = append(properties, p)
	})
	frames = animation.KeyframesOf(properties)
	offsets, composites := listed("offset"), listed("composite")
	for i := range frames {
		if i < len(offsets) {
			frames[i].Offset = timeOrUnresolved(offsets[i])
		}
		if len(composites) > 0 {
			frames[i].Composite = compositeOrAuto(composites[i%len(composites)])
		}
	}
	return frames, sequences.Map(listed("easing"), value.String)
}

func compositeOrAuto(v value) string { return strings.TrimPrefix(v.String(), "auto") }

func keyframeValue(v value) string { return strings.TrimSpace(v.String()) }

// eachAnimatable reads those of an object's own properties that can be animated, by name.
//
// https://drafts.csswg.org/web-animations-1/#process-a-keyframe-like-object
func eachAnimatable(object value, visit func(property string, v value)) {
	if !object.IsObject() {
		return
	}
	for _, key := range slices.Sorted(slices.Values(sequences.Map(object.Keys(false), value.String))) {
		name := key
		if key == "cssOffset" {
			name = "offset"
		} else if !property.IsCustom(key) {
			name = propertyOf(key)
		}
		if name != "" && keyframeMember(name) == key && animation.IsAnimatable(name) {
			visit(name, object.Get(key))
		}
	}
}

// https://drafts.csswg.org/web-animations-1/#animation-property-name-to-idl-attribute-name
func keyframeMember(name string) string {
	switch {
	case property.IsCustom(name):
		return name
	case name == "float" || name == "offset":
		return camelCase("css-" + name)
	}
	return camelCase(name)
}

// https://drafts.csswg.org/web-animations-1/#dom-keyframeeffect-getkeyframes
func keyframeObjects(frames []animation.Keyframe) []any {
	objects := make([]any, len(frames))
	for i, offset := range animation.ComputedOffsets(frames) {
		f := frames[i]
		members := dict{
			{"offset", timeOrNull(f.Offset)}, {"easing", f.Easing.String()}, {"composite", cmp.Or(f.Composite, "auto")},
		}
		for _, d := range f.Declarations {
			members = append(members, member{keyframeMember(d.Property), d.Value})
		}
		objects[i] = append(members, member{"computedOffset", offset})
	}
	return objects
}
