// Package replay runs the tasks of a Chrome trace on the model of the event loop, to answer "what if?".
//
// A [Workload] has each task's real duration, and what caused it. In a replay a task arrives when its cause and its
// delay say so, input keeps its time, and frames, intervals and debounced timers follow the loop's rules again. It
// runs on a Go-only agent, so any [tasksources.Policy] can be tried on a real page's work.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
)

// A Question is what is different in a replay. The zero value changes nothing.
type Question struct {
	CPU    float64            // how many times slower than the device that made the trace
	Hz     float64            // the display's refresh rate
	Policy tasksources.Policy // in place of the profile's
	// Profile, if it has a name, gives the rules in place of [agent.Chromium].
	Profile agent.Profile

	// Display takes the place of Hz. It also says when each frame is shown, which the trace does otherwise.
	Display display.Display
	// Prepare is given the agent before it runs, to add work of your own. That must end: see [Workload.End].
	Prepare func(*agent.Agent)

	// Without has patterns of URLs, in which * stands for any text. Those scripts never run, nor what they queued.
	Without []string
	// Scale has names of functions. Each takes that share of its time, with what it calls.
	Scale map[string]float64
	// Split has names of functions. Each yields to the loop after every such stretch of its time.
	Split map[string]time.Duration
}

// IsZero reports whether the question changes nothing.
func (q Question) IsZero() bool {
	sameDevice := cmp.Or(q.CPU, 1) == 1 && q.Hz == 0 && q.Display == nil
	sameBrowser := q.Policy == nil && q.Profile.Name == ""
	return sameDevice && sameBrowser && q.Prepare == nil && len(q.Without)+len(q.Scale)+len(q.Split) == 0
}

// A Workload is a recording, with the cause of each task rebuilt. Several replays of one can run at a time.
type Workload struct {
	// FromInput puts a [trace.Mark] before the first interaction, so that a report starts there.
	FromInput bool

	recording *chrome.Recording
	segments  []segment
	tasks     []*task
	roots     []*link // what comes at its own time
	end       time.Duration

	interactions int
	inferred     time.Duration // the work whose cause the trace lacks

	mutex     sync.Mutex
	unchanged map[bool]unchanged // by FromInput
}

// New rebuilds the tasks of a recording.
func New(recording *chrome.Recording) *Workload {
	w := &Workload{recording: recording}
	w.findTasks()
	w.findSegments()
	w.findCauses()
	return w
}

// Run plays the workload, and passes its events to a reader. With nothing changed, those are the recorded ones.
// It fails if the question is out of range, or has a name or a pattern that matches nothing.
func (w *Workload) Run(q Question, reader trace.Reader) error {
	if err := w.check(q); err != nil {
		return err
	}
	if q.IsZero() {
		w.playRecorded(reader)
	} else {
		w.simulate(q, reader)
	}
	return nil
}

// End returns when the recording ends.
func (w *Workload) End() time.Duration { return w.end }

// FrameInterval returns the least time between refreshes of the display in a replay.
func (w *Workload) FrameInterval(q Question) time.Duration {
	if q.Display != nil {
		return q.Display.Interval()
	}
	if q.Hz > 0 {
		return time.Duration(float64(time.Second) / q.Hz)
	}
	return cmp.Or(w.recording.FrameInterval, time.Second/60)
}

func (w *Workload) check(q Question) error {
	if !(q.CPU == 0 || q.CPU >= 0.01 && q.CPU <= 100) || !(q.Hz == 0 || q.Hz >= 1 && q.Hz <= 1000) {
		return errors.New("a replay needs a cpu between 0.01 and 100, and a rate between 1 and 1000 Hz")
	}
	if q.Display != nil && (q.Display.Interval() < time.Millisecond || q.Display.Interval() > time.Second) {
		return errors.New("a replay needs a display of between 1 and 1000 Hz")
	}
	if w.FromInput && w.interactions == 0 {
		return errors.New("the trace has no interaction to measure from")
	}
	for _, pattern := range q.Without {
		if !w.ran(func(site *trace.Site) bool { return matches(pattern, site.URL) }) {
			return fmt.Errorf("no script that ran has a URL like %q", pattern)
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(q.Scale)), slices.Sorted(maps.Keys(q.Split))) {
		stretch, isSplit := q.Split[name]
		switch {
		case !(q.Scale[name] >= 0 && q.Scale[name] <= 100):
			return fmt.Errorf("the share of %q must be between 0 and 100", name)
		case isSplit && stretch < time.Millisecond:
			return fmt.Errorf("the stretch of %q must be at least 1ms", name)
		case !w.ran(func(site *trace.Site) bool { return site.Function == name }):
			return fmt.Errorf("the trace shows no function named %q", name)
		}
	}
	return nil
}

func (w *Workload) ran(wanted func(*trace.Site) bool) bool {
	return slices.ContainsFunc(w.segments, func(s segment) bool { return slices.ContainsFunc(s.stack, wanted) })
}

func (q Question) profile() agent.Profile {
	profile := q.Profile
	if profile.Name == "" {
		profile = agent.Chromium()
	}
	if q.Policy != nil {
		profile.Policy = q.Policy
	}
	return profile
}
