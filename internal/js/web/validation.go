package web

import (
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type validityState struct{ control node }

func (validityState) InterfaceName() string { return "ValidityState" }

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#the-constraint-validation-api
func declareValidation(s *webidl.Set) {
	extend(s, listedElements, func(c class[node]) {
		defineValidation(c, sequences.Itself)
		c.Action("setCustomValidity", func(e node, a call) { elements.SetCustomValidity(e, a.Arg(0).String()) })
	})
	extend(s, "HTMLFormElement", func(c class[node]) { defineValidityChecks(c, sequences.Itself) })
	declare(s, "ValidityState", func(c class[validityState]) {
		failed := func(v validityState) elements.Validity { return elements.ValidityOf(c.r.window.Host(), v.control) }
		for i, name := range elements.ValidityNames {
			c.Get(name, func(v validityState) any { return failed(v)&(1<<i) != 0 })
		}
		c.Get("valid", func(v validityState) any { return failed(v) == 0 })
	})
}

// defineValidation defines the members that controls share with the internals of custom ones.
func defineValidation[T any](c class[T], control func(T) node) {
	c.Get("willValidate", func(self T) any { return elements.WillValidate(control(self)) })
	c.Same("validity", func(self T) any { return validityState{control(self)} }, nil)
	c.Get("validationMessage", func(self T) any { return elements.ValidationMessage(c.r.window.Host(), control(self)) })
	defineValidityChecks(c, control)
}

func defineValidityChecks[T any](c class[T], element func(T) node) {
	check := func(self T, report bool) bool {
		return elements.CheckValidity(c.r.window.Host(), element(self), report)
	}
	c.Method("checkValidity", func(self T, _ call) any { return check(self, false) })
	c.Method("reportValidity", func(self T, _ call) any { return check(self, true) })
}

// MatchesPattern implements [elements.Scripts]. A pattern that does not compile matches everything.
//
// https://html.spec.whatwg.org/multipage/input.html#compiled-pattern-regular-expression
func (r formScripts) MatchesPattern(pattern, text string) bool {
	matches := true
	r.rt.Try(func() {
		compile := func(source string) value { return r.rt.Builtin("RegExp").New(r.ToJS(source), r.ToJS("v")) }
		compile(pattern)
		matches = compile("^(?:"+pattern+")$").Invoke("test", r.rt.String(text)).Bool()
	})
	return matches
}
