package web

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

// A keeper holds the objects that the model may hand to a script again, and frees them by the rule of package activity.
// The engine frees every other object by itself.
type keeper struct {
	wrappers  []*wrapper // oldest first
	made, old int        // the serial numbers of the newest, and of the newest from before the running task
	// tempted is set when the running task has made something that could be freed before it ends.
	tempted  bool
	recorded uint64 // the count of mutation records when the running task began

	followers *live.Followers // nil until a script has one

	lastWhole, last usage // after the last collection between tasks, and after the last of any kind
}

type usage struct{ wrappers, heap, churn int }

// freed is left as the wrapper of a target whose object is gone.
type freed struct{}

// keep pins an object until a collection finds it of no more use.
func (r *Realm) keep(object *engine.Object) *wrapper {
	r.kept.made++
	w := &wrapper{object: object, realm: r, serial: r.kept.made}
	w.pin.Pin(object.Value())
	r.kept.wrappers = append(r.kept.wrappers, w)
	if _, isNode := object.Native.(node); !isNode {
		r.kept.tempted = true
	}
	return w
}

// collectAfterTask runs when no Go code is in the middle of using anything.
func (rn *runtime) collectAfterTask() {
	k := &rn.kept
	if rn.grownSince(k.lastWhole) {
		rn.collect(false, k.lastWhole)
		k.lastWhole = k.last
	}
	rn.collectFollowers()
	k.old = k.made
	k.tempted = false
	k.recorded = rn.mutationRecords()
}

// collectMidTask runs when a script has called into Go, and Go has nothing half done for that call. Go code further out
// may be using anything that it had before the task, and any node, without saying so. Those stay.
func (rn *runtime) collectMidTask() {
	k := &rn.kept
	if k.tempted && rn.grownSince(k.last) || rn.collectsEagerly {
		rn.collect(true, k.last)
	}
	k.tempted = false
}

// collectFollowers frees the ranges and iterators that only a cycle keeps, once they may have taken longer to keep up
// to date than the search for them does. The engine would wait for its heap to grow.
func (rn *runtime) collectFollowers() {
	const bytesPerTelling = 4
	if all := rn.kept.followers; all != nil && all.Told > rn.engine.HeapSize()/bytesPerTelling {
		all.Told = 0
		rn.engine.Collect(nil, nil)
	}
}

// mutationRecords returns how many there have been.
func (rn *runtime) mutationRecords() uint64 {
	if rn.agent.Window == nil {
		return 0
	}
	return rn.agent.Mutations.Recorded()
}

func (rn *runtime) usage() usage {
	return usage{len(rn.kept.wrappers), rn.engine.HeapSize(), rn.memory.Churn()}
}

// A collection passes over the whole heap, so it is worth its time only after growth in proportion to that.
const (
	collectFrom     = 1000 // wrappers
	bytesPerWrapper = 4096
	collectFromHeap = 16 << 20
)

func (rn *runtime) grownSince(then usage) bool {
	now := rn.usage()
	return now.wrappers >= collectFrom+now.heap/bytesPerWrapper+2*then.wrappers || rn.isPressed(then)
}

// isPressed reports whether memory has grown so much that even a few objects are worth a collection.
func (rn *runtime) isPressed(then usage) bool {
	now := rn.usage()
	// A single object can keep a large closure, a realm or a tree. Near the limit, there is less room to wait.
	room := max((rn.MemoryLimit-then.heap)/2, rn.MemoryLimit/32)
	large := now.heap-then.heap > min(max(collectFromHeap, then.heap), room)
	churned := now.wrappers > then.wrappers && now.churn-then.churn > rn.MemoryLimit/4
	return large || churned || rn.collectsEagerly
}

// A collection describes the model to the engine, so that the engine's own search finds the cycles through Go too.
type collection struct {
	// root is an object that is always alive. It stands for whatever is.
	root  *engine.Object
	weak  []*engine.Ref
	edges [][2]*engine.Object
	trees map[node]*tree

	outermostOf map[node]node // of some nodes in deep trees

	midTask bool
	// nodesInUse is set if Go may be holding nodes of a window that the running task has made and discarded.
	nodesInUse bool
}

// A tree is nodes that live or die together, since a script that has one can walk to all.
type tree struct {
	first, last *engine.Object // of the ring that joins their objects; nil if none has one
	pending     bool
}

func (rn *runtime) collect(midTask bool, since usage) {
	k := &rn.kept
	c := &collection{root: rn.first.globalWrapper.object, trees: map[node]*tree{}, midTask: midTask}
	c.outermostOf = map[node]node{}
	c.nodesInUse = midTask && (rn.engine.Reentered() || rn.mutationRecords() != k.recorded)
	for _, w := range k.wrappers {
		pending := c.add(w)
		if !pending && (!midTask || w.serial > k.old) {
			c.weak = append(c.weak, &w.pin)
		}
	}
	if len(c.weak) > len(k.wrappers)/8 || len(c.weak) > 0 && rn.isPressed(since) {
		c.closeRings()
		for o := range rn.engine.Objects() {
			c.follow(o)
		}
		rn.engine.Collect(c.weak, c.edges)
		k.wrappers = slices.DeleteFunc(k.wrappers, (*wrapper).dropIfFreed)
	}
	k.last = rn.usage()
}

