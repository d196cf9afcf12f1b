package chrome

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/loopsim/loopsim/internal/jsonfile"
	"github.com/loopsim/loopsim/trace"
)

type rawEvent struct {
	Name          string
	Ph            string
	Ts, Dur, Tdur float64
	Pid, Tid      float64 // a tool that rewrites a trace may turn 1 into 1.0
	ID            json.RawMessage
	Args          json.RawMessage
}

type rawArgs struct {
	Name         string
	ElementCount float64
	BeginData    struct{ DirtyObjects float64 }
	Data         struct {
		callFrame
		frameInfo
		StackTrace []callFrame

		Frame, Name, Source, Type, Priority, Target, NodeName, Message, DocumentLoaderURL string

		ID, TimerID, TaskID, RequestID, TraceID, InteractionID json.RawMessage

		Timeout *float64

		Delay, Duration, TimeStamp, ProcessingStart, ProcessingEnd, Size, Score float64

		SingleShot     *bool
		HadRecentInput bool `json:"had_recent_input"`
		rawChunk
	}
}

type callFrame struct {
	URL, FunctionName        string
	LineNumber, ColumnNumber int
}

type frameInfo struct {
	ProcessID            int
	Parent               string
	IsOutermostMainFrame *bool
}

// isTop reports whether a frame is the page. An old trace says so by giving it no parent.
func (f frameInfo) isTop() bool {
	return f.Parent == "" && (f.IsOutermostMainFrame == nil || *f.IsOutermostMainFrame)
}

// kept are the names of the events that bear on the loop.
var kept = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(`RunTask BeginMainThreadFrame EventTiming EventDispatch TimeStamp
		FunctionCall EvaluateScript v8.evaluateModule RunMicrotasks ParseHTML XHRLoad XHRReadyStateChange
		TimerInstall TimerRemove TimerFire RequestAnimationFrame FireAnimationFrame RequestIdleCallback FireIdleCallback
		SchedulePostTaskCallback RunPostTaskCallback ScheduleYieldContinuation RunYieldContinuation
		SchedulePostMessage HandlePostMessage ResourceSendRequest ResourceReceiveResponse ResourceReceivedData
		ResourceFinish ScheduleStyleRecalculation InvalidateLayout UpdateLayoutTree Layout
		largestContentfulPaint::Candidate LayoutShift navigationStart BeginFrame DrawFrame DroppedFrame
		thread_name TracingStartedInBrowser FrameCommittedInBrowser ProcessReadyInBrowser Profile ProfileChunk`) {
		names[name] = true
	}
	return names
})

// keptPhases leave out the ends of pairs, and the flows that share their names.
var keptPhases = []string{"X", "I", "i", "R", "n", "b", "M", "P"}

func (e *rawEvent) isKept() bool { return kept()[e.Name] && slices.Contains(keptPhases, e.Ph) }

type threadID struct{ process, thread int }

// A collection has the events of every thread, since only the end of a file may say which is the page's.
type collection struct {
	events   map[threadID][]Event
	frames   map[int][]Event // by process, since its compositor has them
	mains    map[threadID]bool
	pages    map[int]string    // the URL that each process last had at the top
	tops     map[string]string // and that of each top-level frame
	profiles map[profileID]*rawProfile
	sites    map[trace.Site]*trace.Site
	started  time.Duration

	count, samples int
}

func newCollection() *collection {
	return &collection{
		events:   map[threadID][]Event{},
		frames:   map[int][]Event{},
		mains:    map[threadID]bool{},
		pages:    map[int]string{},
		tops:     map[string]string{},
		profiles: map[profileID]*rawProfile{},
		sites:    map[trace.Site]*trace.Site{},
	}
}

// duration converts a number of some unit. It keeps any sum of a few from overflowing.
func duration(n float64, unit time.Duration) time.Duration {
	const most = 1 << 60
	return time.Duration(math.Round(min(max(n*float64(unit), -most), most)))
}

