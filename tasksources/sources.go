// Package tasksources models where tasks come from and which runs next: task
// queues, the policies that select among them, timers, idle callbacks and the
// scheduler's priorities.
//
// Time never moves here. A timer sets an alarm on its loop, and becomes a task
// when the loop's clock reaches that alarm. Whatever the policy, the tasks of
// one queue run in the order that they were queued.
package tasksources

// A Source is a task source. Order is guaranteed only among the tasks of one source.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#task-source
type Source uint8

// The task sources of the standards. [NewSource] defines others.
const (
	DOMManipulation Source = iota
	UserInteraction
	Networking
	Timer
	PostedMessage
	PortMessage
	Rendering
	IdleTask
	PostedTask // scheduler.postTask and scheduler.yield
	PerformanceTimeline
	IntersectionObserver
	FileReading
	DatabaseAccess
	WebLocks
	Storage // navigator.storage
	WebSocket
	RemoteEvent // EventSource
	FontLoading

	sourceCount
)

var sourceNames = [sourceCount]string{
	"DOM manipulation", "user interaction", "networking", "timer", "posted message", "port message",
	"rendering", "idle", "posted task", "performance timeline", "intersection observer", "file reading",
	"database access", "web locks", "storage",
	"WebSocket", "remote event", "font loading",
}

// Priority ranks queues for the policies that use it. The levels are Chromium's.
type Priority int8

// The priorities, lowest first.
const (
	BestEffort Priority = iota - 3
	Low
	LowContinuation
	Normal
	NormalContinuation
	High
	HighContinuation
	VeryHigh
	Highest
)

// defaultPriority returns the priority that a new queue of the source has.
func (s Source) defaultPriority() Priority {
	switch s {
	case UserInteraction:
		return Highest
	case IdleTask:
		return BestEffort
	default:
		return Normal
	}
}
