package chrome

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A profileID names a profile. Its chunks come from another thread than the one that it is of.
type profileID struct {
	process int
	id      string
}

type rawChunk struct {
	StartTime  float64
	TimeDeltas []float64
	CPUProfile struct {
		Nodes   []rawNode
		Samples []int
	}
}

type rawNode struct {
	ID, Parent int
	CallFrame  callFrame
}

type rawProfile struct {
	thread  threadID
	start   float64
	nodes   map[int]rawNode
	samples []int
	deltas  []float64
}

func (c *collection) addProfile(raw *rawEvent, chunk *rawChunk) {
	id := profileID{int(raw.Pid), string(raw.ID)}
	if c.profiles[id] == nil {
		c.profiles[id] = &rawProfile{nodes: map[int]rawNode{}}
	}
	p := c.profiles[id]
	if raw.Name == "Profile" {
		p.thread = threadID{int(raw.Pid), int(raw.Tid)}
		p.start = cmp.Or(chunk.StartTime, raw.Ts)
	}
	for _, node := range chunk.CPUProfile.Nodes {
		p.nodes[node.ID] = node
	}
	count := min(len(chunk.CPUProfile.Samples), len(chunk.TimeDeltas))
	p.samples = append(p.samples, chunk.CPUProfile.Samples[:count]...)
	p.deltas = append(p.deltas, chunk.TimeDeltas[:count]...)
	c.samples += count
	c.count += len(chunk.CPUProfile.Nodes)
}

// samplesOf returns those of a thread's largest profile, with times from an origin.
func (c *collection) samplesOf(thread threadID, origin time.Duration) (samples []Sample) {
	p := &rawProfile{}
	for _, other := range c.profiles {
		if other.thread == thread && cmp.Or(len(other.samples)-len(p.samples), cmp.Compare(other.start, p.start)) > 0 {
			p = other
		}
	}
	stacks := map[int][]*trace.Site{}
	at := p.start
	for i, node := range p.samples {
		at += p.deltas[i]
		if _, known := stacks[node]; !known {
			stacks[node] = c.stackOf(p, node)
		}
		samples = append(samples, Sample{duration(at, time.Microsecond) - origin, stacks[node]})
	}
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(a.Time, b.Time) })
	return samples
}

func (c *collection) stackOf(p *rawProfile, id int) (stack []*trace.Site) {
	const deepest = 256
	for range deepest {
		node, known := p.nodes[id]
		if !known {
			break
		}
		// A profile counts lines and columns from 0.
		node.CallFrame.LineNumber++
		node.CallFrame.ColumnNumber++
		if site := c.site(node.CallFrame); site != nil {
			stack = append(stack, site)
		}
		id = node.Parent
	}
	return stack
}
