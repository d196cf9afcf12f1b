package node

import (
	"cmp"
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/node/cjsexports"
	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// An esModule is an ES module, or one that stands for a built-in, JSON or CommonJS module.
//
// https://nodejs.org/api/esm.html
type esModule struct {
	*engine.Module
	resolve.Location
	name         string // the engine's
	format       resolve.Format
	dependencies []*esModule // one for each request, once they are loaded
	loaded       bool        // with all that it imports
	forRequire   *engine.Module
	readiness
}

const builtinFormat resolve.Format = "builtin"

// origin is how messages name the module.
func (m *esModule) origin() string { return cmp.Or(m.Path, m.Other) }

// graph returns a module and all that it imports, each once. It enters only those that pass a test.
func (m *esModule) graph(enter func(*esModule) bool) (modules []*esModule) {
	seen := map[*esModule]bool{}
	var visit func(*esModule)
	visit = func(m *esModule) {
		if seen[m] {
			return
		}
		seen[m] = true
		if enter(m) {
			modules = append(modules, m)
			for _, dependency := range m.dependencies {
				visit(dependency)
			}
		}
	}
	visit(m)
	return modules
}

func everyModule(*esModule) bool { return true }

// loadGraph compiles and links all that a module imports. If it throws, the next import tries again.
func (p *process) loadGraph(root *esModule) {
	graph := root.graph(func(m *esModule) bool {
		if m.loaded {
			return false
		}
		m.dependencies = nil
		for i, request := range m.Requests() {
			dependency := p.importModule(request, m.Location)
			m.dependencies = append(m.dependencies, dependency)
			m.Link(i, dependency.Module)
		}
		return true
	})
	for _, m := range graph {
		m.loaded = true
	}
}

// importModule returns the one module that a request names.
func (p *process) importModule(request engine.Request, from resolve.Location) *esModule {
	location, err := p.resolver.Import(request.Specifier, from)
	if err != nil {
		p.checkAboveRoot(request.Specifier, func(host *resolve.Resolver, root, specifier string) string {
			location, _ := host.Import(specifier, resolve.Location{Path: root + from.Path})
			return location.Path
		})
	}
	p.checkResolved(err)
	url := location.URL()
	if m := p.esModules[url]; m != nil {
		p.checkAttribute(url, m.format, request.Type)
		return m
	}
	format := p.importFormat(location)
	p.checkAttribute(url, format, request.Type)
	return p.newModule(location, format)
}

var dataURL = lazy.Regexp(`(?s)^data:([^;,]*)[^,]*?(;base64)?,([^#]*)`)

func (p *process) importFormat(location resolve.Location) resolve.Format {
	switch scheme, _, _ := strings.Cut(location.Other, ":"); {
	case location.Path != "":
		format := p.formatOf(location.Path)
		if format == resolve.Unknown {
			p.refuseExtension(location.Path)
		}
		return format
	case scheme == "node":
		return builtinFormat
	case scheme != "data":
		const text = "Only URLs with a scheme in: file and data are supported by the default ESM loader. " +
			"Received protocol '%s:'"
		p.throwNode("Error", "ERR_UNSUPPORTED_ESM_URL_SCHEME", text, scheme)
	}
	data := dataURL().FindStringSubmatch(location.Other)
	if data == nil {
		p.throwNode("TypeError", "ERR_INVALID_URL", "Invalid URL")
	}
	switch strings.ToLower(strings.TrimSpace(data[1])) {
	case "text/javascript", "application/javascript":
		return resolve.Module
	case "application/json":
		return resolve.JSON
	}
	const text = "Unknown module format: %s for URL %s"
	p.throwNode("RangeError", "ERR_UNKNOWN_MODULE_FORMAT", text, data[1], location.Other)
	return resolve.Unknown
}

func (p *process) refuseExtension(file string) {
	switch extension := resolve.Extension(file); extension {
	case ".wasm":
		p.notModelled("WebAssembly", "loopsim cannot run .wasm files, such as "+file)
	default:
		p.throwNode("TypeError", "ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "%s" for %s`, extension, file)
	}
}

// https://nodejs.org/api/esm.html#import-attributes
func (p *process) checkAttribute(url string, format resolve.Format, moduleType string) {
	switch {
	case moduleType != "" && moduleType != "json":
		const text = `Import attribute "type" with value "%s" is not supported in %s`
		p.throwNode("TypeError", "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", text, moduleType, url)
	case moduleType == "" && format == resolve.JSON:
		const text = `Module "%s" needs an import attribute of "type: json"`
		p.throwNode("TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING", text, url)
	case moduleType == "json" && format != resolve.JSON:
		p.throwNode("TypeError", "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "%s" is not of type "json"`, url)
	}
}

func (p *process) textAt(location resolve.Location) string {
	if location.Path != "" {
		return p.text(location.Path)
	}
	data := dataURL().FindStringSubmatch(location.Other)
	text := fetch.PercentDecode(data[3])
	if data[2] == "" {
		return text
	}
	decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=")) // Node too takes what is valid
	return string(decoded)
}

func (p *process) newModule(location resolve.Location, format resolve.Format) *esModule {
	if format == resolve.Module {
		return p.sourceTextModule(location, sourceOf(location.Path, p.textAt(location)))
	}
	m := &esModule{Location: location, format: format, name: location.URL()}
	switch format {
	case builtinFormat:
		m.Module = p.builtinFacade(m.name)
	case resolve.JSON:
		m.Module = p.jsonFacade(location)
	default:
		m.Module = p.commonJSFacade(location)
	}
	p.esModules[location.URL()] = m
	return m
}

// https://nodejs.org/api/esm.html#importmeta
func (p *process) sourceTextModule(location resolve.Location, source engine.Source) *esModule {
	// The engine finds a module's import.meta by its name, so no two may share one.
	source.URL = cmp.Or(location.Other, source.URL+location.Suffix)
	m := &esModule{Module: p.rt.Compile(source), Location: location, format: resolve.Module, name: source.URL}
	meta := m.Meta()
	if location.Path != "" {
		meta.Set("dirname", p.rt.String(path.Dir(location.Path)))
		meta.Set("filename", p.rt.String(location.Path))
	}
	meta.Set("main", p.rt.Bool(location == resolve.Location{Path: p.main} && p.mainModule == nil))
	meta.Set("resolve", p.Operation("resolve", 1, func(a call) any {
		resolved, err := p.resolver.Import(a.Arg(0).String(), location)
		if err != nil && err.URL != "" {
			return err.URL // the module need not exist
		}
		p.checkResolved(err)
		return resolved.URL()
	}))
	meta.Set("url", p.rt.String(location.URL()))
	p.esModules[location.URL()] = m
	return m
}

// https://nodejs.org/api/esm.html#built-in-modules
func (p *process) builtinFacade(url string) *engine.Module {
	names := sequences.Map(p.publicBuiltin(url).Keys(false), value.String)
	names = slices.DeleteFunc(names, func(name string) bool { return name == "default" })
	// The values are those of when it is loaded, before any module of the graph can patch them.
	exports := p.publicBuiltin(url)
	values := append(sequences.Map(names, exports.Get), exports)
	return p.constantModule(url, append(names, "default"), values)
}

func (p *process) constantModule(url string, names []string, values []value) *engine.Module {
	refs := sequences.Map(values, value.Ref)
	return p.rt.Synthesize(url, names, func() []value { return sequences.Map(refs, (*engine.Ref).Value) })
}

// jsonFacade shares its value with require.
//
// https://nodejs.org/api/esm.html#json-modules
func (p *process) jsonFacade(location resolve.Location) *engine.Module {
	var parsed value
	if location.Path != "" && location.Suffix == "" {
		parsed = p.moduleClass().Invoke("_load", p.rt.String(location.Path))
	} else {
		parsed = p.parseJSON(cmp.Or(location.Path, location.Other), p.textAt(location))
	}
	return p.constantModule(location.URL(), []string{"default"}, []value{parsed})
}

// https://nodejs.org/api/esm.html#commonjs-namespaces
func (p *process) commonJSFacade(location resolve.Location) *engine.Module {
	found := map[string]bool{}
	p.findExports(location.Path, found, map[string]bool{})
	whole := []string{"default", "module.exports"}
	maps.DeleteFunc(found, func(name string, _ bool) bool { return slices.Contains(whole, name) })
	names := slices.Sorted(maps.Keys(found))
	return p.rt.Synthesize(location.URL(), append(whole, names...), func() []value {
		exports := p.moduleClass().Invoke("_load", p.rt.String(location.Path))
		values := []value{exports, exports}
		for _, name := range names {
			values = append(values, p.ownValue(exports, name))
		}
		return values
	})
}

// ownValue returns an object's own property, or undefined if it has none or its getter throws.
func (p *process) ownValue(object value, name string) value {
	result := p.rt.Array(p.rt.Undefined())
	p.rt.Try(func() {
		if p.rt.Builtin("Object").Invoke("hasOwn", object, p.rt.String(name)).Bool() {
			result.Set("0", object.Get(name))
		}
	})
	return result.Index(0)
}

// findExports adds the names that the text of a CommonJS file exports, its re-exports included.
func (p *process) findExports(file string, found, visited map[string]bool) {
	visited[file] = true
	names, reexports := cjsexports.Find(sourceOf(file, p.text(file)).Text)
	for _, name := range names {
		found[name] = true
	}
	for _, specifier := range reexports {
		if _, ok := p.resolver.Builtin(specifier); ok {
			continue
		}
		next, _ := p.resolver.Require(specifier, resolve.SearchFrom(file, specifier))
		if extension := path.Ext(next); next != "" && !visited[next] && extension != ".json" && extension != ".node" {
			p.findExports(next, found, visited)
		}
	}
}
