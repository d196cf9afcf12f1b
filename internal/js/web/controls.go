package web

import (
	"math"

	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://html.spec.whatwg.org/multipage/form-elements.html
func declareControls(s *webidl.Set) {
	controlType := func(e node) any { return elements.Type(e) }
	extend(s, "HTMLButtonElement HTMLInputElement", func(c class[node]) {
		c.Attribute("type", controlType, func(e node, v value) { e.SetAttr("type", v.String()) })
	})
	extend(s, "HTMLFieldSetElement HTMLOutputElement HTMLSelectElement HTMLTextAreaElement", func(c class[node]) {
		c.Get("type", controlType)
	})
	extend(s, "HTMLInputElement HTMLOptionElement HTMLSelectElement HTMLTextAreaElement", func(c class[node]) {
		c.Attribute("value",
			func(e node) any { return elements.Value(e) },
			func(e node, v value) { c.r.Check(elements.SetValue(c.r.window.Host(), e, v.String())) },
		)
	})
	extend(s, "HTMLInputElement", defineInput)
	extend(s, "HTMLInputElement HTMLTextAreaElement", defineTextSelection)
	extend(s, "HTMLTextAreaElement", func(c class[node]) {
		defineText(c, "defaultValue", chardata.OfChildren)
		c.Get("textLength", func(e node) any { return len(infra.UTF16(elements.Value(e))) })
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
	extend(s, "HTMLProgressElement", func(c class[node]) {
		reflectOnSetting(c, "value", func(e node) any { return elements.Progress(e) })
		c.Get("position", func(e node) any { return elements.ProgressPosition(e) })
	})
	extend(s, "HTMLMeterElement", func(c class[node]) {
		for _, name := range []string{"value", "min", "max", "low", "high", "optimum"} {
			reflectOnSetting(c, name, func(e node) any { return elements.Meter(e, name) })
		}
	})
}

// https://html.spec.whatwg.org/multipage/input.html#common-input-element-apis
func defineInput(c class[node]) {
	c.Attribute("checked",
		func(e node) any { return elements.Checked(e) },
		func(e node, v value) { elements.SetChecked(e, v.Bool()) },
	)
	c.Attribute("indeterminate",
		func(e node) any { return elements.Indeterminate(e) },
		func(e node, v value) { elements.SetIndeterminate(e, v.Bool()) },
	)
	c.Stored("files", func(e node, o *engine.Object) any {
		if elements.Type(e) != "file" {
			return nil
		}
		return o.SlotOr("files", func() value { return c.r.ToJS(fileList{}) })
	}, nil)
	for _, name := range []string{"width", "height"} {
		reflectOnSetting(c, name, func(e node) any {
			if elements.Type(e) != "image" {
				return 0
			}
			return reflection.Integer{}.Of(e.Attr(name))
		})
	}
	c.Get("list", func(e node) any { return elements.Suggestions(e) })
	c.Attribute("valueAsNumber",
		func(e node) any { return elements.Number(e) },
		func(e node, v value) { c.r.Check(elements.SetNumber(c.r.window.Host(), e, v.Float())) },
	)
	c.Attribute("valueAsDate", func(e node) any {
		if milliseconds, ok := elements.Date(e); ok {
			return c.r.rt.Builtin("Date").New(c.r.rt.Number(milliseconds))
		}
		return nil
	}, func(e node, v value) {
		milliseconds := math.NaN()
		if v.Kind() == engine.Date {
			milliseconds = v.Float()
		} else if !v.IsNull() {
			c.r.rt.ThrowTypeError("the value is not a Date")
		}
		c.r.Check(elements.SetDate(c.r.window.Host(), e, milliseconds))
	})
	c.Action("stepUp", func(e node, a call) { c.r.Check(elements.Step(c.r.window.Host(), e, a.Arg(0).Int())) })
	c.Action("stepDown", func(e node, a call) { c.r.Check(elements.Step(c.r.window.Host(), e, -a.Arg(0).Int())) })
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
func defineTextSelection(c class[node]) {
	type selection = elements.TextSelection
	define := func(name string, get func(selection) any, set func(*selection, value)) {
		c.Attribute(name, func(e node) any {
			if elements.CheckSelectable(e) != nil {
				return nil
			}
			return get(elements.Selection(e))
		}, func(e node, v value) {
			c.r.Check(elements.CheckSelectable(e))
			s := elements.Selection(e)
			set(&s, v)
			elements.Select(c.r.window.Host(), e, s)
		})
	}
	define("selectionStart", func(s selection) any { return s.Start }, func(s *selection, v value) {
		s.Start = v.Uint()
		s.End = max(s.Start, s.End)
	})
	define("selectionEnd", func(s selection) any { return s.End }, func(s *selection, v value) { s.End = v.Uint() })
	define("selectionDirection",
		func(s selection) any { return either(s.Backward, "backward", "forward") },
		func(s *selection, v value) { s.Backward = v.String() == "backward" },
	)
	c.Action("select", func(e node, _ call) { elements.SelectAll(c.r.window.Host(), e) })
	c.Action("setSelectionRange", func(e node, a call) {
		c.r.Check(elements.CheckSelectable(e))
		elements.Select(c.r.window.Host(), e, selection{
			Start:    a.Arg(0).Uint(),
			End:      a.Arg(1).Uint(),
			Backward: a.Arg(2).String() == "backward",
		})
	})
	c.Action("setRangeText", func(e node, a call) {
		c.r.Check(elements.CheckSelectable(e))
		part := elements.Selection(e)
		mode := "preserve"
		if len(a.Args) > 1 {
			part = selection{Start: a.Arg(1).Uint(), End: a.Arg(2).Uint()}
			mode = a.Arg(3).String()
		}
		c.r.Check(elements.SetRangeText(c.r.window.Host(), e, a.Arg(0).String(), part, mode))
	})
}
