package eventloop

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/trace"
)

// Choose returns the index of the candidate that the loop's chooser takes.
func (l *Loop) Choose(kind core.ChoiceKind, candidates []core.Candidate) int {
	if l.Chooser == nil || len(candidates) < 2 {
		return 0
	}
	i := l.Chooser.Choose(core.Choice{Kind: kind, Agent: l.ID, Time: l.now, Candidates: candidates})
	if i > 0 {
		l.Emit(candidates[i].Site, trace.Choice{Kind: string(kind), Answer: candidates[i].Label})
	}
	return i
}

// IsOfFirstRelease reports whether a chooser replays a schedule that the first release wrote.
func IsOfFirstRelease(chooser core.Chooser) bool {
	replay, ok := chooser.(interface{ Version() int })
	return ok && replay.Version() == 1
}

// A Speed is a way in which the prices may be out.
type Speed struct {
	label  string
	factor float64
}

// The speeds of a search.
var (
	Slow = Speed{"all work takes twice as long as it is priced", core.SpeedFactor}
	Fast = Speed{"all work takes half as long as it is priced", 1.0 / core.SpeedFactor}
)

// ChooseSpeed lets a chooser scale the prices to one of some speeds, unless time is to be exact.
func (l *Loop) ChooseSpeed(speeds ...Speed) {
	prices := cost.Prices(l.Meter.Prices)
	if l.Chooser == nil || prices == (cost.Prices{}) || l.Jitter < time.Microsecond {
		return
	}
	candidates := []core.Candidate{{Label: "work takes as long as it is priced"}}
	for _, speed := range speeds {
		candidates = append(candidates, core.Candidate{Label: speed.label})
	}
	if taken := l.Choose(core.Speed, candidates); taken > 0 {
		l.Meter.Prices = prices.Scaled(speeds[taken-1].factor)
	}
}

// Effects are the parts of a page that a task has read or changed. Two tasks
// whose effects have nothing in common give the same result in either order.
type Effects uint8

// The effects.
const (
	ScriptState Effects = 1 << iota // anything that a callback can reach
	Lifecycle                       // how far the document has loaded, and who listens for that

	// These two say more about a task that has affected ScriptState.
	Platform // a confined task has not kept to the scripts' heap
	Pace     // it has set a timer whose place among others depends on the prices
)

// Ran describes a task that has ended.
type Ran struct {
	Agent   int
	ID      uint64 // as in a [core.Candidate], or 0
	Turn    uint64
	Cause   uint64 // the turn that asked for it
	Name    string
	Source  string
	Effects Effects

	Start, End time.Duration
	Priced     time.Duration // how much of its time came from prices
	Long       bool          // whether an error in those could move other tasks by more than the loop's Jitter

	// Key is not 0 if the task has kept to Heap. It is the same in a run that took such tasks in another order.
	Key  uint64
	Heap Heap // nil with no script engine
}

// A Watcher is a [core.Chooser] that is also told what each task did, so that it can skip orders that change nothing.
type Watcher interface{ Ran(Ran) }

// A Heap is the state of a loop's scripts, as a [Watcher] needs it.
type Heap interface {
	// Fingerprint returns a hash of it between tasks, if it can.
	Fingerprint() (hash uint64, ok bool)
	// Confine watches a task until end is called, and adds [Platform] to its effects if its scripts call for that.
	Confine(key uint64) (end func())
}

// confinement is that of the running task.
type confinement struct {
	key, children uint64
	end           func()
}

// Confine says that the running task's own steps keep to the heap. Its key must not be 0.
func (l *Loop) Confine(key uint64) {
	if l.Heap != nil {
		l.confined = confinement{key: key, end: l.Heap.Confine(key)}
	}
}

// KeyFor returns the key of a confined task that is being asked for, given its id. Ids follow the order of tasks, so
// one that a confined task asks for is named after that instead.
func (l *Loop) KeyFor(id uint64) uint64 {
	c := &l.confined
	if c.key == 0 {
		return id
	}
	c.children++
	const mixer = 0x9E3779B97F4A7C15
	return (c.key*mixer+c.children)*mixer | 1<<63
}

// Affect adds to the effects of the running task. Every callback affects [ScriptState].
func (l *Loop) Affect(effects Effects) { l.effects |= effects }

// Ran tells the chooser about the running task, which is about to end.
func (l *Loop) Ran(r Ran) {
	watcher, ok := l.Chooser.(Watcher)
	if !ok {
		return
	}
	if l.confined.key != 0 {
		l.confined.end()
		if l.effects&Platform == 0 {
			r.Key = l.confined.key
		}
		l.confined = confinement{}
	}
	r.Agent = l.ID
	r.Turn = l.task
	r.Effects = l.effects &^ Platform
	r.Start = l.taskStart
	r.End = l.now
	r.Priced = l.Estimated()
	r.Long = r.Priced*(core.SpeedFactor-1) > l.Jitter
	r.Heap = l.Heap
	watcher.Ran(r)
}
