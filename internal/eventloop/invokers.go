package eventloop

import "fmt"

// An engine announces each script as it enters it. Go code is announced once it is about to take time, since the
// model's own steps are Go callbacks too, and those are no scripts.
type invokers struct {
	// TaskName is that of the running task. It also names those of its callbacks that have no invoker.
	TaskName string

	invoker, nextInvoker fmt.Stringer
	announced            bool // the outermost callback, or else the task's steps since the last one
}

// An Invoker is a fixed name for why a callback runs.
type Invoker string

func (i Invoker) String() string { return string(i) }

// NameNextCall says why the next [Loop.Call] runs.
func (l *Loop) NameNextCall(invoker fmt.Stringer) { l.nextInvoker = invoker }

// AnnounceGo tells the trace that the running Go code is a script, unless it knows of one already.
func (l *Loop) AnnounceGo() {
	if l.announced || l.checkpointing || !l.inTask || l.Trace == nil {
		return
	}
	name := l.TaskName
	if l.invoker != nil {
		name = l.invoker.String()
	}
	l.announce(name, nil, 0, false)
}

// switchInvoker is called around each callback. One that is inside other script is a part of that.
func (l *Loop) switchInvoker() {
	if l.depth == 0 && !l.checkpointing {
		l.invoker = l.nextInvoker
		l.announced = false
	}
	l.nextInvoker = nil
}
