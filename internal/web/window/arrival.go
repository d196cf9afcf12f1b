package window

import (
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/trace"
)

// clockTick is the least time that a script can tell from 0.
const clockTick = 100 * time.Microsecond

// arrive records how the window's document has come. timing has no response if that took no request.
func (w *Window) arrive(timing fetch.Timing, kind timeline.NavigationType) {
	if timing.Response == nil {
		now := w.Loop.Now()
		timing = fetch.Timing{Start: now, FinalStart: now, Headers: now, End: now}
		timing.Response = &network.Response{URL: w.Origin + "/", Status: 200, Type: "text/html"}
	}
	// Libraries take a response at time 0 for one that has not come.
	timing.Headers = max(timing.Headers, timing.Start+clockTick)
	timing.End = max(timing.End, timing.Headers)
	timing.Initiator = fetch.Initiator{Type: "navigation"}
	if timing.Response.Header != nil {
		csp.Enforce(w.Document, timing.Response.Header.Get("content-security-policy"))
	}
	w.Navigation = &timeline.Navigation{
		Resource: timeline.NewResource(timing, OriginOf(timing.Response.URL)),
		Type:     kind,
		Start:    timing.Start,
		Reached:  w.Loader.Milestones,
	}
}

// Load starts to parse the top-level page, whose file has a size.
func (w *Window) Load(markup string, size int) error {
	w.Navigation.BodySize = size
	w.Navigation.TransferSize += size
	w.Frame.page.foresee([]byte(markup))
	return w.Loader.Load(markup)
}

// Commit charges for what a browser does before it parses the top-level page. That is many short tasks, which no script
// can come between, so they are in the trace but take no turn of the loop.
func (w *Window) Commit() {
	if w.Loop.FirstRelease {
		return // its pages started at 0
	}
	w.Loop.SkipTo(max(w.Frame.page.Arrival.End, w.Loop.Now()))
	task := trace.TaskStart{Source: "navigation", Name: "commit navigation"}
	for range cost.NavigationTasks {
		task.Queued = w.Loop.Now()
		w.Loop.Emit(nil, task)
		w.Loop.Work(cost.Navigation, 1)
		end := trace.TaskEnd{Source: task.Source, Name: task.Name, Start: task.Queued}
		end.Estimated = w.Loop.Now() - end.Start
		w.Loop.Emit(nil, end)
	}
	// The page starts at a refresh, so that its order against frames does not depend on that price.
	interval := w.Agent.Rendering.Interval()
	w.Loop.SkipTo((w.Loop.Now() + interval - 1).Truncate(interval))
}
