package web

import (
	"strconv"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// The object of a rule or of a list has that of the sheet or the rule around it in the slot "owner". That one has the
// objects of its rules in the slot "rule objects".
type (
	cssRule  struct{ *style.Rule }
	ruleList struct {
		r *Realm
		*style.RuleList
	}
)

func (r cssRule) InterfaceName() string { return string(r.Kind) }
func (ruleList) InterfaceName() string  { return "CSSRuleList" }
func (l ruleList) Keys(value) []string  { return indices(l.Len()) }

func (l ruleList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 || key.Index >= l.Len() {
		return value{}, 0, false
	}
	return l.r.ruleObject(ownerOf(self.Object()), l.At(key.Index)), indexedFlags, true
}

// keyframes is a rule that also has those inside it by index.
type keyframes struct {
	cssRule
	r *Realm
}

func (k keyframes) Keys(value) []string { return indices(k.Rules().Len()) }

func (k keyframes) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if frame := k.Rules().At(key.Index); frame != nil {
		return k.r.ruleObject(self, frame), indexedFlags, true
	}
	return value{}, 0, false
}

// An anyRule is a [cssRule] or a [keyframes].
type anyRule interface{ rule() *style.Rule }

func (r cssRule) rule() *style.Rule { return r.Rule }

func ownerOf(o *engine.Object) value {
	owner, _ := o.Slot("owner")
	return owner
}

// importingRule returns the rule that has imported a sheet, or nil.
func importingRule(sheet *engine.Object) any {
	if rule, imported := sheet.Slot("importer"); imported {
		return rule
	}
	return nil
}

func (r *Realm) ruleListOf(owner *engine.Object, list *style.RuleList) value {
	return owner.SlotOr("cssRules", func() value {
		object := r.ToJS(ruleList{r, list})
		object.Object().SetSlot("owner", owner.Value())
		return object
	})
}

func (r *Realm) ruleObjects(owner value) value {
	return owner.Object().SlotOr("rule objects", func() value { return r.ToJS(dict{}) })
}

func ruleKey(rule *style.Rule) string { return "#" + strconv.Itoa(rule.Serial) }

func (r *Realm) ruleObject(owner value, rule *style.Rule) value {
	objects := r.ruleObjects(owner)
	if known, made := objects.Own(r.rt.String(ruleKey(rule))); made {
		return known.Value
	}
	var native any = cssRule{rule}
	if rule.Kind == style.KeyframesRule {
		native = keyframes{cssRule{rule}, r}
	}
	object := r.ToJS(native)
	object.Object().SetSlot("owner", owner)
	objects.Define(ruleKey(rule), object, engine.Plain)
	return object
}

func (r *Realm) deleteRule(owner value, list *style.RuleList, index int) {
	r.ruleObjects(owner).Delete(ruleKey(must(list.Delete(index))(r)))
	r.sheetsChanged()
}

// declareRule declares an interface of rules. members may be nil.
func declareRule(s *webidl.Set, name style.RuleKind, members func(class[anyRule])) {
	declare(s, string(name), members).Accepts = func(native any) bool {
		return idl.Lookup(string(native.(anyRule).rule().Kind)).Inherits(string(name))
	}
}

func ruleGetter(c class[anyRule], name string, get func(*style.Rule) any) {
	c.Get(name, func(r anyRule) any { return get(r.rule()) })
}

