package nodeloop

// An Immediate is a callback for the check phase.
type Immediate struct {
	callback
	loop      *Loop
	ref, done bool
}

type immediates struct {
	queued        []*Immediate
	checking      []*Immediate // those that the running check phase has taken
	refImmediates int
}

// SetImmediate runs a callback in the next check phase that starts.
func (l *Loop) SetImmediate(run func()) *Immediate {
	i := &Immediate{callback: l.newCallback("setImmediate", run), loop: l}
	l.queued = append(l.queued, i)
	i.SetRef(true)
	return i
}

// SetRef says whether the immediate keeps the process alive, and the poll phase from sleeping.
func (i *Immediate) SetRef(ref bool) {
	ref = ref && !i.done
	if ref != i.ref {
		i.ref = ref
		i.loop.refImmediates += step(ref)
	}
}

// HasRef reports whether the immediate keeps the process alive.
func (i *Immediate) HasRef() bool { return i.ref }

// Clear cancels the immediate.
func (i *Immediate) Clear() {
	i.done = true
	i.SetRef(false)
}

func step(up bool) int {
	if up {
		return 1
	}
	return -1
}

// runImmediates is the check phase. It runs only the immediates that were queued before it began.
func (l *Loop) runImmediates() {
	if !l.profile.DrainPerList {
		l.drain() // what a tick that threw has left
	}
	ran := len(l.queued) > 0
	// If the last immediate throws, today's Node starts again at once with those that were queued since.
	for again := ran; again && l.Err() == nil; {
		l.checking = l.queued
		l.queued = nil
		again = false
		for _, i := range l.checking {
			if i.done {
				continue
			}
			i.Clear()
			returned := l.call(Check, i.callback)
			if !l.profile.DrainPerList {
				again = !returned
				if returned {
					l.drain()
				}
			}
		}
	}
	l.checking = nil
	if ran && !l.threw {
		l.drain()
	}
}

func (l *Loop) referencedImmediates() (callbacks []callback) {
	for _, i := range l.queued {
		if i.ref {
			callbacks = append(callbacks, i.callback)
		}
	}
	return callbacks
}
