package report

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/internal/tracetest"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// sampled returns a sample of some functions, outermost first. Those that start with "lib" are a library's.
func sampled(start, end int, functions ...string) trace.Log {
	var sites []*trace.Site
	for _, name := range functions {
		site := &trace.Site{URL: "http://localhost/app.js", Function: name, Line: 1}
		if strings.HasPrefix(name, "lib") {
			site.URL = "http://localhost/node_modules/view/index.js"
		}
		sites = append([]*trace.Site{site}, sites...)
	}
	sample := trace.Sample{Start: tracetest.Ms(start), Callers: sites[1:]}
	return trace.Log{{Time: tracetest.Ms(end), Site: sites[0], Data: sample}}
}

func (t *Timeline) sketch(f flame) []string {
	return each(f.rows, func(r row) string {
		return strings.Join(each(r, func(b bar) string {
			return fmt.Sprintf("%s %d-%d", t.labels.list[b.label].Name, b.start.Milliseconds(), b.end.Milliseconds())
		}), ", ")
	})
}

func TestFlameChart(t *testing.T) {
	page := tracetest.Page
	forced := page.At(6, trace.Style{Start: tracetest.Ms(5)})
	forced = append(forced, page.At(8, trace.Layout{Start: tracetest.Ms(5)})...)
	forced[0].Site = &trace.Site{URL: "http://localhost/app.js"}
	forced[1].Site = forced[0].Site
	timeline := NewTimeline(Locator{Maps: &SourceMaps{Network: &fetch.Network{Root: fstest.MapFS{}}}})
	tracetest.Play(timeline.Read,
		page.Task("timer", 0, 10,
			page.At(0, trace.Callback{Name: "setTimeout"}),
			sampled(0, 2, "main", "libRender", "libDiff"),
			sampled(2, 4, "main", "libRender", "Row"),
			forced,
			sampled(4, 8, "main"),
			page.At(9, trace.Microtask{}),
			sampled(8, 10, "main"),
		),
		page.Frame(16, 18),
	)
	const entries = "setTimeout 0-9, microtasks 9-10, layout 16-18"
	const main, passes = "main 0-8, main 9-10", ", style 5-6, layout 6-8"
	th := timeline.threads[0]
	folded := []string{entries, main, "view 0-4" + passes, "Row 2-4"}
	if diff := cmp.Diff(folded, timeline.sketch(th.folded)); diff != "" {
		t.Errorf("folded (-want +got)\n%s", diff)
	}
	whole := []string{entries, main, "libRender 0-4" + passes, "libDiff 0-2, Row 2-4"}
	if diff := cmp.Diff(whole, timeline.sketch(th.whole)); diff != "" {
		t.Errorf("whole (-want +got)\n%s", diff)
	}
}

func TestALongRunKeepsAllItsTimeAndItsLongTasks(t *testing.T) {
	const tasks = 200_000
	timeline := NewTimeline(Locator{})
	for i := range tasks {
		tracetest.Play(timeline.Read, tracetest.Page.Timer(4*i, 4*i+1))
	}
	tracetest.Play(timeline.Read, tracetest.Page.Timer(4*tasks, 4*tasks+100), tracetest.Page.Timer(5*tasks, 5*tasks))
	timeline.coarsen()

	kept := timeline.threads[0].tasks
	var count int
	var busy time.Duration
	for _, b := range kept {
		count += b.count
		busy += b.took()
	}
	if count != tasks+2 || busy != tracetest.Ms(tasks+100) || timeline.bars > maxBars {
		t.Errorf("%d bars stand for %d tasks that took %v", timeline.bars, count, busy)
	}
	if long := kept[len(kept)-2]; long.count != 1 || long.took() != tracetest.Ms(100) {
		t.Errorf("the long task became %+v", long)
	}
}

func TestVerdict(t *testing.T) {
	worse := []Change{{Name: "INP", Trend: "worse"}, {Name: "work", Trend: "better"}}
	for want, j := range map[string]Jank{
		"The page failed":                   {Errors: []Note{{}}, Budgets: []Verdict{{Result: "inconclusive"}}},
		"1 of 2 budgets broken":             {Budgets: []Verdict{{Result: "inconclusive"}, {Result: "broken"}}},
		"1 of 1 budget met":                 {Budgets: []Verdict{{Result: "met"}}, Changes: worse},
		"Worse than the baseline in INP":    {Changes: worse},
		"Not comparable with the baseline":  {Changes: []Change{{Trend: notComparable}}},
		"These figures cover too little":    {Unmeasured: NotLoaded},
		"No long task and no dropped frame": {},
	} {
		if got, _ := j.verdict(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAllowedGapsStandApart(t *testing.T) {
	j := Jank{Gaps: []Note{{Name: "a", Allowed: true}, {Name: "b"}, {Name: "c"}}}
	got := each(j.summarize().Notes, func(g noteGroup) string { return g.Title + "/" + g.Tone })
	if diff := cmp.Diff([]string{"2 gaps/warn", "1 allowed gap/"}, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
