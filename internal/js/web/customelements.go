package web

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// customElements is the registry's object, with what only a script's definitions have.
type customElements struct {
	byConstructor map[engine.ID]*customClass
	byName        map[string]*customClass
	waiting       map[string]*whenDefined
	defining      bool
}

type whenDefined struct {
	*webidl.Promise
	object *engine.Ref
}

type customClass struct {
	*custom.Definition
	constructor *engine.Ref
	noShadow    bool
	stack       []node // the elements being upgraded; nil marks one whose super() has been called
}

func (*customElements) InterfaceName() string { return "CustomElementRegistry" }

func (r *Realm) customElements() *customElements {
	return stateOf(r, func() *customElements {
		return &customElements{
			map[engine.ID]*customClass{},
			map[string]*customClass{},
			map[string]*whenDefined{},
			false,
		}
	})
}

// withReactions runs an operation, and then its reactions, even if it throws.
func (r *Realm) withReactions(operation func() value) value {
	var result *engine.Ref
	var thrown value
	var threw bool
	r.window.Registry.Scope(func() { thrown, threw = r.rt.Try(func() { result = operation().Ref() }) })
	if threw {
		r.rt.Throw(thrown)
	}
	defer result.Release()
	return result.Value()
}

// reacting is [Realm.withReactions] for steps that have no result.
func (r *Realm) reacting(steps func()) {
	r.withReactions(func() value {
		steps()
		return r.rt.Undefined()
	})
}

// https://html.spec.whatwg.org/multipage/custom-elements.html
func declareCustomElements(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.singleton("customElements", func() any { return c.customElements() })
	})
	extend(s, "HTMLElement", defineHTMLConstructor)

	declare(s, "CustomElementRegistry", func(c class[*customElements]) {
		c.Action("define", func(_ *customElements, a call) {
			c.reacting(func() { c.defineCustomElement(a.Arg(0).String(), a.Arg(1), a.Arg(2)) })
		})
		c.Method("get", func(e *customElements, a call) any {
			if class := e.byName[a.Arg(0).String()]; class != nil {
				return class.constructor
			}
			return webidl.Undefined
		})
		c.Method("getName", func(e *customElements, a call) any {
			if class := e.byConstructor[c.Callable(a.Arg(0)).ID()]; class != nil {
				return class.Name
			}
			return nil
		})
		c.Method("whenDefined", func(e *customElements, a call) any {
			name := a.Arg(0).String()
			if w := e.waiting[name]; w != nil {
				return w.object
			}
			w := &whenDefined{}
			v := c.Promising(func(p *webidl.Promise) {
				c.checkCustomName(name)
				if e.byName[name] != nil {
					p.Resolve(e.byName[name].constructor)
				} else {
					w.Promise = p
					e.waiting[name] = w
				}
			})
			if w.Promise != nil {
				w.object = v.Ref()
			}
			return v
		})
		c.Action("upgrade", func(_ *customElements, a call) {
			root := c.node(a.Arg(0))
			c.window.Registry.Upgrade(root)
		})
	})
}

