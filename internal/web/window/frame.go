package window

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/tasksources"
)

// The limits on frames. Chromium allows a page 1000.
const (
	frameLimit core.Limit = "too many frames: over %v are in the page"
	depthLimit core.Limit = "too many frames: they nest over %v deep"

	// MaxDepth is how deep frames may nest.
	MaxDepth = 32
)

// A Frame shows one window after another, in an iframe or at the top of the page.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigable
type Frame struct {
	Name    string
	Window  *Window // the active one, or the last
	History *history.History
	// Both are nil for the top-level frame, and for one that has been removed.
	Parent    *Window
	Container *dom.Node

	page     *Page
	removed  bool
	size     style.Viewport  // as its window was last told
	exposure layout.Exposure // likewise
	navigation
}

var frames dom.Key[*Frame]

// Of returns the frame that an element contains, or nil.
func Of(container *dom.Node) *Frame {
	if f := frames.Peek(container); f != nil {
		return *f
	}
	return nil
}

// Removed reports whether the frame is no longer in the page.
func (f *Frame) Removed() bool { return f.removed }

// Top returns the top-level frame.
func (f *Frame) Top() *Frame { return f.page.top }

// IsLocal reports whether the frame's window is on its parent's agent, as a same-origin one is.
func (f *Frame) IsLocal() bool { return f.Parent != nil && f.Window.Agent == f.Parent.Agent }

func (p *Page) newFrame(parent *Window, container *dom.Node) *Frame {
	f := &Frame{page: p, Parent: parent, Container: container}
	f.History = p.session.New(func(url string, handling history.Handling) { f.Navigate(f.Window, url, handling) })
	return f
}

// connect gives an iframe that has come into the document its frame.
//
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element:html-element-post-connection-steps
func (w *Window) connect(container *dom.Node) {
	page := w.Frame.page
	if Of(container) != nil || !container.IsConnected() || container.Document() != w.Document || w.unloading {
		return
	}
	// Other agents may run meanwhile, so this comes before the frame is in the tree.
	w.Loop.Work(cost.Window, 1)
	page.frames++
	if page.MaxFrames > 0 && page.frames > page.MaxFrames {
		w.Loop.Exceed(frameLimit, page.MaxFrames, w.Loop.Site())
	}
	if w.depth() >= MaxDepth {
		w.Loop.Exceed(depthLimit, MaxDepth, w.Loop.Site())
	}
	if w.Discarded() {
		return
	}
	f := page.newFrame(w, container)
	f.Name = container.Attr("name")
	*frames.Of(container) = f
	w.Frames = append(w.Frames, f)
	f.openInitial()
	f.processAttributes(true)
}

func (w *Window) depth() (depth int) {
	for ; w.Frame.Parent != nil; w = w.Frame.Parent {
		depth++
	}
	return depth
}

// watchFrames runs the steps of iframes for their attributes and for their removal.
func (w *Window) watchFrames(c *dom.Change) {
	if len(w.Frames) == 0 {
		return
	}
	if c.Kind == dom.Settled {
		// Unloading runs scripts, so it waits until the tree is whole again.
		for f := w.firstDisconnected(); f != nil; f = w.firstDisconnected() {
			f.remove()
		}
		return
	}
	if c.Kind == dom.Removed {
		for _, f := range w.Frames {
			f.disconnected = f.disconnected || !f.Container.IsConnected()
		}
		return
	}
	f := Of(c.Target)
	switch name := c.Attribute.Local; {
	case f == nil || c.Attribute.Namespace != "":
	case name == "srcdoc", name == elements.FrameAttribute(c.Target) && !c.Target.HasAttr("srcdoc"):
		f.processAttributes(false)
	case name == "name":
		f.Name = c.Target.Attr("name")
	case name == "loading":
		f.stopBeingLazy()
	}
}

func (w *Window) firstDisconnected() *Frame {
	for _, f := range w.Frames {
		if f.disconnected {
			return f
		}
	}
	return nil
}

// remove unloads the frame's documents and takes it out of the page.
// BROWSERS: the standard fires no event at a frame that is removed.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#destroy-a-child-navigable
func (f *Frame) remove() {
	parent := f.Parent
	parent.Frames = slices.DeleteFunc(parent.Frames, func(other *Frame) bool { return other == f })
	*frames.Of(f.Container) = nil
	if f.IsLocal() {
		f.Window.unload()
	}
	f.destroy()
	// The parent's load event does not come in the middle of a script.
	if release := f.releaseParent; release != nil {
		f.releaseParent = nil
		parent.QueueTask(tasksources.DOMManipulation, "frame removed", release)
	}
}

func (f *Frame) destroy() {
	if f.removed {
		return
	}
	f.removed = true
	f.page.frames--
	f.abort()
	f.Window.discard()
	if f.page.Scripts != nil {
		f.page.Scripts.Remove(f)
	}
	f.Parent = nil
	f.Container = nil
}

// unload fires the last events of the window and of the local ones inside it.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document
func (w *Window) unload() {
	if w.unloading {
		return
	}
	w.unloading = true
	page := w.Document.Node
	if w.Loader.ReadyState() == "complete" {
		w.Fire(w.Global, &dom.Event{Type: "pagehide", Interface: "PageTransitionEvent", LegacyTarget: page})
	}
	w.unloaded = true
	place{w}.VisibilityChanged()
	w.Fire(w.Global, &dom.Event{Type: "unload", LegacyTarget: page})
	for _, f := range slices.Clone(w.Frames) {
		if f.IsLocal() {
			f.Window.unload()
		}
	}
}

// discard ends the window and its frames. If it has an agent of its own, that ends too.
func (w *Window) discard() {
	if w.Parent == nil {
		w.Agent.Terminate()
	}
	for _, f := range w.Frames {
		*frames.Of(f.Container) = nil
		f.destroy()
	}
	w.Frames = nil
	w.Discard()
}

// Hidden reports whether the user cannot see the window's document.
func (w *Window) Hidden() bool { return w.unloaded || w.Agent.Rendering.Hidden() }

// Named returns the frame that a link's target or window.open names, or nil if that would be a new window.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
func (w *Window) Named(target string) *Frame {
	switch strings.ToLower(target) {
	case "", "_self":
		return w.Frame
	case "_parent":
		return cmp.Or(w.Frame.Parent, w).Frame
	case "_top":
		return w.Frame.Top()
	case "_blank":
		return nil
	}
	return cmp.Or(w.Frame.find(target), w.Frame.Top().find(target))
}

func (f *Frame) find(name string) *Frame {
	if f.Name == name {
		return f
	}
	for _, child := range f.Window.Frames {
		if found := child.find(name); found != nil {
			return found
		}
	}
	return nil
}
