package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Loop is what a report says of Node's loop, in place of frames.
type Loop struct {
	BlockedMs   float64 `json:"blockedMs"` // the longest block
	Utilization float64 `json:"utilization"`
	Blocks      []Block `json:"blocks"` // the longest few
}

// A Block is a stretch in which the loop could take up nothing new: a callback with its ticks and microtasks, and those
// that followed it at once and had been waiting as it began.
type Block struct {
	Span

	Callbacks int    `json:"callbacks"`
	Longest   string `json:"longest"` // of those
	Phase     string `json:"phase"`
	At        *Place `json:"at,omitempty"`
}

// A LoopReader finds the blocks of a Node process's main thread. The zero value is ready to use.
type LoopReader struct {
	blocks  []block // the longest, and last the one that may still grow
	running trace.Event
	busy    time.Duration
}

type block struct {
	start, end time.Duration
	callbacks  int
	longest    trace.Event // the start of that callback
	took       time.Duration
}

func longerFirst(a, b block) int { return cmp.Compare(b.end-b.start, a.end-a.start) }

// Read is a [trace.Reader].
func (r *LoopReader) Read(e trace.Event) {
	if e.Agent != 0 {
		return
	}
	switch data := e.Data.(type) {
	case trace.TaskStart:
		r.running = e
		if last := len(r.blocks) - 1; last < 0 || r.blocks[last].end < e.Time || data.Queued > r.blocks[last].start {
			r.keepLongest()
			r.blocks = append(r.blocks, block{start: e.Time, end: e.Time, longest: e})
		}
	case trace.TaskEnd:
		b := &r.blocks[len(r.blocks)-1]
		took := e.Time - data.Start
		r.busy += took
		b.end = e.Time
		b.callbacks++
		if took > b.took {
			b.longest = r.running
			b.took = took
		}
	}
}

func (r *LoopReader) keepLongest() {
	slices.SortStableFunc(r.blocks, longerFirst)
	r.blocks = r.blocks[:min(len(r.blocks), worstShown)]
}

// AddLoop makes a report one of Node's loop.
func (j *Jank) AddLoop(r *LoopReader, l Locator) {
	r.keepLongest()
	j.Loop = &Loop{Blocks: []Block{}}
	if j.DurationMs > 0 {
		j.Loop.Utilization = score(min(Ms(r.busy)/j.DurationMs, 1))
	}
	for _, b := range r.blocks {
		callback := b.longest.Data.(trace.TaskStart)
		span := Span{Ms(b.start), Ms(b.end - b.start)}
		at := l.place(b.longest.Site)
		j.Loop.Blocks = append(j.Loop.Blocks, Block{span, b.callbacks, callback.Name, callback.Source, at})
		j.Loop.BlockedMs = max(j.Loop.BlockedMs, span.DurationMs)
	}
}

// loop writes what a report of Node has in place of frames and interactions.
func (w *writer) loop(j *Jank) {
	w.line("\n  blocked     for %.1f ms at the longest", j.Loop.BlockedMs)
	w.line("  work        %.0f ms%s, %.0f%% of the time", *j.WorkMs, w.likely(j, "work", " ms"), 100*j.Loop.Utilization)
	w.line("  long tasks  %d, blocking for %.0f ms%s", len(j.LongTasks), j.TotalBlockingMs, w.likely(j, "tbt", " ms"))
	noticed := slices.DeleteFunc(slices.Clone(j.Loop.Blocks), func(b Block) bool { return b.DurationMs < noticeableMs })
	worst(w, "Longest blocks", noticed, func(b Block) float64 { return b.DurationMs }, func(b Block) {
		what := Brief(b.Longest, 80) + " [" + b.Phase + "]"
		if b.At != nil {
			what += " from " + b.At.String()
		}
		if b.Callbacks > 1 {
			what = Count(b.Callbacks, "callback") + " in a row, the longest " + what
		}
		w.line("  %s  at %.0f ms: %s", w.duration(b.DurationMs), b.StartMs, what)
		for _, f := range j.LongFrames {
			if f.StartMs >= b.StartMs && f.StartMs < b.StartMs+b.DurationMs && f.DurationMs >= b.DurationMs/5 {
				w.causes(f.Causes, f.DurationMs)
			}
		}
	})
	if *j.WorkMs >= noticeableMs {
		w.heading("Most work, in the whole run")
		w.causes(j.Causes, *j.WorkMs)
	}
}
