package node

import (
	"github.com/loopsim/loopsim/internal/js/engine"
)

// defineMachines defines what vm is written on: see builtins/machines.d.ts.
func (p *process) defineMachines(h primitives) {
	source := func(a call) engine.Source {
		return engine.Source{
			Text: a.Arg(0).String(), URL: a.Arg(1).String(), Line: a.Arg(2).Int() + 1,
			Before: a.Arg(3).String(), After: a.Arg(4).String(),
		}
	}
	realm := func(context *engine.Context) dict {
		run := p.Operation("run", 0, func(a call) any { return context.Run(source(a)) })
		return dict{{"global", context.Global()}, {"run", run}}
	}
	h.action("check", func(a call) { p.rt.Check(source(a)) })
	h.define("thisRealm", func(call) any { return realm(p.rt) })

	var made uint64
	h.define("newRealm", func(call) any {
		made++
		context := p.rt.NewContext(made)
		members := realm(context)
		context.Detach()
		return members
	})
}
