// Package window assembles the windows of a page: each gets a loader, a history, a view and animations, and its
// iframes get windows of their own.
//
// Time never moves here. A frame's document arrives as a task of its parent's.
package window

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/viewtransition"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/parser"
	"github.com/loopsim/loopsim/internal/web/fontloading"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/internal/web/user"
)

// A Window is a window of an agent, with all that the platform adds to one.
type Window struct {
	*agent.Window

	Frame       *Frame
	Origin      string // serialized
	Referrer    string
	CreationURL string   // its document's first, whatever the history has made of that
	Frames      []*Frame // those of its document, oldest first

	Navigation  *timeline.Navigation
	Loader      *scripting.Loader
	View        *layout.View
	Fonts       *fontloading.Set
	Animations  *animation.Animator
	Transitions *viewtransition.Stage
	Registry    *custom.Registry
	// User acts on all the windows of the page.
	User *user.User
	// OnVisibility, if set, is told that the window has been hidden or shown.
	OnVisibility func()

	exposure layout.Exposure // of a cross-origin frame, as its parent last told it
	painting
	host                *host
	lazyImages          *layout.IntersectionObserver // nil until there is one
	engine              struct{ scripting.Engine }   // which a blank frame gets late, or never
	unloading, unloaded bool
}

// assemble makes a window of an agent the frame's active one.
func (f *Frame) assemble(opened *agent.Window, origin string, size style.Viewport) *Window {
	w := &Window{Window: opened, Frame: f, Origin: origin, CreationURL: opened.Document.URL}
	f.Window = w
	w.host = &host{Host: w.Global.Host(), Scripts: noScripts{}, window: w}
	w.Elements = w.host
	w.Watch(func(c *dom.Change) { elements.Changed(w.host, c) },
		dom.Attributes, dom.Created, dom.Inserted, dom.Removed)
	w.addView(size)
	w.Watch(w.watchFrames, dom.Removed, dom.Settled, dom.Attributes)
	elements.PageOf(w.Document).Follow = w.follow
	elements.PageOf(w.Document).Submit = w.submit

	w.Loader = scripting.NewLoader(opened, origin, f.page.Network, &w.engine, scripting.Hooks{
		SheetLoaded:    func() { w.View.SheetsChanged(w.Document.Node) },
		FrameConnected: w.connect,
		Parsed:         f.History.ScrollToFragment,
		Completing:     w.fetchForStyles,
		Shown:          func() { w.Fonts.DocumentLoaded() },
		Refresh:        w.refresh,
		WhenNear:       w.whenNear,
		Viewport:       w.View.Styles.Viewport,
	})
	w.Fonts = fontloading.OfDocument(w.Global, f.page.Network, w.View, w.Loader)
	w.admitUser()

	if opened.Parent == nil {
		w.Registry = custom.NewReactions(w.Loop).NewRegistry(w.Document)
	} else {
		w.Registry = f.Parent.Registry.NewRegistry(w.Document)
		w.Followers() // a range of another window may reach into this one
	}
	parser.SetFactory(w.Document, w.Registry)
	w.Watch(w.Registry.Changed, dom.Created, dom.Attributes, dom.Inserted, dom.Removed, dom.Adopted)
	return w
}

func (w *Window) addView(size style.Viewport) {
	shown := layout.Window{
		Loop:      w.Loop,
		Document:  w.Document,
		Rendering: w.Rendering,
		QueueTask: w.QueueTask,
		Traced:    w.Frame.page.Traced,
		AnyOrder:  w.Agent.Profile().Rules.IntersectionsInAnyOrder,
	}
	if w.Parent != nil {
		shown.ForceParent = w.forceParent
		shown.Container = func() *dom.Node { return w.Frame.Container }
	}
	if w.Frame.Parent != nil {
		shown.Exposed = w.exposed
	}
	size.Pointer = w.Frame.page.screen.size.Pointer
	w.View = layout.NewView(shown, size)
	w.Animations = animation.NewAnimator(shown, w.Agent.Rendering, w.View)
	w.Animations.BriefTransitionsSendEvents = w.Agent.Profile().Rules.BriefTransitionsSendEvents
	w.Transitions = viewtransition.NewStage(shown, w.View, w.Animations)
	w.Rendering.View = steps{w, w.View}
	w.View.UseImages = w.useImages
	w.Watch(w.View.Changed)
	w.OnDiscard(w.Animations.Stop)
	w.OnDiscard(w.Transitions.Stop)
}

