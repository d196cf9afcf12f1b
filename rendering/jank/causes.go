package jank

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A CauseKind says what sort of work a [Cause] is.
type CauseKind string

// The kinds of causes.
const (
	// OwnCode is a line of the page's own, with the libraries and the built-ins that it called.
	OwnCode CauseKind = "script"
	// LibraryCode is a library's work that none of the page's own code was waiting for.
	LibraryCode CauseKind = "library"
	// StyleWork is the restyling that one change or one rule made necessary.
	StyleWork CauseKind = "style"
	// LayoutWork is the layouts that followed from one change.
	LayoutWork CauseKind = "layout"
)

// A Cause is a part of the time of some span. The causes of a span do not overlap. A list of them has the page's own
// first, and then its libraries, each with the worst first.
type Cause struct {
	Kind CauseKind
	Time time.Duration

	// Site is the line of OwnCode, the rule of StyleWork, or the script that forced LayoutWork. Those two may lack one.
	Site *trace.Site
	// Caller is the page's own code that led to OwnCode, or nil.
	Caller *trace.Site
	// Name is that of a library, or the selector of a rule.
	Name string
	// Change is what made style or layout necessary, and ChangedAt the script that did it, as far as they are known.
	Change    string
	ChangedAt *trace.Site
	// Count is the exact number of calls of the function around OwnCode or into LibraryCode, or that of restyles or
	// layouts. Size is that of their elements or boxes together.
	Count, Size int
	// Order is the place of that function among those of the span, in about the order of their first calls.
	Order int
}

// A tally adds causes up.
type tally struct {
	sources
	causes []Cause
	index  map[causeKey]int
	calls  map[trace.Site]int // by function
	order  []*trace.Site      // those functions, as first called
}

type causeKey struct {
	kind         CauseKind
	line         line
	name, change string
}

func (t *tally) clone() *tally {
	return &tally{t.sources, slices.Clone(t.causes), maps.Clone(t.index), maps.Clone(t.calls), slices.Clone(t.order)}
}

func (t *tally) add(c Cause) {
	key := causeKey{kind: c.Kind, name: c.Name, change: c.Change}
	if c.Site != nil {
		key.line = t.lineOf(c.Site)
	}
	if c.Kind == LayoutWork && c.Site != nil {
		key.change = "" // a loop that forces layouts changes one element after another
	}
	i, known := t.index[key]
	if !known {
		if t.index == nil {
			t.index = map[causeKey]int{}
		}
		t.index[key] = len(t.causes)
		t.causes = append(t.causes, c)
		return
	}
	t.causes[i].Time += c.Time
	t.causes[i].Count += c.Count
	t.causes[i].Size += c.Size
}

// addSample puts some time down to the innermost of the page's own code on a stack, or else to the innermost library.
func (t *tally) addSample(s sample, took time.Duration) {
	c := Cause{Kind: LibraryCode, Time: took}
	for i := -1; i < len(s.Callers) && c.Caller == nil; i++ {
		site := s.site
		if i >= 0 {
			site = s.Callers[i]
		}
		switch library := t.libraryOf(site); {
		case library != "" && c.Kind == LibraryCode:
			c.Name = cmp.Or(c.Name, library)
		case library != "":
		case c.Kind == LibraryCode:
			c = Cause{Kind: OwnCode, Time: took, Site: site}
		default:
			c.Caller = site
		}
	}
	t.add(c)
}

func (t *tally) addCalls(counts []trace.CallCount) {
	for _, c := range counts {
		if library := t.libraryOf(c.Function); library != "" {
			t.add(Cause{Kind: LibraryCode, Name: library, Count: c.Count})
			continue
		}
		if t.calls == nil {
			t.calls = map[trace.Site]int{}
		}
		if t.calls[*c.Function] == 0 {
			t.order = append(t.order, c.Function)
		}
		t.calls[*c.Function] += c.Count
	}
}

// list returns the causes. A function that was called but never sampled is among them, with no time.
func (t *tally) list() []Cause {
	causes := slices.Clone(t.causes)
	lines := map[trace.Site][]int{} // the causes in each function
	for i, c := range causes {
		if c.Kind == OwnCode {
			lines[functionOf(c.Site)] = append(lines[functionOf(c.Site)], i)
		}
	}
	for order, function := range t.order {
		if lines[*function] == nil {
			lines[*function] = []int{len(causes)}
			causes = append(causes, Cause{Kind: OwnCode, Site: function})
		}
		for _, i := range lines[*function] {
			causes[i].Count = t.calls[*function]
			causes[i].Order = order + 1
		}
	}
	isLibrary := func(c Cause) int {
		if c.Kind == LibraryCode {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(causes, func(a, b Cause) int {
		return cmp.Or(isLibrary(a)-isLibrary(b), cmp.Compare(b.Time, a.Time), b.Count-a.Count)
	})
	return causes
}

// styleCauses splits a restyle into its causes, and what they leave.
func styleCauses(took time.Duration, style trace.Style) (causes []Cause) {
	rest := Cause{Kind: StyleWork, Time: took, Count: 1, Size: style.Elements}
	for _, c := range style.Causes {
		rest.Time -= c.Time
		rest.Size = 0
		causes = append(causes, Cause{
			Kind:      StyleWork,
			Time:      c.Time,
			Site:      c.RuleSite,
			Name:      c.Selector,
			Change:    c.Change,
			ChangedAt: c.ChangeSite,
			Count:     1,
			Size:      c.Elements,
		})
	}
	if rest.Time > 0 {
		causes = append(causes, rest)
	}
	return causes
}
