package node

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/sequences"
)

// commonJS is the state of require. Its cache is a script's to change, so that is a property of the class.
//
// https://nodejs.org/api/modules.html
type commonJS struct {
	class      *engine.Ref
	mainModule *engine.Ref
	wrappers   map[engine.Source]*engine.Ref // functions that were compiled to detect a format, until they run
	running    map[string]bool               // the files whose code is on the stack
}

// https://nodejs.org/api/modules.html#requireid
func (p *process) newRequire(module value) value {
	class := p.moduleClass()
	held := module.Ref()
	require := p.Operation("require", 0, func(a call) any { return held.Value().Invoke("require", a.Arg(0)) })
	find := p.Operation("resolve", 0, func(a call) any {
		p.stringArgument("request", a.Arg(0))
		return p.moduleClass().Invoke("_resolveFilename", a.Arg(0), held.Value(), p.rt.Bool(false), a.Arg(1))
	})
	find.Set("paths", p.Operation("paths", 0, func(a call) any {
		specifier := p.stringArgument("request", a.Arg(0))
		if _, ok := p.resolver.Builtin(specifier); ok {
			return nil
		}
		return p.searchFor(specifier, held.Value(), p.rt.Undefined()).Folders
	}))
	require.Set("resolve", find)
	require.Set("main", p.rt.Undefined())
	if p.mainModule != nil {
		require.Set("main", p.mainModule.Value())
	}
	require.Set("extensions", class.Get("_extensions"))
	require.Set("cache", class.Get("_cache"))
	return require
}

func (p *process) stringArgument(name string, v value) string {
	if v.Kind() == engine.String {
		return v.String()
	}
	received := inspect.Value(v, 0)
	if v.Kind() == engine.Number {
		received = "type number (" + received + ")"
	}
	const format = `The "%s" argument must be of type string. Received %s`
	p.throwNode("TypeError", "ERR_INVALID_ARG_TYPE", format, name, received)
	return ""
}

// requireFrom is module.require(id).
func (p *process) requireFrom(a call) any {
	if p.stringArgument("id", a.Arg(0)) == "" {
		p.throwNode("TypeError", "ERR_INVALID_ARG_VALUE", "The argument 'id' must be a non-empty string. Received ''")
	}
	return p.moduleClass().Invoke("_load", a.Arg(0), a.This, p.rt.Bool(false))
}

// loadModule is Module._load(request, parent, isMain).
//
// https://nodejs.org/api/modules.html#caching
func (p *process) loadModule(a call) any {
	class := p.moduleClass()
	parent := a.Arg(1)
	if specifier := a.Arg(0).String(); strings.HasPrefix(specifier, "node:") && !p.loop.Profile().OldLanguage {
		return p.publicBuiltin(specifier)
	}
	filename := class.Invoke("_resolveFilename", a.Arg(0), parent, a.Arg(2))
	file := filename.String()
	if cached := class.Get("_cache").GetKey(filename); cached.IsObject() {
		if m := p.esModules[resolve.Location{Path: file}.URL()]; m != nil && m.format == resolve.Module {
			p.checkNotEvaluating(m, parent)
		}
		addChild(parent, cached)
		return cached.Get("exports")
	}
	if _, ok := p.resolver.Builtin(file); ok {
		return p.publicBuiltin(file)
	}
	module := class.New(filename, parent)
	if a.Arg(2).Bool() {
		module.Set("id", p.rt.String("."))
		p.mainModule = module.Ref()
	}
	class.Get("_cache").DefineKey(filename, module, engine.Plain)
	if thrown, threw := p.rt.Try(func() { module.Invoke("load", filename) }); threw {
		class.Get("_cache").Delete(file) // a module that threw runs again when it is next required
		if !p.loop.Profile().OldLanguage {
			p.removeChild(parent, module)
		}
		p.rt.Throw(thrown)
	}
	return module.Get("exports")
}

// resolveFilename is Module._resolveFilename(request, parent, isMain, options).
func (p *process) resolveFilename(a call) any {
	specifier := a.Arg(0).String()
	parent := a.Arg(1)
	if _, ok := p.resolver.Builtin(specifier); ok {
		return specifier
	}
	search := p.searchFor(specifier, parent, property(a.Arg(3), "paths"))
	file, err := p.resolver.Require(specifier, search)
	if file != "" {
		return file
	}
	if property(a.Arg(3), "paths").IsUndefined() {
		p.checkAboveRoot(specifier, func(host *resolve.Resolver, root, specifier string) string {
			file, _ := host.Require(specifier, resolve.SearchFrom(root+search.From, specifier))
			return file
		})
	}
	p.checkResolved(err)
	p.rt.Throw(p.moduleNotFound(specifier, parent))
	return nil
}

