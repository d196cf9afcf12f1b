package user

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
)

// A Touch is a finger on the screen.
//
// https://w3c.github.io/touch-events/#touch-interface
type Touch struct {
	Target               *dom.Node // that it came down on
	Screen, Client, Page geom.Vector
}

// Touches are those of a TouchList.
type Touches []Touch
