package web

import (
	_ "embed"
	"math"

	"github.com/loopsim/loopsim/internal/js/engine"
)

//go:embed fromasync.js
var fromAsyncSource string

// installLanguage adds the built-ins that V8 has and the engine lacks.
func (r *Realm) installLanguage() {
	rt := r.rt
	var fromAsync *engine.Ref // made at the first call, which most pages never make
	rt.Builtin("Array").Define("fromAsync", rt.Function("fromAsync", 1, func(a call) value {
		if fromAsync == nil {
			fromAsync = r.compileFromAsync().Ref()
		}
		return fromAsync.Value().Call(rt.Undefined(), a.This, a.Arg(0), a.Arg(1), a.Arg(2))
	}), builtinMethod)

	if r.process != nil {
		rt.ShowLateMessages()
	} else {
		// What compilers make of `using` reads these. The engine lacks the declaration itself.
		symbol := rt.Builtin("Symbol")
		for _, name := range []string{"dispose", "asyncDispose"} {
			symbol.Define(name, symbol.Call(rt.Undefined(), rt.String("Symbol."+name)), 0)
		}
		r.DefineLazily("SuppressedError", 0, r.newSuppressedErrorClass)
	}
	// https://v8.dev/docs/stack-trace-api#stack-trace-collection-for-custom-exceptions
	rt.Builtin("Error").Define("captureStackTrace", rt.Function("captureStackTrace", 2, func(a call) value {
		if !a.Arg(0).IsObject() {
			rt.ThrowTypeError("Invalid argument " + a.Arg(0).String())
		}
		rt.CaptureStack(a.Arg(0), a.Arg(1))
		return rt.Undefined()
	}), builtinMethod)
}

// https://tc39.es/proposal-explicit-resource-management/#sec-suppressederror-constructor
func (r *Realm) newSuppressedErrorClass() value {
	rt := r.rt
	prototype := rt.Object()
	prototype.SetPrototype(rt.Builtin("Error").Get("prototype"))
	prototype.Define("name", rt.String("SuppressedError"), builtinMethod)
	prototype.Define("message", rt.String(""), builtinMethod)
	var kept *engine.Ref
	class := rt.Constructor("SuppressedError", 3, prototype, func(a call) value {
		target := kept.Value()
		if a.New {
			target = a.This
		}
		e := rt.Builtin("Reflect").Invoke("construct", rt.Builtin("Error"), rt.Array(a.Arg(2)), target)
		e.Define("error", a.Arg(0), builtinMethod)
		e.Define("suppressed", a.Arg(1), builtinMethod)
		return e
	})
	class.SetPrototype(rt.Builtin("Error"))
	kept = class.Ref()
	return class
}

func (r *Realm) compileFromAsync() value {
	rt := r.rt
	callMethod := rt.Nameless(func(a call) value { return a.Arg(0).Call(a.Arg(1), a.Rest(2)...) })
	checkCallable := rt.Nameless(func(a call) value { return r.Callable(a.Arg(0)) })
	create := rt.Nameless(func(a call) value {
		if a.Arg(0).IsConstructor() {
			return a.Arg(0).New(a.Rest(1)...)
		}
		return rt.Builtin("Array").New(a.Rest(1)...)
	})
	define := rt.Nameless(func(a call) value {
		a.Arg(0).DefineKey(a.Arg(1), a.Arg(2), engine.Plain|engine.OrThrow)
		return rt.Undefined()
	})
	toLength := rt.Nameless(func(a call) value {
		const maxSafeInteger = 1<<53 - 1
		if length := a.Arg(0).Float(); length >= 1 {
			return rt.Number(min(math.Trunc(length), maxSafeInteger))
		}
		return rt.Number(0)
	})
	return rt.Run(engine.Source{URL: engine.Internal + "Array.fromAsync", Text: fromAsyncSource}).Call(
		rt.Undefined(), rt.Symbol("asyncIterator"), rt.Symbol("iterator"),
		callMethod, checkCallable, create, define, toLength,
	)
}
