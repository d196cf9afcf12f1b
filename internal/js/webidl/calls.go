package webidl

import (
	"fmt"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// A callee is an operation, a setter or a constructor.
type callee struct {
	owner  string
	member *idl.Member // nil for a constructor
	// overloads is nil for a member of a class that has no IDL.
	overloads []idl.Signature
	required  int // the least number of arguments that a call must have
}

func newCallee(owner string, member *idl.Member, overloads []idl.Signature) *callee {
	f := &callee{owner: owner, member: member, overloads: overloads}
	for i, s := range overloads {
		if i == 0 || s.Required() < f.required {
			f.required = s.Required()
		}
	}
	return f
}

// failure starts a message as Chromium does.
func (f callee) failure() string {
	switch {
	case f.owner == "":
		return ""
	case f.member == nil:
		return fmt.Sprintf("Failed to construct '%s': ", f.owner)
	case f.member.Type != nil:
		return fmt.Sprintf("Failed to set the '%s' property on '%s': ", f.member.Name, f.owner)
	}
	return fmt.Sprintf("Failed to execute '%s' on '%s': ", f.member.Name, f.owner)
}

// arguments returns a call with its arguments converted and its defaults filled in.
func (r *Realm) arguments(f *callee, a call) call {
	if f.overloads == nil {
		return a
	}
	c := converter{Realm: r, callee: *f}
	if required := f.required; len(a.Args) < required {
		plural := map[bool]string{true: "s"}[required > 1]
		c.fail("%d argument%s required, but only %d present.", required, plural, len(a.Args))
	}
	chosen := &f.overloads[0]
	if len(f.overloads) > 1 {
		chosen = c.resolve(f.overloads, a.Args)
	}
	if chosen == nil {
		c.fail("Overload resolution failed.")
	}
	signature := *chosen
	if len(signature) == 0 || !signature[len(signature)-1].Variadic {
		a.Args = a.Args[:min(len(a.Args), len(signature))]
	}
	for n := len(signature); n > len(a.Args); n-- {
		if signature[n-1].Default != nil {
			a = a.Padded(n)
		}
	}
	for i := range a.Args {
		c.parameter = i + 1
		a.Args[i] = c.field(a.Args[i], &signature[min(i, len(signature)-1)])
	}
	return a
}

// rejecting makes steps return a rejected promise where they would throw.
func (r *Realm) rejecting(steps func(call) value) func(call) value {
	return func(a call) value {
		var result *engine.Ref
		thrown, threw := r.rt.Try(func() { result = steps(a).Pin() })
		if threw {
			return r.Promising(func(p *Promise) { p.Reject(thrown) })
		}
		defer result.Release()
		return result.Value()
	}
}

// Operation returns a function that has no IDL, and needs at least the required arguments.
func (r *Realm) Operation(name string, required int, f func(engine.Call) any) engine.Value {
	steps := r.operate(func(c call) value { return r.ToJS(f(c)) })
	return r.rt.Function(name, required, func(c call) value {
		if len(c.Args) < required {
			r.rt.ThrowTypeError(fmt.Sprintf("%s needs %d arguments, but got %d", name, required, len(c.Args)))
		}
		return steps(c)
	})
}

func (r *Realm) operate(steps func(call) value) func(call) value {
	return func(c call) value { return r.Platform.Operate(steps, c) }
}
