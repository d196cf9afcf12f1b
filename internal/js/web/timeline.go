package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

// An entryInterface is the interface of some types of entry.
type entryInterface struct {
	name, types string
	details     string // its own attributes, if they are in a dict that is the entry's Detail
}

// https://w3c.github.io/timing-entrytypes-registry/
var entryInterfaces = []entryInterface{
	{"PerformanceMark", "mark", "detail"},
	{"PerformanceMeasure", "measure", "detail"},
	{"PerformanceNavigationTiming", "navigation", ""},
	{"PerformanceResourceTiming", "resource navigation", ""},
	{"PerformancePaintTiming", "paint", "paintTime presentationTime"},
	{
		"LargestContentfulPaint", "largest-contentful-paint",
		"paintTime presentationTime renderTime loadTime size id url element",
	},
	{"LayoutShift", "layout-shift", "value hadRecentInput lastInputTime sources"},
	{"VisibilityStateEntry", "visibility-state", ""},
	{"PerformanceLongTaskTiming", "longtask", "attribution"},
	{"TaskAttributionTiming", "taskattribution", "containerType containerSrc containerId containerName"},
	{"PerformanceEventTiming", "event first-input", "processingStart processingEnd cancelable interactionId target"},
	{
		"PerformanceLongAnimationFrameTiming", "long-animation-frame",
		"renderStart styleAndLayoutStart blockingDuration firstUIEventTimestamp scripts",
	},
	{
		"PerformanceScriptTiming", "script",
		`invoker invokerType executionStart sourceURL sourceFunctionName sourceCharPosition pauseDuration
		forcedStyleAndLayoutDuration windowAttribution window`,
	},
}

func (i entryInterface) has(e *timeline.Entry) bool {
	return i.types == e.Type || strings.Contains(i.types, " ") && slices.Contains(strings.Fields(i.types), e.Type)
}

type entryList []*timeline.Entry

func (entryList) InterfaceName() string { return "PerformanceObserverEntryList" }

// A frozenList is a detail that scripts get as a frozen array.
type frozenList []any

func (r *Realm) newEntry(name, entryType string, span responsiveness.Span, details dict) *timeline.Entry {
	return &timeline.Entry{
		Name: name, Type: entryType, Start: webidl.Milliseconds(r.timestamp(span.Start)),
		Duration: webidl.Milliseconds(span.Duration.Truncate(clockResolution)), Detail: details,
	}
}

// entry returns an entry's one object.
func (r *Realm) entry(e *timeline.Entry) value {
	if object := entryObject(e); object != nil {
		return object.Value()
	}
	own := slices.IndexFunc(entryInterfaces, func(i entryInterface) bool { return i.has(e) })
	return r.attachEntry(r.Interface(entryInterfaces[own].name).Prototype, e)
}

// entryObject is nil if the entry has none.
func entryObject(e *timeline.Entry) *engine.Object {
	if w, ok := e.Wrapper.(*wrapper); ok {
		return w.object
	}
	return nil
}

func (r *Realm) attachEntry(prototype value, e *timeline.Entry) value {
	object := r.attach(prototype, e)
	e.Wrapper = r.keep(object)
	details, _ := e.Detail.(dict)
	for _, m := range details {
		switch detail := m.Value.(type) {
		case entryList:
			object.SetSlot(m.Name, r.entries(detail).Freeze())
		case frozenList:
			object.SetSlot(m.Name, r.ToJS([]any(detail)).Freeze())
		case func() any: // it can change
		default:
			object.SetSlot(m.Name, r.ToJS(detail))
		}
	}
	return object.Value()
}

func (r *Realm) entries(entries []*timeline.Entry) value {
	return r.rt.Array(sequences.Map(entries, r.entry)...)
}

// https://w3c.github.io/performance-timeline/
func declareTimeline(s *webidl.Set) {
	declare(s, "PerformanceEntry", func(c class[*timeline.Entry]) {
		c.Get("name", func(e *timeline.Entry) any { return e.Name })
		c.Get("entryType", func(e *timeline.Entry) any { return e.Type })
		c.Get("startTime", func(e *timeline.Entry) any { return e.Start })
		c.Get("duration", func(e *timeline.Entry) any { return e.Duration })
		// Only a soft navigation would start another, and those are not modelled.
		c.Fixed(dict{{"navigationId", 1}})
	})
	for _, i := range entryInterfaces {
		d := declare(s, i.name, func(c class[*timeline.Entry]) { defineEntryDetails(c, i.details) })
		d.Accepts = func(native any) bool { return i.has(native.(*timeline.Entry)) }
	}
	extend(s, "PerformanceMark", func(c class[*timeline.Entry]) {
		c.ConstructWith(func(a call, prototype value) value { return c.r.attachEntry(prototype, c.r.newMark(a)) })
	})
	extend(s, "PerformanceResourceTiming", defineResourceTiming)
	extend(s, "PerformanceNavigationTiming", defineNavigationTiming)
	declare(s, "PerformanceServerTiming", defineServerTiming)
	declare(s, "LayoutShiftAttribution", defineShiftSource)
	declare(s, "EventCounts", defineEventCounts)
	declare(s, "PerformanceObserver", definePerformanceObserver)
	declare(s, "PerformanceObserverEntryList", func(c class[entryList]) {
		defineEntryQueries(c, func(l entryList) []*timeline.Entry { return l })
	})
}

func defineEntryDetails(c class[*timeline.Entry], attributes string) {
	for name := range strings.FieldsSeq(attributes) {
		c.Stored(name, func(e *timeline.Entry, object *engine.Object) any {
			for _, m := range e.Detail.(dict) {
				if get, changes := m.Value.(func() any); changes && m.Name == name {
					return get()
				}
			}
			v, _ := object.Slot(name)
			return v
		}, nil)
	}
}

func defineEntryQueries[T any](c class[T], all func(T) []*timeline.Entry) {
	none := c.r.rt.Undefined()
	c.Method("getEntries", func(self T, _ call) any { return c.r.filterEntries(all(self), none, none) })
	c.Method("getEntriesByType", func(self T, a call) any { return c.r.filterEntries(all(self), none, a.Arg(0)) })
	c.Method("getEntriesByName", func(self T, a call) any { return c.r.filterEntries(all(self), a.Arg(0), a.Arg(1)) })
}

// filterEntries returns those that have a name and a type, either of which may be undefined.
func (r *Realm) filterEntries(all []*timeline.Entry, name, entryType value) value {
	wantedName := webidl.Optional(name, value.String)
	wantedType := webidl.Optional(entryType, value.String)
	return r.entries(timeline.Sorted(all, func(e *timeline.Entry) bool {
		return (wantedName == nil || *wantedName == e.Name) && (wantedType == nil || *wantedType == e.Type)
	}))
}
