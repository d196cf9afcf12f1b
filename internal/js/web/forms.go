package web

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

var formControls = infra.Fields("button fieldset input output select textarea")

// https://html.spec.whatwg.org/multipage/forms.html
func declareForms(s *webidl.Set) {
	const controls = `HTMLButtonElement HTMLFieldSetElement HTMLInputElement HTMLOutputElement HTMLSelectElement
		HTMLTextAreaElement`
	extend(s, controls, func(c class[node]) {
		c.Get("form", func(e node) any { return elements.Form(e) })
		setType := func(e node, v value) { e.SetAttr("type", v.String()) }
		if c.Member("type", false).Is(idl.ReadOnly) {
			setType = nil
		}
		c.Attribute("type", func(e node) any { return elements.Type(e) }, setType)
		if c.Name != "HTMLFieldSetElement" {
			c.Same("labels", func(e node) any { return &nodeList{r: c.Realm, nodes: elements.Labels(e)} }, nil)
		}
		c.Get("validity", func(e node) any {
			missing := e.HasAttr("required") && !elements.Valid(e) &&
				(elements.Value(e) == "" || !elements.IsTextField(e))
			return dict{
				{"valid", elements.Valid(e)},
				{"valueMissing", missing},
				{"customError", *elements.CustomError(e) != ""},
			}
		})
		c.Get("willValidate", func(e node) any {
			return !elements.Disabled(e) && !e.HasAttr("readonly") &&
				!slices.Contains(infra.Fields("hidden button reset fieldset output"), elements.Type(e))
		})
		c.Get("validationMessage", func(e node) any { return *elements.CustomError(e) })
		c.Action("setCustomValidity", func(e node, a call) { *elements.CustomError(e) = a.Arg(0).String() })
	})
	extend(s, controls+" HTMLFormElement", func(c class[node]) {
		for _, name := range []string{"checkValidity", "reportValidity"} {
			c.Method(name, func(e node, _ call) any { return elements.CheckValidity(c.window.Host(), e) })
		}
	})
	const valued = "HTMLButtonElement HTMLInputElement HTMLOptionElement HTMLSelectElement HTMLTextAreaElement"
	extend(s, valued, func(c class[node]) {
		c.Attribute("value",
			func(e node) any { return elements.Value(e) },
			func(e node, v value) { elements.SetValue(e, webidl.NullAsEmpty(v)) },
		)
	})
	extend(s, "HTMLTextAreaElement", func(c class[node]) {
		c.Attribute("defaultValue",
			func(e node) any { return e.TextContent() },
			func(e node, v value) { e.SetTextContent(v.String()) },
		)
	})
	extend(s, "HTMLOutputElement", func(c class[node]) {
		c.Attribute("value",
			func(e node) any { return e.TextContent() },
			func(e node, v value) { elements.SetOutput(e, v.String()) },
		)
		c.Attribute("defaultValue",
			func(e node) any { return elements.DefaultOutput(e) },
			func(e node, v value) { elements.SetDefaultOutput(e, v.String()) },
		)
	})
	extend(s, "HTMLInputElement HTMLTextAreaElement", defineSelection)
	extend(s, "HTMLInputElement", func(c class[node]) {
		c.Attribute("checked",
			func(e node) any { return elements.Checked(e) },
			func(e node, v value) { elements.SetChecked(e, v.Bool()) },
		)
		c.Attribute("indeterminate",
			func(e node) any { return *elements.Indeterminate(e) },
			func(e node, v value) { *elements.Indeterminate(e) = v.Bool() },
		)
		c.Attribute("valueAsNumber", func(e node) any {
			if number, err := strconv.ParseFloat(elements.Value(e), 64); err == nil {
				return number
			}
			return math.NaN()
		}, func(e node, v value) { elements.SetValue(e, v.String()) })
	})
	extend(s, "HTMLLabelElement", func(c class[node]) {
		c.Get("control", func(e node) any { return elements.Labelled(e) })
	})
	extend(s, "HTMLOptionElement", func(c class[node]) {
		c.Get("index", func(e node) any {
			list := dom.Find(slices.Values([]node{e.Parent(), cmp.Or(e.Parent(), e).Parent()}), func(n node) bool {
				return n.Is("select")
			})
			if list != nil {
				return slices.Index(elements.Options(list), e)
			}
			return 0
		})
		c.Attribute("selected",
			func(e node) any { return elements.Selected(e) },
			func(e node, v value) { elements.SetSelected(e, v.Bool()) },
		)
	})
	extend(s, "HTMLFormElement", func(c class[node]) {
		c.Same("elements", func(e node) any {
			return &htmlCollection{nodeList{r: c.Realm, nodes: elements.Controls(e)}}
		}, nil)
		c.Get("length", func(e node) any { return elements.Controls(e).Len() })
		c.Action("submit", func(e node, _ call) { elements.Send(c.window.Host(), e) })
		c.Action("requestSubmit", func(e node, a call) {
			elements.Submit(c.window.Host(), e, c.nodeOrNull(a.Arg(0)))
		})
		c.Action("reset", func(e node, _ call) { elements.Reset(c.window.Host(), e) })
	})
	extend(s, "Window", func(c class[global]) {
		c.legacyFactory("Option", "HTMLOptionElement", "option", func(e node, a call) {
			e.SetTextContent(webidl.StringOr(a.Arg(0), ""))
			if !a.Arg(1).IsUndefined() {
				e.SetAttr("value", a.Arg(1).String())
			}
			reflection.SetFlag(e, "selected", a.Arg(2).Bool())
			elements.SetSelected(e, a.Arg(3).Bool())
		})
		c.legacyFactory("Image", "HTMLImageElement", "img", func(e node, a call) {
			for i, name := range []string{"width", "height"}[:min(len(a.Args), 2)] {
				e.SetAttr(name, a.Arg(i).String())
			}
		})
	})
}

// https://webidl.spec.whatwg.org/#LegacyFactoryFunction
func (r *Realm) legacyFactory(name, interfaceName, tag string, initialize func(node, call)) {
	r.DefineLazily(name, 0, func() value {
		factory := r.rt.Constructor(name, 0, r.rt.Object(), func(a call) value {
			e := r.global.Document.CreateElement(tag)
			initialize(e, a)
			return r.ToJS(e)
		})
		factory.DefineKey(r.rt.Symbol("hasInstance"), r.Operation("", 1, func(a call) any {
			return a.Arg(0).InstanceOf(r.Interface(interfaceName).Function)
		}), 0)
		return factory
	})
}

// formProperties shows a form's controls by index and by name.
//
// https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
func (r *Realm) formProperties(form node) engine.Exotic {
	return &htmlCollection{nodeList{r: r, nodes: elements.Controls(form)}}
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
func defineSelection(c class[node]) {
	start := func(e node) int {
		start, _ := elements.Selection(e)
		return start
	}
	end := func(e node) int {
		_, end := elements.Selection(e)
		return end
	}
	c.Attribute("selectionStart",
		func(e node) any { return start(e) },
		func(e node, v value) { elements.Select(e, v.Uint(), max(v.Uint(), end(e))) },
	)
	c.Attribute("selectionEnd",
		func(e node) any { return end(e) },
		func(e node, v value) { elements.Select(e, start(e), v.Uint()) },
	)
	c.Action("setSelectionRange", func(e node, a call) { elements.Select(e, a.Arg(0).Uint(), a.Arg(1).Uint()) })
	c.Action("select", func(e node, _ call) { elements.Select(e, 0, math.MaxInt32) })
}
