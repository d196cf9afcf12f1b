package node_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/node"
)

const ms = time.Millisecond

// A process is a loop that notes what runs.
type process struct {
	*node.Loop
	notes []string
}

func (p *process) noting(what string) func() { return func() { p.notes = append(p.notes, what) } }

func (p *process) noteTime() { p.notes = append(p.notes, p.Now().String()) }

func TestOrder(t *testing.T) {
	for _, test := range []struct {
		name   string
		main   func(*process)
		want   string
		node10 string // if it differs
	}{
		{name: "the phases", main: func(p *process) {
			p.SetImmediate(p.noting("immediate"))
			p.Submit("read", 0, p.noting("poll"))
			p.SetTimeout(p.noting("timer"), 0)
			p.QueueMicrotask(p.noting("microtask"))
			p.NextTick(p.noting("tick"))
		}, want: "tick microtask timer poll immediate"},
		{name: "a microtask's tick waits for the other microtasks", main: func(p *process) {
			p.QueueMicrotask(func() { p.NextTick(p.noting("tick")) })
			p.QueueMicrotask(p.noting("microtask"))
		}, want: "microtask tick"},
		{name: "after I/O an immediate beats a timer", main: func(p *process) {
			p.Submit("read", 5*ms, func() {
				p.SetTimeout(p.noting("timer"), 0)
				p.SetImmediate(p.noting("immediate"))
				p.Charge(10 * ms)
			})
		}, want: "immediate timer"},
		{name: "between timers", main: func(p *process) {
			p.SetTimeout(func() { p.NextTick(p.noting("tick")) }, 5*ms)
			p.SetTimeout(p.noting("timer"), 5*ms)
		}, want: "tick timer", node10: "timer tick"},
		{name: "between immediates", main: func(p *process) {
			p.SetImmediate(func() { p.NextTick(p.noting("tick")) })
			p.SetImmediate(p.noting("immediate"))
		}, want: "tick immediate", node10: "immediate tick"},
		{name: "four threads", main: func(p *process) {
			for range 5 {
				p.Submit("hash", 10*ms, p.noteTime)
			}
		}, want: "10ms 10ms 10ms 10ms 20ms"},
		{name: "an interval counts from its start", main: func(p *process) {
			interval := p.SetInterval(func() {
				p.noteTime()
				p.Charge(3 * ms)
			}, 10*ms)
			p.SetTimeout(interval.Clear, 35*ms)
		}, want: "10ms 20ms 30ms"},
		{name: "refresh", main: func(p *process) {
			p.SetTimeout(p.SetTimeout(p.noteTime, 10*ms).Refresh, 6*ms)
		}, want: "16ms"},
		{name: "unref", main: func(p *process) {
			p.SetTimeout(p.noting("in time"), 5*ms).SetRef(false)
			p.SetTimeout(p.noting("last"), 10*ms)
			p.SetTimeout(p.noting("never"), 15*ms).SetRef(false)
		}, want: "in time last"},
		{name: "exit", main: func(p *process) {
			p.NextTick(p.noting("first"))
			p.NextTick(p.Exit)
			p.NextTick(p.noting("never"))
			p.SetImmediate(p.noting("never"))
		}, want: "first"},
	} {
		for _, profile := range []node.Profile{node.Node24(), node.Node10()} {
			t.Run(profile.Name+"/"+test.name, func(t *testing.T) {
				want := test.want
				if profile == node.Node10() && test.node10 != "" {
					want = test.node10
				}
				p := &process{Loop: node.New(profile, agent.Options{})}
				p.Main(func() { test.main(p) })
				err := p.Run()
				if got := strings.Join(p.notes, " "); got != want || err != nil {
					t.Errorf("got %q and %v, want %q", got, err, want)
				}
			})
		}
	}
}

func TestStepRunsOneTurn(t *testing.T) {
	p := &process{Loop: node.New(node.Node24(), agent.Options{})}
	p.Main(func() {
		p.NextTick(p.noting("tick"))
		p.SetImmediate(func() { p.SetImmediate(p.noting("second")) })
		p.SetImmediate(p.noting("first"))
	})
	for p.Step() {
		p.notes = append(p.notes, "|")
	}
	if got, want := strings.Join(p.notes, " "), "tick | first | second |"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEndlessTicksMeetTheLimit(t *testing.T) {
	loop := node.New(node.Node24(), agent.Options{Limits: core.Limits{Microtasks: 100}})
	var again func()
	again = func() { loop.NextTick(again) }
	loop.Main(again)
	if _, ok := errors.AsType[*core.LimitError](loop.Run()); !ok {
		t.Errorf("got %v, want a limit", loop.Run())
	}
}
