package web

import (
	"encoding/base64"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/dom/parser"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/tasksources"
)

// global is what the global object stands for.
type global = *agent.Global

// onGlobal adds members to every kind of global object.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope-mixin
func onGlobal(s *webidl.Set, members func(class[global])) {
	extend(s, "Window DedicatedWorkerGlobalScope "+NodeGlobals, members)
}

// replaceable defines an attribute of the global object, which the IDL lets a script's own variable take the place of.
func (c class[T]) replaceable(name string, get func() any) { c.Get(name, func(T) any { return get() }) }

// singleton defines a replaceable attribute of the global object whose value is made on first use.
func (c class[T]) singleton(name string, create func() any) {
	c.r.DefineLazily(name, engine.Enumerable, func() value { return c.r.ToJS(create()) })
}

func declareGlobal(s *webidl.Set) {
	onGlobal(s, defineTimers)
	onGlobal(s, func(c class[global]) {
		if c.r.scope == idl.InWorker {
			c.Get("self", func(global) any { return c.r.rt.Global() })
		} else {
			c.replaceable("self", func() any { return c.r.global })
		}
		c.replaceable("origin", func() any { return c.r.originName() })
		c.Fixed(dict{{"isSecureContext", true}, {"crossOriginIsolated", false}})
		c.Method("btoa", func(_ global, a call) any {
			var bytes []byte
			for _, unit := range infra.UTF16(a.Arg(0).String()) {
				bytes = append(bytes, byte(unit))
				if unit > 0xFF {
					c.r.throw("InvalidCharacterError", "the string has a character above U+00FF")
				}
			}
			return base64.StdEncoding.EncodeToString(bytes)
		})
		c.Method("atob", func(_ global, a call) any {
			bytes, err := fetch.DecodeBase64(a.Arg(0).String())
			if err != nil {
				c.r.throw("InvalidCharacterError", "the string is not base64")
			}
			return string(sequences.Map(bytes, func(b byte) rune { return rune(b) }))
		})
	})
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
func defineTimers(c class[global]) {
	define := func(name string, set func(*tasksources.Timers, func(), time.Duration) int, repeats bool) {
		c.Method(name, func(_ global, a call) any {
			if c.r.global.Discarded() {
				return 0
			}
			t := &timerCall{r: c.r, name: name, repeats: repeats}
			if !a.Arg(0).IsFunction() {
				t.source = new(c.r.sourceHere(a.Arg(0).String()))
			}
			timeout := time.Duration(a.Arg(1).Int()) * time.Millisecond
			// A window that is discarded clears its timers, so these pins never outlast it.
			t.handler.Pin(a.Arg(0))
			t.args = sequences.Map(a.Rest(2), value.Pin)
			t.id = set(c.r.global.Timers, t.run, timeout)
			c.r.global.Timers.OnClear(t.id, t.release)
			return c.r.requested(name, t.id)
		})
	}
	define("setTimeout", (*tasksources.Timers).SetTimeout, false)
	define("setInterval", (*tasksources.Timers).SetInterval, true)
	for _, name := range []string{"clearTimeout", "clearInterval"} {
		c.Action(name, func(_ global, a call) { c.r.global.Timers.Clear(a.Arg(0).Int()) })
	}
	c.Action("queueMicrotask", func(_ global, a call) {
		callback := a.Arg(0).Ref()
		c.r.loop.QueueMicrotask(func() { c.r.invokeOnce("queueMicrotask", callback) })
	})
}

// A timerCall is a timer's handler with its arguments.
type timerCall struct {
	r       *Realm
	name    string
	id      int
	repeats bool
	handler engine.Ref
	args    []*engine.Ref
	source  *scripting.Source // if the handler is a string
}

func (t *timerCall) run() {
	r := t.r
	if t.source != nil {
		scripting.RunTimerHandler(r.global, scriptEngine{r}, *t.source)
	} else {
		r.answering(t.id).Invoke(t.name, &t.handler, r.global, sequences.Map(t.args, sequences.Any)...)
	}
	if !t.repeats {
		t.release()
	}
}

func (t *timerCall) release() {
	t.handler.Release()
	for _, ref := range t.args {
		ref.Release()
	}
}

// sourceHere returns code in a string as a script that starts on the line of the running script.
func (r *Realm) sourceHere(text string) scripting.Source {
	if site := r.rt.Site(); site != nil {
		return scripting.Source{URL: site.URL, Text: text, Start: parser.Position{Line: site.Line, Column: site.Column}}
	}
	return scripting.Source{URL: r.baseURL(), Text: text}
}
