package web

import (
	"cmp"
	"context"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/absence"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/messaging"
	"github.com/loopsim/loopsim/internal/web/storage"
	"github.com/loopsim/loopsim/internal/web/worker"
)

// Settings are what the realms of one page share.
type Settings struct {
	Context     context.Context // it bounds the life of the page, not of one call
	Network     *fetch.Network
	Storage     *storage.Shed // what the page finds stored; nil for nothing
	Viewport    style.Viewport
	Seed        uint64
	Locale      string          // a canonical tag; en-US if empty
	TimeZone    *time.Location  // UTC if nil
	MemoryLimit int             // bytes, for all realms together with what Go holds for them
	Sampling    bool            // whether the trace gets samples of the running scripts
	Arrival     fetch.Timing    // of the top-level document, if it was recorded
	Vitals      bool            // whether the trace gets largest paints and layout shifts
	Traced      bool            // whether the program reads the trace; the page itself has no use for requests
	Absences    absence.Watcher // nil if the program would not read a gap
	WorkerLimit int
	FrameLimit  int
	StepLimit   int // for each task
	Output      any // what the program keeps of the page's output, which counts as the page's memory
}

// A page is what the agents of a page share.
type page struct {
	Settings
	interfaces *webidl.Set
	runtimes   map[*agent.Agent]*runtime
	realms     map[*agent.Global]*Realm
	workers    worker.Pool
	hub        messaging.Hub
	open       openRuntimes

	memory     engine.Budget
	inTransit  map[*parcel]func() bool // each with whether it has been lost on the way
	lowestHeap int                     // of the whole process, since the page was last checked for unexpected growth

	collectsEagerly bool // at every chance, for tests
}

func newPage(settings Settings, interfaces *webidl.Set) *page {
	p := &page{Settings: settings, realms: map[*agent.Global]*Realm{}, inTransit: map[*parcel]func() bool{}}
	p.interfaces = interfaces
	p.Locale = cmp.Or(p.Locale, "en-US")
	p.TimeZone = cmp.Or(p.TimeZone, time.UTC)
	p.Storage = cmp.Or(p.Storage, &storage.Shed{})
	p.runtimes = map[*agent.Agent]*runtime{}
	p.open.all = map[*engine.Runtime]bool{}
	p.memory = engine.Budget{Limit: settings.MemoryLimit, Measure: p.measure}
	p.Network.Timed = p.markResourceTiming
	p.workers = worker.Pool{Network: settings.Network, Limit: settings.WorkerLimit, Attach: p.attachWorker}
	return p
}
