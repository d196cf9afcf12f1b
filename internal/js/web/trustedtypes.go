package web

import (
	"fmt"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// A trusted is a string that a policy has made.
type trusted struct{ kind, text string }

func (t trusted) InterfaceName() string { return "Trusted" + t.kind }

// No content security policy is enforced, so a trusted value is only its string. createScript is left out, since eval
// would not run its result.
//
// https://w3c.github.io/trusted-types/dist/spec/
func declareTrustedTypes(s *webidl.Set) {
	extend(s, "Window DedicatedWorkerGlobalScope", func(c class[global]) {
		c.singleton("trustedTypes", func() any {
			return c.r.record("TrustedTypePolicyFactory", dict{{"defaultPolicy", nil}})
		})
	})
	// A script element overrides these only to check what they are set to.
	extend(s, "HTMLScriptElement", func(c class[node]) {
		for _, m := range [][2]string{{"HTMLElement", "innerText"}, {"Node", "textContent"}} {
			inherited, _ := c.r.Interface(m[0]).Prototype.Own(c.r.rt.String(m[1]))
			c.Prototype.DefineAccessor(m[1], inherited.Getter, inherited.Setter, engine.Enumerable|engine.Configurable)
		}
	})
	declare(s, "TrustedTypePolicyFactory", func(c class[recordOf]) {
		c.slot("defaultPolicy")
		c.Same("emptyHTML", func(recordOf) any { return trusted{kind: "HTML"} }, nil)
		c.Same("emptyScript", func(recordOf) any { return trusted{kind: "Script"} }, nil)
		c.Method("createPolicy", func(_ recordOf, a call) any {
			policy := c.r.record("TrustedTypePolicy", dict{{"name", a.Arg(0)}, {"options", a.Arg(1)}})
			if a.Arg(0).String() == "default" {
				if existing, _ := a.This.Object().Slot("defaultPolicy"); !existing.IsNull() {
					c.r.rt.ThrowTypeError(`Policy with name "default" already exists.`)
				}
				a.This.Object().SetSlot("defaultPolicy", policy)
			}
			return policy
		})
		for _, kind := range []string{"HTML", "Script", "ScriptURL"} {
			c.Method("is"+kind, func(_ recordOf, a call) any { return c.r.Implements(a.Arg(0), "Trusted"+kind) })
		}
	})
	declare(s, "TrustedTypePolicy", func(c class[recordOf]) {
		c.slot("name")
		for _, kind := range []string{"HTML", "ScriptURL"} {
			c.Method("create"+kind, func(_ recordOf, a call) any {
				options, _ := a.This.Object().Slot("options")
				create := options.Get("create" + kind)
				if !create.IsFunction() {
					c.r.rt.ThrowTypeError(fmt.Sprintf("The policy has no 'create%s' member.", kind))
				}
				return trusted{kind, webidl.OrEmpty(create.Call(c.r.rt.Null(), a.Args...))}
			})
		}
	})
	for _, kind := range []string{"HTML", "Script", "ScriptURL"} {
		declare(s, "Trusted"+kind, func(c class[trusted]) {
			c.Method("toString", func(t trusted, _ call) any { return t.text })
			c.Method("toJSON", func(t trusted, _ call) any { return t.text })
		}).Accepts = func(native any) bool { return native.(trusted).kind == kind }
	}
}
