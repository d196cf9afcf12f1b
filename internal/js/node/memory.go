package node

import "github.com/loopsim/loopsim/internal/js/engine"

// A holding counts memory that only a function's closure refers to, where no measurement finds it.
type holding struct {
	rt    *engine.Context
	bytes int
}

// holdFor returns a holding that is given back when an object is freed.
func (p *process) holdFor(owner value) *holding {
	h := &holding{rt: p.rt}
	token := p.rt.NewObject(p.rt.Null(), nil)
	token.Finalize = func() { h.resize(0) }
	owner.Define("holding", token.Value(), 0)
	return h
}

func (h *holding) resize(bytes int) {
	more := bytes - h.bytes
	h.bytes = bytes
	h.rt.Account(more)
}
