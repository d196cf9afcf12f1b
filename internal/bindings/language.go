package bindings

import (
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/engine"
)

// fromAsync is in JavaScript because its awaits are what a script can observe.
//
// https://tc39.es/proposal-array-from-async/
const fromAsync = `(async function (items, map, self) {
  if (map !== undefined && typeof map !== 'function') throw new TypeError('the second argument is not a function');
  const all = [];
  if (items[Symbol.asyncIterator] ?? items[Symbol.iterator]) {
    for await (const item of items) all.push(map ? await map.call(self, item, all.length) : item);
  } else {
    for (const item of Array.from(items)) all.push(map ? await map.call(self, await item, all.length) : await item);
  }
  return all;
})`

// installLanguage adds the built-ins that V8 has and the engine lacks.
func (r *Realm) installLanguage() {
	rt := r.rt
	const hidden = engine.Writable | engine.Configurable
	var compiled *engine.Ref // at the first call, which most pages never make
	rt.Builtin("Array").Define("fromAsync", rt.Function("fromAsync", 1, func(a call) value {
		if compiled == nil {
			compiled = rt.Run(engine.Source{URL: engine.Internal + "Array.fromAsync", Text: fromAsync}).Ref()
		}
		return compiled.Value().Call(a.This, a.Args...)
	}), hidden)

	if r.process != nil {
		rt.ShowLateMessages()
	}
	// https://v8.dev/docs/stack-trace-api#stack-trace-collection-for-custom-exceptions
	rt.Builtin("Error").Define("captureStackTrace", rt.Function("captureStackTrace", 2, func(a call) value {
		if !a.Arg(0).IsObject() {
			rt.ThrowTypeError("Invalid argument " + a.Arg(0).String())
		}
		rt.CaptureStack(a.Arg(0), a.Arg(1))
		return rt.Undefined()
	}), hidden)
}

// run runs a script of the page's own.
func (r *Realm) run(source engine.Source) value {
	r.prepareFor(source.Text)
	return r.rt.Run(source)
}

// compile parses a module of the page's own.
func (r *Realm) compile(source engine.Source) *engine.Module {
	r.prepareFor(source.Text)
	return r.rt.Compile(source)
}

// prepareFor installs RegExp.$1 and its kin before the first script that names one runs.
// They take every match off the engine's fast path, so other pages do without.
//
// https://github.com/tc39/proposal-regexp-legacy-features
func (r *Realm) prepareFor(script string) {
	if r.lastMatch != nil || !strings.Contains(script, "RegExp.$") && !strings.Contains(script, "RegExp.last") {
		return
	}
	rt, regExp := r.rt, r.rt.Builtin("RegExp")
	exec := regExp.Get("prototype").Get("exec").Ref()
	r.lastMatch = rt.Array().Ref()
	regExp.Get("prototype").Define("exec", rt.Function("exec", 1, func(a call) value {
		match := exec.Value().Call(a.This, a.Args...)
		if match.IsObject() {
			r.lastMatch.Release()
			r.lastMatch = match.Ref()
		}
		return match
	}), engine.Writable|engine.Configurable)
	for group := range 10 {
		name := map[bool]string{true: "lastMatch", false: "$" + strconv.Itoa(group)}[group == 0]
		get := rt.Nameless(func(call) value { return rt.String(orEmpty(r.lastMatch.Value().Index(group))) })
		regExp.DefineAccessor(name, get, rt.Undefined(), engine.Configurable)
	}
}
