package timeline

import "github.com/loopsim/loopsim/tasksources"

const defaultResourceLimit = 250

// A resourceBuffer is what the buffer of resource entries has beyond the others: a script may make room in it.
//
// https://w3c.github.io/resource-timing/#sec-extensions-performance-interface
type resourceBuffer struct {
	limit     int
	secondary []*Entry
	pending   bool // the task that says it is full
}

// SetResourceLimit sets the size of the buffer of resource entries. It drops none that are already there.
func (t *Timeline) SetResourceLimit(limit int) { t.resources.limit = limit }

func (t *Timeline) canAddResource() bool {
	return len(t.buffer("resource").entries) < t.resources.limit
}

// https://w3c.github.io/resource-timing/#dfn-add-a-performanceresourcetiming-entry
func (t *Timeline) addResource(e *Entry) {
	r := &t.resources
	if t.canAddResource() && !r.pending {
		t.buffer("resource").add(e)
		return
	}
	if !r.pending {
		r.pending = true
		t.global.QueueTask(tasksources.PerformanceTimeline, "resourcetimingbufferfull", t.fireBufferFull)
	}
	r.secondary = append(r.secondary, e)
	e.listings++
}

// https://w3c.github.io/resource-timing/#dfn-fire-a-buffer-full-event
func (t *Timeline) fireBufferFull() {
	r := &t.resources
	primary := t.buffer("resource")
	for len(r.secondary) > 0 {
		excess := len(r.secondary)
		if !t.canAddResource() && t.ResourceBufferFull != nil {
			t.ResourceBufferFull()
		}
		for len(r.secondary) > 0 && t.canAddResource() {
			primary.entries = append(primary.entries, r.secondary[0])
			r.secondary = r.secondary[1:]
		}
		if len(r.secondary) >= excess {
			break
		}
	}
	for _, e := range r.secondary {
		e.listings--
		primary.dropped++
	}
	r.secondary = nil
	r.pending = false
}
