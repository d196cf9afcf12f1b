package engine

import (
	"testing"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/trace"
)

// A testHost keeps what it is told.
type testHost struct {
	progress func(steps int) bool // may be nil

	work        map[cost.Kind]int
	steps       int
	jobs        []queuedJob
	rejectedIn  []*Context
	imports     []importCall
	interrupted *trace.Site
	outOfMemory bool
}

type queuedJob struct {
	context *Context
	name    string
	site    *trace.Site
	state   any
}

type importCall struct {
	context  *Context
	request  Request
	referrer string
}

func (h *testHost) Work(kind cost.Kind, n int)   { h.work[kind] += n }
func (h *testHost) Interrupted(site *trace.Site) { h.interrupted = site }
func (h *testHost) OutOfMemory()                 { h.outOfMemory = true }

func (h *testHost) Progress(steps, _ int) bool {
	h.steps += steps
	return !h.outOfMemory && (h.progress == nil || h.progress(steps))
}

func (h *testHost) QueueJob(context *Context, name string, site *trace.Site, state any) {
	h.jobs = append(h.jobs, queuedJob{context, name, site, state})
}

func (h *testHost) TrackRejection(promise, _ Value, handled bool) {
	if !handled {
		h.rejectedIn = append(h.rejectedIn, promise.Context())
	}
}

func (h *testHost) Import(request Request, referrer string, resolve, _ Value) {
	h.imports = append(h.imports, importCall{resolve.Context(), request, referrer})
}

func (h *testHost) runJobs(c *Context) {
	for len(h.jobs) > 0 {
		h.jobs = h.jobs[1:]
		c.RunJob()
		c.Sync()
	}
}

func newTestRuntime(t testing.TB) (*Context, *testHost) {
	t.Helper()
	host := &testHost{work: map[cost.Kind]int{}}
	r := NewRuntime(host, &Budget{Limit: 1 << 28})
	t.Cleanup(r.Close)
	return r.NewContext(1), host
}

const pageURL = "https://test/a.js"

func page(text string) Source { return Source{URL: pageURL, Text: text} }

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s\ngot  %v\nwant %v", what, got, wanted)
	}
}

func wantResult(t *testing.T, c *Context, script, wanted string) {
	t.Helper()
	var got string
	if thrown, threw := c.Try(func() { got = c.Run(page(script)).String() }); threw {
		got = "threw " + thrown.String()
	}
	want(t, script, got, wanted)
}

// collect closes every scope, and frees the garbage.
func collect(c *Context) {
	c.Release(0)
	c.Collect(nil, nil)
}
