package node

import (
	"errors"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/node/footprint"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/node/vfs"
)

// notModelled reports a gap, so that a script cannot hide it by catching the error, and throws.
func (p *process) notModelled(name, text string) {
	p.loop.Gap("api:"+name, text)
	p.rt.Throw(p.nodeError("Error", "ERR_NOT_MODELLED", text))
}

// A systemCall has read its arguments, and can be made at any later time.
type systemCall struct {
	touches func() footprint.Footprint
	make    func() (any, error)
	size    int // of what it moves
}

// defineSystemCalls defines the two ways to make a Trip of builtins/_fs.d.ts. Each sets its result.
func (p *process) defineSystemCalls(h primitives) {
	p.files.Forbidden = func(name string) {
		p.loop.Gap("api:fs permissions", "the mode of "+name+" forbids a call to all but the superuser")
	}
	h.action("call", func(a call) {
		trip := a.Arg(0)
		c := p.systemCall(trip.Get("name").String(), trip.Get("args"))
		p.loop.ApplyNow("a synchronous call", p.effectOf(c, func(result any) { p.setResult(trip, result) }))
	})
	h.action("submit", func(a call) {
		trip := a.Arg(1).Ref()
		name := a.Arg(0).String()
		c := p.systemCall(a.Arg(1).Get("name").String(), a.Arg(1).Get("args"))
		var result any
		callback := p.later(name, a.Arg(2))
		effect := p.effectOf(c, func(r any) { result = r })
		effect.Unseen = a.Arg(1).Get("unseen").Bool()
		p.startPool()
		p.loop.SubmitEffect(name, vfs.TimeOf(c.size), effect, func() {
			p.Guard(nil, func() { p.setResult(trip.Value(), result) })
			trip.Release()
			callback()
		})
	})
}

// startPool gives the pool as many threads as the environment asks for by the time of its first work.
func (p *process) startPool() {
	if p.object == nil {
		return
	}
	if env := p.object.Value().Get("env"); env.IsObject() && !env.Get("UV_THREADPOOL_SIZE").IsUndefined() {
		p.loop.StartPool(env.Get("UV_THREADPOOL_SIZE").Int())
	}
}

func (p *process) effectOf(c systemCall, keep func(result any)) *nodeloop.Effect {
	return &nodeloop.Effect{Footprint: c.touches, Apply: func() {
		if _, stopped := errors.AsType[*core.LimitError](p.loop.Err()); stopped {
			keep(nil) // the rest of the pool's queue could take any amount of memory
			return
		}
		p.files.Now = p.loop.Now // workers share the files, and each has its own clock
		result, err := c.make()
		p.Grew(p.files.TakeGrowth())
		if err != nil {
			result = err
		}
		keep(result)
	}}
}

func (p *process) setResult(trip value, result any) {
	switch result := result.(type) {
	case []byte:
		trip.Set("result", p.rt.Uint8Array(result))
	case error:
		if code, ok := errors.AsType[vfs.Errno](result); ok {
			trip.Set("code", p.rt.String(string(code)))
			return
		}
		p.loop.Gap("api:fs", result.Error())
		trip.Set("gap", p.rt.String(result.Error()))
	default:
		trip.Set("result", p.ToJS(result))
	}
}
