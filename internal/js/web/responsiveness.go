package web

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/trace"
)

// inputs is what event timing has counted.
type inputs struct {
	counts       map[string]int
	interactions int
	latest       int // the number of the latest, which counts those of the page's other windows too
	sawFirst     bool
}

var timedEvents = strings.Fields(`auxclick click contextmenu dblclick mousedown mouseenter mouseleave mouseout
	mouseover mouseup pointerover pointerenter pointerdown pointerup pointercancel pointerout pointerleave
	gotpointercapture lostpointercapture touchstart touchend touchcancel keydown keypress keyup beforeinput input
	compositionstart compositionupdate compositionend dragstart dragend dragenter dragleave dragover drop`)

func (r *Realm) inputs() *inputs {
	return stateOf(r, func() *inputs { return &inputs{counts: map[string]int{}} })
}

func (i *inputs) countPairs() []any {
	return sequences.Map(timedEvents, func(name string) any { return []any{name, i.counts[name]} })
}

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

// A startUp is a window whose timeline still waits for its first paint or its load event.
type startUp struct {
	r          *Realm
	navigation *timeline.Entry
	painted    bool
}

func (r *Realm) startTimeline() {
	r.timeline().Clear("navigation", func(*timeline.Entry) bool { return true })
	navigation := &timeline.Entry{Name: r.global.Document.URL, Type: "navigation", Detail: r.navigationDetails()}
	r.timeline().Add(navigation)
	if !r.window.Loader.Showing() {
		r.starting = append(r.starting, &startUp{r: r, navigation: navigation})
	}
}

// read reports whether nothing is left to wait for.
func (s *startUp) read(e trace.Event) (over bool) {
	r := s.r
	switch e.Data.(type) {
	case trace.Frame:
		if !s.painted {
			s.painted = true
			r.timeline().Add(r.newEntry("first-paint", "paint", responsiveness.Span{Start: e.Time}, nil))
			r.timeline().Add(r.newEntry("first-contentful-paint", "paint", responsiveness.Span{Start: e.Time}, nil))
		}
	case trace.TaskEnd:
		if end, loaded := r.window.Loader.Milestones["loadEventEnd"]; loaded {
			s.navigation.Duration = webidl.Milliseconds(r.timestamp(end))
			return s.painted || r.global.Discarded()
		}
	}
	return r.global.Discarded()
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

// https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming
func (r *Realm) navigationDetails() dict {
	details := dict{{"type", "navigate"}, {"activationStart", 0}, {"redirectCount", 0}, {"workerStart", 0}}
	for _, name := range slices.Concat(timeline.StartMilestones, timeline.LaterMilestones) {
		details = append(details, member{name, func() any {
			at, _ := r.milestone(name)
			return at
		}})
	}
	return details
}

func (r *Realm) newEntry(name, entryType string, span responsiveness.Span, details dict) *timeline.Entry {
	return &timeline.Entry{
		Name: name, Type: entryType, Start: webidl.Milliseconds(r.timestamp(span.Start)),
		Duration: webidl.Milliseconds(span.Duration.Truncate(clockResolution)), Detail: details,
	}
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
		{"containerSrc", e.Attr("src")},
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
		invoker, invokerType := describeInvoker(s.Invoker, site.URL)
		return r.newEntry("script", "script", s.Span, dict{
			{"invoker", invoker}, {"invokerType", invokerType}, {"executionStart", r.timestamp(s.Start)},
			{"sourceURL", site.URL},
			{"sourceFunctionName", site.Function}, {"sourceCharPosition", r.rt.Offset(s.Site)}, {"pauseDuration", 0},
			{"forcedStyleAndLayoutDuration", s.ForcedLayout.Truncate(time.Millisecond)},
			{"windowAttribution", string(r.window.RelationOf(r.realmLabelled(s.Document).window))},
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

// Interaction ids rise by this step from a start, as Chromium's do. Libraries count interactions by it.
const firstInteractionID, interactionIDStep = 1000, 7

// https://w3c.github.io/event-timing/#sec-dispatch-pending
func (r *Realm) addEventTiming(e responsiveness.Event) {
	seen := r.inputs()
	id := 0
	seen.counts[e.Type]++
	if e.Interaction > 0 {
		id = firstInteractionID + interactionIDStep*e.Interaction
	}
	if e.Interaction > seen.latest {
		seen.latest = e.Interaction
		seen.interactions++
	}
	add := func(entryType string) {
		target := e.Node
		r.timeline().Add(r.newEntry(e.Type, entryType, responsiveness.Span{Start: e.Start, Duration: e.Rounded()}, dict{
			{"processingStart", r.timestamp(e.ProcessingStart)}, {"processingEnd", r.timestamp(e.ProcessingEnd)},
			{"cancelable", e.Cancelable}, {"interactionId", id},
			{"target", func() any {
				return nodeIf(target != nil && target.IsConnected() && target.Root().Shadow() == nil, target)
			}},
		}))
	}
	add("event")
	if !seen.sawFirst && slices.Contains([]string{"pointerdown", "mousedown", "keydown", "click"}, e.Type) {
		seen.sawFirst = true
		add("first-input")
	}
}
