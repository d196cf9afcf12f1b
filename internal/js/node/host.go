package node

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/node/vfs"
)

// primitives is an object of functions that built-in modules are written on.
type primitives struct {
	p      *process
	object value
}

func (h primitives) define(name string, f func(call) any) {
	h.object.Set(name, h.p.Operation(name, 0, f))
}

func (h primitives) action(name string, f func(call)) {
	h.define(name, func(a call) any {
		f(a)
		return webidl.Undefined
	})
}

// group defines a function that returns further primitives, so that those of a module are made only if it is loaded.
func (h primitives) group(name string, define func(primitives)) {
	h.define(name, func(call) any {
		own := primitives{h.p, h.p.rt.Object()}
		define(own)
		return own.object
	})
}

// host returns what every built-in module is given: see builtins/host.d.ts.
func (p *process) host() value {
	if p.primitives == nil {
		h := primitives{p, p.ToJS(dict{
			{"old", p.loop.Profile().OldLanguage},
			{"main", p.main},
			{"shutdownInPoll", p.loop.Profile().ShutdownInPoll},
		})}
		p.defineCommon(h)
		p.primitives = h.object.Ref()
	}
	return p.primitives.Value()
}

func (p *process) defineCommon(h primitives) {
	l := p.loop
	h.action("adopt", func(a call) { p.adopt(a.Arg(0)) })
	h.action("nextTick", func(a call) { l.NextTick(p.later("process.nextTick", a.Arg(0), a.Rest(1)...)) })
	h.action("exit", func(a call) { l.Exit(a.Arg(0).Int()) })
	h.action("setExitCode", func(a call) { l.ExitCode = a.Arg(0).Int() })
	h.action("write", func(a call) { p.write(a.Arg(0).Int()&1, string(p.BytesOf(a.Arg(1)))) })
	h.define("now", func(call) any { return float64(p.ReadClock(time.Microsecond)) })
	h.define("format", func(a call) any { return p.Printer().Format(a.Args) })
	h.define("inspect", func(a call) any {
		return p.Printer().Value(a.Arg(0), int(min(a.Arg(1).Float(), maxInspectDepth)))
	})
	h.define("inspectWith", func(a call) any { return p.inspect(p.Printer(), a.Arg(0), a.Arg(1)) })
	h.action("makeConsole", p.makeConsole)
	h.define("web", func(a call) any {
		if name := a.Arg(0).String(); p.Defines(name) {
			return p.Interface(name).Function
		}
		return p.NewPerformance()
	})
	h.define("loader", func(call) any { return p.loader() })

	h.action("submit", func(a call) {
		l.Submit(a.Arg(0).String(), vfs.FileTrip, p.later(a.Arg(0).String(), a.Arg(1)))
	})
	h.action("defer", func(a call) {
		phase := nodeloop.Phase(a.Arg(0).String())
		l.Defer(phase, a.Arg(1).String(), p.later(a.Arg(1).String(), a.Arg(2)))
	})
	h.action("afterMessages", func(a call) {
		p.Port(a.Arg(0)).AfterMessages(l.Web.Global, "port closed", p.later("port closed", a.Arg(1)))
	})
	h.define("isDelivering", func(a call) any { return l.Delivering(p.Port(a.Arg(0)).Lane()) })
	h.define("handle", func(a call) any {
		handle := l.NewHandle(a.Arg(0).String())
		return p.Operation("setRef", 0, func(a call) any {
			handle.SetRef(a.Arg(0).Bool())
			return webidl.Undefined
		})
	})

	h.group("webStreams", p.defineWebStreams)
	h.group("bytes", p.defineBytes)
	h.group("threads", p.defineThreads)
	h.group("asyncContext", p.defineAsyncContext)
	h.group("utilities", p.defineUtilities)
	h.group("machines", p.defineMachines)
	h.group("systemCalls", p.defineSystemCalls)
	h.group("crypto", p.defineCrypto)
	h.group("zlib", p.defineZlib)
	h.group("sockets", p.defineSockets)
	h.group("fetching", p.defineFetching)
	h.action("gap", func(a call) { p.loop.Gap("api:"+a.Arg(0).String(), a.Arg(1).String()) })
	h.action("notModelled", func(a call) {
		p.notModelled(a.Arg(0).String(), "loopsim does not model "+a.Arg(0).String())
	})
	h.define("listeners", func(a call) any {
		var callbacks []any
		target := webidl.As[dom.Target](p.Realm, a.Arg(0), "EventTarget")
		for _, l := range target.Events().Listeners(a.Arg(1).String()) {
			if l.Wrapper != nil {
				callbacks = append(callbacks, l.Wrapper)
			}
		}
		return callbacks
	})
}
