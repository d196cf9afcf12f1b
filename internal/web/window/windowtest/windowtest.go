// Package windowtest opens windows that have no script engine, for tests of the platform's rules.
package windowtest

import (
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/window"
)

// New returns an 800 by 600 window with an empty document, on an agent of its own.
func New(options agent.Options) *window.Window {
	page := &window.Page{Network: &fetch.Network{}}
	return page.Open(agent.New(options), fetch.Origin+"/", style.Viewport{Width: 800, Height: 600})
}
