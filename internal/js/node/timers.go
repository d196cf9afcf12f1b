package node

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A nodeTimer is what a Timeout or an Immediate object stands for.
type nodeTimer struct {
	timer interface {
		SetRef(bool)
		HasRef() bool
		Clear()
	}
	process *process
	kind    string
	hold    *engine.Ref // keeps the object while the loop may call it
	id      int
	cleared bool
}

func (t *nodeTimer) InterfaceName() string { return t.kind }

func (t *nodeTimer) keep(object value) {
	held := t.hold
	t.hold = object.Ref()
	held.Release()
}

func declareTimers(s *webidl.Set) {
	s.DeclareClass("Immediate")
	s.DeclareClass("Timeout")
	s.Extend("Timeout", func(i *webidl.Interface) {
		c := webidl.Class[*nodeTimer]{Interface: i}
		c.Method("refresh", func(t *nodeTimer, a call) any {
			if timer, ok := t.timer.(*nodeloop.Timer); ok && !t.cleared {
				t.keep(a.This)
				timer.Refresh()
			}
			return a.This
		})
		c.Method("close", func(t *nodeTimer, a call) any {
			t.process.clear(t)
			return a.This
		})
		rt := c.Prototype.Context()
		c.Prototype.DefineKey(rt.Symbol("toPrimitive"), rt.Function("", 0, func(a call) value {
			t := c.Self(a.This)
			t.process.timerIDs[t.id] = t
			return rt.Number(float64(t.id))
		}), engine.Configurable)
	})
	s.Extend("Timeout Immediate", func(i *webidl.Interface) {
		c := webidl.Class[*nodeTimer]{Interface: i}
		c.Method("ref", func(t *nodeTimer, a call) any {
			t.timer.SetRef(true)
			return a.This
		})
		c.Method("unref", func(t *nodeTimer, a call) any {
			t.timer.SetRef(false)
			return a.This
		})
		c.Method("hasRef", func(t *nodeTimer, _ call) any { return t.timer.HasRef() })
	})
}

func (p *process) clear(t *nodeTimer) {
	t.cleared = true
	t.timer.Clear()
	t.hold.Release()
	delete(p.timerIDs, t.id)
}

// https://nodejs.org/api/timers.html
func (p *process) installTimers() {
	count := 0
	define := func(noun, kind string, firstArgument int, start func(t *nodeTimer, run func(), a call)) {
		name := "set" + noun
		p.rt.Global().Set(name, p.Operation(name, 0, func(a call) any {
			count++
			t := &nodeTimer{process: p, kind: kind, id: count}
			object := p.ToJS(t).Object()
			refs := sequences.Map(append([]value{p.nodeCallback(a.Arg(0))}, a.Rest(firstArgument)...), object.Keep)
			start(t, func() {
				this := object.Value()
				if noun != "Interval" {
					t.hold.Release()
				}
				p.Invoke(name, refs[0], this, sequences.Map(refs[1:], sequences.Any)...)
			}, a)
			t.keep(object.Value())
			return object.Value()
		}))
		p.rt.Global().Set("clear"+noun, p.Operation("clear"+noun, 0, func(a call) any {
			t, _ := p.Native(a.Arg(0)).(*nodeTimer)
			if !a.Arg(0).IsObject() && a.Arg(0).Kind() != engine.Symbol {
				t = p.timerIDs[a.Arg(0).Int()]
			}
			if t != nil && t.kind == kind {
				p.clear(t)
			}
			return webidl.Undefined
		}))
	}
	define("Timeout", "Timeout", 2, func(t *nodeTimer, run func(), a call) {
		t.timer = p.loop.SetTimeout(run, p.delay(a.Arg(1)))
	})
	define("Interval", "Timeout", 2, func(t *nodeTimer, run func(), a call) {
		t.timer = p.loop.SetInterval(run, p.delay(a.Arg(1)))
	})
	define("Immediate", "Immediate", 1, func(t *nodeTimer, run func(), _ call) { t.timer = p.loop.SetImmediate(run) })
}

func (p *process) delay(v value) time.Duration {
	ms := v.Float()
	if ms > webidl.Milliseconds(nodeloop.MaxDelay) {
		warning := v.String() + " does not fit into a 32-bit signed integer.\nTimeout duration was set to 1."
		p.builtin("process").Invoke("emitWarning", p.ToJS(warning), p.ToJS("TimeoutOverflowWarning"))
		return 0
	}
	if math.IsNaN(ms) {
		return 0
	}
	return time.Duration(max(ms, 0) * float64(time.Millisecond))
}
