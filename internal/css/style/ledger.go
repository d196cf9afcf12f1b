package style

import (
	"iter"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/invalidation"
	"github.com/loopsim/loopsim/trace"
)

// An Entry is the work that a browser would have done on styles for one cause.
type Entry struct {
	invalidation.Cause
	counts [cost.IndexedRule - cost.Style + 1]int
}

func (e *Entry) add(kind cost.Kind, n int) { e.counts[kind-cost.Style] += n }

// Elements returns how many elements were styled.
func (e *Entry) Elements() int { return e.counts[0] + e.counts[cost.InheritedStyle-cost.Style] }

// Work yields each kind of work that was done, with its count.
func (e *Entry) Work() iter.Seq2[cost.Kind, int] {
	return func(yield func(cost.Kind, int) bool) {
		for i, n := range e.counts {
			if n > 0 && !yield(cost.Style+cost.Kind(i), n) {
				return
			}
		}
	}
}

// A ledger has the work since it was last taken.
type ledger struct {
	entries []Entry
	index   map[invalidation.Cause]int
	changes map[[2]string]*invalidation.Change
	latest  *invalidation.Change // of those, which is most often the next one too
	located int                  // how many times a change's script has been looked for
}

// of returns the entry of a cause, which is good until the next call.
func (l *ledger) of(why invalidation.Cause) *Entry {
	if last := len(l.entries) - 1; last >= 0 && l.entries[last].Cause == why {
		return &l.entries[last]
	}
	i, known := l.index[why]
	if !known {
		if l.index == nil {
			l.index = map[invalidation.Cause]int{}
		}
		i = len(l.entries)
		l.index[why] = i
		l.entries = append(l.entries, Entry{Cause: why})
	}
	return &l.entries[i]
}

// describe returns the change of a sort. where, if it is not nil, finds the running script, which takes a while.
func (l *ledger) describe(what, name string, n *dom.Node, where func() *trace.Site) *invalidation.Change {
	const maxLocated = 8
	if c := l.latest; c != nil && c.What == what && c.Name == name {
		return c
	}
	key := [2]string{what, name}
	change := l.changes[key]
	if change != nil {
		return change
	}
	if l.changes == nil {
		l.changes = map[[2]string]*invalidation.Change{}
	}
	change = &invalidation.Change{What: what, Name: name, Node: n}
	l.changes[key] = change
	l.latest = change
	if where != nil && l.located < maxLocated {
		l.located++
		change.Site = where()
	}
	return change
}

// because returns the cause for a change that reaches elements through no selector.
func (en *Engine) because(what, name string, n *dom.Node) invalidation.Cause {
	return invalidation.Cause{Change: en.ledger.describe(what, name, n, nil)}
}

// TakeWork returns the work that a browser would have done since the last call. It is good until the next change.
func (en *Engine) TakeWork() []Entry {
	if !en.counting {
		en.countSketch()
	}
	l := &en.ledger
	entries := l.entries
	l.entries = entries[:0]
	l.latest = nil
	l.located = 0
	clear(l.index)
	clear(l.changes)
	return entries
}
