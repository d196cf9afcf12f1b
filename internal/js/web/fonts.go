package web

import (
	"slices"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fontloading"
)

type (
	fontFace = *fontloading.Face
	fontSet  = *fontloading.Set
)

// fontAttributes pairs the attributes of a face with its descriptors.
var fontAttributes = [...][2]string{
	{"style", "font-style"}, {"weight", "font-weight"}, {"stretch", "font-stretch"}, {"width", "font-stretch"},
	{"unicodeRange", "unicode-range"}, {"variant", "font-variant"}, {"featureSettings", "font-feature-settings"},
	{"variationSettings", "font-variation-settings"}, {"display", "font-display"},
	{"ascentOverride", "ascent-override"}, {"descentOverride", "descent-override"},
	{"lineGapOverride", "line-gap-override"}, {"sizeAdjust", "size-adjust"},
}

func (r *Realm) fonts() fontSet {
	if r.window != nil {
		return r.window.Fonts.Show(r.ecma())
	}
	return stateOf(r, func() fontSet { return fontloading.OfWorker(r.global, r.Network).Show(r.ecma()) })
}

// https://drafts.csswg.org/css-font-loading/
func declareFonts(s *webidl.Set) {
	extend(s, "Document", func(c class[node]) {
		c.Get("fonts", func(d node) any { return c.r.realmOfNode(d).fonts() })
	})
	extend(s, "WorkerGlobalScope", func(c class[global]) {
		c.Get("fonts", func(global) any { return c.r.fonts() })
	})
	declare(s, "FontFace", defineFontFace)
	declare(s, "FontFaceSet", defineFontFaceSet)
	declareEventInterface(s, "FontFaceSetLoadEvent")
}

func defineFontFace(c class[fontFace]) {
	c.Constructor(func(a call) fontFace {
		descriptors := [][2]string{{"font-family", a.Arg(0).String()}}
		source := a.Arg(1)
		if source.Kind() == engine.String {
			descriptors = append(descriptors, [2]string{"src", source.String()})
		}
		for _, names := range fontAttributes {
			if v := a.Arg(2).Get(names[0]); !v.IsUndefined() {
				descriptors = append(descriptors, [2]string{names[1], v.String()})
			}
		}
		f := c.r.fonts().NewFace(c.r.baseURL(), descriptors)
		if source.Kind() != engine.String {
			f.SetFile(slices.Clone(source.Bytes()))
		}
		return f
	})
	c.Attribute("family",
		func(f fontFace) any { return f.Family },
		func(f fontFace, v value) { c.r.Check(f.Set("font-family", v.String())) },
	)
	for _, names := range fontAttributes {
		c.Attribute(names[0],
			func(f fontFace) any { return f.Descriptors.Get(names[1]) },
			func(f fontFace, v value) { c.r.Check(f.Set(names[1], v.String())) },
		)
	}
	c.Get("status", func(f fontFace) any { return string(f.Status) })
	c.Get("loaded", func(f fontFace) any { return f.Loaded() })
	c.Method("load", func(f fontFace, _ call) any { return f.Load() })
}

func defineFontFaceSet(c class[fontSet]) {
	face := func(a call) fontFace { return webidl.As[fontFace](c.r, a.Arg(0), "FontFace") }
	c.Get("status", func(s fontSet) any { return string(s.Status()) })
	c.Get("ready", func(s fontSet) any { return s.Ready() })
	c.Method("load", func(s fontSet, a call) any { return s.Load(a.Arg(0).String(), a.Arg(1).String()) })
	c.Method("check", func(s fontSet, a call) any { return must(s.Check(a.Arg(0).String(), a.Arg(1).String()))(c.r) })
	c.Method("add", func(s fontSet, a call) any {
		s.Add(face(a))
		return s
	})
	c.Method("delete", func(s fontSet, a call) any { return s.Delete(face(a)) })
	c.Action("clear", func(s fontSet, _ call) { s.Clear() })
	c.Get("size", func(s fontSet) any { return len(s.Faces()) })
	c.Method("has", func(s fontSet, a call) any { return slices.Contains(s.Faces(), face(a)) })

	// BROWSERS: an iterator goes through the faces that there were when it was made.
	list := func(s fontSet) value { return c.r.ToJS(sequences.Map(s.Faces(), sequences.Any)) }
	for _, name := range []string{"entries", "keys", "values"} {
		c.Method(name, func(s fontSet, _ call) any { return c.r.rt.Builtin("Set").New(list(s)).Invoke(name) })
	}
	c.Prototype.DefineKey(c.r.rt.Symbol("iterator"), c.Prototype.Get("values"), builtinMethod)
	c.Action("forEach", func(s fontSet, a call) {
		for _, f := range webidl.Items(list(s)) {
			a.Arg(0).Call(a.Arg(1), f, f, a.This)
		}
	})
}
