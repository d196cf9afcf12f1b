package agent

import (
	"time"

	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// A Profile is everything that differs between browsers: a policy and a few
// named rules. Start from one of those provided and change what you study.
type Profile struct {
	Name   string
	Policy tasksources.Policy // that of [Spec] if nil
	Rules  Rules
	// UserAgent is navigator.userAgent, by which libraries choose their paths. If empty, it names no browser.
	UserAgent string
}

// orDefaults makes the zero profile [Spec]. Any other keeps its name and rules.
func (p Profile) orDefaults() Profile {
	if p == (Profile{}) {
		return Spec()
	}
	if p.Policy == nil {
		p.Policy = Spec().Policy
	}
	return p
}

// Rules are the points on which a browser departs from the standard, or settles what it leaves open.
type Rules struct {
	Timers tasksources.TimerRules
	Frames rendering.Rules

	// ErrorBeforeMicrotasks fires a throwing callback's error event before its microtasks run.
	ErrorBeforeMicrotasks bool
	// ScriptErrorAfterMicrotasks fires a throwing classic script's error event after its microtasks have run.
	ScriptErrorAfterMicrotasks bool
	// RejectionsBetweenPasses gives unhandledrejection a queue of [tasksources.Queue.BetweenPasses].
	RejectionsBetweenPasses bool
	// OwnAsyncJobs says that the browser orders the jobs of async generators and of top-level await otherwise than the
	// language does. That is not modelled, so a script that uses them is a gap.
	OwnAsyncJobs bool
	// NoSchedulingAPIs hides requestIdleCallback, scheduler and their interfaces from scripts.
	NoSchedulingAPIs bool
	// PortsThroughProcess sends a port's messages by way of another process, even within one agent.
	PortsThroughProcess bool
	// ObserversUntilDry serves, in the same microtask, the records that mutation observers themselves cause.
	ObserversUntilDry bool
	// ObserversInCreationOrder serves mutation observers in the order that they
	// were made, rather than in the order of their first record.
	ObserversInCreationOrder bool
	// IntersectionsInAnyOrder lets a chooser say in which order intersection observers are told.
	IntersectionsInAnyOrder bool
	// Loading says when DOMContentLoaded and load are fired.
	Loading Loading
	// BodySheetsPauseParser stops the parser at a style sheet in the body, until that has loaded.
	BodySheetsPauseParser bool
	// LinksFollowedLater follows a clicked link in a task of its own.
	LinksFollowedLater bool
	// CloseAndSelectInFrame fires a dialog's close event, and a field's select event, in the next frame.
	CloseAndSelectInFrame bool
	// HashesAtOnce settles the promise of crypto.subtle.digest before it is returned, rather than on another thread.
	HashesAtOnce bool
	// MessagesMayWait lets a chooser put a window's messages behind later tasks while the page is loading.
	MessagesMayWait bool
	// BlurOnRemoval fires change and blur at the focused element just before it is removed.
	BlurOnRemoval bool
	// WorkerSyntaxErrorThrows reports a classic worker's syntax error as an exception, rather than as a failure to
	// load.
	WorkerSyntaxErrorThrows bool
	// BriefTransitionsSendEvents sends the events of a CSS transition that is cancelled before any frame has seen it.
	BriefTransitionsSendEvents bool

	// FramePriority is the rendering task's priority at ordinary times.
	FramePriority tasksources.Priority
	// FrameStarvation, if positive, is how long after the last frame the next gets very high priority.
	FrameStarvation time.Duration
	// FrameAfterInput, if positive, gives the frame that answers a click or key
	// the highest priority, and holds other tasks back for it for up to this long.
	FrameAfterInput time.Duration
	// MayWaiveFrameAfterInput lets a chooser run those tasks all the same, as the standard allows.
	MayWaiveFrameAfterInput bool
	// IdleFollowsFrames fixes an idle period's deadline as it starts: at the next
	// frame during an animation, whatever the timers, and otherwise at the next timer.
	IdleFollowsFrames bool
}

// Loading is how the events that end a page's loading compete with other tasks.
type Loading uint8

// The ways of ending a page's loading.
const (
	LoadFirst  Loading = iota // in tasks of their own, which are preferred to others
	LoadInTurn                // in tasks of their own, behind those that are waiting
	LoadAtOnce                // in the task that finishes parsing or fetching
)

// Spec follows the standards to the letter. It allows all that they leave
// open, and by default settles it as browsers do.
func Spec() Profile {
	return Profile{Name: "spec", Policy: tasksources.HighestFirst{}, Rules: Rules{
		Timers:                  tasksources.TimerRules{ClampAbove: 5},
		FrameStarvation:         100 * time.Millisecond,
		FrameAfterInput:         50 * time.Millisecond,
		MayWaiveFrameAfterInput: true,
	}}
}

// Chromium follows recordings of Chromium 156, also where it departs from the standards.
func Chromium() Profile {
	const userAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) " +
		"Chrome/156.0.0.0 Safari/537.36 loopsim"
	return Profile{Name: "chromium", UserAgent: userAgent, Policy: tasksources.StrictPriority{}, Rules: Rules{
		Timers: tasksources.TimerRules{
			ClampAbove:             5,
			MicrotasksInheritLevel: true,
			DueBetweenTasks:        true,
			InDeadlineOrder:        true,
			Intervals:              tasksources.OnGrid,
			HiddenWakeUp:           time.Second, IntensiveWakeUp: time.Minute,
		},
		Frames: rendering.Rules{
			CatchUp:         true,
			InCreationOrder: true,
			ThrottleUnseen:  true,
			StartDelay:      500 * time.Microsecond,
			PresentDelay:    4 * time.Millisecond,
		},
		IdleFollowsFrames:          true,
		ErrorBeforeMicrotasks:      true,
		ObserversInCreationOrder:   true,
		Loading:                    LoadAtOnce,
		BodySheetsPauseParser:      true,
		CloseAndSelectInFrame:      true,
		IntersectionsInAnyOrder:    true,
		HashesAtOnce:               true,
		BlurOnRemoval:              true,
		WorkerSyntaxErrorThrows:    true,
		BriefTransitionsSendEvents: true,
		FrameStarvation:            100 * time.Millisecond,
		FrameAfterInput:            50 * time.Millisecond,
	}}
}

