package node

import (
	"embed"
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/node/typescript"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// Node's modules are JavaScript, in Node too, and their ticks and promise jobs are part of
// what is modelled. Each is parsed only if a script asks for it.
//
//go:embed builtins/*.js builtins/*/*.js
var nodeSources embed.FS

// parts are the modules that are a property of another.
var parts = map[string]string{
	"assert/strict":     "assert.strict",
	"fs/promises":       "fs.promises",
	"path/posix":        "path.posix",
	"readline/promises": "readline.promises",
	"stream/consumers":  "_streams_consumers.consumers",
	"stream/promises":   "stream.promises",
	"path/win32":        "path.win32",
	"timers/promises":   "timers.promises",
}

// A moduleSystem is the state of a process's two loaders, require's and import's.
type moduleSystem struct {
	resolver *resolve.Resolver
	builtins map[string]*engine.Ref // module objects, by name
	public   map[string]*engine.Ref // their exports, once a script has asked
	commonJS
	esModules map[string]*esModule // by URL
}

func (p *process) startModules() {
	p.resolver = resolve.New(processFiles{p}, p.loop.Profile().OldLanguage)
	p.builtins = map[string]*engine.Ref{}
	p.public = map[string]*engine.Ref{}
	p.wrappers = map[engine.Source]*engine.Ref{}
	p.running = map[string]bool{}
	p.esModules = map[string]*esModule{}
}

func (p *process) runMain() {
	p.main = p.resolver.RealPath(p.main)
	start := &trace.Site{URL: fetch.Origin + p.main, Line: 1, Column: 1}
	p.Guard(start, func() {
		if p.formatOf(p.main) == resolve.Module {
			p.importMain(start)
			return
		}
		p.checkTypeAboveRoot()
		p.Enter("script", start)
		p.moduleClass().Invoke("_load", p.rt.String(p.main), p.rt.Null(), p.rt.Bool(true))
	})
}

// builtin returns the exports of one of [nodeSources], which runs when it is first asked for.
func (p *process) builtin(name string) value {
	if owner, property, ok := strings.Cut(parts[name], "."); ok {
		return p.builtin(owner).Get(property)
	}
	if p.builtins[name] == nil {
		p.runBuiltin(name)
	}
	return p.builtins[name].Value().Get("exports")
}

// suspendPrices is for loading a built-in module. Node has those ready before a script starts, so that moves no timer.
func (p *process) suspendPrices() (resume func()) {
	p.rt.Sync()
	prices := p.loop.Meter.Prices
	p.loop.Meter.Prices = cost.Prices{}
	return func() {
		p.rt.Sync()
		p.loop.Meter.Prices = prices
	}
}

func (p *process) runBuiltin(name string) {
	defer p.suspendPrices()()
	text, _ := nodeSources.ReadFile("builtins/" + name + ".js")
	function := p.rt.Run(engine.Source{
		URL:    engine.Internal + name,
		Before: "(function (exports, require, module, host) {",
		Text:   string(text),
		After:  "\n})",
	})
	require := p.Operation("require", 1, func(a call) any {
		return p.builtin(strings.TrimPrefix(a.Arg(0).String(), "./")) // a type checker needs the relative form
	})
	exports := p.rt.Object()
	module := p.ToJS(dict{{"exports", exports}})
	p.builtins[name] = module.Ref()
	if thrown, threw := p.rt.Try(func() { function.Call(exports, exports, require, module, p.host()) }); threw {
		delete(p.builtins, name) // the stack may have been full, and the next try may succeed
		p.rt.Throw(thrown)
	}
}

// text returns what a module's file holds.
func (p *process) text(file string) string {
	content, err := p.files.Get(file)
	p.Check(err)
	text, err := fetch.Decode(content.Data, unicode.UTF8)
	if err != nil {
		p.loop.Gap("encoding", file[1:]+": "+err.Error())
	}
	if resolve.IsTypeScript(file) && !p.loop.Profile().OldLanguage {
		return p.stripTypes(file, text)
	}
	return text
}

// https://nodejs.org/api/typescript.html#type-stripping
func (p *process) stripTypes(file, text string) string {
	if strings.Contains(file, "/node_modules/") {
		const format = `Stripping types is currently unsupported for files under node_modules, for "%s"`
		p.throwNode("Error", "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING", format, file)
	}
	stripped, err := typescript.Strip(text)
	if err != nil {
		code := "ERR_INVALID_TYPESCRIPT_SYNTAX"
		if err.Unsupported {
			code = "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"
		}
		thrown := p.nodeError("SyntaxError", code, err.Message)
		place := fmt.Sprintf("\n    at %s:%d:1", sourceOf(file, "").URL, err.Line)
		thrown.Set("stack", p.rt.String("SyntaxError: "+err.Message+place))
		p.rt.Throw(thrown)
	}
	return stripped
}

// sourceOf names a script as reports do, by where its file is in the root.
func sourceOf(file, text string) engine.Source {
	if strings.HasPrefix(text, "#!") {
		text = "//" + text[2:]
	}
	return engine.Source{URL: fetch.Origin + (&url.URL{Path: file}).EscapedPath(), Text: text}
}

// formatOf returns how a file is to be read, which is never [resolve.Ambiguous].
func (p *process) formatOf(file string) resolve.Format {
	format, err := p.resolver.FormatOf(file)
	p.checkResolved(err)
	if format == resolve.Ambiguous {
		return p.detectFormat(sourceOf(file, p.text(file)))
	}
	return format
}

// parseJSON names the file in a syntax error.
func (p *process) parseJSON(file, text string) value {
	var parsed *engine.Ref
	if thrown, threw := p.rt.Try(func() { parsed = p.rt.ParseJSON(text).Ref() }); threw {
		if thrown.IsObject() {
			p.reword(thrown, file+": "+thrown.Get("message").String())
		}
		p.rt.Throw(thrown)
	}
	defer parsed.Release()
	return parsed.Value()
}

// reword changes the message of an error, also where its stack repeats that.
func (p *process) reword(thrown value, message string) {
	if stack := thrown.Get("stack"); stack.Kind() == engine.String {
		thrown.Set("stack", p.rt.String(strings.Replace(stack.String(), thrown.Get("message").String(), message, 1)))
	}
	thrown.Set("message", p.rt.String(message))
}

func (p *process) throwNode(errorType, code, format string, args ...any) {
	p.rt.Throw(p.nodeError(errorType, code, fmt.Sprintf(format, args...)))
}

func (p *process) checkResolved(err *resolve.Error) {
	if err == nil {
		return
	}
	thrown := p.rt.NewError(err.Type, err.Message)
	if err.Code != "" {
		thrown.Set("code", p.rt.String(err.Code))
	}
	if err.URL != "" {
		thrown.Set("url", p.rt.String(err.URL))
	}
	p.rt.Throw(thrown)
}
