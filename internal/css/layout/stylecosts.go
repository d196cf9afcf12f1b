package layout

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/trace"
)

// payParsing charges for the CSS that a change to the DOM makes a browser parse at once.
func (v *View) payParsing(c *dom.Change) {
	if bytes := v.Styles.Parsed(c); bytes > 0 {
		v.window.Loop.Work(cost.SheetByte, bytes)
	}
}

// A styleShare is the time that one entry took.
type styleShare struct {
	*style.Entry
	time time.Duration
}

// payStyle charges for the work on styles since it last did, and reports whether there was any.
func (v *View) payStyle(site *trace.Site) bool {
	const worthExplaining = 100 * time.Microsecond
	loop := v.window.Loop
	entries := v.Styles.TakeWork()
	restyle := trace.Style{Start: loop.Now()}
	var shares []styleShare
	for i := range entries {
		start := loop.Now()
		isWork := false
		for kind, n := range entries[i].Work() {
			loop.Work(kind, n)
			isWork = true
		}
		if isWork {
			shares = append(shares, styleShare{&entries[i], loop.Now() - start})
			restyle.Elements += entries[i].Elements()
		}
	}
	if len(shares) == 0 {
		return false
	}
	loop.Work(cost.StylePass, 1)
	v.warmUp(&v.styledIn, cost.ColdStyle)
	if loop.Trace != nil && loop.Now()-restyle.Start >= worthExplaining {
		restyle.Causes = largestCauses(shares)
	}
	loop.Emit(site, restyle)
	return true
}

func largestCauses(shares []styleShare) (causes []trace.StyleCause) {
	const most = 5
	slices.SortStableFunc(shares, func(a, b styleShare) int { return cmp.Compare(b.time, a.time) })
	for _, s := range shares[:min(len(shares), most)] {
		cause := trace.StyleCause{Time: s.time, Elements: s.Elements()}
		if s.Change != nil {
			cause.Change = describeChange(s.Change)
			cause.ChangeSite = s.Change.Site
		}
		if s.Rule != nil {
			cause.Selector = s.Rule.Selector
		}
		if s.Rule != nil && s.Rule.Site.URL != "" {
			cause.RuleSite = new(s.Rule.Site)
		}
		causes = append(causes, cause)
	}
	return causes
}

func describeChange(c *invalidation.Change) string {
	text := c.What
	if c.Name != "" {
		text += " " + strconv.Quote(c.Name)
	}
	switch {
	case !c.Node.IsElement():
		return text
	case c.What == style.Insertion:
		return text + " in " + c.Node.Describe()
	}
	return text + " on " + c.Node.Describe()
}