// Firefox follows recordings of Firefox 153, also where it departs from the standards.
func Firefox() Profile {
	const userAgent = "Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0 loopsim"
	return Profile{Name: "firefox", UserAgent: userAgent, Policy: tasksources.StrictPriority{}, Rules: Rules{
		Timers: tasksources.TimerRules{
			ClampAbove: 3, MicrotasksInheritLevel: true, InDeadlineOrder: true, Batch: 4 * time.Millisecond,
			Intervals: tasksources.FromStart, HiddenWakeUp: time.Second,
		},
		ErrorBeforeMicrotasks:    true,
		ObserversInCreationOrder: true,
		Loading:                  LoadInTurn,
		LinksFollowedLater:       true,
		MessagesMayWait:          true,
		FramePriority:            tasksources.VeryHigh,
	}}
}

// WebKit follows recordings of WebKitGTK 2.50, also where it departs from the standards. It is not Safari, which has
// the same engine on another run loop, display and network.
func WebKit() Profile {
	const userAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/605.1.15 (KHTML, like Gecko) " +
		"Version/60.5 Safari/605.1.15 loopsim"
	return Profile{Name: "webkit", UserAgent: userAgent, Policy: tasksources.Batches{}, Rules: Rules{
		Timers: tasksources.TimerRules{
			ClampAbove: 9, MicrotasksInheritLevel: true, InDeadlineOrder: true,
			Intervals: tasksources.FromStart, LeastRepeat: time.Millisecond, RepeatClampAbove: 4,
		},
		Frames:                     rendering.Rules{InCreationOrder: true},
		ScriptErrorAfterMicrotasks: true,
		RejectionsBetweenPasses:    true,
		OwnAsyncJobs:               true,
		NoSchedulingAPIs:           true,
		PortsThroughProcess:        true,
		ObserversUntilDry:          true,
		ObserversInCreationOrder:   true,
		Loading:                    LoadAtOnce,
		WorkerSyntaxErrorThrows:    true,
	}}
}
