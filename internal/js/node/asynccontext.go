package node

import "github.com/loopsim/loopsim/internal/js/engine"

// defineAsyncContext shows the state that the loop carries from callback to callback: see builtins/asynccontext.d.ts.
// A frame lasts as long as its thread, since nothing counts the callbacks that carry it.
func (p *process) defineAsyncContext(h primitives) {
	h.define("frame", func(a call) any { return p.rt.NewObject(p.rt.Null(), a.Arg(0).Ref()).Value() })
	h.define("capture", func(call) any { return p.rt.NewObject(p.rt.Null(), p.loop.Carried()).Value() })
	h.define("contents", func(call) any {
		if contents, ok := p.loop.Carried().(*engine.Ref); ok {
			return contents.Value()
		}
		return nil
	})
	h.action("enter", func(a call) {
		p.loop.Carry(p.Native(a.Arg(0)))
		p.rt.CarryInRunning()
	})
}
