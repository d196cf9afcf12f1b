package web

import (
	"cmp"
	"errors"
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/trace"
)

// The names that have a legacy code, from 1 on.
var legacyNames = infra.Fields(`IndexSizeError - HierarchyRequestError WrongDocumentError InvalidCharacterError -
	NoModificationAllowedError NotFoundError NotSupportedError InUseAttributeError InvalidStateError SyntaxError
	InvalidModificationError NamespaceError InvalidAccessError - TypeMismatchError SecurityError NetworkError
	AbortError URLMismatchError QuotaExceededError TimeoutError InvalidNodeTypeError DataCloneError`)

func declareErrors(s *webidl.Set) {
	// https://webidl.spec.whatwg.org/#idl-DOMException
	declare(s, "DOMException", func(c class[*dom.Exception]) {
		c.Prototype.SetPrototype(c.r.rt.Builtin("Error").Get("prototype"))
		c.ConstructWith(func(a call, prototype value) value {
			return c.r.domException(prototype, &dom.Exception{
				Message: a.Arg(0).String(),
				Name:    a.Arg(1).String(),
			})
		})
		c.Get("name", func(e *dom.Exception) any { return e.Name })
		c.Get("message", func(e *dom.Exception) any { return e.Message })
		c.Get("code", func(e *dom.Exception) any { return slices.Index(legacyNames, e.Name) + 1 })
	})
	onGlobal(s, func(c class[global]) {
		c.Action("reportError", func(_ global, a call) {
			e := c.r.exception(a.Arg(0), nil)
			e.Site = cmp.Or(e.Site, c.r.rt.Site())
			c.r.global.ReportException(e)
		})
	})
}

func (r *Realm) domException(prototype value, e *dom.Exception) value {
	v := r.attach(prototype, e).Value()
	r.rt.CaptureStack(v, r.rt.Undefined())
	return v
}

// errorValue returns what a script sees of an error of the model: a DOMException, or else a TypeError.
func (r *Realm) errorValue(err error) value {
	if e, ok := errors.AsType[*dom.Exception](err); ok {
		if e.Name == "QuotaExceededError" {
			return r.domException(r.Interface(e.Name).Prototype, e)
		}
		return r.domException(r.Interface("DOMException").Prototype, e)
	} else if e, ok := errors.AsType[*agent.Exception](err); ok {
		return r.ToJS(e.Value)
	}
	return r.rt.NewError("TypeError", err.Error())
}

// must returns a function that gives result, or throws err. It is for a call with two results.
func must[T any](result T, err error) func(*Realm) T {
	return func(r *Realm) T {
		r.Check(err)
		return result
	}
}

// throw throws a DOMException.
func (r *Realm) throw(name, message string) { r.Check(&dom.Exception{Name: name, Message: message}) }

// exception describes a thrown value. entry is the script or callback that was running, if known.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#extract-error
func (r *Realm) exception(thrown value, entry *trace.Site) *agent.Exception {
	e := &agent.Exception{Message: "Uncaught exception", Value: thrown, Site: entry, Global: r.global}
	_, failed := r.rt.Try(func() {
		e.Site = cmp.Or(thrown.ErrorSite(), r.rt.ThrowSite(thrown), entry)
		e.Message = "Uncaught " + inspect.Thrown(thrown)
	})
	if failed && thrown.Kind() == engine.Error {
		// The stack may be full.
		r.rt.Try(func() { e.Message = "Uncaught " + thrown.PlainHeading() })
	}
	return e
}

// A rejectionTracker is a window's or worker's global object, or Node's loop.
type rejectionTracker interface {
	Rejected(*eventloop.Rejection)
	RejectionHandled(*eventloop.Rejection)
}

func (r *Realm) tracker() rejectionTracker {
	if r.process != nil {
		return r.process
	}
	return r.global
}

// TrackRejection implements [engine.Host].
func (h engineHost) TrackRejection(promise, reason value, handled bool) {
	if handled {
		if t := h.rejections[promise.ID()]; t.Rejection != nil && t.Outstanding {
			t.hold(promise, reason)
		}
		h.markHandled(promise.ID())
		return
	}
	r := h.realmOfPromise(promise)
	site := cmp.Or(r.rt.ThrowSite(reason), r.rt.Site())
	t := tracked{&eventloop.Rejection{}, r.tracker()}
	t.hold(promise, reason)
	t.Describe = func() error {
		reason := r.ToJS(t.Reason)
		e := r.exception(reason, nil)
		e.Message = "Uncaught (in promise)" + e.Message[len("Uncaught"):]
		r.rt.Try(func() { e.Site = cmp.Or(reason.ErrorSite(), site) })
		return e
	}
	id := promise.ID()
	h.rejections[id] = t
	promise.WhenFreed(func() { delete(h.rejections, id) })
	t.tracker.Rejected(t.Rejection)
}

// realmOfPromise returns the realm that made a promise, whose window Chromium tells of its rejection. The engine does
// not keep that, so it is taken to be that of the promise's class.
func (rn *runtime) realmOfPromise(promise value) *Realm {
	context := promise.Context()
	if !rn.hasFrames {
		return rn.realmOf(context)
	}
	if prototype := promise.Prototype(); prototype.IsObject() && !hasTraps(prototype) {
		class, found := prototype.Own(context.String("constructor"))
		if found && class.Value.IsObject() {
			context = class.Value.Realm()
		}
	}
	return rn.realmOf(context)
}

// hasTraps reports whether an object may be a proxy. One that can be called is a function by its kind.
func hasTraps(object value) bool { return object.Kind() == engine.Proxy || object.IsFunction() }

// A tracked rejection has not been handled yet.
type tracked struct {
	*eventloop.Rejection
	tracker rejectionTracker
}

// hold keeps the promise and its reason until the tracker releases them.
func (t tracked) hold(promise, reason value) {
	promiseRef := promise.Ref()
	reasonRef := reason.Ref()
	t.Release()
	t.Promise = promiseRef
	t.Reason = reasonRef
	t.Free = func() {
		promiseRef.Release()
		reasonRef.Release()
	}
}

func (rn *runtime) markHandled(promise engine.ID) {
	if t, ok := rn.rejections[promise]; ok {
		delete(rn.rejections, promise)
		t.tracker.RejectionHandled(t.Rejection)
	}
}