// Attach gives the window the engine that runs its scripts.
func (w *Window) Attach(engine scripting.Engine) { w.engine.Engine = engine }

// Active reports whether a frame of the page shows the window.
func (w *Window) Active() bool { return w.Frame.Window == w && !w.Frame.removed }

// Domain returns the host of the window's origin, or "" if that is opaque.
func (w *Window) Domain() string {
	_, address, _ := strings.Cut(w.Origin, "://")
	host, _, _ := strings.Cut(address, ":")
	return host
}

// Children returns the frames that scripts can count: those that are not in a shadow tree.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#document-tree-child-navigable
func (w *Window) Children() []*Frame {
	inShadow := func(f *Frame) bool { return f.Container.Root().Shadow() != nil }
	if !slices.ContainsFunc(w.Frames, inShadow) {
		return w.Frames
	}
	return slices.DeleteFunc(slices.Clone(w.Frames), inShadow)
}

// Child returns one of [Window.Children] by its index, or by its name if the index is negative, or nil.
func (w *Window) Child(index int, name string) *Frame {
	for i, f := range w.Children() {
		if i == index || index < 0 && name != "" && f.Name == name {
			return f
		}
	}
	return nil
}

// Navigate sends the window's frame to an absolute URL, as its location does.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#location-object-navigate
func (w *Window) Navigate(url string, handling history.Handling) {
	if handling == history.Push && w.Frame.Parent != nil && !w.Loader.Showing() {
		handling = history.Replace
	}
	if w.Active() {
		w.Frame.Navigate(w, url, handling)
	}
}

// refresh is the navigation of a meta element. With no URL it reloads.
func (w *Window) refresh(url string) {
	if url == "" {
		w.Navigate(w.Document.URL, history.Reload)
	} else {
		w.Navigate(url, history.Replace)
	}
}

// viewport is a window's view as its history sees it.
type viewport struct {
	*layout.View
	host elements.Host
}

func (v viewport) Position() (x, y float64) { return v.LastScroll() }

func (v viewport) Reveal(e *dom.Node) {
	v.ScrollIntoView(e, [2]layout.Alignment{"nearest", "start"}, "auto")
	elements.FocusFragment(v.host, e)
}

func (v viewport) ScrollTo(x, y float64) {
	// Most pages never scroll, and then need no boxes.
	if lastX, lastY := v.LastScroll(); (x != lastX || y != lastY) && v.ScrollingElement() != nil {
		v.Peek(v.ScrollingElement()).ScrollTo(geom.Vector{x, y}, layout.Instant)
	}
}

// steps are what a window does in a frame. Its view supplies those that are not listed here.
type steps struct {
	window *Window
	*layout.View
}

func (s steps) BeginFrame(timestamp time.Duration) {
	s.window.Animations.SetTime(timestamp)
	if s.window.Parent == nil {
		s.window.User.BeginFrame(s.window.Window)
	}
}

func (s steps) FlushAutofocusCandidates() {
	elements.FlushAutofocus(s.window.Host(), s.window.Document)
}

func (s steps) UpdateAnimations() {
	s.window.host.fireLateEvents()
	s.window.Animations.Update()
}

func (s steps) FixUpFocus() { elements.FixUpFocus(s.window.Host(), s.window.Document) }

func (s steps) Hide()                        { s.window.Transitions.Hide() }
func (s steps) PerformTransitionOperations() { s.window.Transitions.PerformOperations() }

func (s steps) UpdateLayout() {
	s.View.UpdateLayout()
	s.window.fitFrames()
}

func (s steps) Paint() {
	s.View.Paint()
	s.window.markPaintTiming()
	s.window.Animations.EndFrame()
	if s.window.Parent == nil {
		s.window.User.EndFrame(s.window.Window)
	}
}
