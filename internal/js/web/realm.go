// Package web shows the web platform to JavaScript, with a file for each standard.
//
// Bindings only convert values: the rules of the loop, the DOM and the platform live in
// engine-free packages. An interface is defined when a script first needs it.
package web

import (
	"sync"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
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
	scope   webidl.Exposure
	origin  time.Duration    // the time origin
	custom  *custom.Registry // nil until a script asks for it

	globalWrapper *wrapper
	states        map[any]any
	cssNames      map[string]string
	searched      uint64 // the document's count when it was last charged for
}

var interfaces = sync.OnceValue(Interfaces)

// NewWindow attaches a script engine to the window of an agent. Terminating the agent frees it.
func NewWindow(a *agent.Agent, settings Settings) (*Realm, *window.Window) {
	rn := newPage(settings).newRuntime(a)
	r := rn.newRealm(rn.newContext(), a.Global, interfaces(), webidl.InWindow)
	r.window = window.New(a.Window, r.Network, settings.Viewport, scriptEngine{r})
	r.monitorPerformance()
	r.window.Watch(r.watchHandlerAttributes, dom.Created, dom.Attributes)
	r.window.Watch(r.chargeForChange, dom.Created, dom.ChildList, dom.Attributes, dom.CharacterData)
	r.window.Watch(r.accountForChange, dom.Created, dom.Inserted, dom.ChildList, dom.Attributes, dom.CharacterData)
	r.install("Window")
	return r, r.window
}

func (rn *runtime) newRealm(
	context *engine.Context, global *agent.Global, set *webidl.Set, scope webidl.Exposure,
) *Realm {
	r := &Realm{
		runtime:  rn,
		global:   global,
		scope:    scope,
		origin:   rn.loop.Now().Truncate(time.Millisecond),
		states:   map[any]any{},
		cssNames: map[string]string{},
	}
	r.rt = context
	r.rt.Owner = r
	r.Realm = webidl.NewRealm(r.rt, set, platform{r})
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

func (r *Realm) modules() *scripting.Modules {
	if r.worker != nil {
		return r.worker.Modules
	}
	return r.window.Loader.Modules
}