// add takes in a wrapper, and reports whether it has pending activity.
func (c *collection) add(w *wrapper) (pending bool) {
	switch native := w.object.Native.(type) {
	case node:
		t := c.treeOf(native)
		t.join(w.object, c)
		return t.pending
	case *mutationObserver:
		return c.midTask && !w.realm.global.Discarded() // it may have records
	case activity.Source:
		return native.HasPendingActivity() && !w.realm.global.Discarded()
	}
	c.link(w.realm.globalWrapper.object, w.object)
	return false
}

func (c *collection) treeOf(n node) *tree {
	root := c.outermost(n)
	t := c.trees[root]
	if t == nil {
		t = &tree{pending: c.nodesInUse}
		if !agent.WindowOf(root.Document()).Discarded() {
			t.pending = c.midTask || activity.OfTree(root)
		}
		c.trees[root] = t
	}
	return t
}

// outermost returns the node that stands for all that can be reached from n.
func (c *collection) outermost(n node) node {
	const shortWalk = 64 // beyond it the answer is remembered, or a deep tree would take quadratic time
	var passed []node
	for steps := 0; n.Parent() != nil || n.Owner() != nil; steps++ {
		if steps >= shortWalk {
			if known := c.outermostOf[n]; known != nil {
				n = known
				break
			}
			passed = append(passed, n)
		}
		if n.Parent() != nil {
			n = n.Parent()
		} else {
			n = n.Owner()
		}
	}
	for _, inner := range passed {
		c.outermostOf[inner] = n
	}
	return n
}

func (t *tree) join(o *engine.Object, c *collection) {
	switch {
	case t.pending:
		return
	case t.first == nil:
		t.first = o
	default:
		c.link(t.last, o)
	}
	t.last = o
}

func (c *collection) closeRings() {
	for _, t := range c.trees {
		c.link(t.last, t.first)
	}
}

// follow adds the references that the model has for an object.
func (c *collection) follow(o *engine.Object) {
	switch native := o.Native.(type) {
	case nil, func(call) value:
		return
	case node:
		c.link(o, c.objectForOwner(native))
		return
	case global:
		if native.Document != nil {
			c.link(o, c.objectFor(native.Document.Node))
		}
	case entryList:
		for _, e := range native {
			c.link(o, entryObject(e))
		}
	case holder:
		for _, n := range native.heldNodes() {
			c.link(o, c.objectFor(n))
		}
	case activity.Reacher:
		native.Reaches(func(target dom.Target) { c.link(o, c.objectFor(target)) })
	}
	if dependent, ok := o.Native.(activity.Dependent); ok {
		dependent.ReachedFrom(func(target dom.Target) { c.link(c.objectFor(target), o) })
	}
}

// A holder is an [activity.Reacher] of nodes alone, any of which may be nil.
type holder interface{ heldNodes() []node }

// objectFor returns the object whose life stands for a target's, or nil. For a tree that has no object, it is that of
// what the tree leads to.
func (c *collection) objectFor(target dom.Target) *engine.Object {
	n, isNode := target.(node)
	switch {
	case target == nil || isNode && n == nil:
		return nil
	case !isNode:
		if w, ok := target.Events().Wrapper.(*wrapper); ok {
			return w.object
		}
		return nil
	}
	switch t := c.treeOf(n); {
	case t.pending:
		return c.root
	case t.first != nil:
		return t.first
	}
	return c.objectForOwner(n)
}

// objectForOwner is objectFor of a node's document, or of the window that shows or has made a document.
func (c *collection) objectForOwner(n node) *engine.Object {
	d := n.Document()
	if n != d.Node && c.outermost(n) != d.Node {
		return c.objectFor(d.Node)
	}
	return c.objectFor(agent.WindowOf(d).Global)
}

func (c *collection) link(from, to *engine.Object) {
	if from != nil && to != nil && from != to && to != c.root {
		c.edges = append(c.edges, [2]*engine.Object{from, to})
	}
}

// dropIfFreed tells the model of an object that the engine has freed, and reports whether it was.
func (w *wrapper) dropIfFreed() bool {
	if !w.pin.Released() {
		return false
	}
	for _, leave := range w.signals {
		leave()
	}
	switch native := w.object.Native.(type) {
	case dom.Target:
		*native.Events() = dom.EventTarget{Wrapper: freed{}}
	case *timeline.Entry:
		native.Wrapper = nil
	}
	if dropper, ok := w.object.Native.(activity.Dropper); ok {
		dropper.Dropped()
	}
	return true
}
