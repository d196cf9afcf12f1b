package web

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/viewtransition"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

type (
	viewTransition  = *viewtransition.Transition
	transitionTypes struct{ of viewTransition }
)

func (transitionTypes) InterfaceName() string { return "ViewTransitionTypeSet" }

// https://drafts.csswg.org/css-view-transitions-2/#api
func declareViewTransitions(s *webidl.Set) {
	extend(s, "Document", func(c class[node]) {
		c.Method("startViewTransition", func(d node, a call) any {
			if d != c.r.window.Document.Node {
				return nil
			}
			return c.r.startViewTransition(a.Arg(0))
		})
		c.Get("activeViewTransition", func(d node) any {
			if t := c.r.window.Transitions.Active; t != nil && d == c.r.window.Document.Node {
				return t
			}
			return nil
		})
	})
	declare(s, "ViewTransition", func(c class[viewTransition]) {
		c.Get("updateCallbackDone", func(t viewTransition) any { return t.UpdateCallbackDone.Get() })
		c.Get("ready", func(t viewTransition) any { return t.Ready.Get() })
		c.Get("finished", func(t viewTransition) any { return t.Finished.Get() })
		c.Get("transitionRoot", func(t viewTransition) any { return t.Root })
		c.Same("types", func(t viewTransition) any { return transitionTypes{t} }, nil)
		c.Action("skipTransition", func(t viewTransition, _ call) { t.Skip() })
		c.Action("waitUntil", func(t viewTransition, a call) { t.WaitUntil(c.r.ecma().Resolved(a.Arg(0))) })
	})
	declare(s, "ViewTransitionTypeSet", defineTransitionTypes)
}

func (r *Realm) startViewTransition(argument value) viewTransition {
	update := argument
	var types []string
	if !argument.IsFunction() {
		update = argument.Get("update")
		if list := argument.Get("types"); !list.IsNullish() {
			list.Each(func(v value) { types = withType(types, v.String()) })
		}
	}
	var kept *engine.Ref
	t := r.window.Transitions.Start(r.ecma(), types, r.window.Hidden(), func() ecma.Promise {
		return callback(func(...ecma.Value) (ecma.Value, error) {
			return r.ecma().attempt(func() value {
				f := kept.Value()
				if !f.IsFunction() {
					return r.rt.Undefined()
				}
				r.announce("view transition update", f)
				return f.Call(r.rt.Undefined())
			})
		}).promise(r)
	})
	kept = r.ToJS(t).Object().Keep(update)
	return t
}

func withType(types []string, name string) []string {
	if slices.Contains(types, name) {
		return types
	}
	return append(slices.Clip(types), name)
}

// defineTransitionTypes makes a set-like interface. What reads it goes through a copy in a Set.
//
// https://webidl.spec.whatwg.org/#js-setlike
func defineTransitionTypes(c class[transitionTypes]) {
	method := func(name string, length int, steps func(viewTransition, call) any) {
		c.Prototype.Set(name, c.r.builtin(name, length, func(a call) any { return steps(c.Self(a.This).of, a) }))
	}
	copyOf := func(t viewTransition) value { return c.r.rt.Builtin("Set").New(c.r.ToJS(t.Types())) }
	for _, name := range []string{"entries", "keys", "values"} {
		method(name, 0, func(t viewTransition, _ call) any { return copyOf(t).Invoke(name) })
	}
	c.Prototype.DefineKey(c.r.rt.Symbol("iterator"), c.Prototype.Get("values"), builtinMethod)
	size := c.r.builtin("get size", 0, func(a call) any { return len(c.Self(a.This).of.Types()) })
	c.Prototype.DefineAccessor("size", size, c.r.rt.Undefined(), engine.Enumerable|engine.Configurable)
	method("forEach", 1, func(t viewTransition, a call) any {
		visit := c.r.Callable(a.Arg(0))
		for _, name := range t.Types() {
			visit.Call(a.Arg(1), c.r.rt.String(name), c.r.rt.String(name), a.This)
		}
		return webidl.Undefined
	})
	method("has", 1, func(t viewTransition, a call) any { return slices.Contains(t.Types(), a.Arg(0).String()) })
	method("add", 1, func(t viewTransition, a call) any {
		t.SetTypes(withType(t.Types(), a.Arg(0).String()))
		return webidl.Undefined // BROWSERS: a Set would return itself
	})
	method("delete", 1, func(t viewTransition, a call) any {
		i := slices.Index(t.Types(), a.Arg(0).String())
		if i >= 0 {
			t.SetTypes(slices.Delete(slices.Clone(t.Types()), i, i+1))
		}
		return i >= 0
	})
	method("clear", 0, func(t viewTransition, _ call) any {
		t.SetTypes(nil)
		return webidl.Undefined
	})
}
