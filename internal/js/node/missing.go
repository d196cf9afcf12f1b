package node

import (
	_ "embed"
	"io/fs"
	"strings"
)

// What each module of a real Node exports, as tools/surface records it.
var (
	//go:embed surface/node24.tsv
	surface string
	//go:embed surface/node10.tsv
	oldSurface string
)

// outline returns that of a module: see builtins/_missing.js.
func (p *process) outline(name string) value {
	table := surface
	if p.loop.Profile().OldLanguage {
		table = oldSurface
	}
	for line := range strings.Lines(table) {
		if text, found := strings.CutPrefix(line, name+"\t"); found {
			return p.rt.ParseJSON(text)
		}
	}
	return p.rt.Array(p.rt.String("object"))
}

// publicBuiltin is [process.builtin] for a script's own request. A module or a member that is not modelled is there
// all the same, and is a gap when it is used.
func (p *process) publicBuiltin(specifier string) value {
	name, exists := p.resolver.Builtin(specifier)
	if !exists {
		p.throwNode("Error", "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", specifier)
	}
	if p.public[name] == nil {
		defer p.suspendPrices()()
		missing := p.builtin("_missing")
		if _, err := fs.Stat(nodeSources, "builtins/"+name+".js"); err != nil && parts[name] == "" {
			p.public[name] = missing.Invoke("standIn", p.outline(name), p.rt.String(name)).Ref()
		} else {
			p.public[name] = missing.Invoke("complete", p.builtin(name), p.outline(name), p.rt.String(name)).Ref()
		}
	}
	return p.public[name].Value()
}
