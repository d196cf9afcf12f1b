package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
)

// A player spends the time of jobs on a loop, and tells the trace what they do.
type player struct {
	*Workload
	question Question
	loop     *eventloop.Loop
	reader   trace.Reader
	removed  map[string]bool // whether each URL's script is taken away
	// follow, if set, is given each link that a job reaches, and whether the script that made it is taken away.
	follow func(l *link, isRemoved bool)

	began     map[*chrome.Event]time.Duration
	waiting   []*input // for a frame
	lastStart time.Duration
	lastEnd   time.Duration
	marked    bool
}

func (w *Workload) newPlayer(q Question, reader trace.Reader) *player {
	return &player{
		Workload: w, question: q, reader: reader,
		removed: map[string]bool{}, began: map[*chrome.Event]time.Duration{},
	}
}

// read passes on the loop's events. A frame takes as long to reach the screen as it did for the input that it shows.
func (p *player) read(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Frame:
		slices.SortStableFunc(p.waiting, func(a, b *input) int { return min(a.interaction, 1) - min(b.interaction, 1) })
		if len(p.waiting) > 0 && p.question.Display == nil {
			data.Latency = p.waiting[len(p.waiting)-1].latency
			e.Data = data
		}
		p.waiting = nil
	case trace.TaskEnd:
		p.lastStart = data.Start
		p.lastEnd = e.Time
	}
	p.reader(e)
}

// markBefore starts the measuring if a job has the first interaction. A task that kept that waiting counts too.
func (p *player) markBefore(j *job) {
	interacts := func(in *input) bool { return in.interaction > 0 }
	if !p.FromInput || p.marked || !slices.ContainsFunc(j.task.inputs, interacts) {
		return
	}
	p.marked = true
	from := j.arrival
	if p.lastEnd > from {
		from = min(from, p.lastStart)
	}
	p.loop.Emit(nil, trace.Mark{Acted: from})
}

// A cursor is a place in a job.
type cursor struct {
	*job
	at   time.Duration
	cue  int
	pace float64 // 0 for a job whose work is skipped
	// isRepeat is set for a job that has run before, and so has had its effects.
	isRepeat   bool
	hasYielded bool
}

func (p *player) start(j *job) *cursor {
	// A slower processor does not lengthen a wait, as for a dialog or a synchronous request. Brief stalls are rather
	// other threads' work, which it does lengthen.
	running := 1.0
	if j.task.Blocked > j.task.Duration/2 {
		running -= float64(j.task.Blocked) / float64(j.task.Duration)
	}
	return &cursor{job: j, at: j.start, pace: 1 + (cmp.Or(p.question.CPU, 1)-1)*running}
}

// play goes on to the end of a job, and reports false if a function yields before then.
func (p *player) play(c *cursor) (done bool) {
	var stretch time.Duration // of functions that are split
	for {
		for ; c.cue < len(c.cues) && c.cues[c.cue].at <= c.at; c.cue++ {
			p.take(c, c.cues[c.cue])
		}
		if c.at >= c.end {
			return true
		}
		i := p.segmentAt(c.at)
		stack := p.segments[i].stack
		until := p.segmentEnd(i, c.end)
		if c.cue < len(c.cues) {
			until = min(until, c.cues[c.cue].at)
		}
		share, limit := p.changeOf(stack)
		pace := c.pace * share
		took := time.Duration(float64(until-c.at) * pace)
		yields := limit > 0 && stretch+took > limit
		if yields {
			took = max(limit-stretch, 0)
			until = min(c.at+time.Duration(float64(took)/pace)+1, until)
		}
		if limit > 0 {
			stretch += took
		}
		p.spend(took, stack)
		c.at = until
		if yields {
			p.endInputs(c)
			return false
		}
	}
}

func (p *player) spend(took time.Duration, stack []*trace.Site) {
	start := p.loop.Now()
	p.loop.Charge(took)
	if len(stack) > 0 && took > 0 {
		p.loop.Emit(stack[0], trace.Sample{Start: start, Callers: stack[1:]})
	}
}

// changeOf returns the share of its time that a stack takes, and the stretch after which it yields, or 0.
func (p *player) changeOf(stack []*trace.Site) (share float64, stretch time.Duration) {
	if slices.ContainsFunc(stack, p.isRemoved) {
		return 0, 0
	}
	share = 1
	var scaled []string // a function that calls itself is scaled once
	for _, site := range stack {
		if scale, ok := p.question.Scale[site.Function]; ok && !slices.Contains(scaled, site.Function) {
			scaled = append(scaled, site.Function)
			share *= scale
		}
		stretch = cmp.Or(p.question.Split[site.Function], stretch)
	}
	return share, stretch
}

func (p *player) isRemoved(site *trace.Site) bool {
	if site == nil || len(p.question.Without) == 0 {
		return false
	}
	removed, known := p.removed[site.URL]
	if !known {
		covers := func(pattern string) bool { return matches(pattern, site.URL) }
		removed = slices.ContainsFunc(p.question.Without, covers)
		p.removed[site.URL] = removed
	}
	return removed
}

// removesAt reports whether the script that runs at a time is taken away.
func (p *player) removesAt(at time.Duration, request *chrome.Event) bool {
	stack := p.segments[p.segmentAt(at)].stack
	return request != nil && p.isRemoved(request.Site) || slices.ContainsFunc(stack, p.isRemoved)
}

func (p *player) take(c *cursor, next cue) {
	e := next.event
	switch {
	case next.link != nil:
		if p.follow != nil && !c.isRepeat {
			p.follow(next.link, p.removesAt(next.at, next.link.request))
		}
	case next.input != nil && !next.ends:
		p.began[next.input.Event] = p.loop.Now()
	case next.input != nil:
		p.endInput(c, next.input)
	case c.pace == 0 || p.removesAt(e.Start, nil):
	case e.Name == "RunMicrotasks":
		p.loop.Emit(nil, trace.Microtask{Name: "microtasks"})
	case next.invoker != "":
		p.loop.Emit(e.Site, trace.Callback{Name: next.invoker})
	case !next.ends:
		p.began[e] = p.loop.Now()
	default:
		p.endPass(e, next.isForced)
	}
}

func (p *player) endPass(e *chrome.Event, isForced bool) {
	start := max(p.began[e], p.loop.TaskStart())
	delete(p.began, e)
	var site *trace.Site
	if stack := p.segments[p.segmentAt(e.Start)].stack; isForced && len(stack) > 0 {
		site = stack[0]
	}
	if e.Name == "Layout" {
		p.loop.Emit(site, trace.Layout{Start: start, Forced: isForced, Boxes: int(e.Amount)})
	} else {
		p.loop.Emit(site, trace.Style{Start: start, Elements: int(e.Amount)})
	}
}

// endInputs ends the processing of a job's inputs, as its handler yields.
func (p *player) endInputs(c *cursor) {
	for _, later := range c.cues[c.cue:] {
		if later.input != nil && later.ends {
			p.endInput(c, later.input)
		}
	}
}

func (p *player) endInput(c *cursor, in *input) {
	start, isOpen := p.began[in.Event]
	delete(p.began, in.Event)
	if !isOpen || c.isRepeat {
		return
	}
	if in.latency >= 0 {
		p.waiting = append(p.waiting, in)
	}
	p.loop.Emit(nil, trace.Input{
		Type:            in.Type,
		Target:          cmp.Or(in.Label, "the page"),
		Acted:           min(in.Start, start),
		ProcessingStart: start,
		Interaction:     in.interaction,
	})
}