// https://drafts.csswg.org/cssom/#css-rules
func declareRules(s *webidl.Set) {
	declare(s, "CSSRuleList", func(c class[ruleList]) {
		c.Get("length", func(l ruleList) any { return l.Len() })
		c.Method("item", func(l ruleList, a call) any {
			if rule := l.At(a.Arg(0).Uint()); rule != nil {
				return c.r.ruleObject(ownerOf(a.This.Object()), rule)
			}
			return nil
		})
	})
	declareRule(s, "CSSRule", defineRule)
	declareRule(s, "CSSGroupingRule", defineGroupingRule)
	declareRule(s, "CSSConditionRule", func(c class[anyRule]) {
		ruleGetter(c, "conditionText", func(r *style.Rule) any { return r.Condition() })
	})
	declareRule(s, style.StyleRule, func(c class[anyRule]) { defineSelector(c, "selectorText") })
	declareRule(s, style.PageRule, func(c class[anyRule]) { defineSelector(c, "selectorText") })
	declareRule(s, style.KeyframeRule, func(c class[anyRule]) { defineSelector(c, "keyText") })
	declareRule(s, style.NestedDeclarations, defineRuleStyle)
	declareRule(s, style.FontRule, defineRuleStyle)
	declareRule(s, style.KeyframesRule, defineKeyframesRule)
	declareRule(s, style.ImportRule, defineImportRule)
	declareRule(s, style.MediaRule, defineRuleMedia)
	declareRule(s, style.ContainerRule, func(c class[anyRule]) {
		definePair(c, "containerName", "containerQuery", (*style.Rule).Container, sequences.Any)
	})
	declareRule(s, style.NamespaceRule, func(c class[anyRule]) {
		definePair(c, "prefix", "namespaceURI", (*style.Rule).Namespace, sequences.Any)
	})
	declareRule(s, style.ScopeRule, func(c class[anyRule]) {
		definePair(c, "start", "end", (*style.Rule).Scope, webidl.Nullable)
	})
	declareRule(s, style.LayerStatementRule, func(c class[anyRule]) {
		ruleGetter(c, "nameList", func(r *style.Rule) any {
			return c.r.ToJS(values.Split(r.Condition(), ',')).Freeze()
		})
	})
	declareRule(s, style.PropertyRule, func(c class[anyRule]) {
		ruleGetter(c, "syntax", func(r *style.Rule) any { return r.Registration().Syntax })
		ruleGetter(c, "inherits", func(r *style.Rule) any { return r.Registration().Inherits })
		ruleGetter(c, "initialValue", func(r *style.Rule) any { return webidl.Nullable(r.Registration().Initial) })
	})
	for _, kind := range []style.RuleKind{
		style.SupportsRule, style.LayerBlockRule, style.StartingStyleRule, style.CounterStyleRule,
		style.FeatureValuesRule, "CSSFontPaletteValuesRule", "CSSViewTransitionRule", "CSSPositionTryRule",
		"CSSFunctionRule",
	} {
		declareRule(s, kind, nil)
	}
	extend(s, "CSSLayerBlockRule CSSPropertyRule CSSCounterStyleRule", func(c class[anyRule]) {
		ruleGetter(c, "name", func(r *style.Rule) any { return r.Name() })
	})
}

func definePair(c class[anyRule], first, second string, get func(*style.Rule) (a, b string), show func(string) any) {
	for i, name := range []string{first, second} {
		ruleGetter(c, name, func(r *style.Rule) any {
			a, b := get(r)
			return show([...]string{a, b}[i])
		})
	}
}

// https://drafts.csswg.org/cssom/#the-cssrule-interface
func defineRule(c class[anyRule]) {
	ruleGetter(c, "type", func(r *style.Rule) any { return r.Kind.Type() })
	c.Attribute("cssText", func(r anyRule) any { return r.rule().String() }, func(anyRule, value) {})
	c.Stored("parentRule", func(r anyRule, o *engine.Object) any {
		if r.rule().Parent() == nil {
			return nil
		}
		return ownerOf(o)
	}, nil)
	c.Stored("parentStyleSheet", func(r anyRule, o *engine.Object) any {
		if r.rule().Sheet() == nil {
			return nil
		}
		for parent := r.rule().Parent(); parent != nil; parent = parent.Parent() {
			o = ownerOf(o).Object()
		}
		return ownerOf(o)
	}, nil)
}

func defineChildRules(c class[anyRule]) {
	c.Stored("cssRules", func(r anyRule, o *engine.Object) any { return c.r.ruleListOf(o, r.rule().Rules()) }, nil)
}

// https://drafts.csswg.org/cssom/#the-cssgroupingrule-interface
func defineGroupingRule(c class[anyRule]) {
	defineChildRules(c)
	c.Method("insertRule", func(r anyRule, a call) any {
		c.r.Check(r.rule().Rules().Insert(a.Arg(0).String(), a.Arg(1).Uint()))
		c.r.sheetsChanged()
		return a.Arg(1)
	})
	c.Action("deleteRule", func(r anyRule, a call) { c.r.deleteRule(a.This, r.rule().Rules(), a.Arg(0).Uint()) })
}

