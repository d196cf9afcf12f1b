package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

// A LargestPaint is the text or the image that LCP is the time of.
type LargestPaint struct {
	Element  string  `json:"element"`
	Size     int     `json:"size"` // in square pixels
	Image    string  `json:"image,omitempty"`
	LoadedMs float64 `json:"loadedMs,omitempty"` // when the image had come
}

// A LayoutShift is a frame in which content moved.
type LayoutShift struct {
	AtMs    float64             `json:"atMs"`
	Score   float64             `json:"score"`
	Counted bool                `json:"counted"` // it is in the worst burst, whose score is CLS
	Sources []trace.ShiftSource `json:"sources"`
	Cause   string              `json:"cause,omitempty"`
}

// The limits of a good figure, and of one that needs improvement.
//
// https://web.dev/articles/defining-core-web-vitals-thresholds
var (
	inpLimits = [2]float64{200, 500}
	lcpLimits = [2]float64{2500, 4000}
	clsLimits = [2]float64{0.1, 0.25}
)

func rating(value float64, limits [2]float64) string {
	switch {
	case value > limits[1]:
		return "poor"
	case value > limits[0]:
		return "needs improvement"
	}
	return "good"
}

// score returns a score as reports store it.
func score(exact float64) float64 { return math.Round(exact*1e4) / 1e4 }

func (j *Jank) addVitals(r *jank.Report, l Locator) {
	if paint := r.LCP; paint != nil {
		j.LcpMs = new(Ms(paint.Presented))
		j.LargestPaint = &LargestPaint{Element: paint.Element, Size: paint.Size}
		if paint.URL != "" {
			j.LargestPaint.Image = Brief(l.Name(paint.URL), 200)
			j.LargestPaint.LoadedMs = Ms(paint.Loaded)
		}
	}
	cls, burst := r.CLS()
	j.Cls = new(score(cls))
	j.LayoutShifts = each(r.Shifts, func(s jank.Shift) LayoutShift {
		counted := len(burst) > 0 && s.Time >= burst[0].Time && s.Time <= burst[len(burst)-1].Time
		return LayoutShift{Ms(s.Time), score(s.Score), counted, s.Sources, s.Cause}
	})
	j.PaintGaps = each(r.PaintGaps, l.note)
}

func (w *writer) vitals(j *Jank) {
	if paint := j.LargestPaint; paint != nil {
		element := Brief(paint.Element, 60)
		what := "the text of " + element
		if paint.Image != "" {
			what = fmt.Sprintf("%s in %s, loaded at %.0f ms", Brief(paint.Image, 60), element, paint.LoadedMs)
		}
		grade := rating(*j.LcpMs, lcpLimits)
		w.line("  LCP         %.0f ms (%s): %s%s", *j.LcpMs, grade, what, w.likely(j, "lcp", " ms"))
	}
	if len(j.LayoutShifts) > 0 {
		w.line("  CLS         %v (%s) of %s", *j.Cls, rating(*j.Cls, clsLimits), Count(len(j.LayoutShifts), "shift"))
	} else if j.LargestPaint != nil {
		w.line("  CLS         0")
	}
	if len(j.PaintGaps) > 0 {
		w.line("              %s", w.Faint("LCP and CLS may be off: "+Brief(j.PaintGaps[0].Message, 160)))
	}
}

// shifts lists the largest of the shifts that CLS counts.
func (w *writer) shifts(all []LayoutShift) {
	counted := slices.DeleteFunc(slices.Clone(all), func(s LayoutShift) bool { return !s.Counted })
	if len(counted) == 0 {
		return
	}
	w.heading("Layout shifts")
	slices.SortStableFunc(counted, func(a, b LayoutShift) int { return cmp.Compare(b.Score, a.Score) })
	for _, s := range counted[:min(len(counted), worstShown)] {
		w.line("  %s  at %.0f ms", w.Bold(fmt.Sprintf("%8.4f", s.Score)), s.AtMs)
		for _, source := range s.Sources[:min(len(s.Sources), 2)] {
			w.line("            %s moved %s", Brief(source.Element, 60), movement(source.By))
		}
		if s.Cause != "" {
			w.line("            after %s", Brief(s.Cause, 100))
		}
	}
	if len(counted) > worstShown {
		w.line("  and %d more, of up to %v", len(counted)-worstShown, counted[worstShown].Score)
	}
}

func movement(by [2]float64) string {
	var parts []string
	for axis, words := range [2][2]string{{"left", "right"}, {"up", "down"}} {
		if distance := math.Round(by[axis]); distance < 0 {
			parts = append(parts, fmt.Sprintf("%.0f px %s", -distance, words[0]))
		} else if distance > 0 {
			parts = append(parts, fmt.Sprintf("%.0f px %s", distance, words[1]))
		}
	}
	return strings.Join(parts, " and ")
}
