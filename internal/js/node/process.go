// Package node shows Node's loop to JavaScript: its globals, its two module loaders and its built-in modules.
package node

import (
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/node/vfs"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/trace"
)

type (
	value = engine.Value
	call  = engine.Call
	dict  = webidl.Dict
)

// A process is what a realm has besides when it is Node's.
type process struct {
	*web.Realm
	rt    *engine.Context
	loop  *nodeloop.Loop
	files *vfs.Files
	main  string

	moduleSystem
	thread
	object     *engine.Ref // the process object, once a script has asked for it
	primitives *engine.Ref
	partial    [2]string // the unfinished lines of standard output and error
	timerIDs   map[int]*nodeTimer

	inspectDefaults *engine.Ref // util.inspect.defaultOptions, once a script has asked for them
}

// The globals of a worker that Node has too, and of those the ones that Node 10 has.
var (
	nodeGlobals = strings.Fields(`
		AbortController AbortSignal Blob BroadcastChannel CustomEvent DOMException Event EventTarget File FormData
		Headers MessageChannel MessageEvent MessagePort PerformanceEntry PerformanceMark PerformanceMeasure
		PerformanceObserver Request Response TextDecoder TextEncoder URL URLSearchParams atob btoa console crypto
		performance queueMicrotask structuredClone
		ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DecompressionStream
		ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest
		ReadableStreamDefaultController ReadableStreamDefaultReader TextDecoderStream TextEncoderStream TransformStream
		TransformStreamDefaultController WritableStream WritableStreamDefaultController WritableStreamDefaultWriter`)
	oldNodeGlobals = strings.Fields("URL URLSearchParams console")
)

// NewProcess attaches a script engine to Node's loop, and makes the file at an absolute path its main script.
func NewProcess(loop *nodeloop.Loop, settings web.Settings, main string) *web.Realm {
	p := &process{
		loop:     loop,
		files:    &vfs.Files{Root: settings.Network.Root},
		main:     main,
		timerIDs: map[int]*nodeTimer{},
	}
	p.thread = newMainThread(p)
	p.Realm = web.NewNodeRealm(loop.Web, settings, interfaces(), p)
	p.rt = p.Engine()
	p.startModules()
	p.installGlobals()
	loop.OnExit = p.flushOutput
	loop.Main(p.runMain)
	return p.Realm
}

var interfaces = sync.OnceValue(func() *webidl.Set {
	s := web.Interfaces()
	declareTimers(s)
	return s
})

func (p *process) OldLanguage() bool                       { return p.loop.Profile().OldLanguage }
func (p *process) Rejected(r *eventloop.Rejection)         { p.loop.Rejected(r) }
func (p *process) RejectionHandled(r *eventloop.Rejection) { p.loop.RejectionHandled(r) }

func (p *process) ListenerAdded(target value, eventType string) {
	p.builtin("events").Invoke("_listenerAdded", target, p.ToJS(eventType))
}

func (p *process) installGlobals() {
	rt := p.rt
	names := nodeGlobals
	if p.loop.Profile().OldLanguage {
		names = oldNodeGlobals
		rt.SlowAwait()
	}
	p.InstallCommon()
	// The members that web globals share are defined on an object of their own, and picked from there.
	shared := p.Interface(web.NodeGlobals).Prototype
	for _, name := range names {
		switch {
		case p.Defines(name):
			p.DefineLazily(name, 0, func() value { return p.nodeInterface(name) })
		case name != "console" && name != "crypto" && name != "performance":
			rt.Global().Set(name, shared.Get(name))
		}
	}
	for _, name := range []string{"scheduler", "navigator", "crypto", "performance"} {
		if !slices.Contains(names, name) {
			rt.Global().Delete(name)
		}
	}
	rt.Global().Set("global", rt.Global())
	p.DefineLazily("process", 0, func() value { return p.publicBuiltin("process") })
	p.DefineLazily("Buffer", 0, func() value { return p.builtin("buffer").Get("Buffer") })
	if !p.OldLanguage() {
		p.DefineLazily("fetch", 0, func() value { return p.builtin("_fetch").Get("fetch") })
	}
	p.installTimers()
	p.installAtomics()
	if slices.Contains(names, "performance") {
		p.DefineLazily("performance", engine.Enumerable, func() value { return p.builtin("_performance") })
	}
	rt.Release(0)
}

