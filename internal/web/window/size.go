package window

import (
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// measure returns the size of the frame's element, at no cost in virtual time.
func (f *Frame) measure() style.Viewport {
	content := f.Parent.View.Peek(f.Container).Content()
	return style.Viewport{Width: content.Width, Height: content.Height}
}

// fit gives the frame's window the size of its element.
func (f *Frame) fit() {
	size := f.measure()
	if size == f.size {
		return
	}
	f.size = size
	w := f.Window
	if f.IsLocal() {
		w.View.Resize(size)
		return
	}
	resize := tasksources.Task{Name: "resize the frame", Run: func() { w.View.Resize(size) }}
	f.Parent.Send(w.Global, tasksources.DOMManipulation, resize)
}

// fitFrames follows the window's layout. Nothing can tell the size of a frame that has no scripts.
func (w *Window) fitFrames() {
	for _, f := range w.Frames {
		if f.Window.engine.Engine != nil {
			f.fit()
			f.expose()
		}
	}
}

// forceParent lays out the windows around w, because a script wants a result that depends on its size.
func (w *Window) forceParent() {
	if !w.Active() {
		w.View.Styles.SetViewport(style.Viewport{})
		return
	}
	w.Frame.Parent.View.Force(true)
	w.Frame.fit()
}

// exposed returns what the user can see of a frame's window. A cross-origin one gets no margins.
func (w *Window) exposed(margin [4]string) layout.Exposure {
	if f := w.Frame; w.Active() && f.IsLocal() {
		return f.Parent.View.Exposes(f.Container, margin)
	}
	return w.exposure
}

// expose tells a cross-origin frame when more or less of it can be seen.
func (f *Frame) expose() {
	if f.IsLocal() {
		return
	}
	exposure := f.Parent.View.Exposes(f.Container, [4]string{})
	if exposure == f.exposure {
		return
	}
	f.exposure = exposure
	w := f.Window
	f.Parent.Send(w.Global, tasksources.DOMManipulation, tasksources.Task{Name: "expose the frame", Run: func() {
		w.exposure = exposure
		w.Agent.SetUnseen(!exposure.Touches())
		w.Rendering.Need(rendering.Intersections)
	}})
}
