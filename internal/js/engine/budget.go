package engine

// A Budget is the memory that several runtimes, and the Go values around them, may use together.
// The runtimes must not run at the same time.
//
// The engine's heap is counted exactly. What Go holds is freed unseen, so it is measured instead, whenever so much may
// have been added that the limit is in doubt. All three figures follow from what the scripts do, so the limit is passed
// at the same point on every run.
type Budget struct {
	Limit int
	// Measure returns the bytes that Go holds for the scripts. It may give up once they are over atMost.
	// It can be called during any allocation, and must not use a runtime.
	Measure func(atMost int) int

	used     int // by the runtimes
	held     int // by Go, when it was last measured
	expected int // what Go may have added since
	measured int // what had been expected before that
	passed   bool
}

// Expect notes that Go may have come to hold more memory for the scripts.
func (b *Budget) Expect(bytes int) { b.expected += bytes }

// Churn returns the sum of all that Go has been expected to take.
func (b *Budget) Churn() int { return b.measured + b.expected }

// excess returns how far some more bytes would overdraw the budget, which is negative if they would not.
func (b *Budget) excess(more int) int {
	known := b.used + b.held + more - b.Limit
	if known+b.expected <= 0 || b.passed {
		return known
	}
	// A measurement takes time in proportion to what is held, so it waits for growth in proportion to that.
	if b.expected > max(b.Limit/16, b.held/2) || known > 0 && b.held > 0 {
		b.remeasure()
	}
	return b.used + b.held + more - b.Limit
}

func (b *Budget) remeasure() {
	if b.Measure != nil {
		b.held = b.Measure(b.Limit)
	}
	b.measured += b.expected
	b.expected = 0
}

// afford reports whether the budget has room for some more bytes, and tells the host if it has not.
func (r *Runtime) afford(more int) bool {
	b := r.heap.budget
	if b.excess(more) <= 0 {
		return true
	}
	// The scripts are stopped for good, and the platform needs the engine's heap to say where.
	b.passed = true
	b.held = 0
	r.host.OutOfMemory()
	return false
}

// CheckMemory tells the host if the limit has been passed.
func (r *Runtime) CheckMemory() { r.afford(0) }

// Account counts memory that Go holds for the scripts where no measurement finds it, or gives it back.
func (r *Runtime) Account(bytes int) {
	r.heap.grow(bytes)
	if bytes > 0 {
		r.afford(0)
	}
}

// smallReservation is how much one host function may take before it is checked on.
const smallReservation = 64 << 10

// Reserve is told of memory that Go is about to take for the scripts, and may keep. Until the running host function
// returns, all that it has reserved counts against the limit. If the scripts have been stopped, for that or any other
// reason, Reserve throws: it is where a host function with much to do is cut short.
func (r *Runtime) Reserve(bytes int) {
	r.heap.budget.expected += bytes
	if !r.call.running {
		return
	}
	r.call.reserved += bytes
	if r.call.reserved > smallReservation {
		r.afford(r.call.reserved)
		r.progress(0, 0)
		if r.stopped {
			r.first.Throw(r.first.Null())
		}
	}
}

// Reserved returns what the running host function has reserved so far.
func (r *Runtime) Reserved() int { return r.call.reserved }
