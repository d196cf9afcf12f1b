package jank

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// A profile is where one agent's scripts have been since its last frame.
type profile struct {
	original func(*trace.Site) *trace.Site // may be nil
	samples  []sample
}

type sample struct {
	trace.Sample
	end  time.Duration
	site *trace.Site
}

// A line is one line of one function. A bundler may have put it together from several files.
type line struct {
	function trace.Site // a value, since the sites of a trace that was read back are not shared
	url      string
	number   int
}

func (p *profile) lineOf(site *trace.Site) line {
	original := site
	if p.original != nil {
		original = p.original(site)
	}
	return line{*cmp.Or(site.Definition, site), original.URL, original.Line}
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
