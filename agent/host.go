package agent

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Host returns the agent as its documents and their elements see it.
func (a *Agent) Host() elements.Host { return host{a} }

// Fire dispatches a trusted event, and reports whether it was not cancelled.
func (a *Agent) Fire(target dom.Target, e *dom.Event) bool { return dom.Fire(a.Host(), target, e) }

// Watch passes each change to the agent's documents to watcher, or only those of the kinds given.
func (a *Agent) Watch(watcher func(dom.Change), kinds ...dom.ChangeKind) {
	for kind := range a.watchers {
		if len(kinds) == 0 || slices.Contains(kinds, dom.ChangeKind(kind)) {
			a.watchers[kind] = append(a.watchers[kind], watcher)
		}
	}
}

// Gap notes in the trace that the page met something that the model lacks. The name is short and
// stable. The same text is noted only once.
func (a *Agent) Gap(name, text string) {
	if window := a.window; !window.gaps[text] {
		if window.gaps == nil {
			window.gaps = map[string]bool{}
		}
		window.gaps[text] = true
		a.Emit(a.Site(), trace.Gap{Name: name, Text: text})
	}
}

func (a *Agent) watchDocument() {
	a.Rendering.On(rendering.Autofocus, func(time.Duration) { elements.FlushAutofocus(a.Host(), a.Document) })
	a.Rendering.On(rendering.FocusFixup, func(time.Duration) { elements.FixUpFocus(a.Document) })
}

type host struct{ *Agent }

func (h host) Changed(c dom.Change) {
	h.Mutations.Changed(c)
	elements.Changed(h, c)
	visible := c.Kind == dom.ChildList || c.Kind == dom.Attributes || c.Kind == dom.CharacterData
	if visible && c.Target.IsConnected() && c.Target.Document() == h.Document {
		h.Rendering.Need(rendering.Paint)
	}
	for _, watcher := range h.watchers[c.Kind] {
		watcher(c)
	}
}

func (h host) Activation(element *dom.Node) *dom.Activation { return elements.Activation(h, element) }

func (h host) InState(element *dom.Node, state string) bool { return elements.InState(element, state) }

func (h host) QueueElementTask(element *dom.Node, name string, run func()) {
	release := elements.Retain(element)
	h.QueueTask(tasksources.DOMManipulation, name, func() {
		run()
		release()
	})
}
