package web

import (
	"fmt"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/eventsource"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
	"github.com/loopsim/loopsim/internal/web/fontloading"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/scheduler"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/internal/web/websocket"
	"github.com/loopsim/loopsim/internal/web/weburl"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/worker"
	"github.com/loopsim/loopsim/internal/web/xhr"
)

// A platformObject is a Go value that becomes a new object of an interface.
type platformObject interface{ InterfaceName() string }

// platform is the realm as package webidl sees it.
type platform struct{ *Realm }

func (p platform) Convert(x any) value {
	if v, ok := p.ecma().convert(x); ok {
		return v
	}
	switch x := x.(type) {
	case *dom.Node:
		if x == nil {
			return p.rt.Null()
		}
		return p.wrapTarget(x)
	case dom.Target:
		return p.wrapTarget(x)
	case *window.Frame:
		return p.proxyOf(x)
	case *historyState:
		return p.stateValue(x)
	case user.Touches:
		return p.touchListOf(x)
	case cookies.Changes:
		return p.cookieChanges(x)
	case *dom.Event:
		return p.wrapEvent(x)
	case platformObject:
		return p.instance(x.InterfaceName(), x)
	case *fetch.Headers:
		return p.instance("Headers", x)
	case *weburl.Params:
		return p.instance("URLSearchParams", x)
	case *weburl.URL:
		return p.instance("URL", x)
	case error:
		return p.errorValue(x)
	}
	panic(fmt.Sprintf("web: no conversion for %T", x))
}

// instance returns a new object of an interface.
func (r *Realm) instance(name string, native any) value {
	return r.attach(r.Interface(name).Prototype, native).Value()
}

func (p platform) Attach(prototype value, native any) *engine.Object {
	object := p.attach(prototype, native)
	p.collectMidTask()
	return object
}

func (p platform) Relevant(o *engine.Object) *webidl.Realm { return p.relevantRealm(o).Realm }

func (p platform) Operate(steps func(call) value, c call) value {
	p.collectMidTask()
	if p.window == nil || !p.window.Registry.Used() {
		return steps(c)
	}
	return p.withReactions(func() value { return steps(c) })
}

// A wrapper is the object of an event target. Go holds it, since its listeners
// and properties must last while the model can still fire events at it.
type wrapper struct {
	object   *engine.Object
	pin      engine.Ref
	global   *engine.Ref // what scripts see instead, if the target is a global object
	handlers map[string]*handler
	realm    *Realm
	serial   int                      // which grows with each new one
	signals  map[*dom.Listener]func() // what takes each listener that has a signal off that
}

// attach makes the object that stands for native.
func (r *Realm) attach(prototype value, native any) *engine.Object {
	if h, ok := native.(ecma.Holder); ok {
		return r.show(h, func(*Realm) value { return prototype })
	}
	target, isTarget := native.(dom.Target)
	// When an object is freed must not show in the time.
	if !isTarget || target.Events().Wrapper != any(freed{}) {
		r.loop.Work(cost.Wrapper, 1)
	}
	var object *engine.Object
	if e, _ := native.(node); e.Is("form") {
		object = r.rt.NewExotic(prototype, native, r.formProperties(e))
	} else if e.Is("select") {
		object = r.rt.NewExotic(prototype, native, selectProperties{r.optionsOf(e)})
	} else {
		object = r.rt.NewObject(prototype, native)
	}
	if n, ok := native.(node); ok && n.Type() == dom.DocumentNode {
		r.Interface("Document").DefineUnforgeables(object.Value())
	}
	if isTarget {
		target.Events().Wrapper = r.keep(object)
	}
	return object
}

func (r *Realm) wrapperOf(target dom.Target) *wrapper {
	if w, ok := target.Events().Wrapper.(*wrapper); ok {
		return w
	}
	if n, ok := target.(node); ok {
		r = r.realmOfNode(n)
	}
	r.attach(r.prototypeOf(target), target)
	return target.Events().Wrapper.(*wrapper)
}

func (r *Realm) prototypeOf(target dom.Target) value {
	n, isNode := target.(node)
	if !isNode || !n.IsElement() || !n.IsHTML() {
		return r.Interface(interfaceOfTarget(target)).Prototype
	}
	tag := n.Name().Local
	i := r.interfaceOfTag[tag]
	if i == nil {
		i = r.Interface(elementInterface(n))
		if idl.InterfaceOf(idl.HTMLElements, tag) != "" {
			r.interfaceOfTag[tag] = i
		}
	}
	return i.Prototype
}

func interfaceOfTarget(target dom.Target) string {
	switch target := target.(type) {
	case *dom.Node:
		return nodeInterface(target)
	case platformObject:
		return target.InterfaceName()
	case *abort.Signal:
		return "AbortSignal"
	case *scheduler.TaskSignal:
		return "TaskSignal"
	case *messaging.Port:
		return "MessagePort"
	case *messaging.Broadcast:
		return "BroadcastChannel"
	case *layout.MediaQuery:
		return "MediaQueryList"
	case *layout.VisualViewport:
		return "VisualViewport"
	case playback:
		return animationInterface(target)
	case *worker.Worker:
		return "Worker"
	case *eventsource.Source:
		return "EventSource"
	case *websocket.Socket:
		return "WebSocket"
	case *xhr.Request:
		return "XMLHttpRequest"
	case *xhr.Upload:
		return "XMLHttpRequestUpload"
	case idbRequest:
		return idbRequestInterface(target)
	case idbConnection:
		return "IDBDatabase"
	case idbTransaction:
		return "IDBTransaction"
	case *cookies.Store:
		return "CookieStore"
	case *fontloading.Set:
		return "FontFaceSet"
	case *fileapi.Reader:
		return "FileReader"
	}
	panic(fmt.Sprintf("web: no interface for %T", target))
}

func (r *Realm) wrapTarget(target dom.Target) value {
	w := r.wrapperOf(target)
	if w.global != nil {
		return w.global.Value()
	}
	return w.object.Value()
}
