// Package style has what a page's style sheets can ask about their window.
package style

// A Viewport is the size of a window in px.
type Viewport struct{ Width, Height float64 }
