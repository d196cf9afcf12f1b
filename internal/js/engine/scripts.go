package engine

import (
	"strings"

	lib "modernc.org/libquickjs"
)

// A Source is the text of a script, and where in its file that text begins.
type Source struct {
	URL          string
	Text         string
	Line, Column int // counted from 1; 0 is taken as 1
	// Before and After, if set, wrap the text without moving it. Before must be one line.
	Before, After string
	// Streamed is set if a browser would have parsed the text on another thread, as it arrived.
	Streamed bool
}

// Run compiles and runs a classic script, and returns its completion value.
func (r *Context) Run(source Source) Value {
	return r.returned(lib.XJS_EvalFunction(r.tls, r.ctx(), dup(r.compile(source, lib.MJS_EVAL_TYPE_GLOBAL).raw)))
}

// Check throws if a classic script has a syntax error.
func (r *Context) Check(source Source) { r.compile(source, lib.MJS_EVAL_TYPE_GLOBAL) }

func (r *Context) compile(source Source, kind int32) Value {
	var result lib.TJSValue
	// The engine takes no starting position, so white space stands in for what precedes the text.
	padding := strings.Repeat("\n", max(source.Line-1, 0)) + strings.Repeat(" ", max(source.Column-1, 0))
	r.sources[source.URL] = append(r.sources[source.URL], source)
	r.chargeSource(source)
	r.withCString(source.URL, func(name uintptr) {
		result = r.compileMended(source.Before, padding+source.Text, source.After, name, kind, -1)
	})
	return r.own(result)
}
