package web

import (
	"fmt"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type (
	styleSheet struct{ *style.Sheet }
	ruleList   struct {
		r *Realm
		*style.Sheet
	}
)

func (styleSheet) InterfaceName() string { return "CSSStyleSheet" }
func (s styleSheet) heldNodes() []node   { return []node{s.Owner} }
func (ruleList) InterfaceName() string   { return "CSSRuleList" }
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
	return l.r.ToJS(rule), indexedFlags, true
}

// https://drafts.csswg.org/cssom/
func declareCSSOM(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Method("getComputedStyle", func(_ global, a call) any {
			e := c.r.element(a.Arg(0))
			if pseudo := webidl.OrEmpty(a.Arg(1)); style.PseudoSelector(pseudo) != "" {
				e = style.PseudoElement(e, style.PseudoSelector(pseudo))
			} else if strings.HasPrefix(pseudo, ":") {
				c.r.loop.Gap("css:pseudo-element", "the page read the style of "+pseudo+", which is not modelled")
			}
			get := func(property string) style.Declaration {
				return style.Declaration{Property: property, Value: c.r.window.View.Resolved(e, property)}
			}
			object := c.r.ToJS(&styleDeclaration{r: c.r, get: get, all: func() style.Declarations {
				return sequences.Map(style.Longhands(), func(name string) style.Declaration {
					return style.Declaration{Property: name}
				})
			}})
			object.Object().SetSlot("owner", a.Arg(0))
			return object
		})
		c.singleton("CSS", func() any {
			return dict{
				{"escape", c.r.Operation("escape", 1, func(a call) any { return escapeIdentifier(a.Arg(0).String()) })},
				{"supports", c.r.Operation("supports", 1, func(a call) any {
					if len(a.Args) > 1 {
						return style.Supports(style.Normalize(a.Arg(0).String()), a.Arg(1).String())
					}
					return style.SupportsCondition(a.Arg(0).String())
				})},
			}
		})
	})
	declare[styleSheet](s, "StyleSheet", nil)
	declare(s, "CSSStyleSheet", defineStyleSheet)
	declare(s, "CSSRuleList", func(c class[ruleList]) {
		c.Get("length", func(l ruleList) any { return l.Len() })
		c.Method("item", func(_ ruleList, a call) any { return a.This.Index(a.Arg(0).Uint()) })
	})
	extend(s, "Document ShadowRoot", func(c class[node]) {
		c.Attribute("adoptedStyleSheets", func(root node) any {
			return c.r.adoptedSheets(root)
		}, func(root node, v value) {
			list := c.r.adoptedSheets(root)
			everything := []value{c.r.ToJS(0), list.Get("length")}
			list.Invoke("splice", append(everything, webidl.Sequence(v, sequences.Itself)...)...)
		})
	})
}

func (r *Realm) sheetOf(e node) any {
	sheet := style.SheetOf(e)
	if sheet == nil || !e.IsConnected() {
		return nil
	}
	owner := r.wrapperOf(e).object
	object, made := owner.Slot("sheet")
	if !made || r.Native(object) != any(styleSheet{sheet}) {
		object = r.ToJS(styleSheet{sheet})
		owner.SetSlot("sheet", object)
	}
	return object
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
		list.Define(name, r.Operation(name, 0, func(a call) any {
			result := method.Value().Call(a.This, a.Args...)
			*style.Adopted(root) = webidl.Sequence(a.This, func(v value) *style.Sheet {
				return webidl.As[styleSheet](r, v, "CSSStyleSheet").Sheet
			})
			r.window.View.SheetsChanged(root)
			return result
		}), engine.Writable|engine.Configurable)
	}
	owner.SetSlot("adopted", list)
	return list
}

func defineStyleSheet(c class[styleSheet]) {
	change := func(err error) {
		c.r.Check(err)
		c.r.sheetsChanged()
	}
	c.Constructor(func(a call) styleSheet {
		sheet := &style.Sheet{URL: c.r.baseURL(), Disabled: a.Arg(0).Get("disabled").Bool()}
		sheet.SetMedia(webidl.OrEmpty(a.Arg(0).Get("media")))
		return styleSheet{sheet}
	})
	c.Get("ownerNode", func(s styleSheet) any {
		return nodeIf(s.Owner != nil && s.Owner.IsConnected() && style.SheetOf(s.Owner) == s.Sheet, s.Owner)
	})
	c.Fixed(dict{{"ownerRule", nil}})
	c.Get("href", func(s styleSheet) any {
		if s.Owner.Is("link") {
			return s.URL
		}
		return nil
	})
	c.Attribute("disabled", func(s styleSheet) any { return s.Disabled }, func(s styleSheet, v value) {
		s.Disabled = v.Bool()
		change(nil)
	})
	c.Same("cssRules", func(s styleSheet) any { return ruleList{c.r, s.Sheet} }, nil)
	c.Stored("rules", func(_ styleSheet, o *engine.Object) any { return o.Value().Get("cssRules") }, nil)
	c.Method("insertRule", func(s styleSheet, a call) any {
		index := a.Arg(1).Uint()
		change(s.Insert(a.Arg(0).String(), index))
		return index
	})
	c.Action("deleteRule", func(s styleSheet, a call) { change(s.Delete(a.Arg(0).Uint())) })
	replace := func(s styleSheet, a call) {
		if s.Owner != nil {
			c.r.throw("NotAllowedError", "only a sheet that a script has made can be replaced")
		}
		s.Replace(a.Arg(0).String())
		change(nil)
	}
	c.Action("replaceSync", replace)
	c.Method("replace", func(s styleSheet, a call) any {
		return c.r.Promising(func(p *webidl.Promise) {
			replace(s, a)
			p.Resolve(a.This)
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
			infra.Lower(string(c)) != strings.ToUpper(string(c)):
			out.WriteRune(c)
		default:
			out.WriteString(`\` + string(c))
		}
	}
	return out.String()
}
