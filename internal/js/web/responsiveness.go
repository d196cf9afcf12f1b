package web

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/trace"
)

// monitorPerformance feeds the timelines of the agent's windows from its trace.
func (rn *runtime) monitorPerformance() {
	monitor := &responsiveness.Monitor{
		Agent:       rn.loop.ID,
		OnLongTask:  rn.reportLongTask,
		OnLongFrame: rn.first.addLongFrame,
		OnEvent:     func(e responsiveness.Event) { rn.realmLabelled(e.Document).addEventTiming(e) },
		Target:      rn.first.window.User.Target,
	}
	rn.loop.Trace = trace.Tee(rn.loop.Trace, func(e trace.Event) {
		monitor.Read(e)
		if len(rn.starting) > 0 {
			rn.starting = slices.DeleteFunc(rn.starting, func(s *startUp) bool { return s.read(e) })
		}
	})
}

// windowRealms returns the realms of the agent's active windows, each before those inside it.
func (rn *runtime) windowRealms(w *window.Window) (realms []*Realm) {
	if r := rn.realms[w.Global]; r != nil {
		realms = append(realms, r)
	}
	for _, f := range w.Frames {
		if f.IsLocal() {
			realms = append(realms, rn.windowRealms(f.Window)...)
		}
	}
	return realms
}

// realmLabelled returns the realm of the window that the trace names so, or the first if that is gone.
func (rn *runtime) realmLabelled(label *trace.Document) *Realm {
	for _, r := range rn.windowRealms(rn.first.window) {
		if r.window.Label == label {
			return r
		}
	}
	return rn.first
}

// https://w3c.github.io/longtasks/#report-long-tasks
func (rn *runtime) reportLongTask(task responsiveness.Task) {
	task.Duration = task.Duration.Truncate(time.Millisecond)
	culprit := rn.realmLabelled(task.Document).window
	if len(task.Documents) > 0 {
		culprit = rn.realmLabelled(task.Documents[0]).window
	}
	for _, r := range rn.windowRealms(rn.first.window) {
		name := longTaskNames[r.window.RelationOf(culprit)]
		container := culprit.Frame.Container
		if len(task.Documents) > 1 {
			name = "multiple-contexts"
		}
		if len(task.Documents) > 1 || !culprit.Frame.IsLocal() {
			container = nil
		}
		attribution := r.newEntry("unknown", "taskattribution", responsiveness.Span{}, describeContainer(container))
		r.timeline().Add(r.newEntry(name, "longtask", task.Span, dict{{"attribution", entryList{attribution}}}))
	}
}

var longTaskNames = map[window.Relation]string{
	window.Self:       "self",
	window.Ancestor:   "same-origin-ancestor",
	window.Descendant: "same-origin-descendant",
	window.Unrelated:  "same-origin",
}

func describeContainer(e node) dict {
	if e == nil {
		return dict{{"containerType", "window"}, {"containerSrc", ""}, {"containerId", ""}, {"containerName", ""}}
	}
	return dict{
		{"containerType", e.Name().Local},
		{"containerSrc", e.Attr(elements.FrameAttribute(e))},
		{"containerId", e.Attr("id")},
		{"containerName", e.Attr("name")},
	}
}

// https://w3c.github.io/long-animation-frames/#queue-a-long-animation-frame-entry
func (r *Realm) addLongFrame(frame responsiveness.LongFrame) {
	scripts := sequences.Map(frame.Scripts, func(s responsiveness.Script) *timeline.Entry {
		var site trace.Site
		if s.Site != nil {
			site = *s.Site
		}
		owner := r.realmLabelled(s.Document).window
		invoker, invokerType := describeInvoker(s.Invoker, site.URL)
		span := responsiveness.Span{Start: s.Start, Duration: s.Duration}
		return r.newEntry("script", "script", span, dict{
			{"invoker", invoker}, {"invokerType", invokerType}, {"executionStart", r.timestamp(s.Start)},
			{"sourceURL", site.URL},
			{"sourceFunctionName", site.Function}, {"sourceCharPosition", r.rt.Offset(s.Site)}, {"pauseDuration", 0},
			{"forcedStyleAndLayoutDuration", s.ForcedLayout.Truncate(time.Millisecond)},
			{"windowAttribution", string(r.window.RelationOf(owner))},
			{"window", func() any { return owner.Frame }},
		})
	})
	r.timeline().Add(r.newEntry("long-animation-frame", "long-animation-frame", frame.Span, dict{
		{"renderStart", r.timestamp(frame.RenderStart)}, {"styleAndLayoutStart", r.timestamp(frame.LayoutStart)},
		{"blockingDuration", frame.Blocking.Truncate(clockResolution)},
		{"firstUIEventTimestamp", r.timestamp(frame.FirstInput)},
		{"scripts", entryList(scripts)},
	}))
}

// https://w3c.github.io/long-animation-frames/#dom-performancescripttiming-invoker
func describeInvoker(name, url string) (invoker, invokerType string) {
	switch name {
	case "script":
		return url, "classic-script"
	case "module script":
		return url, "module-script"
	case "setTimeout", "setInterval":
		return "TimerHandler:" + name, "user-callback"
	case "requestAnimationFrame":
		return "FrameRequestCallback", "user-callback"
	case "requestIdleCallback":
		return "IdleRequestCallback", "user-callback"
	case "scheduler.postTask":
		return "SchedulerPostTaskCallback", "user-callback"
	case "await", "promise reaction":
		return "Promise.resolve", "resolve-promise"
	}
	if strings.Contains(name, ".on") {
		return strings.Replace(name, "Window.", "DOMWindow.", 1), "event-listener"
	}
	return name + "Callback", "user-callback"
}
