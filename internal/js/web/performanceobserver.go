package web

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

var (
	windowEntryTypes = []string{
		"event", "first-input", "largest-contentful-paint", "layout-shift", "long-animation-frame", "longtask", "mark",
		"measure", "navigation", "paint", "resource", "visibility-state",
	}
	workerEntryTypes = []string{"mark", "measure", "resource"}
	// missingEntryTypes are the others that a window has in Chromium.
	missingEntryTypes = []string{"element", "interaction-contentful-paint", "soft-navigation"}
)

func (r *Realm) entryTypes() []string {
	if r.window != nil {
		return windowEntryTypes
	}
	return workerEntryTypes
}

type performanceObserver struct {
	*observer
	model *timeline.Observer
	form  string // the key of the options that it was first given
}

// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
func definePerformanceObserver(c class[*performanceObserver]) {
	constructObserver(c, func(o *observer, _ call) *performanceObserver {
		notify := func(entries []*timeline.Entry, dropped *int) {
			options := dict{}
			if dropped != nil {
				options = dict{{"droppedEntriesCount", *dropped}}
			}
			o.notify(entryList(entries), options)
		}
		return &performanceObserver{observer: o, model: c.r.timeline().NewObserver(notify)}
	})
	c.Function.Define("supportedEntryTypes", c.r.ToJS(c.r.entryTypes()).Freeze(), engine.Enumerable|engine.Configurable)
	c.Action("observe", func(o *performanceObserver, a call) { o.observe(a.Arg(0)) })
	c.Action("disconnect", func(o *performanceObserver, _ call) {
		o.model.Disconnect()
		o.setActive(false)
	})
	c.Method("takeRecords", func(o *performanceObserver, _ call) any { return c.r.entries(o.model.TakeRecords()) })
}

// https://w3c.github.io/performance-timeline/#observe-method
func (o *performanceObserver) observe(options value) {
	r := o.r
	single := options.Get("type")
	if options.Get("entryTypes").IsUndefined() == single.IsUndefined() {
		r.rt.ThrowTypeError("the options must have either entryTypes or type")
	}
	form := "entryTypes"
	types := sequences.Map(webidl.Items(options.Get(form)), value.String)
	if !single.IsUndefined() {
		form = "type"
		types = []string{single.String()}
	}
	if o.form != "" && o.form != form {
		r.throw("InvalidModificationError", "the observer has been used with "+o.form)
	}
	o.form = form
	types = slices.DeleteFunc(types, func(entryType string) bool { return !r.canObserve(entryType) })
	if form == "entryTypes" && len(types) > 0 {
		o.model.Forget()
	}
	least := timeline.DefaultEventThreshold
	if threshold := options.Get("durationThreshold"); !threshold.IsUndefined() {
		least = time.Duration(min(max(threshold.Float(), 0), 1e9) * float64(time.Millisecond))
	}
	buffered := options.Get("buffered").Bool() && form == "type"
	for _, entryType := range types {
		if entryType == "largest-contentful-paint" || entryType == "layout-shift" {
			r.window.ObservePaints(buffered)
		}
		o.model.Observe(entryType, buffered, least)
		o.setActive(true)
	}
}

// canObserve raises a gap for a type of entry that Chromium would have reported.
func (r *Realm) canObserve(entryType string) bool {
	if r.window != nil && slices.Contains(missingEntryTypes, entryType) {
		r.loop.Gap("api:"+entryType, "the page observed "+entryType+" entries, which are not modelled")
	}
	return slices.Contains(r.entryTypes(), entryType)
}
