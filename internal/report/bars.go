package report

import "time"

// A bar is a stretch of the timeline. One that is merged stands for several that were too short to keep apart.
type bar struct {
	start, end time.Duration
	label      int
	value      int64         // what the label's kind counts, such as a layout's boxes
	count      int           // more than 1 if it is merged
	busy       time.Duration // of a merged bar, the time of its parts
}

func (b bar) took() time.Duration {
	if b.count > 1 {
		return b.busy
	}
	return b.end - b.start
}

// A row is bars in order of time, which do not overlap.
type row []bar

func (r *row) add(start, end time.Duration, label int, value int64) {
	if len(*r) > 0 {
		start = max(start, r.last().end)
	}
	*r = append(*r, bar{start: start, end: max(start, end), label: label, value: value, count: 1})
}

func (r row) last() *bar { return &r[len(r)-1] }

// coarsen merges neighbours that together span no more than a grain. It leaves the last bar, which may yet grow.
func (r *row) coarsen(grain time.Duration) {
	kept := (*r)[:0]
	for i, b := range *r {
		if i == 0 || i == len(*r)-1 || b.end-kept.last().start > grain {
			kept = append(kept, b)
			continue
		}
		merged := kept.last()
		if b.took() > merged.took() {
			merged.label = b.label
		}
		merged.busy = merged.took() + b.took()
		merged.count += b.count
		merged.end = b.end
	}
	*r = kept
}

// pack returns five numbers for each bar: the microseconds since the last one ended and those that it spans, its label,
// its count, and its value or, if it is merged, the microseconds of its parts. pages/jank/model.js reads them.
func (r row) pack(label func(int) int) []int64 {
	numbers := make([]int64, 0, 5*len(r))
	var last int64
	for _, b := range r {
		if b.count > 1 {
			b.value = b.busy.Microseconds()
		}
		start, end := b.start.Microseconds(), b.end.Microseconds()
		numbers = append(numbers, start-last, end-start, int64(label(b.label)), int64(b.count), b.value)
		last = end
	}
	return numbers
}

// A flame is the rows of a flame chart. The first has what the loop called, and each other what the one above did.
type flame struct {
	rows  []row
	stack []int // the labels of the last sample, from the second row down
	to    time.Duration
}

func (f *flame) row(depth int) *row {
	for len(f.rows) <= depth {
		f.rows = append(f.rows, nil)
	}
	return &f.rows[depth]
}

// sample lengthens the calls that go on from the last sample, and starts the others. It returns how many those are.
func (f *flame) sample(start, end time.Duration, stack []int) (started int) {
	goesOn := start == f.to
	for depth, label := range stack {
		goesOn = goesOn && depth < len(f.stack) && f.stack[depth] == label
		if goesOn {
			f.row(depth + 1).last().end = end
		} else {
			f.row(depth+1).add(start, end, label, 0)
			started++
		}
	}
	f.stack = stack
	f.to = end
	return started
}
