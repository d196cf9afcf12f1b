// Package nodeloop is Node's event loop: libuv's phases, with ticks, immediates, timer lists, a thread pool and the
// life of the process. Package agent/node is its public face.
package nodeloop

import (
	"errors"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Profile is a version of Node. The type of that name in package agent/node explains each rule.
type Profile struct {
	Name               string
	DrainPerList       bool
	HandlePerList      bool
	TimersFirst        bool
	ShutdownInPoll     bool
	RejectionsOnlyWarn bool
	OldLanguage        bool
}

// A Phase is a part of a turn. It is the source of its callbacks in the trace.
type Phase string

// The phases that run callbacks. Nothing that a script can queue runs in libuv's idle and prepare phases.
const (
	MainScript Phase = "main script"
	Timers     Phase = "timers phase"
	Pending    Phase = "pending phase"
	Poll       Phase = "poll phase"
	Check      Phase = "check phase"
	Close      Phase = "close phase"
	Exiting    Phase = "exit"
)

// A Loop is the event loop of one Node process.
type Loop struct {
	*eventloop.Loop
	Process
	// Web holds the tasks of the web interfaces that Node has, such as MessageChannel. They run in the poll phase.
	Web *agent.Agent

	profile Profile
	options agent.Options
	began   time.Duration // when the main script had run, or else -1
	main    *callback
	running bool // within one call of uv_run
	asleep  bool // in a poll phase that a deadline has cut short
	polled  bool
	sleptAt time.Duration // when the present sleep began, or else 0
	idle    time.Duration // the sum of the earlier ones
	open    trace.TaskStart
	batch   batch

	ticks eventloop.Ring[callback]
	timers
	immediates
	io
	pool
	ports
	sockets
	lifecycle
	thread
}

// New returns a loop at time 0. Of the options, it uses those that are not about a window.
func New(profile Profile, options agent.Options) *Loop {
	options.Profile = agent.Profile{Policy: tasksources.StrictPriority{}}
	web := agent.NewWindowless(options)
	l := &Loop{Loop: web.Loop, Web: web, profile: profile, options: options, began: -1}
	l.family = newFamily(l)
	l.FirstRelease = eventloop.IsOfFirstRelease(options.Chooser)
	l.ManualCheckpoints = true
	l.AfterCheckpoint = nil
	l.Report = func(err error) { l.uncaught(err, "uncaughtException") }
	l.lists = map[time.Duration]*timerList{}
	l.armed = core.Forever
	l.handles = map[*Handle]bool{}
	l.AddView(l.view)
	return l
}

// Profile returns the rules that the loop follows.
func (l *Loop) Profile() Profile { return l.profile }

// Main sets the script that the first step runs.
func (l *Loop) Main(script func()) { l.main = new(l.newCallback("main script", script)) }

// Step runs the main script, or else one turn of the loop. It returns false once
// the process has exited, was stopped, or would wait for ever.
func (l *Loop) Step() bool { return l.StepBy(core.Forever) }

// StepBy is like [Loop.Step], but does not sleep past the deadline.
//
// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
func (l *Loop) StepBy(deadline time.Duration) bool {
	defer l.endCallback()
	switch {
	case l.Err() != nil || l.Now() > deadline:
		return false
	case l.main != nil:
		l.runMain()
		l.began = l.Now()
		return true
	case !l.asleep && !l.alive():
		l.running = false
		return l.runDry()
	}
	if !l.asleep {
		if l.profile.TimersFirst || !l.running {
			l.runTimers()
		}
		l.running = true
		l.runPending()
	}
	l.asleep = !l.sleep(deadline)
	if l.asleep {
		return false
	}
	l.meetOthers()
	l.runPoll()
	for pass := 0; pass < pendingPasses && !l.profile.TimersFirst; pass++ {
		l.runPending()
	}
	l.runImmediates()
	l.runClosing()
	if !l.profile.TimersFirst {
		l.runTimers()
	}
	return true
}

// pendingPasses is how often libuv looks for pending callbacks after polling. More could starve the other phases.
const pendingPasses = 8

// Run steps until the process exits, and returns why it was stopped before that, if it was.
func (l *Loop) Run() error {
	for l.Step() {
	}
	if errors.Is(l.Err(), ErrExited) {
		return nil
	}
	return l.Err()
}

// alive reports whether anything keeps the process from exiting. Promises and ticks do not.
func (l *Loop) alive() bool {
	return l.refTimers > 0 || len(l.handles) > 0 || len(l.requests) > 0 || l.mustNotSleep()
}

func (l *Loop) mustNotSleep() bool {
	return l.refImmediates > 0 || l.timerClosing || len(l.pending)+len(l.ready)+len(l.closing)+len(l.inboxes) > 0 ||
		len(l.Web.Tasks.Runnable()) > 0
}

// sleep waits for the next timer or result, and reports whether that came by the deadline.
func (l *Loop) sleep(deadline time.Duration) bool {
	l.endCallback()
	// As recorded, today's Node does not sleep in its first poll phase. Only an unref'd immediate can tell.
	wakesAtOnce := !l.polled && !l.profile.TimersFirst && len(l.queued) > 0
	l.polled = true
	if wakesAtOnce || l.mustNotSleep() || !l.alive() || l.Err() != nil {
		return true
	}
	start := l.Now()
	l.sleptAt = start
	woke := l.wait(l.nextEvent, deadline)
	l.idle += l.Now() - start
	l.sleptAt = 0
	return woke
}

func (l *Loop) nextEvent() time.Duration {
	if l.mustNotSleep() {
		return l.Now()
	}
	return min(l.nextTimer(), l.nextResult(), l.nextSocket(), l.NextAlarm())
}

// Times returns when the loop started, which is negative if it has not, and how long it has slept by a time.
func (l *Loop) Times(by time.Duration) (start, idle time.Duration) {
	if l.sleptAt > 0 {
		return l.began, l.idle + max(by-l.sleptAt, 0)
	}
	return l.began, l.idle
}

// Pending returns what keeps the process alive.
func (l *Loop) Pending() (work []agent.Work) {
	if l.Err() != nil {
		return nil
	}
	waiting := slices.Concat(l.pending, l.ready, l.closing)
	waiting = slices.Concat(waiting, l.referencedTimers(), l.referencedImmediates(), l.openHandles())
	for _, r := range l.requests {
		waiting = append(waiting, r.callback)
	}
	for _, c := range waiting {
		work = append(work, agent.Work{Name: c.name, Site: c.site})
	}
	return append(work, l.Web.Pending()...)
}