func (p *process) nodeInterface(name string) value {
	if strings.HasPrefix(name, "Message") {
		p.builtin("_message_port") // it gives ports Node's own methods
	}
	switch name {
	case "BroadcastChannel":
		return p.builtin("_broadcast_channel")
	case "PerformanceObserver":
		p.builtin("_performance")
	}
	return p.Interface(name).Function
}

// adopt makes the loop tell the process object of its events.
func (p *process) adopt(object value) {
	p.object = object.Ref()
	p.addLoaderMembers(object)
	emit := func(name string, args ...any) (taken bool) {
		taken = true // if a listener throws, that is the exception to report
		p.Guard(nil, func() {
			taken = p.object.Value().Invoke("emit", sequences.Map(append([]any{name}, args...), p.ToJS)...).Bool()
		})
		return taken
	}
	l := p.loop
	l.OnUncaughtException = func(err error, origin string) bool {
		thrown := p.ToJS(err)
		if origin == "unhandledRejection" && thrown.Kind() != engine.Error {
			message := "A promise was rejected with " + inspect.Value(thrown, 0) + ", and nothing handled that"
			thrown = p.nodeError("Error", "ERR_UNHANDLED_REJECTION", message)
		}
		if !l.Profile().OldLanguage {
			emit("uncaughtExceptionMonitor", thrown, origin)
		}
		return emit("uncaughtException", thrown, origin)
	}
	l.OnUnhandledRejection = func(r *eventloop.Rejection) bool {
		return emit("unhandledRejection", r.Reason, r.Promise)
	}
	l.OnRejectionHandled = func(r *eventloop.Rejection) { emit("rejectionHandled", r.Promise) }
	l.OnBeforeExit = func() { emit("beforeExit", l.ExitCode) }
	before := l.OnExit
	l.OnExit = func() {
		before()
		l.Call(func() { emit("exit", l.ExitCode) })
		p.flushOutput()
	}
}

func (p *process) nodeError(errorType, code, message string) value {
	e := p.rt.NewError(errorType, message)
	e.Set("code", p.rt.String(code))
	return e
}

// write passes whole lines to the trace, as console.log and console.error would.
func (p *process) write(stream int, text string) {
	if p.control != nil {
		p.tellParent("write", stream, p.rt.Uint8Array([]byte(text)))
		return
	}
	lines := strings.Split(p.partial[stream]+text, "\n")
	for _, line := range lines[:len(lines)-1] {
		p.loop.Emit(p.rt.Site(), trace.Console{Method: []string{"log", "warn"}[stream], Text: webidl.WellFormed(line)})
	}
	p.partial[stream] = lines[len(lines)-1]
}

func (p *process) flushOutput() {
	for stream, text := range p.partial {
		if text != "" {
			p.write(stream, "\n")
		}
	}
}

// later returns a callback for the loop that calls a script's function once.
func (p *process) later(name string, function value, args ...value) func() {
	refs := sequences.Map(append([]value{p.nodeCallback(function)}, args...), value.Ref)
	return func() {
		p.Invoke(name, refs[0], webidl.Undefined, sequences.Map(refs[1:], sequences.Any)...)
		for _, ref := range refs {
			ref.Release()
		}
	}
}

func (p *process) nodeCallback(v value) value {
	if !v.IsFunction() {
		p.rt.Throw(p.nodeError("TypeError", "ERR_INVALID_ARG_TYPE", `The "callback" argument must be of type function`))
	}
	return v
}
