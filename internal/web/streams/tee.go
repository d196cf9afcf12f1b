package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// Tee locks the stream, and returns two that each give its chunks. If asked, the second gives clones.
//
// https://streams.spec.whatwg.org/#readable-stream-tee
func (s *Readable) Tee(cloneForSecond bool) (first, second *Readable, err error) {
	if s.Locked() {
		return nil, nil, errReadableLocked
	}
	if _, ofBytes := s.controller.(*ByteController); ofBytes {
		t := newByteTee(s)
		return t.branches[0].stream, t.branches[1].stream, nil
	}
	t := newValueTee(s, cloneForSecond)
	return t.branches[0].stream, t.branches[1].stream, nil
}

// A tee is what the two kinds share. Its branches have controllers of type C.
type tee[C pulled] struct {
	ecma.Object

	stream   *Readable
	branches [2]C
	reading  bool

	canceled   [2]bool
	reasons    [2]ecma.Slot[value]
	cancelDone ecma.Slot[promise]
}

func (t *tee[C]) setUp(self ecma.Holder, s *Readable, newBranch func(i int) C) {
	s.Realm.Adopt(self)
	t.stream = s
	t.Keep(s)
	t.cancelDone.Set(t, s.Realm.NewPromise())
	reader := s.acquire(false)
	for i := range t.branches {
		t.branches[i] = newBranch(i)
		t.Keep(t.branches[i])
	}
	t.forwardError(reader)
}

func (t *tee[C]) source(i int, pull func()) Source[C] {
	return Source[C]{
		Pull: func(C) promise {
			pull()
			return t.Realm.Resolved(nil)
		},
		Cancel: func(reason value) promise { return t.cancel(i, reason) },
		Owner:  t,
	}
}

func (t *tee[C]) cancel(i int, reason value) promise {
	t.canceled[i] = true
	t.reasons[i].Set(t, reason)
	if t.canceled[1-i] {
		t.cancelDone.Get().Resolve(t.stream.cancel([]value{t.reasons[0].Take(), t.reasons[1].Take()}))
	}
	return t.cancelDone.Get()
}

func (t *tee[C]) forwardError(reader *Reader) {
	ecma.Upon(reader.Closed(), t, nil, func(reason value) {
		if reader == t.stream.reader.Get() {
			t.failBranches(reason)
			t.ended()
		}
	})
}

func (t *tee[C]) failBranches(reason value) {
	t.branches[0].Error(reason)
	t.branches[1].Error(reason)
}

// ended answers a branch that was cancelled while the other read on.
func (t *tee[C]) ended() {
	if !t.canceled[0] || !t.canceled[1] {
		t.cancelDone.Get().Resolve(nil)
	}
}

func (t *tee[C]) cloneFailed(err error) {
	reason := t.Realm.Realize(err)
	t.failBranches(reason)
	t.cancelDone.Get().Resolve(t.stream.cancel(reason))
}

// later passes a chunk on in a microtask. An error takes that long to be noticed, and must not be overtaken.
func (t *tee[C]) later(chunk value, steps func(chunk value)) {
	kept := t.Keep(chunk)
	t.Realm.QueueMicrotask("tee a chunk", t, func() { steps(ecma.Take(kept)) })
}

func (t *tee[C]) errorSteps(value) { t.reading = false }

// https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaulttee
type valueTee struct {
	tee[*Controller]
	cloneForSecond, readAgain bool
}

func newValueTee(s *Readable, cloneForSecond bool) *valueTee {
	t := &valueTee{cloneForSecond: cloneForSecond}
	t.setUp(t, s, func(i int) *Controller {
		return newController(s.Realm, t.source(i, t.pull), Strategy{HighWaterMark: 1})
	})
	return t
}

func (t *valueTee) pull() {
	if t.reading {
		t.readAgain = true
		return
	}
	t.reading = true
	t.stream.reader.Get().read(t)
}

func (t *valueTee) chunkSteps(chunk value) { t.later(chunk, t.distribute) }

func (t *valueTee) distribute(chunk value) {
	t.readAgain = false
	chunks := [2]value{chunk, chunk}
	if t.cloneForSecond && !t.canceled[1] {
		var err error
		if chunks[1], err = t.Realm.Clone(chunk); err != nil {
			t.cloneFailed(err)
			return
		}
	}
	for i, branch := range t.branches {
		_ = branch.Enqueue(chunks[i]) // one that has been cancelled refuses
	}
	t.reading = false
	if t.readAgain {
		t.pull()
	}
}

func (t *valueTee) closeSteps(value) {
	t.reading = false
	for _, branch := range t.branches {
		_ = branch.Close() // one that has been cancelled refuses
	}
	t.ended()
}

// https://streams.spec.whatwg.org/#abstract-opdef-readablebytestreamtee
type byteTee struct {
	tee[*ByteController]
	readAgain [2]bool
	// lead is the branch that gets the chunk being read, into its own buffer if borrowed is set. The other gets a copy.
	lead     int
	borrowed bool
}

func newByteTee(s *Readable) *byteTee {
	t := &byteTee{}
	t.setUp(t, s, func(i int) *ByteController {
		return NewByteController(s.Realm, t.source(i, func() { t.pull(i) }))
	})
	return t
}

func (t *byteTee) pull(i int) {
	if t.reading {
		t.readAgain[i] = true
		return
	}
	t.reading = true
	t.borrowed = len(t.branches[i].pullIntos) > 0
	reader := t.stream.reader.Get()
	if reader.byob != t.borrowed {
		reader.Release()
		reader = t.stream.acquire(t.borrowed)
		t.forwardError(reader)
	}
	if t.borrowed {
		t.lead = i
		reader.readInto(t.branches[i].pullIntos[0].unfilled(), 1, t)
	} else {
		t.lead = 0
		reader.read(t)
	}
}

func (t *byteTee) chunkSteps(chunk value) { t.later(chunk, t.distribute) }

func (t *byteTee) distribute(chunk value) {
	t.readAgain = [2]bool{}
	view, _ := t.Realm.ViewOf(chunk)
	lead := t.branches[t.lead]
	other := t.branches[1-t.lead]
	copied := view
	if lead.accepting() && other.accepting() {
		var err error
		if copied, err = ecma.NewBytes(t.Realm, view.Bytes(t.Realm)); err != nil {
			t.cloneFailed(err)
			return
		}
	}
	switch {
	case !lead.accepting():
	case t.borrowed:
		t.giveBack(view)
	default:
		lead.failOn(lead.Enqueue(view))
	}
	if other.accepting() {
		other.failOn(other.Enqueue(copied))
	}
	t.reading = false
	if t.readAgain[0] {
		t.pull(0)
	} else if t.readAgain[1] {
		t.pull(1)
	}
}

func (t *byteTee) giveBack(view ecma.View) {
	if lead := t.branches[t.lead]; len(lead.pullIntos) > 0 {
		lead.failOn(lead.respondWith(view))
	}
}

func (t *byteTee) closeSteps(chunk value) {
	t.reading = false
	lead := t.branches[t.lead]
	other := t.branches[1-t.lead]
	// A branch refuses if it has been cancelled, and fails if it is in the middle of an element.
	_ = lead.Close()
	_ = other.Close()
	if view, ok := chunk.(ecma.View); ok && t.borrowed {
		t.giveBack(view)
	} else {
		lead.returnBuffers()
	}
	other.returnBuffers()
	t.ended()
}