// searchFor says where a module looks for a specifier. starts is the option "paths" of require.resolve.
func (p *process) searchFor(specifier string, module, starts value) resolve.Search {
	search := resolve.Search{
		From:       textOr(property(module, "filename"), ""),
		Extensions: sequences.Map(p.moduleClass().Get("_extensions").Keys(false), value.String),
	}
	switch paths := property(module, "paths"); {
	case starts.Kind() == engine.Array:
		starts.Each(func(start value) {
			folders := resolve.LookupPaths(path.Join("/", start.String()), specifier)
			search.Folders = append(search.Folders, folders...)
		})
	case !starts.IsUndefined():
		const format = "The property 'options.paths' is invalid. Received %s"
		p.throwNode("TypeError", "ERR_INVALID_ARG_VALUE", format, inspect.Value(starts, 0))
	case resolve.IsRelative(specifier):
		search.Folders = []string{path.Join("/", path.Dir(search.From))}
	case paths.IsObject():
		paths.Each(func(folder value) { search.Folders = append(search.Folders, path.Join("/", folder.String())) })
	}
	return search
}

func (p *process) moduleNotFound(specifier string, parent value) value {
	message := fmt.Sprintf("Cannot find module '%s'", specifier)
	if p.loop.Profile().OldLanguage {
		return p.nodeError("Error", "MODULE_NOT_FOUND", message)
	}
	var stack []string
	for seen := map[engine.ID]bool{}; parent.IsObject() && !seen[parent.ID()]; parent = parent.Get("parent") {
		seen[parent.ID()] = true
		stack = append(stack, textOr(parent.Get("filename"), parent.Get("id").String()))
	}
	if len(stack) > 0 {
		message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
	}
	err := p.nodeError("Error", "MODULE_NOT_FOUND", message)
	err.Set("requireStack", p.ToJS(stack))
	return err
}

// loadFile is module.load(filename). The longest extension that has a loader decides.
func (p *process) loadFile(a call) any {
	class := p.moduleClass()
	module := a.This
	file := a.Arg(0).String()
	module.Set("filename", a.Arg(0))
	module.Set("paths", class.Invoke("_nodeModulePaths", p.rt.String(path.Dir(file))))
	loaders := class.Get("_extensions")
	var extension string
	for _, candidate := range sequences.Map(loaders.Keys(false), value.String) {
		if strings.HasSuffix(path.Base(file)[1:], candidate) && len(candidate) > len(extension) {
			extension = candidate
		}
	}
	loaders.Invoke(cmp.Or(extension, ".js"), module, a.Arg(0))
	module.Set("loaded", p.rt.Bool(true))
	return webidl.Undefined
}

// loadScript is require.extensions['.js'], which also takes the files that have no loader of their own.
func (p *process) loadScript(a call) any {
	file := a.Arg(1).String()
	format, err := p.resolver.FormatOf(file)
	p.checkResolved(err)
	a.Arg(0).Invoke("_compile", p.rt.String(p.text(file)), a.Arg(1), p.rt.String(string(format)))
	return webidl.Undefined
}

func (p *process) loadJSON(a call) any {
	file := a.Arg(1).String()
	a.Arg(0).Set("exports", p.parseJSON(file, p.text(file)))
	return webidl.Undefined
}

func (p *process) loadAddon(a call) any {
	p.notModelled("native addons", "loopsim cannot run the native addon "+a.Arg(1).String())
	return webidl.Undefined
}

// compileModule is module._compile(content, filename, format), which also runs it.
//
// https://nodejs.org/api/modules.html#the-module-wrapper
func (p *process) compileModule(a call) any {
	module := a.This
	file := textOr(a.Arg(1), "")
	source := sourceOf(path.Join("/", file), a.Arg(0).String())
	format := resolve.Format(textOr(a.Arg(2), ""))
	if format != resolve.CommonJS && format != resolve.Module {
		format = p.detectFormat(source)
	}
	if format == resolve.Module {
		module.Set("exports", p.requireESM(file, source, module.Get("parent")))
		return webidl.Undefined
	}
	function := p.wrapper(source).Value()
	p.wrappers[source].Release()
	delete(p.wrappers, source)
	p.running[file] = true
	defer delete(p.running, file)
	exports := module.Get("exports")
	return function.Call(exports, exports, p.newRequire(module), module, p.ToJS(file), p.ToJS(path.Dir(file)))
}

func (p *process) wrapper(source engine.Source) *engine.Ref {
	if p.wrappers[source] == nil {
		wrapped := source
		wrapped.Before = "(function (exports, require, module, __filename, __dirname) {"
		wrapped.After = "\n})"
		p.wrappers[source] = p.rt.Run(wrapped).Ref()
	}
	return p.wrappers[source]
}

var moduleKeyword = lazy.Regexp(`\bimport\s*[^(\s]|\bexport\b`)

// detectFormat is DETECT_MODULE_SYNTAX. Text that parses neither way is given the format that it seems to aim at.
//
// https://nodejs.org/api/packages.html#syntax-detection
func (p *process) detectFormat(source engine.Source) resolve.Format {
	parses := func(parse func()) bool {
		_, threw := p.rt.Try(parse)
		return !threw
	}
	switch {
	case p.loop.Profile().OldLanguage || parses(func() { p.wrapper(source) }):
		return resolve.CommonJS
	case moduleKeyword().MatchString(source.Text) || parses(func() { p.rt.Compile(source) }):
		return resolve.Module
	default:
		return resolve.CommonJS
	}
}
