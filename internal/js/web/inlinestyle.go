package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// A styleDeclaration shows a block of declarations as an object with a property for each CSS property.
//
// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
type styleDeclaration struct {
	r       *Realm
	element node
	rule    *style.Rule // whose block it is, or nil
	get     func(property string) style.Declaration
	all     func() style.Declarations
	store   func(style.Declarations) // nil for computed styles
}

func (*styleDeclaration) InterfaceName() string { return "CSSStyleDeclaration" }

func (r *Realm) inlineStyle(e node) *styleDeclaration {
	return &styleDeclaration{
		r:       r,
		element: e,
		get:     func(property string) style.Declaration { return style.Inline(e).Lookup(property).Serialized() },
		all: func() style.Declarations {
			return style.Inline(e)
		}, store: func(b style.Declarations) { style.SetInline(e, b) },
	}
}

// cssName is [propertyOf] with a memory, since animations set the same few properties in every frame.
func (r *Realm) cssName(attribute string) string {
	name, known := r.cssNames[attribute]
	if !known {
		name = propertyOf(attribute)
		r.cssNames[attribute] = name
	}
	return name
}

// propertyOf returns the CSS property that an attribute such as backgroundColor stands for, or "".
func propertyOf(attribute string) string {
	name := kebabCase(attribute)
	if name == "css-float" {
		return "float"
	}
	if strings.HasPrefix(name, "webkit-") {
		name = "-" + name
	}
	if !style.IsProperty(name) {
		return ""
	}
	return style.Normalize(name)
}

func (s *styleDeclaration) set(d style.Declaration) {
	if s.store == nil {
		s.r.throw("NoModificationAllowedError", "computed styles are read-only")
	}
	d.Value = strings.TrimSpace(d.Value)
	s.r.loop.Work(cost.StyleEdit, 1)
	old := s.all()
	if s.isOfFont() {
		s.setDescriptor(d)
		return
	}
	if s.element != nil && s.element.Document().Quirks {
		d.Value = style.QuirkyValue(d.Property, d.Value)
	}
	if d.Value == "" || style.Supports(d.Property, d.Value) {
		if changed := old.Set(d); !slices.Equal(old, changed) {
			s.store(changed)
		}
	}
}

func (s *styleDeclaration) Keys(value) []string { return indices(len(s.all())) }

func (s *styleDeclaration) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index >= 0 && key.Index < len(s.all()) {
		return s.r.rt.String(s.all()[key.Index].Property), indexedFlags, true
	}
	if name := s.nameOf(key.String()); name != "" {
		return s.r.rt.String(s.get(name).Value), engine.Plain, true
	}
	return value{}, 0, false
}

func (s *styleDeclaration) HasAccessor(key engine.Key) bool { return s.nameOf(key.String()) != "" }

func (s *styleDeclaration) SetProperty(key engine.Key, v value) bool {
	name := s.nameOf(key.String())
	if name == "" {
		return false
	}
	d := style.Declaration{Property: name, Value: webidl.NullAsEmpty(v)}
	if s.element != nil && custom.IsCustom(s.element) {
		s.r.reacting(func() { s.set(d) })
	} else {
		s.set(d)
	}
	return true
}

func (*styleDeclaration) DeleteProperty(engine.Key) {}

func (r *Realm) declarations(e node, text value) style.Declarations {
	return style.ParseInline(e, r.parsingCSS(webidl.NullAsEmpty(text)))
}

func declareInlineStyle(s *webidl.Set) {
	extend(s, "HTMLElement SVGElement MathMLElement", func(c class[node]) {
		c.Same("style",
			func(e node) any { return c.r.inlineStyle(e) },
			func(e node, v value) { style.SetInline(e, c.r.declarations(e, v)) },
		)
	})
	declare(s, "CSSStyleDeclaration", func(c class[*styleDeclaration]) {
		named := func(s *styleDeclaration, a call) style.Declaration {
			return s.get(style.Normalize(a.Arg(0).String()))
		}
		c.Stored("parentRule", func(s *styleDeclaration, o *engine.Object) any {
			if owner, _ := o.Slot("owner"); s.rule != nil {
				return owner
			}
			return nil
		}, nil)
		c.Get("length", func(s *styleDeclaration) any { return len(s.all()) })
		c.Method("item", func(_ *styleDeclaration, a call) any {
			return webidl.StringOr(a.This.Index(a.Arg(0).Uint()), "")
		})
		c.Attribute("cssText", func(s *styleDeclaration) any {
			return s.all().Serialized()
		}, func(s *styleDeclaration, v value) {
			s.set(style.Declaration{})
			if s.rule != nil {
				s.r.setRuleStyle(s.rule, webidl.NullAsEmpty(v))
			} else if s.store != nil {
				s.store(s.r.declarations(s.element, v))
			}
		})
		c.Method("getPropertyValue", func(s *styleDeclaration, a call) any { return named(s, a).Value })
		c.Method("getPropertyPriority", func(s *styleDeclaration, a call) any {
			if named(s, a).Important {
				return "important"
			}
			return ""
		})
		c.Action("setProperty", func(s *styleDeclaration, a call) {
			s.set(style.Declaration{
				Property:  style.Normalize(a.Arg(0).String()),
				Value:     webidl.NullAsEmpty(a.Arg(1)),
				Important: strings.EqualFold(webidl.OrEmpty(a.Arg(2)), "important"),
			})
		})
		c.Method("removeProperty", func(s *styleDeclaration, a call) any {
			old := named(s, a)
			s.set(style.Declaration{Property: old.Property})
			return old.Value
		})
	})
}
