package web

import (
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type (
	internals    struct{ *elements.Internals }
	customStates struct{ *elements.Internals }
)

func (internals) InterfaceName() string    { return "ElementInternals" }
func (i internals) heldNodes() []node      { return []node{i.Element} }
func (customStates) InterfaceName() string { return "CustomStateSet" }

// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals
func declareInternals(s *webidl.Set) {
	extend(s, "HTMLElement", func(c class[node]) {
		c.Method("attachInternals", func(e node, _ call) any {
			return internals{must(c.r.window.Registry.AttachInternals(e))(c.r)}
		})
	})
	declare(s, "ElementInternals", defineInternals)
	declare(s, "CustomStateSet", defineCustomStates)
}

func defineInternals(c class[internals]) {
	control := func(i internals) node { return must(i.Control())(c.r) }
	c.Get("shadowRoot", func(i internals) any { return i.ShadowRoot() })
	c.Same("states", func(i internals) any { return customStates(i) }, nil)
	c.Get("form", func(i internals) any { return elements.Form(control(i)) })
	c.Same("labels", func(i internals) any { return c.r.labelsOf(control(i)) }, nil)
	c.Action("setFormValue", func(i internals, a call) {
		control(i)
		i.SetFormValue(c.r.formValue(a.Arg(0)))
	})
	defineValidation(c, control)
	c.Action("setValidity", func(i internals, a call) {
		control(i)
		var failed elements.Validity
		for bit, name := range elements.ValidityNames {
			if a.Arg(0).Get(name).Bool() {
				failed |= 1 << bit
			}
		}
		c.r.Check(i.SetValidity(failed, webidl.OrEmpty(a.Arg(1)), c.r.nodeOrNull(a.Arg(2))))
	})
	// What is left is ARIA's default semantics. Only assistive technology reads them, so they are merely kept.
	for m := range c.Remaining() {
		defineKept(c, m)
	}
}

// defineKept defines an attribute that has the value that it was last given, or null.
func defineKept(c class[internals], m *idl.Member) {
	c.Accessor(m, func(i internals) any {
		if v, found := c.r.wrapperOf(i.Element).object.Slot("default " + m.Name); found {
			return v
		}
		return nil
	}, func(i internals, v value) {
		if m.Type.Kind == idl.Sequence && !v.IsNull() {
			v.Freeze()
		}
		c.r.wrapperOf(i.Element).object.SetSlot("default "+m.Name, v)
	})
}

// A CustomStateSet keeps a Set, whose order and iterators are those of a setlike interface.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#customstateset
func defineCustomStates(c class[customStates]) {
	backing := func(o *engine.Object) value {
		return o.SlotOr("set", func() value { return c.r.rt.Builtin("Set").New() })
	}
	c.Stored("size", func(_ customStates, o *engine.Object) any { return backing(o).Get("size") }, nil)
	for _, name := range []string{"entries", "has", "keys", "values"} {
		c.Method(name, func(_ customStates, a call) any { return backing(a.This.Object()).Invoke(name, a.Args...) })
	}
	c.Prototype.DefineKey(c.r.rt.Symbol("iterator"), c.Prototype.Get("values"), engine.Writable|engine.Configurable)
	c.Action("forEach", func(_ customStates, a call) {
		backing(a.This.Object()).Each(func(state value) { a.Arg(0).Call(a.Arg(1), state, state, a.This) })
	})
	c.Action("add", func(s customStates, a call) {
		s.SetState(a.Arg(0).String(), true)
		backing(a.This.Object()).Invoke("add", a.Arg(0))
	})
	c.Method("delete", func(s customStates, a call) any {
		s.SetState(a.Arg(0).String(), false)
		return backing(a.This.Object()).Invoke("delete", a.Arg(0))
	})
	c.Action("clear", func(s customStates, a call) {
		states := backing(a.This.Object())
		states.Each(func(state value) { s.SetState(state.String(), false) })
		states.Invoke("clear")
	})
}
