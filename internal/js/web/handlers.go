package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/parser"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

// isHandler reports whether an interface has an event handler attribute of a name.
func isHandler(interfaceName, name string) bool {
	m := idl.Lookup(interfaceName).Member(name, false)
	return m != nil && m.Is(idl.EventHandler)
}

// A handler is an event handler. It keeps its listener's place while its value changes.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handlers
type handler struct {
	listener   *dom.Listener
	function   *engine.Ref
	uncompiled *scripting.Source
	element    *dom.Node // whose attribute has the uncompiled text
}

// defineHandler defines an event handler attribute. owner returns the target that it belongs to, or nil.
func defineHandler[T any](c class[T], m *idl.Member, owner func(T) dom.Target) {
	eventType := handlerType(m.Name)
	c.Accessor(m, func(self T) any {
		if target := owner(self); target != nil {
			return c.r.handlerValue(target, eventType)
		}
		return nil
	}, func(self T, v value) {
		if target := owner(self); target != nil {
			c.r.setHandler(target, eventType, v)
		}
	})
}

// handlerType returns the type of event that an event handler attribute is for.
func handlerType(name string) string {
	switch name {
	case "onwebkitanimationend":
		return "webkitAnimationEnd"
	case "onwebkitanimationiteration":
		return "webkitAnimationIteration"
	case "onwebkitanimationstart":
		return "webkitAnimationStart"
	case "onwebkittransitionend":
		return "webkitTransitionEnd"
	}
	return strings.TrimPrefix(name, "on")
}

// defineBodyHandlers defines those of a body or frameset element that are really the window's.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#window-reflecting-body-element-event-handler-set
func defineBodyHandlers(c class[node]) {
	for m := range c.Remaining() {
		if m.Is(idl.EventHandler) {
			defineHandler(c, m, func(e node) dom.Target { return e.Document().Window })
		}
	}
}

func (r *Realm) setHandler(target dom.Target, eventType string, v value) {
	if v.IsObject() {
		r.activateHandler(target, eventType).function = r.wrapperOf(target).object.Keep(v)
	} else {
		r.deactivateHandler(target, eventType)
	}
}

// activateHandler returns a handler that has a listener and no value.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#activate-an-event-handler
func (r *Realm) activateHandler(target dom.Target, eventType string) *handler {
	w := r.wrapperOf(target)
	h := w.handlers[eventType]
	if r.window != nil {
		r.window.Loader.NoteListener(eventType)
	}
	if h == nil {
		h = new(handler)
		if w.handlers == nil {
			w.handlers = map[string]*handler{}
		}
		w.handlers[eventType] = h
		h.listener = target.Events().On(eventType, func(e *dom.Event) { r.runHandler(target, e) })
		h.listener.Removed = func() {
			h.function.Release()
			delete(w.handlers, eventType)
		}
	}
	h.function.Release()
	h.function = nil
	h.uncompiled = nil
	return h
}

// https://html.spec.whatwg.org/multipage/webappapis.html#deactivate-an-event-handler
func (r *Realm) deactivateHandler(target dom.Target, eventType string) {
	w := r.wrapperOf(target)
	if h := w.handlers[eventType]; h != nil {
		target.Events().RemoveListener(h.listener)
	}
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
func (r *Realm) runHandler(target dom.Target, e *dom.Event) {
	function := r.handlerValue(target, e.Type)
	if !function.IsFunction() {
		return
	}
	r.listen(e, function, func(function, this, event value) {
		args := []value{event}
		cancels := r.rt.Bool(false)
		// A global object's onerror takes the error in parts, and cancels it by returning true.
		if e.Type == "error" && e.Interface == "ErrorEvent" && isGlobal(target) {
			args = sequences.Map([]string{"message", "filename", "lineno", "colno", "error"}, event.Get)
			cancels = r.rt.Bool(true)
		}
		if function.Call(this, args...).Is(cancels) {
			e.PreventDefault()
		}
	})
}

// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
func (r *Realm) handlerValue(target dom.Target, eventType string) value {
	w := r.wrapperOf(target)
	h := w.handlers[eventType]
	if h == nil {
		return r.rt.Null()
	}
	if source := h.uncompiled; source != nil && h.element.Document().FullyActive() {
		r = r.realmOfNode(h.element)
		if r.window.Loader.NoScripts {
			return r.rt.Null()
		}
		h.uncompiled = nil
		csp.Check(r.global, csp.Use{Kind: csp.Handler, Text: source.Text})
		text, start := engineSource(*source)
		thrown, threw := r.rt.Try(func() { h.function = w.object.Keep(r.compileHandler(target, eventType, text)) })
		if threw && r.loop.Err() == nil {
			r.global.ReportException(r.exception(thrown, start))
		}
	}
	return r.ToJS(h.function)
}

// compileHandler makes a function whose scope is the document, the form and the element.
func (r *Realm) compileHandler(target dom.Target, eventType string, body engine.Source) value {
	var scopes []any
	parameters := "event"
	if element, ok := target.(*dom.Node); ok {
		scopes = []any{element.Document().Node, element}
		if form := elements.Form(element); form != nil && elements.IsListed(element) {
			scopes = slices.Insert(scopes, 1, any(form))
		}
	} else if eventType == "error" {
		parameters = "event, source, lineno, colno, error"
	}
	var heading strings.Builder
	for i := range scopes {
		heading.WriteString("with (this[" + string(rune('0'+i)) + "]) ")
	}
	body.Before = "(function () { " + heading.String() + "return (function on" + eventType + "(" + parameters + ") {"
	body.After = "\n}) })"
	return r.rt.Run(body).Call(r.ToJS(scopes))
}

// watchHandlerAttributes gives handlers to the elements that have attributes such as onclick.
func (r *Realm) watchHandlerAttributes(c *dom.Change) {
	switch c.Kind {
	case dom.Attributes:
		r.handlerAttributeChanged(c.Target, c.Attribute, nil)
	case dom.Created:
		for _, a := range c.Target.Attrs() {
			r.handlerAttributeChanged(c.Target, a.Name, parser.OriginOf(c.Target))
		}
	}
}

func (r *Realm) handlerAttributeChanged(element *dom.Node, name dom.Name, origin *parser.Origin) {
	if !strings.HasPrefix(name.Local, "on") || name.Namespace != "" {
		return
	}
	eventType := handlerType(name.Local)
	var target dom.Target = element
	if (element.Is("body") || element.Is("frameset")) && isHandler("HTMLBodyElement", name.Local) {
		target = element.Document().Window
	} else if !isHandler("HTMLElement", name.Local) && !isUnlistedHandler(name.Local) {
		return
	}
	switch {
	case target == nil:
	case !element.HasAttr(name.Local):
		r.deactivateHandler(target, eventType)
	default:
		source := r.sourceHere(element.Attr(name.Local))
		if origin != nil {
			source.URL = r.global.Document.URL
			source.Start = origin.Attribute(name.Local)
		}
		h := r.activateHandler(target, eventType)
		h.uncompiled = &source
		h.element = element
	}
}

func isGlobal(target dom.Target) bool {
	_, ok := target.(global)
	return ok
}
