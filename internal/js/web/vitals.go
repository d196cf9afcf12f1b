package web

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/vitals"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/window"
)

// addPaintEntries gives the timeline what a frame shows for the first time.
func (r *Realm) addPaintEntries(p window.Painting) {
	add := func(name, entryType string, details ...member) {
		times := dict{{"paintTime", r.timeOf(p.Painted)}, {"presentationTime", r.timeOf(p.Presented)}}
		entry := r.newEntry(name, entryType, responsiveness.Span{Start: p.Presented}, append(times, details...))
		r.timeline().AddAt(p.Presented, entry)
	}
	if p.Shift != nil {
		r.addLayoutShift(p)
	}
	if p.First {
		add("first-paint", "paint")
	}
	if p.FirstContentful {
		add("first-contentful-paint", "paint")
	}
	if p.Largest == nil {
		return
	}
	// https://w3c.github.io/largest-contentful-paint/#sec-largest-contentful-paint-interface
	element, image := p.Largest.Element, p.Largest.Image
	id := ""
	if element.Root().Shadow() == nil {
		id = element.Attr("id")
	}
	if p.Largest.Inserted {
		image.Loaded = max(image.Loaded, p.Begun)
	}
	add("", "largest-contentful-paint", dict{
		{"renderTime", r.timeOf(p.Presented)}, {"loadTime", r.timeOf(image.Loaded)}, {"size", p.Largest.Size},
		{"id", id}, {"url", shortenData(image.URL)},
		{"element", func() any { return exposed(element) }},
	}...)
}

// BROWSERS: an entry has only the start of a data: URL.
func shortenData(url string) string {
	const length = 100
	if strings.HasPrefix(url, "data:") {
		return strings.Clone(url[:min(len(url), length)])
	}
	return url
}

// exposed returns a node, unless a script could not find it in its document.
//
// https://w3c.github.io/paint-timing/#exposed-for-paint-timing
func exposed(n node) any {
	return nodeIf(n.IsConnected() && n.Root().Shadow() == nil && n.Document().FullyActive(), n)
}

type shiftSource struct {
	node              node
	previous, current *domRect
}

func (*shiftSource) InterfaceName() string { return "LayoutShiftAttribution" }

// https://wicg.github.io/layout-instability/#report-the-layout-shift
func (r *Realm) addLayoutShift(p window.Painting) {
	sources := sequences.Map(p.Shift.Sources, func(s vitals.Source) any {
		return &shiftSource{s.Node, readOnlyRect(s.Previous), readOnlyRect(s.Current)}
	})
	r.timeline().Add(r.newEntry("", "layout-shift", responsiveness.Span{Start: p.Painted}, dict{
		{"value", p.Shift.Score}, {"hadRecentInput", p.RecentInput}, {"lastInputTime", r.timeOf(p.LastInput)},
		{"sources", frozenList(sources)},
	}))
}

// https://wicg.github.io/layout-instability/#sec-layout-shift-attribution
func defineShiftSource(c class[*shiftSource]) {
	rect := func(name string, of func(*shiftSource) *domRect) {
		c.Stored(name, func(s *shiftSource, o *engine.Object) any {
			return o.SlotOr(name, func() value { return c.r.ToJS(of(s)) })
		}, nil)
	}
	c.Get("node", func(s *shiftSource) any { return exposed(s.node) })
	rect("previousRect", func(s *shiftSource) *domRect { return s.previous })
	rect("currentRect", func(s *shiftSource) *domRect { return s.current })
	c.Method("toJSON", func(s *shiftSource, _ call) any {
		return dict{{"previousRect", s.previous}, {"currentRect", s.current}}
	})
}
