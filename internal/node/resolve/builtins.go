package resolve

import (
	"slices"
	"strings"
)

var (
	oldBuiltins = strings.Fields(`_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server
		_stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_wrap _stream_writable
		_tls_common _tls_wrap assert async_hooks buffer child_process cluster console constants crypto dgram dns
		domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring
		readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm zlib`)
	newBuiltins = strings.Fields(`assert/strict diagnostics_channel dns/promises fs/promises inspector/promises
		path/posix path/win32 readline/promises stream/consumers stream/promises stream/web timers/promises
		util/types wasi worker_threads`)
	prefixedBuiltins = strings.Fields("node:sea node:sqlite node:test node:test/reporters")
)

// Builtins returns the names of Node's built-in modules, as module.builtinModules has them.
func (r *Resolver) Builtins() []string {
	if r.old {
		return slices.Clone(oldBuiltins)
	}
	return append(slices.Sorted(slices.Values(slices.Concat(oldBuiltins, newBuiltins))), prefixedBuiltins...)
}

// Builtin returns the name, without "node:", of the built-in module that a specifier asks for.
//
// https://nodejs.org/api/modules.html#built-in-modules
func (r *Resolver) Builtin(specifier string) (name string, ok bool) {
	if r.old {
		return specifier, slices.Contains(oldBuiltins, specifier)
	}
	name = strings.TrimPrefix(specifier, "node:")
	ok = slices.Contains(oldBuiltins, name) || slices.Contains(newBuiltins, name)
	return name, ok || slices.Contains(prefixedBuiltins, specifier)
}
