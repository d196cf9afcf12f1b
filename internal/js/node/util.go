package node

import (
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// kindNames are those of the objects whose internal slots the engine can tell.
var kindNames = map[engine.Kind]string{
	engine.Ordinary: "Object", engine.Array: "Array", engine.Function: "Function", engine.Error: "Error",
	engine.Boxed: "Boxed", engine.Date: "Date", engine.RegExp: "RegExp", engine.Map: "Map", engine.Set: "Set",
	engine.Promise: "Promise", engine.ArrayBuffer: "ArrayBuffer", engine.TypedArray: "TypedArray",
	engine.DataView: "DataView", engine.Proxy: "Proxy", engine.HostObject: "Platform", engine.Other: "Other",
}

// defineUtilities defines what util and url cannot do in script: see builtins/utilities.d.ts.
func (p *process) defineUtilities(h primitives) {
	h.define("kind", func(a call) any { return kindNames[a.Arg(0).Kind()] })
	h.define("formatWith", func(a call) any { return p.withOptions(p.Printer(), a.Arg(0)).Format(a.Rest(1)) })
	h.action("useInspectDefaults", func(a call) {
		if p.inspectDefaults == nil {
			p.inspectDefaults = a.Arg(0).Ref()
		}
	})
	h.define("callers", func(a call) any {
		return sequences.Map(p.rt.Frames(a.Arg(0).Int()), func(site *trace.Site) any {
			return dict{
				{"functionName", site.Function}, {"scriptName", strings.TrimPrefix(site.URL, fetch.Origin)},
				{"lineNumber", site.Line}, {"column", site.Column}, {"columnNumber", site.Column},
			}
		})
	})
	h.define("callSite", func(call) any { return p.callSite() })
	h.define("domainToUnicode", func(a call) any {
		domain, err := idna.Punycode.ToUnicode(a.Arg(0).String())
		if err != nil {
			return ""
		}
		return domain
	})
}

// callSite returns the line of a file that is running and the column in it, for assert's message.
func (p *process) callSite() any {
	site := p.rt.Site()
	if site == nil {
		return webidl.Undefined
	}
	address, err := url.Parse(site.URL)
	if err != nil {
		return webidl.Undefined
	}
	file, err := p.files.Get(address.Path)
	if err != nil {
		return webidl.Undefined
	}
	lines := strings.SplitN(string(file.Data), "\n", site.Line+1)
	if site.Line < 1 || site.Line > len(lines) {
		return webidl.Undefined
	}
	return dict{{"line", lines[site.Line-1]}, {"column", site.Column - 1}}
}