func (r *Realm) checkCustomName(name string) {
	if !markup.IsCustomName(name) {
		r.throw("SyntaxError", `"`+name+`" is not a valid custom element name`)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
func (r *Realm) defineCustomElement(name string, constructor, options value) {
	registry := r.customElements()
	if !constructor.IsConstructor() {
		r.rt.ThrowTypeError("the second argument is not a constructor")
	}
	r.checkCustomName(name)
	if registry.byName[name] != nil || registry.byConstructor[constructor.ID()] != nil || registry.defining {
		r.throw("NotSupportedError", "the name or the constructor of "+name+" has been used already")
	}
	local := webidl.StringOr(webidl.Option(options, "extends"), name)
	builtIn := idl.InterfaceOf(idl.HTMLElements, local)
	if local != name && (builtIn == "" || builtIn == "HTMLUnknownElement") {
		r.throw("NotSupportedError", "<"+local+"> is not a built-in element")
	}
	registry.defining = true
	defer func() { registry.defining = false }()
	class := &customClass{Definition: r.readCallbacks(name, constructor), constructor: constructor.Ref()}
	class.Local = local
	class.noShadow = slices.Contains(webidl.Sequence(constructor.Get("disabledFeatures"), value.String), "shadow")
	class.Construct = func(e node) bool { return r.upgradeElement(class, e) }

	registry.byConstructor[constructor.ID()] = class
	registry.byName[name] = class
	r.window.Registry.Define(class.Definition)
	if w := registry.waiting[name]; w != nil {
		delete(registry.waiting, name)
		w.Resolve(constructor)
		w.object.Release()
	}
}

func (r *Realm) readCallbacks(name string, constructor value) *custom.Definition {
	d := &custom.Definition{Name: name}
	prototype := constructor.Get("prototype")
	callback := func(name string) func(e node, args ...any) {
		function := webidl.Option(prototype, name)
		if function.IsUndefined() {
			return nil
		}
		ref := r.Callable(function).Ref()
		return func(e node, args ...any) { r.Invoke(name, ref, e, args...) }
	}
	if f := callback("connectedCallback"); f != nil {
		d.Connected = func(e node) { f(e) }
	}
	if f := callback("disconnectedCallback"); f != nil {
		d.Disconnected = func(e node) { f(e) }
	}
	if f := callback("adoptedCallback"); f != nil {
		d.Adopted = func(e node, from, to *dom.Document) { f(e, from.Node, to.Node) }
	}
	if f := callback("attributeChangedCallback"); f != nil {
		orNull := func(s *string) any {
			if s == nil {
				return nil
			}
			return *s
		}
		d.Observed = webidl.Sequence(constructor.Get("observedAttributes"), value.String)
		d.AttributeChanged = func(e node, name dom.Name, before, after *string) {
			f(e, name.Local, orNull(before), orNull(after), webidl.Nullable(name.Namespace))
		}
	}
	return d
}

func (r *Realm) checkShadowAllowed(e node) {
	if d := r.window.Registry.Lookup(e); d != nil && r.customElements().byName[d.Name].noShadow {
		r.throw("NotSupportedError", "the definition of "+d.Name+" disables shadow roots")
	}
}

func (r *Realm) upgradeElement(class *customClass, e node) (succeeded bool) {
	class.stack = append(class.stack, e)
	constructor := class.constructor.Value()
	r.Guard(r.announce("custom element constructor", constructor), func() {
		if e.ShadowRoot() != nil {
			r.checkShadowAllowed(e)
		}
		succeeded = r.Native(constructor.New()) == any(e)
		if !succeeded {
			r.rt.ThrowTypeError("a custom element's constructor must call super() and return nothing else")
		}
	})
	class.stack = class.stack[:len(class.stack)-1]
	return succeeded
}

// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
func defineHTMLConstructor(c class[node]) {
	c.ConstructWith(func(a call, prototype value) value {
		class := c.customElements().byConstructor[a.This.ID()]
		if class == nil || a.This.Is(c.Function) ||
			cmp.Or(idl.InterfaceOf(idl.HTMLElements, class.Local), "HTMLElement") != c.Name {
			c.rt.ThrowTypeError("Illegal constructor")
		}
		return c.constructCustomElement(class, prototype)
	})
}

func (r *Realm) constructCustomElement(class *customClass, prototype value) value {
	var e node
	if top := len(class.stack) - 1; top < 0 {
		e = r.global.Document.CreateElement(class.Local)
		*elements.Is.Of(e) = class.Name
		r.window.Registry.Adopt(e, class.Definition)
	} else {
		e = class.stack[top]
		class.stack[top] = nil
		if e == nil {
			r.rt.ThrowTypeError("the element has been constructed already")
		}
	}
	v := r.ToJS(e)
	v.SetPrototype(prototype)
	return v
}

// createElement runs a custom element's constructor at once.
//
// https://dom.spec.whatwg.org/#concept-create-element
func (r *Realm) createElement(d *dom.Document, name dom.Name, options value) node {
	plain := d.CreateElementNS(name)
	if options.IsObject() && !options.Get("is").IsUndefined() {
		*elements.Is.Of(plain) = options.Get("is").String()
	}
	definition := r.window.Registry.Lookup(plain)
	if definition == nil {
		return plain
	}
	if definition.Local != definition.Name {
		r.window.Registry.Upgrade(plain)
		return plain
	}
	var e node
	constructor := r.customElements().byName[name.Local].constructor.Value()
	thrown, threw := r.rt.Try(func() {
		e = r.element(constructor.New())
		changed := len(e.Attrs()) > 0 || e.FirstChild() != nil || e.Parent() != nil || e.Document() != d
		if changed || !e.Is(name.Local) {
			r.throw("NotSupportedError", "a custom element's constructor must not add attributes or children")
		}
	})
	if !threw {
		return e
	}
	reported := r.realmOf(constructor.Realm())
	reported.global.ReportException(r.exception(thrown, constructor.Site()))
	r.window.Registry.Fail(plain)
	r.ToJS(plain).SetPrototype(r.Interface("HTMLUnknownElement").Prototype)
	return plain
}
