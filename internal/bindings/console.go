package bindings

import (
	"fmt"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/trace"
)

func init() {
	onGlobal(func(c class[*dom.EventTarget]) { c.defineLazily("console", 0, c.newConsole) })
}

// https://console.spec.whatwg.org/
func (r *Realm) newConsole() value {
	if r.process != nil {
		return r.process.globalConsole()
	}
	console := r.rt.Object()
	console.DefineKey(r.rt.Symbol("toStringTag"), r.rt.String("console"), engine.Configurable)
	define := func(names string, f func(name string, a call)) {
		for name := range strings.FieldsSeq(names) {
			console.Set(name, r.operation(name, 0, func(a call) any {
				f(name, a)
				return undefined
			}))
		}
	}
	emit := func(method, text string) {
		r.agent.Emit(r.rt.Site(), trace.Console{Method: method, Text: wellFormed(text)})
	}

	define("log info debug warn error dir dirxml table", func(name string, a call) {
		emit(name, r.printer().Format(a.Args))
	})
	define("trace", func(name string, a call) {
		emit(name, strings.TrimSpace("Trace: "+r.printer().Format(a.Args)+r.rt.Stack()))
	})
	define("assert", func(name string, a call) {
		if !a.Arg(0).Bool() {
			emit(name, strings.TrimSuffix("Assertion failed: "+r.printer().Format(a.Rest(1)), ": "))
		}
	})
	define("group groupCollapsed", func(name string, a call) {
		if len(a.Args) > 0 {
			emit(name, r.printer().Format(a.Args))
		}
	})

	counts := map[string]int{}
	timers := map[string]time.Duration{}
	label := func(a call) string { return stringOr(a.Arg(0), "default") }
	define("count", func(name string, a call) {
		counts[label(a)]++
		emit(name, fmt.Sprintf("%s: %d", label(a), counts[label(a)]))
	})
	define("countReset", func(_ string, a call) { delete(counts, label(a)) })
	define("time", func(_ string, a call) { timers[label(a)] = r.agent.Now() })
	define("timeLog timeEnd", func(name string, a call) {
		if start, ok := timers[label(a)]; ok {
			emit(name, fmt.Sprintf("%s: %.3fms", label(a), milliseconds(r.agent.Now()-start)))
		}
		if name == "timeEnd" {
			delete(timers, label(a))
		}
	})
	// These act on a developer's tools, and print nothing.
	define("clear groupEnd profile profileEnd timeStamp", func(string, call) {})
	return console
}

func (r *Realm) printer() inspect.Printer {
	return inspect.Printer{Old: r.process != nil && r.process.loop.Profile().OldLanguage}
}

// wellFormed replaces lone surrogates, as converting to a USVString does.
func wellFormed(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