func (c *collection) add(raw *rawEvent) {
	if !raw.isKept() {
		return
	}
	var args rawArgs
	if len(raw.Args) > len("{}") {
		_ = jsonfile.Unmarshal(raw.Args, &args) // it is JSON, and a field of another type is left at zero
	}
	thread := threadID{int(raw.Pid), int(raw.Tid)}
	switch raw.Name {
	case "thread_name":
		if args.Name == "CrRendererMain" {
			c.mains[thread] = true
		}
	case "TracingStartedInBrowser", "FrameCommittedInBrowser", "ProcessReadyInBrowser":
		c.addFrames(raw)
	case "Profile", "ProfileChunk":
		c.addProfile(raw, &args.Data.rawChunk)
	case "BeginFrame", "DrawFrame", "DroppedFrame":
		c.frames[thread.process] = append(c.frames[thread.process], c.convert(raw, &args))
	default:
		c.events[thread] = append(c.events[thread], c.convert(raw, &args))
	}
	c.count++
}

func (c *collection) addFrames(raw *rawEvent) {
	type frame struct {
		frameInfo
		Frame, URL string
	}
	var args struct {
		Data struct {
			frame
			Frames []frame
		}
	}
	_ = jsonfile.Unmarshal(raw.Args, &args) // as above
	for _, f := range append(args.Data.Frames, args.Data.frame) {
		if f.URL != "" && f.isTop() {
			c.tops[f.Frame] = f.URL
		}
		// A frame may commit before its process is ready, which a later event then names.
		if url := c.tops[f.Frame]; url != "" && f.ProcessID != 0 {
			c.pages[f.ProcessID] = url
		}
	}
	if raw.Name == "TracingStartedInBrowser" {
		c.started = duration(raw.Ts, time.Microsecond)
	}
}

func (c *collection) convert(raw *rawEvent, args *rawArgs) Event {
	data := &args.Data
	e := Event{
		Name:     raw.Name,
		Start:    duration(raw.Ts, time.Microsecond),
		Duration: duration(max(raw.Dur, 0), time.Microsecond),
		Type:     cmp.Or(data.Type, data.Priority, data.Source),
		Label:    cmp.Or(data.Target, data.NodeName, data.Message, data.DocumentLoaderURL, data.URL, data.Name),
		Site:     c.site(data.callFrame),
		Delay:    min(duration(max(data.Delay, 0), time.Millisecond), maxSpan),
		Repeats:  data.SingleShot != nil && !*data.SingleShot,
		Amount:   max(args.ElementCount, args.BeginData.DirtyObjects, data.Size, data.Score),
	}
	if data.Timeout != nil {
		e.Delay = min(duration(max(*data.Timeout, 0), time.Millisecond), maxSpan)
	} else if raw.Name == "TimerInstall" {
		e.Delay = -1
	}
	if raw.Tdur > 0 {
		e.Blocked = max(e.Duration-duration(raw.Tdur, time.Microsecond), 0)
	}
	if len(data.StackTrace) > 0 && raw.Name != "FunctionCall" && raw.Name != "EvaluateScript" {
		e.Site = c.site(data.StackTrace[0])
	}
	// Each frame numbers its own timers and callbacks.
	if id := slices.Concat(data.ID, data.TimerID, data.TaskID); len(id) > 0 {
		e.ID = fmt.Sprintf("%s %s", id, data.Frame)
	} else {
		e.ID = string(slices.Concat(data.RequestID, data.TraceID, data.InteractionID))
	}
	switch raw.Name {
	case "EventTiming":
		e.Duration = duration(max(data.Duration, 0), time.Millisecond)
		e.ProcessingStart = e.Start + duration(max(data.ProcessingStart-data.TimeStamp, 0), time.Millisecond)
		e.ProcessingEnd = max(e.Start+duration(data.ProcessingEnd-data.TimeStamp, time.Millisecond), e.ProcessingStart)
	case "navigationStart", "largestContentfulPaint::Candidate", "LayoutShift":
		if !data.isTop() || data.HadRecentInput {
			e.Name = ""
		}
	}
	return e
}

// site returns the one site for a place, or nil if that is in no script.
func (c *collection) site(f callFrame) *trace.Site {
	site := trace.Site{URL: f.URL, Function: f.FunctionName, Line: f.LineNumber, Column: f.ColumnNumber}
	if f.URL == "" {
		return nil
	}
	if c.sites[site] == nil {
		c.sites[site] = new(site)
	}
	return c.sites[site]
}
