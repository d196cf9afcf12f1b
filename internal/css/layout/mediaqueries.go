package layout

import "github.com/loopsim/loopsim/dom"

// A MediaQuery is a MediaQueryList.
//
// https://drafts.csswg.org/cssom-view/#mediaquerylist
type MediaQuery struct {
	dom.EventTarget
	Media string

	view    *View // nil once it is dropped
	matched bool
}

// MatchMedia returns a query that gets a change event when its answer changes.
func (v *View) MatchMedia(media string) *MediaQuery {
	q := &MediaQuery{Media: media, view: v, matched: v.Size().Matches(media)}
	v.queries = append(v.queries, q)
	return q
}

// ReportMediaChanges tells the queries whose answers have changed.
//
// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
func (v *View) ReportMediaChanges() {
	size := v.Styles.Viewport()
	if size == v.queried {
		return
	}
	v.queried = size
	for _, q := range v.queries {
		if matches := size.Matches(q.Media); matches != q.matched {
			q.matched = matches
			v.window.Fire(q, &dom.Event{
				Type:      "change",
				Interface: "MediaQueryListEvent",
				Fields:    map[string]any{"media": q.Media, "matches": matches},
			})
		}
	}
}
