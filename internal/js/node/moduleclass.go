package node

import (
	"path"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/resolve"
)

// moduleClass returns Module. Its functions call each other through their properties, since
// packages that mock, alias or compile modules replace them.
func (p *process) moduleClass() value {
	if p.class != nil {
		return p.class.Value()
	}
	prototype := p.rt.Object()
	class := p.rt.Constructor("Module", 0, prototype, p.constructModule)
	p.class = class.Ref()
	define := func(owner value, name string, f func(call) any) { owner.Set(name, p.Operation(name, 0, f)) }

	extensions := p.bareObject()
	define(extensions, ".js", p.loadScript)
	define(extensions, ".json", p.loadJSON)
	define(extensions, ".node", p.loadAddon)
	class.Set("_extensions", extensions)
	class.Set("_cache", p.bareObject())
	define(class, "_load", p.loadModule)
	define(class, "_resolveFilename", p.resolveFilename)
	define(class, "_nodeModulePaths", func(a call) any {
		return resolve.NodeModulesPaths(path.Join("/", a.Arg(0).String()))
	})
	define(prototype, "require", p.requireFrom)
	define(prototype, "load", p.loadFile)
	define(prototype, "_compile", p.compileModule)
	return class
}

// loader returns what node/module.js is written on.
func (p *process) loader() dict {
	return dict{
		{"Module", p.moduleClass()},
		{"builtinModules", p.resolver.Builtins()},
		{"makeRequire", p.Operation("makeRequire", 1, func(a call) any { return p.newRequire(a.Arg(0)) })},
	}
}

// addLoaderMembers gives the process object its parts of the loader.
func (p *process) addLoaderMembers(object value) {
	if p.mainModule != nil {
		object.Set("mainModule", p.mainModule.Value())
	}
	if p.loop.Profile().OldLanguage {
		return
	}
	object.Set("getBuiltinModule", p.Operation("getBuiltinModule", 0, func(a call) any {
		specifier := p.stringArgument("id", a.Arg(0))
		if _, ok := p.resolver.Builtin(specifier); !ok {
			return webidl.Undefined
		}
		return p.publicBuiltin(specifier)
	}))
}

func (p *process) bareObject() value {
	object := p.rt.Object()
	object.SetPrototype(p.rt.Null())
	return object
}

// https://nodejs.org/api/modules.html#the-module-object
func (p *process) constructModule(a call) value {
	module := a.This
	if a.New {
		module = p.rt.Object()
		module.SetPrototype(a.This.Get("prototype"))
	}
	id := textOr(a.Arg(0), "")
	parent := a.Arg(1)
	module.Set("id", p.rt.String(id))
	flags := engine.Plain
	if !p.loop.Profile().OldLanguage {
		module.Set("path", p.rt.String(path.Dir(id)))
		flags = engine.Writable | engine.Configurable
	}
	module.Set("exports", p.rt.Object())
	module.Define("parent", parent, flags)
	module.Set("filename", p.rt.Null())
	module.Set("loaded", p.rt.Bool(false))
	module.Set("children", p.rt.Array())
	addChild(parent, module)
	return module
}

func textOr(v value, fallback string) string {
	if v.IsNullish() {
		return fallback
	}
	return v.String()
}

// property returns a property of what may be no object, such as the parent of the main module.
func property(object value, name string) value {
	if !object.IsObject() {
		return object.Context().Undefined()
	}
	return object.Get(name)
}

func addChild(parent, child value) {
	if children := property(parent, "children"); children.IsObject() && !children.Invoke("includes", child).Bool() {
		children.Invoke("push", child)
	}
}

func (p *process) removeChild(parent, child value) {
	if children := property(parent, "children"); children.IsObject() {
		if i := children.Invoke("indexOf", child); i.Int() >= 0 {
			children.Invoke("splice", i, p.rt.Number(1))
		}
	}
}
