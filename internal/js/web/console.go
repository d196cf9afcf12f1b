package web

import (
	"fmt"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/trace"
)

func declareConsole(s *webidl.Set) {
	onGlobal(s, func(c class[global]) { c.r.DefineLazily("console", 0, c.r.newConsole) })
}

// https://console.spec.whatwg.org/
func (r *Realm) newConsole() value {
	if r.process != nil {
		return r.process.Console()
	}
	console := r.rt.Object()
	console.DefineKey(r.rt.Symbol("toStringTag"), r.rt.String("console"), engine.Configurable)
	define := func(names string, f func(name string, a call)) {
		for name := range strings.FieldsSeq(names) {
			console.Set(name, r.Operation(name, 0, func(a call) any {
				f(name, a)
				return webidl.Undefined
			}))
		}
	}
	emit := func(method, text string) {
		r.loop.Work(cost.ProcessCall, 1) // even with the developer's tools closed
		r.loop.Emit(r.rt.Site(), trace.Console{Method: method, Text: webidl.WellFormed(text)})
	}

	define("log info debug warn error dir dirxml table", func(name string, a call) {
		emit(name, r.Printer().Format(a.Args))
	})
	define("trace", func(name string, a call) {
		emit(name, strings.TrimSpace("Trace: "+r.Printer().Format(a.Args)+r.rt.Stack()))
	})
	define("assert", func(name string, a call) {
		if !a.Arg(0).Bool() {
			emit(name, strings.TrimSuffix("Assertion failed: "+r.Printer().Format(a.Rest(1)), ": "))
		}
	})
	define("group groupCollapsed", func(name string, a call) {
		if len(a.Args) > 0 {
			emit(name, r.Printer().Format(a.Args))
		}
	})

	counts := map[string]int{}
	timers := map[string]time.Duration{}
	label := func(a call) string { return webidl.StringOr(a.Arg(0), "default") }
	define("count", func(name string, a call) {
		counts[label(a)]++
		emit(name, fmt.Sprintf("%s: %d", label(a), counts[label(a)]))
	})
	define("countReset", func(_ string, a call) { delete(counts, label(a)) })
	define("time", func(_ string, a call) { timers[label(a)] = r.loop.Now() })
	define("timeLog timeEnd", func(name string, a call) {
		if start, ok := timers[label(a)]; ok {
			emit(name, fmt.Sprintf("%s: %.3fms", label(a), webidl.Milliseconds(r.loop.Now()-start)))
		}
		if name == "timeEnd" {
			delete(timers, label(a))
		}
	})
	// These act on a developer's tools, and print nothing.
	define("clear groupEnd profile profileEnd timeStamp", func(string, call) {})
	console.Set("createTask", r.Operation("createTask", 0, func(call) any {
		return dict{{"run", r.Operation("run", 1, func(a call) any {
			return r.Callable(a.Arg(0)).Call(r.rt.Undefined())
		})}}
	}))
	return console
}

// Printer returns what formats values for the realm's console.
func (r *Realm) Printer() inspect.Printer {
	return inspect.Printer{Old: r.process != nil && r.process.OldLanguage()}
}
