package eventloop

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// An alarmHeap keeps each alarm's time beside it, has four children to a node, and leaves a cancelled
// alarm in place until it comes up. With many timers, container/heap spends its time missing the cache.
type alarmHeap struct {
	entries []entry // the first is never stale
	stale   int
}

const arity = 4

type entry struct {
	at    time.Duration
	order uint64
	alarm *Alarm
}

func (e entry) before(other entry) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}
func (e entry) isStale() bool { return e.alarm.order != e.order }

func (h *alarmHeap) next() time.Duration {
	if len(h.entries) == 0 {
		return core.Forever
	}
	return h.entries[0].at
}

func (h *alarmHeap) push(e entry) {
	i := len(h.entries)
	h.entries = append(h.entries, e)
	for parent := (i - 1) / arity; i > 0 && e.before(h.entries[parent]); parent = (i - 1) / arity {
		h.entries[i] = h.entries[parent]
		i = parent
	}
	h.entries[i] = e
}

// remove unsets an alarm that is in the heap.
func (h *alarmHeap) remove(a *Alarm) {
	a.order = 0
	h.stale++
	for len(h.entries) > 0 && h.stale > 0 && h.entries[0].isStale() {
		h.popFirst()
		h.stale--
	}
	if h.stale > len(h.entries)/2 {
		live := slices.DeleteFunc(h.entries, entry.isStale)
		h.entries = live[:0]
		h.stale = 0
		for _, e := range live {
			h.push(e)
		}
	}
}

func (h *alarmHeap) popFirst() {
	n := len(h.entries) - 1
	all := h.entries
	e := h.entries[n]
	i := 0
	for first := 1; first < n; first = arity*i + 1 {
		least := first
		for child := first + 1; child < min(first+arity, n); child++ {
			if all[child].before(all[least]) {
				least = child
			}
		}
		if !all[least].before(e) {
			break
		}
		all[i] = all[least]
		i = least
	}
	all[i] = e
	h.entries = all[:n]
	all[n] = entry{}
}

// A selection is the first few entries of some heaps. It skips each subtree that starts too late to be among them.
type selection struct {
	found []entry
	last  entry // none after this is wanted
	limit int
}

func (s *selection) visit(h *alarmHeap, i int) {
	if i >= len(h.entries) || s.last.before(h.entries[i]) {
		return
	}
	if !h.entries[i].isStale() {
		s.found = append(s.found, h.entries[i])
	}
	if len(s.found)/2 >= s.limit {
		s.trim()
	}
	for child := range arity {
		s.visit(h, arity*i+1+child)
	}
}

// trim sorts what has been found, and keeps no more than the limit.
func (s *selection) trim() {
	slices.SortFunc(s.found, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.order, b.order))
	})
	if len(s.found) >= s.limit {
		s.found = s.found[:s.limit]
		s.last = s.found[s.limit-1]
	}
}
