package web

import (
	types "reflect"
	"runtime/metrics"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/absence"
	"github.com/loopsim/loopsim/internal/footprint"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/tasksources"
)

const memoryLimit core.Limit = "out of memory: the page uses over %v MiB"

// Sizes in bytes, roughly. What is reserved must not be far above the truth; what is expected, not far below.
const (
	reservedNode   = 200
	reservedTag    = 100  // half of the parser's own node, since most elements have two tags
	reservedValue  = 64   // in a structured clone
	expectedNode   = 800  // its style, boxes and the like
	expectedEffect = 2000 // with its keyframes and its animation
	expectedEntry  = 200  // a mutation record, or a task
)

// measure returns the bytes that Go holds for the page.
func (p *page) measure(atMost int) int {
	p.forgetLostParcels()
	return footprint.Of(p, atMost, countingPolicy)
}

var (
	modulePath = strings.TrimSuffix(types.TypeFor[dom.Node]().PkgPath(), "/dom")
	// libraries are the packages, apart from ours, whose values a page owns.
	libraries = []string{
		"strings", "bytes", "container/list", "golang.org/x/net/html", "github.com/nlnwa/whatwg-url/url",
		"github.com/tidwall/btree",
	}
)

// countingPolicy keeps a measurement away from what belongs to the program around the page, such as its files, its
// context and its chooser, which other goroutines may be changing.
func countingPolicy(t types.Type) footprint.Policy {
	switch t {
	case types.TypeFor[core.Chooser](), types.TypeFor[tasksources.Policy](), types.TypeFor[webidl.Set](),
		types.TypeFor[absence.Watcher]():
		return footprint.Skip
	case types.TypeFor[dom.Node](), types.TypeFor[dom.Attr]():
		// Clones share their text, but serializing or laying them out does not.
		return footprint.Unshared
	}
	if path := t.PkgPath(); path == "" || strings.HasPrefix(path, modulePath) || slices.Contains(libraries, path) {
		return footprint.Follow
	}
	return footprint.Skip
}

// accountForChange tells the memory limit of a change to the DOM. It cuts the parsing or cloning of a tree short if the
// page has been stopped, but only where that leaves the document whole.
func (r *Realm) accountForChange(c *dom.Change) {
	switch c.Kind {
	case dom.Created:
		size := reservedNode
		for _, a := range c.Target.Attrs() {
			size += int(types.TypeFor[dom.Attr]().Size()) + len(a.Value)
		}
		r.memory.Expect(expectedNode)
		r.rt.Reserve(size)
	case dom.Inserted:
		if c.Target.IsCharacterData() && !c.Target.IsConnected() {
			r.rt.Reserve(reservedNode + len(c.Target.Data()))
		}
	default:
		records := r.agent.Mutations.Recorded()
		r.memory.Expect(len(c.OldValue) + expectedEntry*int(records-r.recorded))
		r.recorded = records
	}
}

// markup returns text that is about to be parsed. The parser builds a whole tree before the first node is seen.
func (r *Realm) markup(text string) string {
	r.chargeForParsing(text)
	r.rt.Reserve(strings.Count(text, "<") * reservedTag)
	return text
}

// checkUnexpectedGrowth is the last resort against growth that nothing has told the budget to expect. When it looks
// depends on the whole process, so it leaves the budget alone, and stops only a page that is far over its limit.
func (rn *runtime) checkUnexpectedGrowth() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	live := int(heap[0].Value.Uint64())
	rn.lowestHeap = min(rn.lowestHeap, live)
	if live-rn.lowestHeap < rn.MemoryLimit {
		return
	}
	rn.lowestHeap = live
	if farOver := 3 * rn.MemoryLimit; rn.measure(farOver) > farOver {
		engineHost{rn}.OutOfMemory()
	}
}

func (h engineHost) OutOfMemory() {
	if a := h.loop; a.Err() == nil {
		// Finding the place allocates, which would come back here.
		limit := &core.LimitError{Limit: memoryLimit, Value: h.MemoryLimit >> 20}
		a.Stop(limit)
		limit.Site = a.Site()
	}
}
