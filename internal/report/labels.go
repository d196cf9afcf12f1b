package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// The kinds of bars. pages/jank/model.js has the same names.
const (
	taskBar       = "task" // its value is the microseconds that it waited
	callbackBar   = "callback"
	microtasksBar = "microtasks" // its value is their number
	ownBar        = "own"
	libraryBar    = "library"
	styleBar      = "style"  // its value is the number of elements
	layoutBar     = "layout" // its value is the number of boxes
	presentedBar  = "presented"
	droppedBar    = "dropped"
	compositedBar = "composited"
)

// A label is what bars of one sort have in common.
type label struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// At is a function's definition, or the script that queued a task or that forced style or layout.
	At        Place  `json:"at,omitzero"`
	Frame     string `json:"frame,omitzero"`
	Source    string `json:"source,omitzero"` // of a task
	Library   string `json:"library,omitzero"`
	Rule      string `json:"rule,omitzero"`
	RuleAt    Place  `json:"ruleAt,omitzero"`
	Change    string `json:"change,omitzero"`
	ChangedAt Place  `json:"changedAt,omitzero"`
}

// labels numbers the labels of a timeline, and notes the lines and the files that they lead to.
type labels struct {
	Locator
	list      []label
	numbers   map[label]int
	functions map[trace.Site]int
	places    map[trace.Site]Place
	files     map[string]*trace.Site        // a site in each file, by its name
	lineTimes map[int]map[int]time.Duration // by the label of a function of the page's own, and by line
}

func newLabels(l Locator) *labels {
	return &labels{
		Locator:   l,
		numbers:   map[label]int{},
		functions: map[trace.Site]int{},
		places:    map[trace.Site]Place{},
		files:     map[string]*trace.Site{},
		lineTimes: map[int]map[int]time.Duration{},
	}
}

func (ls *labels) number(l label) int {
	n, known := ls.numbers[l]
	if !known {
		n = len(ls.list)
		ls.numbers[l] = n
		ls.list = append(ls.list, l)
	}
	return n
}

// at returns the place of a site, or the zero one for nil.
func (ls *labels) at(site *trace.Site) Place {
	if site == nil {
		return Place{}
	}
	p, known := ls.places[*site]
	if !known {
		p = *ls.place(site)
		p.Function = Brief(p.Function, 200)
		ls.places[*site] = p
		ls.files[p.File] = site
	}
	return p
}

// function returns the label of the function around a site.
func (ls *labels) function(site *trace.Site) int {
	definition := cmp.Or(site.Definition, site)
	n, known := ls.functions[*definition]
	if known {
		return n
	}
	l := label{Kind: ownBar, At: ls.at(definition)}
	l.Name = cmp.Or(l.At.Function, "(anonymous)")
	if ls.Maps != nil && ls.Maps.Library(site) != "" {
		l.Kind = libraryBar
		l.Library = ls.Maps.Library(site)
	}
	n = ls.number(l)
	ls.functions[*definition] = n
	return n
}

func (ls *labels) isOfLibrary(file string) bool {
	site := ls.files[file]
	return site != nil && ls.list[ls.function(site)].Kind == libraryBar
}

// stack returns the labels of some sites, outermost first.
func (ls *labels) stack(sites []*trace.Site) []int {
	stack := each(sites, ls.function)
	slices.Reverse(stack)
	return stack
}

// fold puts in place of each run of libraries' functions the names of those libraries, each once.
func (ls *labels) fold(stack []int) (folded []int) {
	run := 0 // where it starts
	for _, n := range stack {
		library := ls.list[n].Library
		if library == "" {
			folded = append(folded, n)
			run = len(folded)
			continue
		}
		if !slices.ContainsFunc(folded[run:], func(n int) bool { return ls.list[n].Library == library }) {
			folded = append(folded, ls.number(label{Kind: libraryBar, Name: library, Library: library}))
		}
	}
	return folded
}

// blame puts some time down to the innermost line of the page's own among some sites.
func (ls *labels) blame(sites []*trace.Site, took time.Duration) {
	for _, site := range sites {
		n := ls.function(site)
		if ls.list[n].Kind != ownBar {
			continue
		}
		if ls.lineTimes[n] == nil {
			ls.lineTimes[n] = map[int]time.Duration{}
		}
		if at := ls.at(site); at.File == ls.list[n].At.File { // a minifier may have inlined another file's code
			ls.lineTimes[n][at.Line] += took
		}
		return
	}
}

func (ls *labels) style(e trace.Event, style trace.Style) int {
	l := label{Kind: styleBar, Name: "style", At: ls.at(e.Site)}
	// The largest cause with a rule, and the largest with a change, have the last word.
	for _, c := range slices.Backward(style.Causes) {
		if c.Selector != "" {
			l.Rule = Brief(c.Selector, 200)
			l.RuleAt = ls.at(c.RuleSite)
		}
		if c.Change != "" {
			l.Change = Brief(c.Change, 200)
			l.ChangedAt = ls.at(c.ChangeSite)
		}
	}
	return ls.number(l)
}

func (ls *labels) layout(e trace.Event, layout trace.Layout) int {
	return ls.number(label{
		Kind:      layoutBar,
		Name:      "layout",
		At:        ls.at(e.Site),
		Change:    Brief(layout.Cause, 200),
		ChangedAt: ls.at(layout.ChangedAt),
	})
}

func frameOf(e trace.Event) string {
	if e.Document == nil {
		return ""
	}
	return Brief(e.Document.Frame, 200)
}
