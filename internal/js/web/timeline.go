package web

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

// entryInterfaces lists each type of entry with its interface and that interface's own attributes, which are in the
// entry's Detail.
var entryInterfaces = sortedMap[[2]string]{
	"mark":            {"PerformanceMark", "detail"},
	"measure":         {"PerformanceMeasure", "detail"},
	"paint":           {"PerformancePaintTiming"},
	"longtask":        {"PerformanceLongTaskTiming", "attribution"},
	"taskattribution": {"TaskAttributionTiming", "containerType containerSrc containerId containerName"},
	"event":           {"PerformanceEventTiming", "processingStart processingEnd cancelable interactionId target"},
	"first-input":     {"PerformanceEventTiming"},
	"long-animation-frame": {
		"PerformanceLongAnimationFrameTiming",
		"renderStart styleAndLayoutStart blockingDuration firstUIEventTimestamp scripts",
	},
	"script": {
		"PerformanceScriptTiming", `invoker invokerType executionStart sourceURL sourceFunctionName sourceCharPosition
		pauseDuration forcedStyleAndLayoutDuration windowAttribution`,
	},
	"navigation": {"PerformanceNavigationTiming", "type activationStart redirectCount workerStart " +
		strings.Join(timeline.StartMilestones[1:len(timeline.StartMilestones)-1], " ") + " " +
		strings.Join(timeline.LaterMilestones, " ")},
}

var observableTypes = map[idl.Exposure][]string{
	idl.InWindow: {
		"event", "first-input", "long-animation-frame", "longtask", "mark", "measure", "navigation", "paint",
	},
	idl.InWorker: {"mark", "measure"},
}

type entryList []*timeline.Entry

func (entryList) InterfaceName() string { return "PerformanceObserverEntryList" }

type performanceObserver struct {
	*observer
	model *timeline.Observer
	form  string // the key of the options that it was first given
}

// entry returns an entry's one object.
func (r *Realm) entry(e *timeline.Entry) value {
	if object := entryObject(e); object != nil {
		return object.Value()
	}
	return r.attachEntry(r.Interface(entryInterfaces[e.Type][0]).Prototype, e)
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
		if nested, ok := m.Value.(entryList); ok {
			object.SetSlot(m.Name, r.entries(nested).Freeze())
		} else if _, changes := m.Value.(func() any); !changes {
			object.SetSlot(m.Name, r.ToJS(m.Value))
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
	})
	s.Declare("PerformanceResourceTiming")
	for _, row := range entryInterfaces.all() {
		declare(s, row[0], func(c class[*timeline.Entry]) {
			defineEntryDetails(c, row[1])
		})
	}
	extend(s, "PerformanceMark", func(c class[*timeline.Entry]) {
		c.ConstructWith(func(a call, prototype value) value { return c.attachEntry(prototype, c.newMark(a)) })
	})
	declare(s, "PerformanceObserverEntryList", func(c class[entryList]) {
		defineEntryQueries(c, func(l entryList) []*timeline.Entry { return l })
	})
	declare(s, "PerformanceObserver", func(c class[*performanceObserver]) {
		constructObserver(c, func(o *observer, _ call) *performanceObserver {
			return &performanceObserver{observer: o, model: c.timeline().NewObserver(func(entries []*timeline.Entry) {
				o.notify(entryList(entries), dict{{"droppedEntriesCount", 0}})
			})}
		})
		types := c.ToJS(observableTypes[c.scope]).Freeze()
		c.Function.Define("supportedEntryTypes", types, engine.Enumerable|engine.Configurable)
		c.Action("observe", (*performanceObserver).observe)
		c.Action("disconnect", func(o *performanceObserver, _ call) {
			o.model.Disconnect()
			o.setActive(false)
		})
		c.Method("takeRecords", func(o *performanceObserver, _ call) any { return c.entries(o.model.TakeRecords()) })
	})
}

func defineEntryDetails(c class[*timeline.Entry], attributes string) {
	for name := range strings.FieldsSeq(attributes) {
		c.Get(name, func(e *timeline.Entry) any {
			details, _ := e.Detail.(dict)
			for _, m := range details {
				if get, changes := m.Value.(func() any); changes && m.Name == name {
					return get()
				}
			}
			v, _ := c.entry(e).Object().Slot(name)
			return v
		})
	}
}

func defineEntryQueries[T any](c class[T], all func(T) []*timeline.Entry) {
	define := func(name string, match func(a call) (name, entryType value)) {
		c.Method(name, func(self T, a call) any {
			name, entryType := match(a)
			is := func(wanted value, actual string) bool { return webidl.StringOr(wanted, actual) == actual }
			return c.entries(timeline.Sorted(all(self), func(e *timeline.Entry) bool {
				return is(name, e.Name) && is(entryType, e.Type)
			}))
		})
	}
	none := c.rt.Undefined()
	text := func(v value) value { return c.rt.String(v.String()) }
	define("getEntries", func(call) (value, value) { return none, none })
	define("getEntriesByType", func(a call) (value, value) { return none, text(a.Arg(0)) })
	define("getEntriesByName", func(a call) (value, value) { return text(a.Arg(0)), a.Arg(1) })
}

// https://w3c.github.io/performance-timeline/#observe-method
func (o *performanceObserver) observe(a call) {
	r := o.r
	options := a.Arg(0)
	buffered := webidl.Option(options, "buffered").Bool()
	threshold := webidl.Option(options, "durationThreshold")
	types := webidl.Sequence(webidl.Option(options, "entryTypes"), value.String)
	single := webidl.Option(options, "type")
	form := "entryTypes"
	if (types == nil) == single.IsUndefined() {
		r.rt.ThrowTypeError("the options must have either entryTypes or type")
	}
	if types == nil {
		types = []string{single.String()}
		form = "type"
	}
	if o.form != "" && o.form != form {
		r.throw("InvalidModificationError", "the observer has been used with "+o.form)
	}
	o.form = form
	types = slices.DeleteFunc(types, func(t string) bool { return !slices.Contains(observableTypes[r.scope], t) })
	if form == "entryTypes" && len(types) > 0 {
		o.model.Forget()
	}
	least := timeline.DefaultEventThreshold
	if !threshold.IsUndefined() {
		least = time.Duration(min(max(webidl.Finite(threshold), 0), 1e9) * float64(time.Millisecond))
	}
	for _, entryType := range types {
		o.model.Observe(entryType, buffered && form == "type", least)
		o.setActive(true)
	}
}
