package bindings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
)

type (
	styleSheet struct{ *style.Sheet }
	ruleList   struct {
		r *Realm
		*style.Sheet
	}
)

func (styleSheet) interfaceName() string { return "CSSStyleSheet" }
func (s styleSheet) heldNodes() []node   { return []node{s.Owner} }
func (ruleList) interfaceName() string   { return "CSSRuleList" }
func (l ruleList) Keys(value) []string   { return indices(l.Len()) }

// Property gives a rule as a plain object that cannot change its sheet.
func (l ruleList) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 || key.Index >= l.Len() {
		return value{}, 0, false
	}
	text := l.Rule(key.Index)
	rule := dict{{"cssText", text}}
	selector, _, _ := strings.Cut(text, " {")
	if !strings.HasPrefix(text, "@") {
		rule = append(rule, dict{{"type", 1}, {"selectorText", selector}}...)
	}
	return l.r.toJS(rule), indexedFlags, true
}

// https://drafts.csswg.org/cssom/
func init() {
	extend("Window", func(c class[global]) {
		c.method("getComputedStyle", 1, func(_ global, a call) any {
			e := c.element(a.Arg(0))
			get := func(property string) style.Declaration {
				return style.Declaration{Property: property, Value: c.view.Resolved(e, property)}
			}
			if pseudo := orEmpty(a.Arg(1)); strings.HasPrefix(pseudo, ":") {
				c.agent.Gap("css:pseudo-element", "the page read the style of "+pseudo+", which is not modelled")
			}
			object := c.toJS(&styleDeclaration{r: c.Realm, get: get, all: func() style.Declarations {
				return mapped(style.Longhands(), func(name string) style.Declaration {
					return style.Declaration{Property: name}
				})
			}})
			object.Object().SetSlot("owner", a.Arg(0))
			return object
		})
		c.singleton("CSS", func() any {
			return dict{
				{"escape", c.operation("escape", 1, func(a call) any { return escapeIdentifier(a.Arg(0).String()) })},
				{"supports", c.operation("supports", 1, func(a call) any {
					if len(a.Args) > 1 {
						return style.Supports(style.Normalize(a.Arg(0).String()), a.Arg(1).String())
					}
					return style.SupportsCondition(a.Arg(0).String())
				})},
			}
		})
	})
	declare[styleSheet]("StyleSheet", inWindow, nil)
	declare("CSSStyleSheet : StyleSheet", inWindow, defineStyleSheet)
	declare("CSSRuleList", inWindow, func(c class[ruleList]) {
		c.iterable()
		c.get("length", func(l ruleList) any { return l.Len() })
		c.method("item", 1, func(_ ruleList, a call) any { return a.This.Index(a.Arg(0).Uint()) })
	})
	extend("HTMLStyleElement HTMLLinkElement", func(c class[node]) { c.get("sheet", c.sheetOf) })
	extend("Document ShadowRoot", func(c class[node]) {
		c.get("styleSheets", func(root node) any {
			owned := slices.DeleteFunc(style.SheetsOf(root), func(s *style.Sheet) bool { return s.Owner == nil })
			return mapped(owned, func(s *style.Sheet) any { return c.sheetOf(s.Owner) })
		})
		c.accessor("adoptedStyleSheets", func(this value) value {
			return c.adoptedSheets(c.self(this))
		}, func(root node, v value) {
			list := c.adoptedSheets(root)
			list.Invoke("splice", append([]value{c.toJS(0), list.Get("length")}, sequence(v, itself)...)...)
		})
	})
}

func (r *Realm) sheetOf(e node) any {
	sheet := style.SheetOf(e)
	if sheet == nil || !e.IsConnected() {
		return nil
	}
	return r.wrapperOf(e).object.SlotOr("sheet", func() value { return r.toJS(styleSheet{sheet}) })
}

// adoptedSheets returns an array whose methods pass its contents on to the model.
func (r *Realm) adoptedSheets(root node) value {
	owner := r.wrapperOf(root).object
	if list, made := owner.Slot("adopted"); made {
		return list
	}
	list := r.rt.Array()
	for name := range strings.FieldsSeq("push pop shift unshift splice") {
		method := r.rt.Builtin("Array").Get("prototype").Get(name).Ref()
		list.Define(name, r.operation(name, 0, func(a call) any {
			result := method.Value().Call(a.This, a.Args...)
			*style.Adopted(root) = sequence(a.This, func(v value) *style.Sheet {
				return as[styleSheet](r, v, "CSSStyleSheet").Sheet
			})
			r.view.SheetsChanged(root)
			return result
		}), engine.Writable|engine.Configurable)
	}
	owner.SetSlot("adopted", list)
	return list
}

func defineStyleSheet(c class[styleSheet]) {
	change := func(err error) {
		c.check(err)
		c.view.SheetsChanged(c.agent.Document.Node)
	}
	c.constructor(0, func(call) styleSheet { return styleSheet{&style.Sheet{URL: c.baseURL()}} })
	c.get("ownerNode", func(s styleSheet) any { return s.Owner })
	c.get("href", func(s styleSheet) any {
		if s.Owner.Is("link") {
			return s.URL
		}
		return nil
	})
	c.attribute("disabled", func(s styleSheet) any { return s.Disabled }, func(s styleSheet, v value) {
		s.Disabled = v.Bool()
		change(nil)
	})
	c.same("cssRules", func(s styleSheet) any { return ruleList{c.Realm, s.Sheet} }, nil)
	c.method("insertRule", 1, func(s styleSheet, a call) any {
		index := a.Arg(1).Uint()
		change(s.Insert(a.Arg(0).String(), index))
		return index
	})
	c.action("deleteRule", 1, func(s styleSheet, a call) { change(s.Delete(a.Arg(0).Uint())) })
	replace := func(s styleSheet, a call) {
		s.Replace(a.Arg(0).String())
		change(nil)
	}
	c.action("replaceSync", 1, replace)
	c.method("replace", 1, func(s styleSheet, a call) any {
		return c.promising(func(p *promise) {
			replace(s, a)
			p.resolve(a.This)
		})
	})
}

// https://drafts.csswg.org/cssom/#serialize-an-identifier
func escapeIdentifier(text string) string {
	var out strings.Builder
	for i, c := range text {
		isDigit := c >= '0' && c <= '9'
		switch {
		case c == 0:
			out.WriteRune('\uFFFD')
		case c < ' ' || c == 0x7F || isDigit && (i == 0 || i == 1 && text[0] == '-'):
			fmt.Fprintf(&out, `\%x `, c)
		case c >= 0x80 || c == '_' || c == '-' && len(text) > 1 || isDigit ||
			dom.Lower(string(c)) != strings.ToUpper(string(c)):
			out.WriteRune(c)
		default:
			out.WriteString(`\` + string(c))
		}
	}
	return out.String()
}
