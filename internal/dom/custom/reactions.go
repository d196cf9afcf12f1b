package custom

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// Reactions is the stack of element queues that the windows of an agent share.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions-stack
type Reactions struct {
	loop         *eventloop.Loop
	used         bool
	hasControls  bool          // whether any definition is form-associated
	queues       [][]*dom.Node // the first is the backup element queue
	backupQueued bool
}

// NewReactions returns an empty stack.
func NewReactions(loop *eventloop.Loop) *Reactions {
	return &Reactions{loop: loop, queues: make([][]*dom.Node, 1)}
}

// Used reports whether any element has been defined. Until then no call has reactions.
func (r *Reactions) Used() bool { return r.used }

// https://html.spec.whatwg.org/multipage/custom-elements.html#enqueue-an-element-on-the-appropriate-element-queue
func (r *Reactions) enqueue(e *dom.Node, reaction func()) {
	top := len(r.queues) - 1
	states.Of(e).reactions.Push(reaction)
	r.queues[top] = append(r.queues[top], e)
	if top == 0 && !r.backupQueued {
		r.backupQueued = true
		r.loop.Enqueue(eventloop.Microtask{Name: "custom element reactions", Run: func() {
			r.invoke(0)
			r.backupQueued = false
		}})
	}
}

// Scope runs a DOM call, and then the reactions that it caused.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#cereactions
func (r *Reactions) Scope(call func()) {
	level := len(r.queues)
	r.queues = append(r.queues, nil)
	call()
	r.invoke(level)
	r.queues = r.queues[:level]
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#invoke-custom-element-reactions
func (r *Reactions) invoke(level int) {
	for len(r.queues[level]) > 0 {
		e := r.queues[level][0]
		r.queues[level] = r.queues[level][1:]
		for s := states.Of(e); s.reactions.Len() > 0; {
			r.loop.Call(s.reactions.Pop())
		}
	}
}
