package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// internals keep a custom control's validity. The control takes no part in its form.
type internals struct {
	target   node
	validity dict
	message  string
}

func (*internals) InterfaceName() string { return "ElementInternals" }
func (i *internals) heldNodes() []node   { return []node{i.target} }
func (i *internals) valid() bool         { return len(i.validity) == 0 }

var hasInternals dom.Key[bool]

// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals
func declareInternals(s *webidl.Set) {
	extend(s, "HTMLElement", func(c class[node]) {
		c.Method("attachInternals", func(e node, _ call) any {
			if !markup.IsCustomName(e.Name().Local) || *hasInternals.Of(e) {
				c.throw("NotSupportedError", "only a custom element has internals, and only once")
			}
			*hasInternals.Of(e) = true
			return &internals{target: e}
		})
	})
	declare(s, "ElementInternals", func(c class[*internals]) {
		c.Get("shadowRoot", func(i *internals) any { return i.target.ShadowRoot() })
		c.Same("states", func(*internals) any { return c.rt.Builtin("Set").New() }, nil)
		c.Get("form", func(i *internals) any { return elements.Form(i.target) })
		c.Get("labels", func(*internals) any { return c.staticList(nil) })
		c.Action("setFormValue", func(i *internals, _ call) {
			if elements.Form(i.target) != nil {
				c.loop.Gap("api:ElementInternals", "a custom element gave its form a value, which is not modelled")
			}
		})
		c.Action("setValidity", func(i *internals, a call) {
			i.validity = nil
			i.message = webidl.StringOr(a.Arg(1), "")
			const flags = `valueMissing typeMismatch patternMismatch tooLong tooShort rangeUnderflow rangeOverflow
				stepMismatch badInput customError`
			for _, flag := range infra.Fields(flags) {
				if webidl.Option(a.Arg(0), flag).Bool() {
					i.validity = append(i.validity, member{flag, true})
				}
			}
		})
		c.Get("validity", func(i *internals) any { return append(dict{{"valid", i.valid()}}, i.validity...) })
		c.Get("validationMessage", func(i *internals) any { return i.message })
		c.Get("willValidate", func(i *internals) any { return !i.target.HasAttr("disabled") })
		for _, name := range []string{"checkValidity", "reportValidity"} {
			c.Method(name, func(i *internals, _ call) any {
				if !i.valid() {
					c.global.Fire(i.target, &dom.Event{Type: "invalid", Cancelable: true})
				}
				return i.valid()
			})
		}
	})
}
