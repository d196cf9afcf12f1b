// Package scripting decides when a page's scripts run: it drives the parser, prepares script elements, fetches module
// graphs and what links, styles and images name, and ends loading with DOMContentLoaded, load and pageshow.
// An [Engine] does the running.
//
// Time never moves here. Parsing is a task that gives way only to wait for a
// script, and each fetch takes the network's latency.
package scripting

import "github.com/loopsim/loopsim/internal/dom/parser"

// A Source is the text of a script, and where that text begins.
type Source struct {
	URL     string
	Text    string
	Start   parser.Position // the zero value means the start of a file
	Fetched bool            // whether it is a file of its own
}

// An Engine runs scripts. Its errors are reported as exceptions.
type Engine interface {
	// RunClassic compiles and runs a classic script.
	RunClassic(Source) error
	// Compile parses a module. It sets m.Record, and returns what the module imports.
	Compile(m *Module, source Source) ([]Import, error)
	// Evaluate links and runs a module whose graph is complete. done gets the
	// outcome, which with top-level await can be in a later task.
	Evaluate(m *Module, done func(error))
	// NewError returns a new error of one of the language's types, such as "TypeError".
	NewError(name, message string) error
}

// A LinkError is the outcome of a module that imports a name which is not exported. None of its graph has run.
type LinkError struct{ Err error }

func (e LinkError) Error() string { return e.Err.Error() }
func (e LinkError) Unwrap() error { return e.Err }
