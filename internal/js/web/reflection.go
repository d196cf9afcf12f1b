package web

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/dom/tokenlist"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
)

// reflect defines an attribute that the IDL ties to a content attribute.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
func reflect(c class[node], m *idl.Member) {
	attribute := m.Reflects.Attribute
	switch {
	case m.Type.Name == "DOMTokenList":
		c.Same(m.Name, func(e node) any { return tokenList{tokenlist.List{Element: e, Attribute: attribute}} }, nil)
	case m.Type.Name == "SVGAnimatedString":
		c.Same(m.Name, func(e node) any { return animatedString{e, attribute} }, nil)
	case m.Type.Kind == idl.Sequence:
		reflectElements(c, m)
	case m.Type.Name == "Element":
		reflectElement(c, m)
	case m.Type.Kind != idl.Platform:
		c.Accessor(m, func(e node) any { return reflected(e, m) }, func(e node, v value) { c.r.setReflected(e, m, v) })
	}
}

// reflectOnSetting defines an attribute whose setter reflects, and whose getter has steps of its own.
func reflectOnSetting(c class[node], name string, get func(node) any) {
	m := c.Member(name, false)
	c.Accessor(m, get, func(e node, v value) { c.r.setReflected(e, m, v) })
}

func reflected(e node, m *idl.Member) any {
	how := m.Reflects
	text := e.Attr(how.Attribute)
	switch {
	case m.Type.Kind == idl.Boolean:
		return e.HasAttr(how.Attribute)
	case m.Type.Kind == idl.Integer:
		return reflectedInteger(m).Of(text)
	case m.Type.Kind == idl.Float:
		if n, ok := microsyntax.Float(text); ok && (n > 0 || how.Manner != idl.ReflectPositive) {
			return n
		}
		return how.Default
	case m.Type.Nullable && !e.HasAttr(how.Attribute):
		return nil
	case how.Keywords != nil:
		states := reflection.Enumerated{
			Keywords: how.Keywords, Missing: how.Missing, Invalid: how.Invalid, Empty: how.Empty,
		}
		return states.Of(e, how.Attribute)
	case how.Manner == idl.ReflectURL:
		return urlAttribute(e, how.Attribute)
	}
	return text
}

func reflectedInteger(m *idl.Member) reflection.Integer {
	rule := reflection.Integer{Default: m.Reflects.Default, Range: m.Reflects.Range}
	switch m.Reflects.Manner {
	case idl.ReflectNonNegative:
		rule.Default = -1
	case idl.ReflectPositive, idl.ReflectPositiveWithFallback:
		rule.Least = 1
	default:
		if m.Type.Signed {
			rule.Least = math.MinInt32
		}
	}
	return rule
}

func (r *Realm) setReflected(e node, m *idl.Member, v value) {
	how := m.Reflects
	switch {
	case m.Type.Kind == idl.Boolean:
		reflection.SetFlag(e, how.Attribute, v.Bool())
		return
	case v.IsNull():
		e.RemoveAttr(how.Attribute)
		return
	case m.Type.Kind == idl.Float && how.Manner == idl.ReflectPositive && v.Float() <= 0:
		return
	case m.Type.Kind == idl.Integer:
		rule := reflectedInteger(m)
		if v.Float() < rule.Least && how.Manner != idl.ReflectPositiveWithFallback {
			r.throw("IndexSizeError", "the value of "+m.Name+" is too small")
		}
		if v.Float() < rule.Least || v.Float() > math.MaxInt32 {
			v = r.ToJS(rule.Default)
		}
	}
	e.SetAttr(how.Attribute, v.String())
}

func urlAttribute(e node, attribute string) string {
	if url, err := fetch.Resolve(history.BaseURL(e.Document()), e.Attr(attribute)); err == nil && e.HasAttr(attribute) {
		return url
	}
	return e.Attr(attribute)
}

func reflectElement(c class[node], m *idl.Member) {
	c.Accessor(m, func(e node) any {
		if found := reflection.Elements(e, m.Reflects.Attribute); len(found) > 0 {
			return found[0]
		}
		return nil
	}, func(e node, v value) {
		var others []node
		if !v.IsNull() {
			others = []node{c.r.node(v)}
		}
		reflection.SetElements(e, m.Reflects.Attribute, others)
	})
}

// reflectElements defines an attribute whose frozen array stays the same object while its items do.
func reflectElements(c class[node], m *idl.Member) {
	c.Stored(m.Name, func(e node, o *engine.Object) any {
		if !e.HasAttr(m.Reflects.Attribute) {
			return nil
		}
		found := reflection.Elements(e, m.Reflects.Attribute)
		array, cached := o.Slot(m.Name)
		if !cached || !slices.Equal(found, sequences.Map(webidl.Items(array), c.r.node)) {
			array = webidl.List(c.r, found).Freeze()
			o.SetSlot(m.Name, array)
		}
		return array
	}, func(e node, v value) {
		var others []node
		if !v.IsNull() {
			others = append([]node{}, sequences.Map(webidl.Items(v), c.r.node)...)
		}
		reflection.SetElements(e, m.Reflects.Attribute, others)
	})
}
