package web

import (
	"fmt"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/window"
)

// A stranger supplies the properties of a window or a location of another origin: its frames, and otherwise an error.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginpropertyfallback-(-p-)
type stranger struct {
	r      *Realm
	frame  *window.Frame
	frames bool
}

func (stranger) Keys(value) []string { return nil }

func (s stranger) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	if child := s.frame.Window.Child(key.Index, key.String()); child != nil && s.frames {
		return s.r.ToJS(child), engine.Configurable, true
	}
	if key.String() != "then" {
		s.refuse()
	}
	return value{}, 0, false
}

func (s stranger) refuse() {
	own := s.r.window.Origin
	if own == s.frame.Window.Origin && own != window.Opaque {
		s.r.loop.Gap("frames", "a frame reached for one of its own origin across one of another, which is not modelled")
	}
	s.r.throw("SecurityError", fmt.Sprintf("Blocked a frame with origin %q from accessing a cross-origin frame.", own))
}

// defineCrossOriginWindow leaves a new context's global object only what any origin may use of a frame's window.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginproperties-(-o-)
func (r *Realm) defineCrossOriginWindow(context *engine.Context, f *window.Frame) {
	proxy := context.Global()
	for _, key := range webidl.Sequence(r.rt.Builtin("Reflect").Invoke("ownKeys", proxy), sequences.Itself) {
		r.rt.Builtin("Reflect").Invoke("deleteProperty", proxy, key)
	}
	proxy.SetPrototype(r.rt.NewObject(r.rt.Null(), stranger{r, f, true}).Value())
	context.SetGlobalObject(r.rt.NewObject(r.rt.Null(), f))

	getter := func(get func(call) any) value { return r.Operation("", 0, get) }
	define := func(name string, get func(call) any) {
		proxy.DefineAccessor(name, getter(get), r.rt.Undefined(), engine.Configurable)
	}
	for _, name := range []string{"window", "self", "frames"} {
		define(name, func(a call) any { return a.This })
	}
	define("top", func(call) any { return unlessRemoved(f, f.Top()) })
	define("parent", func(call) any { return unlessRemoved(f, parentOf(f)) })
	define("opener", func(call) any { return nil })
	define("closed", func(call) any { return f.Removed() })
	define("length", func(call) any { return len(f.Window.Children()) })
	for _, name := range []string{"close", "blur"} {
		proxy.Define(name, r.Operation(name, 0, func(call) any { return webidl.Undefined }), engine.Configurable)
	}
	proxy.Define("focus", r.Operation("focus", 0, func(call) any {
		f.Focus(r.global.Agent)
		return webidl.Undefined
	}), engine.Configurable)
	proxy.Define("postMessage", r.Operation("postMessage", 1, func(a call) any {
		r.postToWindow(f.Window, a)
		return webidl.Undefined
	}), engine.Configurable)
	location := r.crossOriginLocation(f)
	proxy.Object().SetSlot("location", location)
	proxy.DefineAccessor("location", getter(func(a call) any {
		v, _ := a.This.Object().Slot("location")
		return v
	}), r.navigation(f, history.Push), engine.Configurable)
}

func unlessRemoved(f, related *window.Frame) *window.Frame {
	if f.Removed() {
		return nil
	}
	return related
}

func (r *Realm) crossOriginLocation(f *window.Frame) value {
	others := stranger{r, f, false}
	location := r.rt.Object()
	location.SetPrototype(r.rt.NewObject(r.rt.Null(), others).Value())
	refuse := r.Operation("", 0, func(call) any {
		others.refuse()
		return nil
	})
	location.DefineAccessor("href", refuse, r.navigation(f, history.Push), engine.Configurable)
	location.Define("replace", r.navigation(f, history.Replace), engine.Configurable)
	return location
}

// navigation returns a function that sends a frame to its argument.
func (r *Realm) navigation(f *window.Frame, handling history.Handling) value {
	return r.Operation("", 1, func(a call) any {
		caller := r.realmOf(a.Caller)
		f.Navigate(caller.window, caller.resolve(a.Arg(0)), handling)
		return webidl.Undefined
	})
}