func defineSelector(c class[anyRule], name string) {
	defineRuleStyle(c)
	c.Attribute(name, func(r anyRule) any { return r.rule().Selector() }, func(r anyRule, v value) {
		c.r.Check(r.rule().SetSelector(v.String()))
		c.r.sheetsChanged()
	})
}

func defineRuleMedia(c class[anyRule]) {
	c.Same("media", func(r anyRule) any { return &mediaList{r.rule()} }, func(r anyRule, v value) {
		r.rule().SetMedia(v.String())
		c.r.sheetsChanged()
	})
}

func defineRuleStyle(c class[anyRule]) {
	c.Same("style", func(r anyRule) any {
		rule := r.rule()
		return &styleDeclaration{
			r:     c.r,
			rule:  rule,
			get:   func(name string) style.Declaration { return rule.Declarations().Lookup(name).Serialized() },
			all:   rule.Declarations,
			store: func(b style.Declarations) { c.r.setRuleStyle(rule, b.String()) },
		}
	}, func(r anyRule, v value) { c.r.setRuleStyle(r.rule(), webidl.NullAsEmpty(v)) })
}

func (r *Realm) setRuleStyle(rule *style.Rule, text string) {
	rule.SetDeclarations(text)
	r.sheetsChanged()
}

func (s *styleDeclaration) isOfFont() bool { return s.rule != nil && s.rule.Kind == style.FontRule }

// nameOf returns the property or the descriptor that an attribute stands for, or "".
func (s *styleDeclaration) nameOf(attribute string) string {
	if s.isOfFont() && font.IsDescriptor(kebabCase(attribute)) {
		return kebabCase(attribute)
	}
	return s.r.cssName(attribute)
}

func (s *styleDeclaration) setDescriptor(d style.Declaration) {
	if d.Value == "" || font.ParseDescriptor(d.Property, d.Value) != "" {
		s.store(s.all().With(d))
	}
}

// https://drafts.csswg.org/cssom/#the-cssimportrule-interface
func defineImportRule(c class[anyRule]) {
	defineRuleMedia(c)
	ruleGetter(c, "href", func(r *style.Rule) any { return r.Import().Ref })
	ruleGetter(c, "supportsText", func(r *style.Rule) any { return webidl.Nullable(r.Import().Supports()) })
	ruleGetter(c, "layerName", func(r *style.Rule) any {
		if name, isLayered := r.Import().Layer(); isLayered {
			return name
		}
		return nil
	})
	c.Stored("styleSheet", func(r anyRule, o *engine.Object) any {
		sheet := r.rule().Import().Sheet()
		if sheet == nil {
			return nil
		}
		return o.SlotOr("styleSheet", func() value {
			object := c.r.ToJS(styleSheet{sheet})
			object.Object().SetSlot("importer", o.Value())
			return object
		})
	}, nil)
}

// https://drafts.csswg.org/css-animations-1/#interface-csskeyframesrule
func defineKeyframesRule(c class[anyRule]) {
	defineChildRules(c)
	frames := func(r anyRule) *style.RuleList { return r.rule().Rules() }
	c.Get("length", func(r anyRule) any { return frames(r).Len() })
	c.Attribute("name", func(r anyRule) any { return r.rule().Name() }, func(r anyRule, v value) {
		r.rule().SetName(v.String())
		c.r.sheetsChanged()
	})
	c.Action("appendRule", func(r anyRule, a call) {
		if frames(r).Insert(a.Arg(0).String(), frames(r).Len()) == nil {
			c.r.sheetsChanged()
		}
	})
	c.Action("deleteRule", func(r anyRule, a call) {
		if i := frames(r).FindKeyframe(a.Arg(0).String()); i >= 0 {
			c.r.deleteRule(a.This, frames(r), i)
		}
	})
	c.Method("findRule", func(r anyRule, a call) any {
		if frame := frames(r).At(frames(r).FindKeyframe(a.Arg(0).String())); frame != nil {
			return c.r.ruleObject(a.This, frame)
		}
		return nil
	})
}
