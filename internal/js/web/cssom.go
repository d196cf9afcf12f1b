package web

import (
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

type styleSheet struct{ *style.Sheet }

func (styleSheet) InterfaceName() string { return "CSSStyleSheet" }
func (s styleSheet) heldNodes() []node   { return []node{s.Owner} }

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
				c.r.loop.Work(cost.ComputedValue, 1)
				return style.Declaration{Property: property, Value: c.r.window.View.Resolved(e, property)}
			}
			object := c.r.ToJS(&styleDeclaration{r: c.r, get: get, all: computedNames})
			object.Object().SetSlot("owner", a.Arg(0))
			return object
		})
		c.singleton("CSS", func() any {
			return dict{
				{"escape", c.r.Operation("escape", 1, func(a call) any { return values.Escape(a.Arg(0).String()) })},
				{"registerProperty", c.r.Operation("registerProperty", 1, c.r.registerProperty)},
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
	declareRules(s)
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

// computedNames are the properties that a computed style lists.
var computedNames = sync.OnceValue(func() style.Declarations {
	return sequences.Map(style.Longhands(), func(name string) style.Declaration {
		return style.Declaration{Property: name}
	})
})

// parsingCSS charges for the parsing of a text, and returns it.
func (r *Realm) parsingCSS(text string) string {
	r.loop.Work(cost.SheetByte, len(text))
	return text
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
	c.Stored("ownerRule", func(_ styleSheet, o *engine.Object) any { return importingRule(o) }, nil)
	c.Get("href", func(s styleSheet) any {
		if s.Owner.Is("link") || s.Owner == nil && !s.IsConstructed() {
			return s.URL
		}
		return nil
	})
	c.Attribute("disabled", func(s styleSheet) any { return s.Disabled }, func(s styleSheet, v value) {
		s.Disabled = v.Bool()
		change(nil)
	})
	rules := func(s styleSheet) *style.RuleList {
		if scripting.HidesRules(s.Sheet, c.r.originName()) {
			c.r.throw("SecurityError", "Cannot access rules")
		}
		return s.Rules()
	}
	for _, name := range []string{"cssRules", "rules"} {
		c.Stored(name, func(s styleSheet, o *engine.Object) any { return c.r.ruleListOf(o, rules(s)) }, nil)
	}
	insert := func(s styleSheet, text string, index int) {
		change(rules(s).Insert(c.r.parsingCSS(text), index))
		c.r.window.Loader.FetchImports(s.Sheet)
	}
	c.Method("insertRule", func(s styleSheet, a call) any {
		insert(s, a.Arg(0).String(), a.Arg(1).Uint())
		return a.Arg(1)
	})
	c.Method("addRule", func(s styleSheet, a call) any {
		index := rules(s).Len()
		if !a.Arg(2).IsUndefined() {
			index = a.Arg(2).Uint()
		}
		insert(s, a.Arg(0).String()+" { "+a.Arg(1).String()+" }", index)
		return -1
	})
	for _, name := range []string{"deleteRule", "removeRule"} {
		c.Action(name, func(s styleSheet, a call) { c.r.deleteRule(a.This, rules(s), a.Arg(0).Uint()) })
	}
	replace := func(s styleSheet, a call) {
		if !s.IsConstructed() {
			c.r.throw("NotAllowedError", "only a sheet that a script has made can be replaced")
		}
		s.Replace(c.r.parsingCSS(a.Arg(0).String()))
		a.This.Object().SetSlot("rule objects", c.r.ToJS(dict{}))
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
