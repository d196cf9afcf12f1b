package bindings

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// internals keep a custom control's validity. The control takes no part in its form.
type internals struct {
	target   node
	validity dict
	message  string
}

func (*internals) interfaceName() string { return "ElementInternals" }
func (i *internals) heldNodes() []node   { return []node{i.target} }
func (i *internals) valid() bool         { return len(i.validity) == 0 }

var hasInternals dom.Key[bool]

// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals
func init() {
	extend("HTMLElement", func(c class[node]) {
		c.method("attachInternals", 0, func(e node, _ call) any {
			if !dom.IsCustomName(e.Name().Local) || *hasInternals.Of(e) {
				c.throw("NotSupportedError", "only a custom element has internals, and only once")
			}
			*hasInternals.Of(e) = true
			return &internals{target: e}
		})
	})
	declare("ElementInternals", inWindow, func(c class[*internals]) {
		c.get("shadowRoot", func(i *internals) any { return i.target.ShadowRoot() })
		c.same("states", func(*internals) any { return c.rt.Builtin("Set").New() }, nil)
		c.get("form", func(i *internals) any { return elements.Form(i.target) })
		c.get("labels", func(*internals) any { return c.staticList(nil) })
		c.action("setFormValue", 1, func(i *internals, _ call) {
			if elements.Form(i.target) != nil {
				c.agent.Gap("api:ElementInternals", "a custom element gave its form a value, which is not modelled")
			}
		})
		c.action("setValidity", 0, func(i *internals, a call) {
			i.validity = nil
			i.message = stringOr(a.Arg(1), "")
			for _, flag := range dom.Fields(
				"valueMissing typeMismatch patternMismatch tooLong tooShort rangeUnderflow rangeOverflow stepMismatch badInput customError",
			) {
				if option(a.Arg(0), flag).Bool() {
					i.validity = append(i.validity, member{flag, true})
				}
			}
		})
		c.get("validity", func(i *internals) any { return append(dict{{"valid", i.valid()}}, i.validity...) })
		c.get("validationMessage", func(i *internals) any { return i.message })
		c.get("willValidate", func(i *internals) any { return !i.target.HasAttr("disabled") })
		for _, name := range []string{"checkValidity", "reportValidity"} {
			c.method(name, 0, func(i *internals, _ call) any {
				if !i.valid() {
					c.agent.Fire(i.target, &dom.Event{Type: "invalid", Cancelable: true})
				}
				return i.valid()
			})
		}
	})
}
