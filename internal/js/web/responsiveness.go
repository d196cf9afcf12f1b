package web

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/trace"
)

// inputs is what event timing has counted.
type inputs struct {
	counts       map[string]int
	interactions int
	sawFirst     bool
}

var timedEvents = strings.Fields(
	`auxclick click contextmenu dblclick mousedown mouseenter mouseleave mouseout mouseover mouseup
	pointerover pointerenter pointerdown pointerup pointercancel pointerout pointerleave gotpointercapture lostpointercapture
	touchstart touchend touchcancel keydown keypress keyup beforeinput input compositionstart compositionupdate compositionend
	dragstart dragend dragenter dragleave dragover drop`,
)

func (r *Realm) inputs() *inputs {
	return stateOf(r, func() *inputs { return &inputs{counts: map[string]int{}} })
}

func (i *inputs) countPairs() []any {
	return sequences.Map(timedEvents, func(name string) any { return []any{name, i.counts[name]} })
}

// monitorPerformance feeds the window's timeline from its trace.
func (r *Realm) monitorPerformance() {
	monitor := &responsiveness.Monitor{
		Agent:       r.loop.ID,
		OnLongTask:  r.addLongTask,
		OnLongFrame: r.addLongFrame,
		OnEvent:     r.addEventTiming,
		Target:      r.window.User.Target,
	}
	navigation := &timeline.Entry{Name: r.global.Document.URL, Type: "navigation", Detail: r.navigationDetails()}
	r.timeline().Add(navigation)
	painted := false
	r.loop.Trace = trace.Tee(r.loop.Trace, func(e trace.Event) {
		monitor.Read(e)
		if _, isFrame := e.Data.(trace.Frame); isFrame && !painted {
			painted = true
			for _, name := range []string{"first-paint", "first-contentful-paint"} {
				r.timeline().Add(r.newEntry(name, "paint", responsiveness.Span{Start: e.Time}, nil))
			}
		} else if _, ended := e.Data.(trace.TaskEnd); ended && navigation.Duration == 0 {
			navigation.Duration = webidl.Milliseconds(r.timestamp(r.window.Loader.Milestones["loadEventEnd"]))
		}
	})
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
func (r *Realm) addLongTask(task responsiveness.Task) {
	attribution := r.newEntry("unknown", "taskattribution", responsiveness.Span{}, dict{
		{"containerType", "window"}, {"containerSrc", ""}, {"containerId", ""}, {"containerName", ""},
	})
	task.Duration = task.Duration.Truncate(time.Millisecond)
	r.timeline().Add(r.newEntry("self", "longtask", task.Span, dict{{"attribution", entryList{attribution}}}))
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
			{"forcedStyleAndLayoutDuration", s.ForcedLayout.Truncate(time.Millisecond)}, {"windowAttribution", "self"},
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
		seen.interactions = max(seen.interactions, e.Interaction)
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
