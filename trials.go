package loopsim

import (
	"context"
	"io/fs"
	"time"

	"github.com/loopsim/loopsim/internal/absence"
	"github.com/loopsim/loopsim/trace"
)

// A cue is something that the program gave the page, such as input, which a trial must be given too.
type cue struct {
	at   time.Duration
	give func(*Page)
}

// inquire readies a page to find out which of the missing APIs that it looks for it would use.
// It returns the options that the page is to run with.
func (p *Page) inquire(ctx context.Context, files fs.FS, name string, options Options) Options {
	p.inquiry = &absence.Inquiry{
		Gap: func(site *trace.Site, gap trace.Gap) { p.tell(trace.Event{Time: p.Now(), Site: site, Data: gap}) },
		Rerun: func(watcher absence.Watcher, replay *absence.Replay, reader trace.Reader) absence.Rerun {
			again := options
			again.Trace = reader
			again.Sampling = false
			again.watcher = watcher
			if options.Chooser != nil {
				again.Chooser = replay
			}
			if options.Intercept != nil {
				again.Intercept = replay.Intercept
			}
			if page, err := Load(ctx, files, name, again); err == nil {
				return &rerun{Page: page, original: p}
			}
			return nil
		},
	}
	journal := &p.inquiry.Journal
	own := options
	own.watcher = p.inquiry
	if options.OneRun {
		journal.Abandon()
		return own
	}
	if options.Chooser != nil {
		own.Chooser = journal.Chooser(options.Chooser)
	}
	if options.Intercept != nil {
		own.Intercept = journal.Intercept(options.Intercept)
	}
	return own
}

// cue keeps what the program is giving the page, which is of about some size.
func (p *Page) cue(size int, give func(*Page)) {
	if p.inquiry != nil && p.inquiry.Journal.Admit(size) {
		p.cues = append(p.cues, cue{p.Now(), give})
	}
}

// decide raises the gaps of missing APIs, after the page has been let run until a deadline.
func (p *Page) decide(deadline time.Duration) {
	if p.inquiry == nil || p.supervisor.abandoned() || !p.inquiry.Open() {
		return
	}
	if p.stopped() != nil {
		p.inquiry.Concede()
		return
	}
	progress := absence.Progress{Now: p.Now()}
	if len(p.Pending()) == 0 {
		progress.Idle = max(deadline-p.Now(), 1)
	}
	p.inquiry.Decide(progress)
}

// A rerun is a page in a trial.
type rerun struct {
	*Page
	original *Page
	given    int // how many of the original's cues
}

func (r *rerun) Err() error { return r.stopped() }

func (r *rerun) StepBy(deadline time.Duration) bool {
	absence.Pulse(r.supervisor.ctx)
	cues := r.original.cues[r.given:]
	if len(cues) == 0 || cues[0].at > deadline {
		return r.stepBy(deadline)
	}
	if r.Now() >= cues[0].at || !r.stepBy(cues[0].at) {
		r.agent.Loop.SkipTo(max(r.Now(), cues[0].at))
		r.given++
		cues[0].give(r.Page)
	}
	return r.stopped() == nil
}
