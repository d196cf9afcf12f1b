package chrome

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

const (
	profiler       = "disabled-by-default-v8.cpu_profiler"
	samplesOfChunk = 1000
	// The ids of the nodes that every profile has.
	rootNode, idleNode = 1, 2
)

// A profile writes the samples of one thread as V8 does: a Profile event, and then chunks that each add nodes to a tree
// of calls, and samples that name those nodes.
type profile struct {
	track
	sources *sources
	nodes   map[call]int
	last    time.Duration // the time of the last sample
	isIdle  bool
	chunk   chunk
}

// A call is a function under a node.
type call struct {
	parent   int
	function trace.Site
}

type chunk struct {
	nodes          []object
	samples, lines []int
	deltas         []int64 // in microseconds
}

func newProfile(t track, s *sources) *profile {
	p := &profile{track: t, sources: s, nodes: map[call]int{}}
	p.event("Profile", object{"startTime": microseconds(offset)})
	p.chunk.nodes = []object{
		{"id": rootNode, "callFrame": object{"functionName": "(root)", "scriptId": 0}},
		{"id": idleNode, "parent": rootNode, "callFrame": object{"functionName": "(idle)", "scriptId": 0}},
	}
	return p
}

func (p *profile) event(name string, data object) {
	id := fmt.Sprintf("%#x", p.thread)
	p.write(p.last, event{Name: name, Category: profiler, Phase: "P", ID: id, Args: object{"data": data}})
}

// sample says what runs from a time on.
func (p *profile) sample(from time.Duration, site *trace.Site, callers []*trace.Site) {
	parent := rootNode
	for _, caller := range slices.Backward(callers) {
		parent = p.node(parent, caller)
	}
	// A profile has whole microseconds, and the sample must fall inside the slice that starts with it.
	p.add(from+time.Microsecond, p.node(parent, site), p.sources.find(site).Line)
}

// rest says that no script runs from a time on.
func (p *profile) rest(from time.Duration) {
	if !p.isIdle {
		p.add(from, idleNode, 0)
	}
}

func (p *profile) node(parent int, site *trace.Site) int {
	function := cmp.Or(site.Definition, site)
	key := call{parent, *function}
	if id, known := p.nodes[key]; known {
		return id
	}
	id := idleNode + 1 + len(p.nodes)
	p.nodes[key] = id
	p.chunk.nodes = append(p.chunk.nodes, object{"id": id, "parent": parent, "callFrame": p.sources.function(function)})
	return id
}

func (p *profile) add(at time.Duration, node, line int) {
	at = max(at.Truncate(time.Microsecond), p.last)
	p.chunk.samples = append(p.chunk.samples, node)
	p.chunk.lines = append(p.chunk.lines, line)
	p.chunk.deltas = append(p.chunk.deltas, (at - p.last).Microseconds())
	p.last = at
	p.isIdle = node == idleNode
	if len(p.chunk.samples) == samplesOfChunk {
		p.flush()
	}
}

func (p *profile) flush() {
	c := p.chunk
	if len(c.samples) == 0 {
		return
	}
	p.chunk = chunk{nodes: []object{}}
	tree := object{"nodes": c.nodes, "samples": c.samples}
	p.event("ProfileChunk", object{"cpuProfile": tree, "timeDeltas": c.deltas, "lines": c.lines})
}
