package web

import (
	"strings"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// isConfined reports whether a member changes nothing but the scripts' heap and a body of its own, and reads nothing
// that another such member changes. A task that calls no other can be confined: see [tasksources.Task].
func isConfined(path string) bool {
	owner, member, _ := strings.Cut(path, ".")
	switch member {
	case "status", "ok", "statusText", "url", "type", "redirected", "headers", "json", "text", "arrayBuffer", "bytes":
		return owner == "Response"
	case "get", "has":
		return owner == "Headers"
	}
	return false
}

// showHeap lets the explorer tell when two orders of confined tasks have left the same heap.
func (rn *runtime) showHeap() {
	rn.engine.KeepLabels()
	rn.loop.Heap = heap{rn}
}

type heap struct{ *runtime }

func (h heap) Fingerprint() (uint64, bool) { return h.engine.Fingerprint() }

func (h heap) Confine(key uint64) (end func()) {
	calls := h.engine.SharedCalls()
	endLabel := h.engine.Label(key)
	return func() {
		endLabel()
		if h.engine.SharedCalls() != calls {
			h.loop.Affect(eventloop.Platform)
		}
	}
}
