package replay

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Fix is a change to a page, with what it would do.
type Fix struct {
	// Question is the change alone: it has one pattern or one name.
	Question Question
	// INP and TotalBlocking are the figures after it.
	INP, TotalBlocking time.Duration
}

// What is tried: how many scripts and functions, and the stretch of a split.
const (
	mostTried = 6
	stretch   = 10 * time.Millisecond
)

// Fixes tries removing each third party, and halving and splitting each heavy function, on a question's device. It
// returns those that help, the best first.
func (w *Workload) Fixes(device Question) (fixes []Fix) {
	device.Without, device.Scale, device.Split = nil, nil, nil
	if w.check(device) != nil {
		return nil
	}
	// Each is a difference between two simulations, so their common error drops out.
	var now, before Fix
	if device.IsZero() {
		now, before = w.unchangedFigures()
	} else {
		before = w.try(device)
		now = before
	}
	gain := func(f Fix) time.Duration { return 2*(now.INP-f.INP) + now.TotalBlocking - f.TotalBlocking }
	// Of two that help about as much, removing a script is the surer.
	merit := func(f Fix) time.Duration { return gain(f) + gain(f)/5*time.Duration(len(f.Question.Without)) }
	for _, change := range w.changes(cmp.Or(device.CPU, 1)) {
		q := device
		q.Without, q.Scale, q.Split = change.Without, change.Scale, change.Split
		after := w.try(q)
		fix := Fix{
			Question:      change,
			INP:           max(now.INP+after.INP-before.INP, min(now.INP, responsiveness.EventGrain)),
			TotalBlocking: max(now.TotalBlocking+after.TotalBlocking-before.TotalBlocking, 0),
		}
		if gain(fix) > 2*responsiveness.EventGrain && fix.INP <= now.INP+responsiveness.EventGrain {
			fixes = append(fixes, fix)
		}
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int { return cmp.Compare(merit(b), merit(a)) })
	return fixes
}

type unchanged struct{ recorded, simulated Fix }

// unchangedFigures returns those of the trace, and of the model with nothing changed. Fixes and doubts need both.
func (w *Workload) unchangedFigures() (recorded, simulated Fix) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	u, known := w.unchanged[w.FromInput]
	if !known {
		var recorder jank.Recorder
		w.playRecorded(recorder.Read)
		u = unchanged{figuresOf(&recorder), w.try(Question{})}
		w.unchanged = map[bool]unchanged{w.FromInput: u}
	}
	return u.recorded, u.simulated
}

func (w *Workload) try(q Question) Fix {
	var recorder jank.Recorder
	w.simulate(q, recorder.Read)
	return figuresOf(&recorder)
}

func figuresOf(recorder *jank.Recorder) Fix {
	report := recorder.Report()
	worst, _ := report.INP()
	return Fix{INP: worst.Latency(), TotalBlocking: report.TotalBlocking}
}

// changes lists what is worth trying, by the time that each script and function takes in tasks that hurt.
func (w *Workload) changes(cpu float64) (changes []Question) {
	scripts := map[string]time.Duration{}
	functions := map[string]time.Duration{}
	handlesInput := map[string]bool{}
	for _, t := range w.tasks {
		isInput := t.source == tasksources.UserInteraction
		if !isInput && float64(t.Duration)*cpu < float64(responsiveness.Long)/2 {
			continue
		}
		for i := w.segmentAt(t.Start); i < len(w.segments) && w.segments[i].start < t.End(); i++ {
			took := w.segmentEnd(i, t.End()) - max(w.segments[i].start, t.Start)
			for _, name := range distinct(w.segments[i].stack, func(s *trace.Site) string { return s.Function }) {
				functions[name] += took
			}
			for _, pattern := range distinct(w.segments[i].stack, w.patternOf) {
				scripts[pattern] += took
				handlesInput[pattern] = handlesInput[pattern] || isInput
			}
		}
	}
	// A script of the page's own origin counts as a third party if the user's input has no use for it.
	maps.DeleteFunc(scripts, func(pattern string, _ time.Duration) bool {
		return strings.HasPrefix(pattern, "*/") && (w.interactions == 0 || handlesInput[pattern])
	})
	for _, pattern := range heaviest(scripts) {
		changes = append(changes, Question{Without: []string{pattern}})
	}
	for _, name := range heaviest(functions) {
		changes = append(changes,
			Question{Scale: map[string]float64{name: 0.5}}, Question{Split: map[string]time.Duration{name: stretch}})
	}
	return changes
}

// patternOf returns one for all of a site's host, or for its file if that is of the page's own. The page has none.
func (w *Workload) patternOf(site *trace.Site) string {
	page, _ := url.Parse(w.recording.URL)
	script, _ := url.Parse(site.URL)
	switch {
	case page == nil || script == nil || script.Host == "":
		return ""
	case script.Host != page.Host:
		return script.Scheme + "://" + script.Host + "/*"
	case script.Path == page.Path:
		return ""
	}
	return "*" + script.EscapedPath()
}

func distinct(stack []*trace.Site, key func(*trace.Site) string) (keys []string) {
	for _, site := range stack {
		if k := key(site); k != "" && !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	return keys
}

func heaviest(times map[string]time.Duration) []string {
	keys := slices.SortedFunc(maps.Keys(times), func(a, b string) int {
		return cmp.Or(cmp.Compare(times[b], times[a]), cmp.Compare(a, b))
	})
	return keys[:min(len(keys), mostTried)]
}
