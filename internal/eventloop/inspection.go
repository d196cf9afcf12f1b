package eventloop

import (
	"context"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// An Inspector is shown a loop at the moments that the trace leaves out: before each choice of what runs, and at each
// statement. It may look at the loop's queues and stack, but must change nothing.
type Inspector func(*Loop, Moment)

type inspectorKey struct{}

// WithInspector returns a context under which a page is shown to an inspector.
func WithInspector(ctx context.Context, inspector Inspector) context.Context {
	return context.WithValue(ctx, inspectorKey{}, inspector)
}

// InspectorOf returns the inspector of a context, or nil.
func InspectorOf(ctx context.Context) Inspector {
	inspector, _ := ctx.Value(inspectorKey{}).(Inspector)
	return inspector
}

// A Moment is what is about to happen.
type Moment struct {
	Kind MomentKind
	Work Waiting // what has been chosen, if anything
}

// A MomentKind is a kind of [Moment].
type MomentKind uint8

// The kinds of moment. Chosen work is still in its queue, but for the callback of a phase.
const (
	TaskChosen MomentKind = iota
	PhaseCallbackChosen
	MicrotaskChosen
	TickChosen
	Emptied // the outermost callback has ended

	Enter // a function has been called
	Statement
	Await
	Yield
	Return
	// Unwatched stands for all moments of a script from here until the loop's next event.
	Unwatched
)

// maxWatched is how many moments of a script in a row are shown, so that a hot loop stays fast.
const maxWatched = 10_000

// A Queue is a list of work that waits, in order.
type Queue struct {
	Kind     QueueKind
	Name     string // of the task source or the phase
	Priority int
	Held     bool // its tasks are not runnable for now
	Work     []Waiting
}

// A QueueKind says what the work of a [Queue] waits for.
type QueueKind string

// The kinds of queue.
const (
	Tasks          QueueKind = "tasks"
	Microtasks     QueueKind = "microtasks"
	Ticks          QueueKind = "ticks"
	Timers         QueueKind = "timers"
	FrameCallbacks QueueKind = "frame"
	IdleCallbacks  QueueKind = "idle"
	InParallel     QueueKind = "parallel"
)

// Waiting is one piece of work.
type Waiting struct {
	ID     any // the same in each queue that the work passes through, and unique in its loop
	Name   string
	Source string
	Site   *trace.Site
	Origin *Origin       // of a microtask or a tick
	Due    time.Duration // of what waits for the clock
	// A timer waits for Delay, where the script asked for Asked.
	IsTimer      bool
	Asked, Delay time.Duration
}

// An Origin says when work was queued.
type Origin struct {
	Time time.Duration
	Site *trace.Site // the statement that was running, if that is known
	// Returned is set if the stack had emptied, and Site is in the function that was last on it.
	Returned    bool
	InMicrotask bool
}

// inspection is the state of a loop that has an [Inspector].
type inspection struct {
	views    []func() []Queue
	watched  int    // moments of a script since the last event
	place    Origin // of the running script
	awaiting *trace.Site
}

// AddView adds to what [Loop.Queues] returns.
func (l *Loop) AddView(view func() []Queue) { l.views = append(l.views, view) }

// Queues lists all the work that waits in a loop with an inspector.
func (l *Loop) Queues() []Queue {
	microtasks := Queue{Kind: Microtasks}
	for i := range l.microtasks.Len() {
		microtasks.Work = append(microtasks.Work, l.microtasks.At(i).waiting())
	}
	queues := []Queue{microtasks}
	for _, view := range l.views {
		queues = append(queues, view()...)
	}
	return queues
}

func (m *Microtask) waiting() Waiting {
	return Waiting{ID: m.origin, Name: m.Name, Site: m.Site, Origin: m.origin}
}

// Chosen shows the inspector, which the loop must have, what runs next.
func (l *Loop) Chosen(kind MomentKind, work Waiting) {
	l.place = Origin{}
	l.awaiting = nil
	l.Inspector(l, Moment{kind, work})
}

// Reached shows the inspector, which the loop must have, a moment of the running script.
func (l *Loop) Reached(kind MomentKind) {
	l.watched++
	if l.watched > maxWatched {
		return
	}
	l.place = Origin{}
	l.awaiting = nil
	if l.watched == maxWatched {
		l.Inspector(l, Moment{Kind: Unwatched})
		return
	}
	stack := l.Stack(2)
	if kind == Await {
		l.awaiting = stack[0]
	}
	switch {
	case kind == Enter || kind == Statement:
		l.place.Site = stack[0]
	case len(stack) > 1:
		l.place.Site = stack[1]
	default:
		l.place = Origin{Site: stack[0], Returned: kind == Return}
	}
	l.Inspector(l, Moment{Kind: kind})
}

// leftCallback notes that no statement of a callback is running any more.
func (l *Loop) leftCallback() {
	l.place = Origin{}
	if l.depth == 0 {
		l.Inspector(l, Moment{Kind: Emptied})
	} else if l.watched < maxWatched {
		l.place.Site = l.Site()
	}
}

// NewOrigin returns the origin of work that is being queued. It is nil unless the loop has an inspector.
func (l *Loop) NewOrigin(name string) *Origin {
	if l.Inspector == nil {
		return nil
	}
	origin := l.place
	if name == "await" && l.awaiting != nil {
		origin = Origin{Site: l.awaiting}
	}
	l.awaiting = nil
	origin.Time = l.now
	origin.InMicrotask = l.checkpointing
	return &origin
}
