package jank

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// sources is what is known of the page's scripts. Each function may be nil.
type sources struct {
	original func(*trace.Site) *trace.Site
	library  func(*trace.Site) string
}

// A line is one line of one function. A bundler may have put it together from several files.
type line struct {
	function trace.Site // a value, since the sites of a trace that was read back are not shared
	url      string
	number   int
}

func functionOf(site *trace.Site) trace.Site { return *cmp.Or(site.Definition, site) }

func (s sources) lineOf(site *trace.Site) line {
	original := site
	if s.original != nil {
		original = s.original(site)
	}
	return line{functionOf(site), original.URL, original.Line}
}

func (s sources) libraryOf(site *trace.Site) string {
	if s.library == nil {
		return ""
	}
	return s.library(site)
}

// A profile is what one agent has worked on since its last frame.
type profile struct {
	sources
	samples  []sample
	passes   []pass
	calls    []calls
	styledTo time.Duration // the end of the last restyle
	passed   time.Duration // the time of the passes that the next sample will cover
}

type sample struct {
	trace.Sample
	end    time.Duration
	site   *trace.Site
	passed time.Duration // of its time, in style and layout
}

// A pass is one restyle or one layout.
type pass struct {
	end    time.Duration
	causes []Cause
}

type calls struct {
	trace.Calls
	at time.Duration
}

func (p *profile) note(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.TaskStart:
		p.passed = 0
	case trace.Sample:
		p.samples = append(p.samples, sample{data, e.Time, e.Site, min(p.passed, e.Time-data.Start)})
		p.passed = 0
	case trace.Calls:
		p.calls = append(p.calls, calls{data, e.Time})
	case trace.Style:
		p.passes = append(p.passes, pass{e.Time, styleCauses(e.Time-data.Start, data)})
		p.styledTo = e.Time
	case trace.Layout:
		c := Cause{Kind: LayoutWork, Site: e.Site, Change: data.Cause, ChangedAt: data.ChangedAt, Count: 1}
		c.Time = e.Time - max(data.Start, p.styledTo)
		c.Size = data.Boxes
		if c.Time > 0 {
			p.passes = append(p.passes, pass{e.Time, []Cause{c}})
		}
		if e.Site != nil {
			p.passed += e.Time - data.Start
		}
	}
}

func (p *profile) forget() {
	p.samples = p.samples[:0]
	p.passes = p.passes[:0]
	p.calls = p.calls[:0]
}

// within returns the items of a list that end after a span's start, in order of their ends.
func within[T any](items []T, span responsiveness.Span, end func(T) time.Duration) []T {
	first, _ := slices.BinarySearchFunc(items, span.Start+1, func(item T, t time.Duration) int {
		return cmp.Compare(end(item), t)
	})
	return items[first:]
}

// addTo adds the work within a span to a tally.
func (p *profile) addTo(t *tally, span responsiveness.Span) {
	for _, s := range within(p.samples, span, func(s sample) time.Duration { return s.end }) {
		if took := min(s.end, span.End()) - max(s.Start, span.Start) - s.passed; took > 0 && s.site != nil {
			t.addSample(s, took)
		}
	}
	for _, pass := range within(p.passes, span, func(p pass) time.Duration { return p.end }) {
		for _, c := range pass.causes {
			if pass.end <= span.End() {
				t.add(c)
			}
		}
	}
	for _, c := range within(p.calls, span, func(c calls) time.Duration { return c.at }) {
		if c.at <= span.End() {
			t.addCalls(c.Counts)
		}
	}
}

func (p *profile) causes(span responsiveness.Span) []Cause {
	t := tally{sources: p.sources}
	p.addTo(&t, span)
	return t.list()
}

// hotspots adds up the samples within a span by line.
func (p *profile) hotspots(span responsiveness.Span) (spots []Hotspot) {
	const kept, noticeable = 5, time.Millisecond
	index := map[line]int{}
	for _, s := range p.samples {
		overlap := min(s.end, span.End()) - max(s.Start, span.Start)
		if overlap <= 0 || s.site == nil {
			continue
		}
		key := p.lineOf(s.site)
		if _, known := index[key]; !known {
			index[key] = len(spots)
			spots = append(spots, Hotspot{Site: s.site, Callers: s.Callers})
		}
		spots[index[key]].Time += overlap
	}
	spots = slices.DeleteFunc(spots, func(h Hotspot) bool { return h.Time < noticeable })
	slices.SortStableFunc(spots, func(a, b Hotspot) int { return cmp.Compare(b.Time, a.Time) })
	return slices.Clone(spots[:min(len(spots), kept)])
}
