// Package web shows the web platform to JavaScript, with a file for each standard.
//
// Bindings only convert values: the rules of the loop, the DOM and the platform live in
// engine-free packages. An interface is defined when a script first needs it.
package web

import (
	"sync"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/worker"
)

type (
	value  = engine.Value
	call   = engine.Call
	dict   = webidl.Dict
	member = webidl.Member
)

// A Realm is a JavaScript global object on an agent.
type Realm struct {
	*webidl.Realm
	*runtime

	rt      *engine.Context
	global  *agent.Global
	window  *window.Window // nil in a worker
	worker  *worker.Worker // nil in a window
	process Node           // nil unless it is Node's
	scope   idl.Exposure
	origin  time.Duration // the time origin

	globalWrapper  *wrapper
	states         map[any]any
	cssNames       map[string]string
	interfaceOfTag map[string]*webidl.Interface // of the standard's HTML elements, as they are needed
	searches       searches
}

var webInterfaces = sync.OnceValue(Interfaces)

// NewWindow assembles the top-level window of an agent, with a script engine. Terminating the agent frees it.
func NewWindow(a *agent.Agent, url string, settings Settings) (*Realm, *window.Window) {
	p := newPage(settings, webInterfaces())
	p.Network.Cookies = cookies.Requests{Jar: &p.Storage.Cookies, Date: func() time.Time { return Epoch.Add(a.Now()) }}
	frames := &window.Page{Network: p.Network, Scripts: frameScripts{p}, MaxFrames: p.FrameLimit, Vitals: p.Vitals}
	frames.Traced = p.Traced
	frames.Arrival = p.Arrival
	w := frames.Open(a, url, settings.Viewport)
	return p.runtimeOf(a).first, w
}

func (rn *runtime) newRealm(
	context *engine.Context, global *agent.Global, scope idl.Exposure,
) *Realm {
	r := &Realm{
		runtime:  rn,
		global:   global,
		scope:    scope,
		origin:   rn.loop.Now().Truncate(time.Millisecond),
		states:   map[any]any{},
		cssNames: map[string]string{},

		interfaceOfTag: map[string]*webidl.Interface{},
	}
	r.rt = context
	r.rt.Owner = r
	// Go may still hold functions that were made for the realm, and they must find interfaces that exist.
	r.rt.Finalize = func() { *r.Realm = *rn.first.Realm }
	r.Realm = webidl.NewRealm(r.rt, rn.interfaces, platform{r})
	rn.realms[global] = r
	if rn.first == nil {
		rn.first = r
		rn.current = r
	}
	return r
}

// stateOf returns the realm's one value of type T, so that each standard keeps its state in its own file.
func stateOf[T any](r *Realm, create func() *T) *T {
	state, ok := r.states[(*T)(nil)].(*T)
	if !ok {
		state = create()
		r.states[(*T)(nil)] = state
	}
	return state
}

// baseURL returns what relative URLs are resolved against.
func (r *Realm) baseURL() string {
	if r.window != nil {
		return history.BaseURL(r.window.Document)
	}
	if r.worker != nil {
		return r.worker.URL
	}
	return ""
}

// originName returns the realm's origin, serialized.
func (r *Realm) originName() string {
	switch {
	case r.window != nil:
		return r.window.Origin
	case r.worker != nil:
		return r.worker.Origin
	}
	return fetch.Origin
}

func (r *Realm) modules() *scripting.Modules {
	if r.worker != nil {
		return r.worker.Modules
	}
	return r.window.Loader.Modules
}
