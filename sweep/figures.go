package sweep

import (
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A figure is a column of numbers. One that a run does not have is NaN.
type figure struct {
	name, title string // it is plotted if it has a title
	of          func(*result) float64
}

// A result is what the figures of a run are taken from.
type result struct {
	*jank.Report
	pacing   jank.Pacing
	tasks    int // of the page's agent, other than frames and input: a measure of the work that got done
	measures []func(*jank.Report) float64
}

var firstFigures = []figure{
	{"durationMs", "", func(r *result) float64 { return report.Ms(r.Duration) }},
	{"framesPresented", "", func(r *result) float64 { return float64(r.Presented) }},
	{"framesDropped", "Frames dropped", func(r *result) float64 { return float64(r.Dropped) }},
	{"framesPerSecond", "Frames a second", func(r *result) float64 { return r.rate(r.Presented) }},
	{"longTasks", "Long tasks", func(r *result) float64 { return float64(len(r.LongTasks)) }},
	{"longFrames", "", func(r *result) float64 { return float64(len(r.LongFrames)) }},
	{"interactions", "", func(r *result) float64 { return float64(len(r.Interactions)) }},
	{"inpMs", "Interaction to next paint (ms)", func(r *result) float64 {
		if worst, ok := r.INP(); ok {
			return report.Ms(worst.Latency())
		}
		return math.NaN()
	}},
	{"totalBlockingMs", "Total blocking time (ms)", func(r *result) float64 { return report.Ms(r.TotalBlocking) }},
	{"tasks", "", func(r *result) float64 { return float64(r.tasks) }},
	{"tasksPerSecond", "Tasks a second", func(r *result) float64 { return r.rate(r.tasks) }},
}

var frameFigures = []figure{
	{"compositorFrames", "Frames of the compositor alone", func(r *result) float64 {
		all, _ := r.CompositorFrames()
		return float64(all)
	}},
	{"frameMedianMs", "", func(r *result) float64 { return r.paced(r.pacing.Median) }},
	{"frameP95Ms", "Between frames, 95th percentile (ms)", func(r *result) float64 { return r.paced(r.pacing.P95) }},
	{"frameP99Ms", "", func(r *result) float64 { return r.paced(r.pacing.P99) }},
	{"frameLongestMs", "", func(r *result) float64 { return r.paced(r.pacing.Longest) }},
	{"frameDeviationMs", "", func(r *result) float64 { return r.paced(r.pacing.Deviation) }},
	{"judderMs", "Judder (ms)", func(r *result) float64 { return r.paced(r.pacing.Judder) }},
	{"frameLatencyMs", "", func(r *result) float64 { return r.paced(r.pacing.Latency) }},
}

func (g Grid) figures() []figure {
	all := slices.Concat(firstFigures, frameFigures)
	for i, m := range g.Measures {
		all = append(all, figure{m.Name, m.Title, func(r *result) float64 { return r.measures[i](r.Report) }})
	}
	return all
}

func (r *result) countTasks(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Mark:
		r.tasks = 0
	case trace.TaskEnd:
		if e.Agent == 0 && isPagesOwn(data.Source) {
			r.tasks++
		}
	}
}

// isPagesOwn reports whether the tasks of a source are work that the page made for itself.
func isPagesOwn(source string) bool {
	return source != tasksources.Rendering.String() && source != tasksources.UserInteraction.String()
}

func (r *result) take(from *jank.Report, figures []figure) (values []float64) {
	r.Report = from
	r.pacing, _ = from.Pacing()
	for _, f := range figures {
		value := f.of(r)
		if math.IsInf(value, 0) {
			value = math.NaN()
		}
		values = append(values, value)
	}
	return values
}

func (r *result) rate(count int) float64 {
	if r.Duration == 0 {
		return math.NaN()
	}
	return math.Round(float64(count)*1e10/float64(r.Duration)) / 10
}

// paced returns a figure of pacing, which takes at least three frames of an animation.
func (r *result) paced(figure time.Duration) float64 {
	if r.pacing.Intervals < 2 {
		return math.NaN()
	}
	return report.Ms(figure)
}

// Figure returns the number in one of the row's columns, such as "inpMs", or NaN if it has none.
func (r Row) Figure(name string) float64 {
	if i := slices.IndexFunc(r.columns, func(f figure) bool { return f.name == name }); i >= 0 {
		return r.figures[i]
	}
	return math.NaN()
}
