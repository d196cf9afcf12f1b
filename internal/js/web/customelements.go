package web

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// customElements is the registry's object, with what only a script's definitions have.
type customElements struct {
	byConstructor map[engine.ID]*custom.Definition
	constructors  map[string]*engine.Ref
	waiting       map[string]whenDefined
	defining      bool
}

type whenDefined struct {
	*webidl.Promise
	object *engine.Ref
}

func (*customElements) InterfaceName() string { return "CustomElementRegistry" }

func (r *Realm) customElements() *customElements {
	return stateOf(r, func() *customElements {
		return &customElements{
			byConstructor: map[engine.ID]*custom.Definition{},
			constructors:  map[string]*engine.Ref{},
			waiting:       map[string]whenDefined{},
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

// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api
func declareCustomElements(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.singleton("customElements", func() any { return c.r.customElements() })
	})
	extend(s, "HTMLElement", defineHTMLConstructor)

	declare(s, "CustomElementRegistry", func(c class[*customElements]) {
		c.Action("define", func(_ *customElements, a call) {
			c.r.reacting(func() { c.r.defineCustomElement(a.Arg(0).String(), a.Arg(1), a.Arg(2).Get("extends")) })
		})
		c.Method("get", func(e *customElements, a call) any {
			if constructor := e.constructors[a.Arg(0).String()]; constructor != nil {
				return constructor
			}
			return webidl.Undefined
		})
		c.Method("getName", func(e *customElements, a call) any {
			if d := e.byConstructor[a.Arg(0).ID()]; d != nil {
				return d.Name
			}
			return nil
		})
		c.Method("whenDefined", func(e *customElements, a call) any {
			name := a.Arg(0).String()
			c.r.checkCustomName(name)
			if constructor := e.constructors[name]; constructor != nil {
				return c.r.Promising(func(p *webidl.Promise) { p.Resolve(constructor) })
			}
			if e.waiting[name].object == nil {
				promise, resolve, reject := c.r.rt.NewPromise()
				e.waiting[name] = whenDefined{c.r.PromiseOf(resolve, reject), promise.Ref()}
			}
			return e.waiting[name].object
		})
		c.Action("upgrade", func(_ *customElements, a call) {
			root := c.r.node(a.Arg(0))
			c.r.realmOfNode(root).window.Registry.Upgrade(root)
		})
	})
}

func (r *Realm) checkCustomName(name string) {
	if !markup.IsCustomName(name) {
		r.throw("SyntaxError", `"`+name+`" is not a valid custom element name`)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
func (r *Realm) defineCustomElement(name string, constructor, extends value) {
	registry := r.customElements()
	if !constructor.IsConstructor() {
		r.rt.ThrowTypeError("the second argument is not a constructor")
	}
	r.checkCustomName(name)
	if registry.constructors[name] != nil || registry.byConstructor[constructor.ID()] != nil {
		r.throw("NotSupportedError", "the name or the constructor of "+name+" has been used already")
	}
	d := &custom.Definition{Name: name, Local: webidl.StringOr(extends, name)}
	builtIn := idl.InterfaceOf(idl.HTMLElements, d.Local)
	if !extends.IsUndefined() && (builtIn == "" || builtIn == "HTMLUnknownElement") {
		r.throw("NotSupportedError", "<"+d.Local+"> is not a built-in element")
	}
	r.readClass(d, constructor)
	kept := constructor.Ref()
	r.giveConstructor(d, kept)
	registry.byConstructor[constructor.ID()] = d
	registry.constructors[name] = kept
	r.window.Registry.Define(d)
	if w, found := registry.waiting[name]; found {
		delete(registry.waiting, name)
		w.Resolve(constructor)
		w.object.Release()
	}
}

// readClass fills in a definition from its class. Getters can see the order, which is the standard's.
func (r *Realm) readClass(d *custom.Definition, constructor value) {
	registry := r.customElements()
	if registry.defining {
		r.throw("NotSupportedError", "another element is being defined")
	}
	registry.defining = true
	defer func() { registry.defining = false }()

	prototype := constructor.Get("prototype")
	if !prototype.IsObject() {
		r.rt.ThrowTypeError("the constructor's prototype is not an object")
	}
	d.Callbacks = map[custom.Callback]func(node, ...any){}
	read := func(names ...custom.Callback) {
		for _, name := range names {
			if function := prototype.Get(string(name)); !function.IsUndefined() {
				kept := r.Callable(function).Ref()
				d.Callbacks[name] = func(e node, args ...any) {
					r.loop.Work(cost.Reaction, 1)
					r.Invoke(string(name), kept, e, args...)
				}
			}
		}
	}
	read(custom.Connected, custom.Disconnected, custom.ConnectedMove, custom.Adopted, custom.AttributeChanged)
	if d.Callbacks[custom.AttributeChanged] != nil {
		d.Observed = r.stringsOf(constructor.Get("observedAttributes"))
	}
	disabled := r.stringsOf(constructor.Get("disabledFeatures"))
	d.NoInternals = slices.Contains(disabled, "internals")
	d.NoShadow = slices.Contains(disabled, "shadow")
	d.FormAssociated = constructor.Get("formAssociated").Bool()
	if d.FormAssociated {
		read(custom.FormAssociated, custom.FormReset, custom.FormDisabled, custom.FormStateRestore)
	}
}

// stringsOf converts a sequence that is not an argument. undefined gives nil.
func (r *Realm) stringsOf(v value) []string {
	if !v.IsObject() && !v.IsUndefined() {
		r.rt.ThrowTypeError("the value cannot be converted to a sequence")
	}
	return webidl.Sequence(v, value.String)
}

// giveConstructor lets a definition run its class. Exceptions are reported in the realm of that.
func (r *Realm) giveConstructor(d *custom.Definition, constructor *engine.Ref) {
	own := r.realmOf(constructor.Value().Realm())
	report := func(steps func()) bool {
		thrown, threw := r.rt.Try(steps)
		if threw && r.loop.Err() == nil {
			own.global.ReportException(own.exception(thrown, constructor.Value().Site()))
		}
		return !threw
	}
	d.Report = func(err error) { report(func() { own.Check(err) }) }
	d.Construct = func(check func(node) error) bool {
		return report(func() {
			own.announce("custom element constructor", constructor.Value())
			made, _ := r.Native(constructor.Value().New()).(node)
			own.Check(check(made))
		})
	}
}

// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
func defineHTMLConstructor(c class[node]) {
	c.ConstructAlone(func(a call) value {
		d := c.r.customElements().byConstructor[a.This.ID()]
		if d == nil || a.This.Is(c.Function) ||
			cmp.Or(idl.InterfaceOf(idl.HTMLElements, d.Local), "HTMLElement") != c.Name {
			c.r.rt.ThrowTypeError("Illegal constructor")
		}
		prototype := c.r.prototypeFor(a.This, c.Interface)
		object := c.r.ToJS(must(c.r.window.Registry.Super(d))(c.r))
		object.SetPrototype(prototype)
		return object
	})
}
