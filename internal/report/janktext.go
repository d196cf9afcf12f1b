package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	stripWidth = 64
	worstShown = 5
	// slowInteraction is where Event Timing starts to report by default.
	slowInteraction = 104
	// A chain of microtasks, or a script's forced layouts, are named from this size on.
	chainLength, noticeableMs = 10, 5
)

func (p *Place) String() string {
	where := fmt.Sprintf("%s:%d", Brief(p.File, 100), p.Line)
	if p.Function == "" {
		return where
	}
	return Brief(p.Function, 60) + " (" + where + ")"
}

// A writer collects the lines of a report.
type writer struct {
	strings.Builder
	Style
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
func (w *writer) heading(text string)             { w.line("\n%s", w.Bold(text)) }

// Text returns the report for a terminal: what went wrong with the run, then the figures, then the worst moments.
func (j *Jank) Text(style Style) string {
	w := &writer{Style: style}
	w.doubts(j)
	w.title(j)
	if j.Loop != nil {
		w.loop(j)
	} else {
		w.page(j)
	}
	w.remarks(j.Notes)
	w.changes(j.Changes)
	w.deltas(j.Deltas)
	w.verdicts(j.Budgets)
	return w.String()
}

func (w *writer) page(j *Jank) {
	w.summary(j)
	w.replay(j)

	slow := slices.DeleteFunc(slices.Clone(j.Interactions), func(i Interaction) bool {
		return i.DurationMs < slowInteraction
	})
	worst(w, "Slow interactions", slow, func(i Interaction) float64 { return i.DurationMs }, w.interaction)
	if len(slow) == 0 {
		w.mostWork(j)
	}
	worst(w, "Long frames", j.LongFrames, func(f LongFrame) float64 { return f.DurationMs }, w.frame)
	w.shifts(j.LayoutShifts)
}

// doubts lists what has gone wrong with the run.
func (w *writer) doubts(j *Jank) {
	w.notes("The page failed, so these figures may not mean what they seem to", j.Errors)
	w.notes("Gaps: the run may differ from a browser's", j.Gaps)
	if slices.ContainsFunc(j.Budgets, Verdict.isOfPaint) {
		w.notes("Gaps: LCP and CLS may differ from a browser's", j.PaintGaps)
	}
	if j.Unmeasured != "" {
		w.line("%s\n", w.Red("These figures cover too little: "+j.Unmeasured))
	}
}

func (w *writer) title(j *Jank) {
	settings := j.settings()
	if j.Conditions != nil && j.Conditions.Device != "" {
		settings = j.Conditions.Device + ", " + settings
	}
	w.line("%s  %s", w.Bold(Brief(j.Page, 100)), w.Faint(fmt.Sprintf("%s, %.0f ms", settings, j.DurationMs)))
}

func (w *writer) summary(j *Jank) {
	w.line("\n  %s", j.strip(w.Style))
	legend := "   | presented  x dropped  . none needed"
	if len(j.composited) > 0 {
		w.line("  %s", j.compositorStrip(w.Style))
		legend += "  : compositor"
	}
	end := fmt.Sprintf("%.0f ms", j.StartMs+j.DurationMs)
	axis := fmt.Sprintf("%-*.0f%s", stripWidth-len(end), j.StartMs, end)
	w.line("  %s\n", w.Faint(axis+legend))
	w.line("  frames      %d presented, %d dropped%s", j.Frames.Presented, j.Frames.Dropped, w.likely(j, "dropped", ""))
	w.pacing(j)
	w.line("  work        %.0f ms%s", *j.WorkMs, w.likely(j, "work", " ms"))
	w.line("  long tasks  %d, blocking for %.0f ms%s", len(j.LongTasks), j.TotalBlockingMs, w.likely(j, "tbt", " ms"))
	w.longTasksOfIframes(j.LongTasks)
	if j.InpMs != nil {
		count := Count(len(j.Interactions), "interaction")
		grade := rating(*j.InpMs, inpLimits)
		w.line("  INP         %.0f ms (%s) of %s%s", *j.InpMs, grade, count, w.likely(j, "inp", " ms"))
	}
	w.vitals(j)
}

// longTasksOfIframes counts the long tasks that each iframe had a part in, most first.
func (w *writer) longTasksOfIframes(tasks []LongTask) {
	var documents []Document
	counts := map[Document]int{}
	for _, task := range tasks {
		for _, d := range task.Documents {
			if d == nil {
				continue
			}
			if counts[*d] == 0 {
				documents = append(documents, *d)
			}
			counts[*d]++
		}
	}
	slices.SortStableFunc(documents, func(a, b Document) int { return cmp.Compare(counts[b], counts[a]) })
	for _, d := range documents[:min(len(documents), worstShown)] {
		w.line("              %d with work of %s", counts[d], d.String())
	}
	if len(documents) > worstShown {
		w.line("              and %s", Count(len(documents)-worstShown, "more iframe"))
	}
}

func (w *writer) notes(heading string, notes []Note) {
	if len(notes) == 0 {
		return
	}
	w.line("%s", w.Red(heading))
	for _, n := range notes[:min(len(notes), 2*worstShown)] {
		text := Brief(n.Message, 200)
		if n.Document != nil {
			text = "in " + Brief(n.Document.Frame, 80) + ": " + text
		}
		if n.At != nil {
			text = fmt.Sprintf("%s:%d:%d: %s", Brief(n.At.File, 100), n.At.Line, n.At.Column, text)
		}
		if n.Allowed {
			text += w.Faint("  [allowed]")
		} else if n.Name != "error" {
			text += w.Faint("  [--allow " + Brief(n.Name, 100) + "]")
		}
		w.line("  %s", text)
	}
	if len(notes) > 2*worstShown {
		w.line("  and %d more", len(notes)-2*worstShown)
	}
	w.line("")
}

// strip shows the run in a line. A dropped frame wins its cell.
func (j *Jank) strip(style Style) string {
	cells := slices.Repeat([]string{style.Faint(".")}, stripWidth)
	for _, f := range j.frames {
		if !f.Dropped {
			cells[j.cell(f.Time)] = style.Green("|")
		}
	}
	interval := time.Duration(float64(time.Second) / j.Hz)
	for _, f := range j.frames {
		if !f.Dropped {
			continue
		}
		// In a short run, one frame is several cells wide.
		first := j.cell(f.Time)
		last := max(first, j.cell(f.Time+interval)-1)
		for i := first; i <= last; i++ {
			cells[i] = style.Red("x")
		}
	}
	return strings.Join(cells, "")
}

// cell returns where a time is in a strip.
func (j *Jank) cell(t time.Duration) int {
	return min(max(int((Ms(t)-j.StartMs)/max(j.DurationMs, 1)*stripWidth), 0), stripWidth-1)
}

func worst[T any](w *writer, heading string, items []T, duration func(T) float64, describe func(T)) {
	if len(items) == 0 {
		return
	}
	w.heading(heading)
	items = slices.SortedStableFunc(slices.Values(items), func(a, b T) int {
		return cmp.Compare(duration(b), duration(a))
	})
	for _, item := range items[:min(len(items), worstShown)] {
		describe(item)
	}
	if len(items) > worstShown {
		w.line("  and %d more, of up to %.0f ms", len(items)-worstShown, duration(items[worstShown]))
	}
}

// mostWork shows where the time goes in the busiest interaction, if that fills a frame.
func (w *writer) mostWork(j *Jank) {
	if len(j.Interactions) == 0 {
		return
	}
	busiest := slices.MaxFunc(j.Interactions, func(a, b Interaction) int { return cmp.Compare(a.WorkMs, b.WorkMs) })
	if busiest.WorkMs >= 1000/j.Hz {
		w.heading("Busiest interaction")
		w.interaction(busiest)
	}
}

// duration returns the figure that starts an entry.
func (w *writer) duration(ms float64) string { return w.Bold(fmt.Sprintf("%5.0f ms", ms)) }

func (w *writer) interaction(i Interaction) {
	w.line("  %s  %s at %.0f ms", w.duration(i.DurationMs), Brief(i.title(), 170), i.StartMs)
	const phases = "            input delay %.0f + processing %.0f + presentation %.0f"
	w.line(phases, i.InputDelayMs, i.ProcessingMs, i.PresentationMs)
	w.causes(i.Causes, i.DurationMs)
}

func (w *writer) frame(f LongFrame) {
	w.line("  %s  at %.0f ms, blocking for %.0f ms", w.duration(f.DurationMs), f.StartMs, f.BlockingMs)
	scripts := mergeScripts(f.Scripts)
	for _, s := range scripts[:min(len(scripts), 3)] {
		w.script(s)
	}
	if f.RenderingMs >= noticeableMs {
		w.detail(f.RenderingMs, "style, layout and paint")
	}
	w.causes(f.Causes, f.DurationMs)
}

func (w *writer) script(s mergedScript) {
	text := Brief(s.Invoker, 80)
	if s.Document != nil {
		text += " in " + Brief(s.Document.Frame, 80)
	}
	if s.At != nil {
		text += ": " + s.At.String()
	}
	if s.runs > 1 {
		text += fmt.Sprintf(", %d times", s.runs)
	}
	w.detail(s.DurationMs, text)
	if s.ForcedLayoutMs >= noticeableMs && s.ForcedAt != nil {
		layouts := w.Red(Count(s.ForcedLayouts, "forced layout"))
		w.detail(s.ForcedLayoutMs, "  "+layouts+", first at "+s.ForcedAt.String())
	}
	if s.MicrotaskMs >= noticeableMs && s.Microtasks >= chainLength*s.runs {
		chain := w.Red(fmt.Sprintf("a chain of %d microtasks", s.Microtasks))
		w.detail(s.MicrotaskMs, "  "+chain+", which no frame can interrupt")
	}
}

type mergedScript struct {
	Script
	runs int
}

// mergeScripts adds up the runs of each callback, longest first.
func mergeScripts(scripts []Script) (merged []mergedScript) {
	type callback struct{ invoker, at, document string }
	index := map[callback]int{}
	for _, s := range scripts {
		key := callback{s.Invoker, fmt.Sprint(s.At), fmt.Sprint(s.Document)}
		i, known := index[key]
		if !known {
			index[key] = len(merged)
			merged = append(merged, mergedScript{s, 1})
			continue
		}
		m := &merged[i]
		m.ForcedAt = cmp.Or(m.ForcedAt, s.ForcedAt)
		m.runs++
		m.DurationMs += s.DurationMs
		m.ForcedLayouts += s.ForcedLayouts
		m.ForcedLayoutMs += s.ForcedLayoutMs
		m.Microtasks += s.Microtasks
		m.MicrotaskMs += s.MicrotaskMs
	}
	slices.SortStableFunc(merged, func(a, b mergedScript) int { return cmp.Compare(b.DurationMs, a.DurationMs) })
	return merged
}

func (w *writer) detail(ms float64, text string) { w.line("          %5.0f ms  %s", ms, text) }

func (w *writer) remarks(notes []Note) {
	for i, n := range notes {
		if i == 0 {
			w.heading("Notes")
		}
		w.line("  %s", Brief(n.Message, 300))
	}
}

func (w *writer) changes(changes []Change) {
	colours := map[string]func(string) string{"better": w.Green, "worse": w.Red, "same": w.Faint, notComparable: w.Red}
	for i, c := range changes {
		if i == 0 {
			w.heading("Since the baseline")
		}
		text := fmt.Sprintf("%-15s %s -> %s", c.Name, Brief(c.Before, 60), Brief(c.After, 60))
		if colour := colours[c.Trend]; colour != nil {
			text += "  " + colour(c.Trend)
		}
		w.line("  %s", text)
	}
}

func (w *writer) verdicts(verdicts []Verdict) {
	for i, v := range verdicts {
		if i == 0 {
			w.heading("Budgets")
		}
		f, _ := figureNamed(v.Name)
		result := w.Red(strings.TrimSuffix(v.Result+": "+v.Reason, ": "))
		if v.Result == "met" {
			result = w.Green(v.Result)
		}
		w.line("  %-15s %s, at most %s  %s", f.label, f.format(v.Value), v.limitText(), result)
	}
}
