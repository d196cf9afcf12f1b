package web

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/js/engine"
)

// poll stops the agent if the page's context has ended.
func (rn *runtime) poll() {
	if rn.Context.Err() == nil || rn.loop.Err() != nil {
		return
	}
	cause := context.Cause(rn.Context)
	if limit, ok := errors.AsType[*core.LimitError](cause); ok {
		cause = &core.LimitError{Limit: limit.Limit, Value: limit.Value, Site: cmp.Or(rn.loop.Site(), limit.Site)}
	}
	rn.loop.Stop(cause)
}

// openRuntimes are those of a page, for another goroutine to reach.
type openRuntimes struct {
	lock sync.Mutex
	all  map[*engine.Runtime]bool
}

// Interrupt makes the built-ins that can be reached at all look at the page's context, which must have ended.
// Unlike every other method, it may be called from any goroutine.
func (r *Realm) Interrupt() {
	r.open.lock.Lock()
	defer r.open.lock.Unlock()
	for rt := range r.open.all {
		rt.Interrupt()
	}
}

func (o *openRuntimes) add(rt *engine.Runtime) {
	o.lock.Lock()
	defer o.lock.Unlock()
	o.all[rt] = true
}

func (o *openRuntimes) close(rt *engine.Runtime) {
	o.lock.Lock()
	defer o.lock.Unlock()
	delete(o.all, rt)
	rt.Close()
}
