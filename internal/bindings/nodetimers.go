package bindings

import (
	"math"
	"time"

	nodeloop "github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/internal/js/engine"
)

// A nodeTimer is what a Timeout or an Immediate object stands for.
type nodeTimer struct {
	timer interface {
		SetRef(bool)
		HasRef() bool
		Clear()
	}
	kind    string
	hold    *engine.Ref // keeps the object while the loop may call it
	id      int
	cleared bool
}

func (t *nodeTimer) interfaceName() string { return t.kind }

func (t *nodeTimer) keep(object value) {
	held := t.hold
	t.hold = object.Ref()
	held.Release()
}

func init() {
	declare[global]("NodeWebGlobals", 0, nil)
	declare[*nodeTimer]("Immediate", 0, nil)
	declare("Timeout", 0, func(c class[*nodeTimer]) {
		c.method("refresh", 0, func(t *nodeTimer, a call) any {
			if timer, ok := t.timer.(*nodeloop.Timer); ok && !t.cleared {
				t.keep(a.This)
				timer.Refresh()
			}
			return a.This
		})
		c.method("close", 0, func(t *nodeTimer, a call) any {
			c.process.clear(t)
			return a.This
		})
		c.prototype.DefineKey(c.rt.Symbol("toPrimitive"), c.operation("", 0, func(a call) any {
			t := c.self(a.This)
			c.process.timerIDs[t.id] = t
			return t.id
		}), engine.Configurable)
	})
	extend("Timeout Immediate", func(c class[*nodeTimer]) {
		c.method("ref", 0, func(t *nodeTimer, a call) any {
			t.timer.SetRef(true)
			return a.This
		})
		c.method("unref", 0, func(t *nodeTimer, a call) any {
			t.timer.SetRef(false)
			return a.This
		})
		c.method("hasRef", 0, func(t *nodeTimer, _ call) any { return t.timer.HasRef() })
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
		p.rt.Global().Set(name, p.operation(name, 0, func(a call) any {
			count++
			t := &nodeTimer{kind: kind, id: count}
			object := p.toJS(t).Object()
			refs := mapped(append([]value{p.nodeCallback(a.Arg(0))}, a.Rest(firstArgument)...), object.Keep)
			start(t, func() {
				this := object.Value()
				if noun != "Interval" {
					t.hold.Release()
				}
				p.invoke(name, refs[0], this, mapped(refs[1:], anyOf)...)
			}, a)
			t.keep(object.Value())
			return object.Value()
		}))
		p.rt.Global().Set("clear"+noun, p.operation("clear"+noun, 0, func(a call) any {
			t, _ := p.native(a.Arg(0)).(*nodeTimer)
			if !a.Arg(0).IsObject() && a.Arg(0).Kind() != engine.Symbol {
				t = p.timerIDs[a.Arg(0).Int()]
			}
			if t != nil && t.kind == kind {
				p.clear(t)
			}
			return undefined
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
	if ms > milliseconds(nodeloop.MaxDelay) {
		p.builtin("process").Invoke(
			"emitWarning",
			p.toJS(v.String()+" does not fit into a 32-bit signed integer.\nTimeout duration was set to 1."),
			p.toJS("TimeoutOverflowWarning"),
		)
		return 0
	}
	if math.IsNaN(ms) {
		return 0
	}
	return time.Duration(max(ms, 0) * float64(time.Millisecond))
}
