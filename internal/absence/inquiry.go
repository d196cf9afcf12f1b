// Package absence tells a page that would have used an API that the model lacks from one that only looked for it.
//
// In the page's own run the API stays absent, so that fallbacks work. Runs repeat, so a trial can then run the page
// again with an inert stand-in in its place. If the page uses that, or does other work for having found it, that is a
// gap. A stand-in that has been used is left out of the next trial, which so gets as far as the page did.
package absence

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Watcher is told what the scripts of a run do with the APIs that the model lacks.
type Watcher interface {
	// LookedFor reports whether the script is to find a stand-in.
	LookedFor(api string, site *trace.Site) bool
	// Used is told of the use of a stand-in.
	Used(api string, site *trace.Site)
}

// A Rerun is a further run of a page, with the same input.
type Rerun interface {
	// StepBy runs a task if one starts by the deadline, and reports whether it did.
	StepBy(deadline time.Duration) bool
	// Err returns why the run was stopped, or nil.
	Err() error
	Close()
}

// maxTrials bounds the real time that a page's trials take.
const maxTrials = 16

// An Inquiry is the [Watcher] of a page's own run.
type Inquiry struct {
	Journal Journal
	// Rerun loads the page again. It returns nil if it cannot.
	Rerun func(Watcher, *Replay, trace.Reader) Rerun
	// Gap is given each finding.
	Gap func(*trace.Site, trace.Gap)

	conduct conduct
	open    []lookUp        // what the page has looked for, and has no gap
	known   map[string]bool // true for an API that has a gap, and false for one that is open
	trial   *trial          // which has kept to the page's path so far
	trials  int
}

type lookUp struct {
	api  string
	site *trace.Site
}

// Read is given the events of the page's own run.
func (q *Inquiry) Read(e trace.Event) { q.conduct.read(e) }

// LookedFor implements [Watcher].
func (q *Inquiry) LookedFor(api string, site *trace.Site) bool {
	if _, known := q.known[api]; !known {
		q.know(api, false)
		q.open = append(q.open, lookUp{api, site})
	}
	return false
}

// Used implements [Watcher]. The page's own run has no stand-ins.
func (*Inquiry) Used(string, *trace.Site) {}

// Open reports whether there is anything to decide.
func (q *Inquiry) Open() bool { return len(q.open) > 0 }

// A Progress says how far the page's own run has come.
type Progress struct {
	Now time.Duration
	// Idle is how long the page has been given since, with nothing to do. It is 0 if it has work pending.
	Idle time.Duration
}

// Decide raises the gaps of the run so far.
func (q *Inquiry) Decide(p Progress) {
	for len(q.open) > 0 {
		if q.trial == nil {
			q.trial = q.try(func(api string) bool { return !q.known[api] })
		}
		t := q.trial
		if t == nil {
			q.Concede()
			return
		}
		t.catchUp(&q.conduct, p)
		departs := t.departs(&q.conduct, p)
		stopped := t.Err() != nil
		if departs || t.replay.outran {
			q.Close()
		}
		switch {
		case !departs:
			return
		case t.used != nil:
			q.raise(t.used, "would use")
		case stopped:
			q.Concede()
		default:
			q.raise(q.blame(p), "would do other work if it found")
		}
	}
}

// blame narrows the open look-ups down to those that the page's path depends on, by halves.
func (q *Inquiry) blame(p Progress) []lookUp {
	suspects := q.open
	for len(suspects) > 1 {
		halves := [][]lookUp{suspects[:len(suspects)/2], suspects[len(suspects)/2:]}
		i := slices.IndexFunc(halves, func(half []lookUp) bool { return q.matter(half, p) })
		if i < 0 {
			break
		}
		suspects = halves[i]
	}
	return suspects
}

// matter reports whether a trial shows that the page takes another path if it finds only these.
func (q *Inquiry) matter(found []lookUp, p Progress) bool {
	t := q.try(func(api string) bool { return includes(found, api) })
	if t == nil {
		return false
	}
	defer t.Close()
	t.catchUp(&q.conduct, p)
	return t.departs(&q.conduct, p)
}

// Concede raises a gap for all that the page has looked for, since no trial can tell whether it matters.
func (q *Inquiry) Concede() { q.raise(q.open, "looked for") }

func (q *Inquiry) raise(found []lookUp, verb string) {
	for _, l := range found {
		q.know(l.api, true)
		text := "the page " + verb + " " + l.api + ", which is not modelled"
		q.Gap(l.site, trace.Gap{Name: "api:" + l.api, Text: text})
	}
	q.open = slices.DeleteFunc(q.open, func(l lookUp) bool { return q.known[l.api] })
}

func (q *Inquiry) know(api string, hasGap bool) {
	if q.known == nil {
		q.known = map[string]bool{}
	}
	q.known[api] = hasGap
}

// Close frees the run that is kept for the next decision.
func (q *Inquiry) Close() {
	if q.trial != nil {
		q.trial.Close()
		q.trial = nil
	}
}

func includes(list []lookUp, api string) bool {
	return slices.ContainsFunc(list, func(l lookUp) bool { return l.api == api })
}
