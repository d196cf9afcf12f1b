package web

import (
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// Node is what a realm does differently when it is Node's.
type Node interface {
	// Console makes the global console.
	Console() engine.Value
	// OldLanguage reports whether values are printed as Node 10 does.
	OldLanguage() bool
	// ListenerAdded is told of each new listener of an event target.
	ListenerAdded(target engine.Value, eventType string)
	// Import answers an import().
	Import(request engine.Request, referrer string, p *webidl.Promise)
	// Share is told of each SharedArrayBuffer that is serialized, and may throw.
	Share(buffer engine.Value)

	rejectionTracker
}

// NodeGlobals is the name of an interface with the members that every kind of global object has.
const NodeGlobals = "NodeWebGlobals"

// NewNodeRealm attaches a script engine to the agent of Node's web interfaces. The set must hold [Interfaces].
// The caller puts what it wants of them on the global object.
func NewNodeRealm(a *agent.Agent, settings Settings, set *webidl.Set, node Node) *Realm {
	rn := newPage(settings, set).runtimeOf(a)
	rn.engine.KeepSharedIn(rn.engine)
	return rn.newNodeRealm(node)
}

// NewNodeThread is [NewNodeRealm] for a worker thread of the process whose main realm is r.
func (r *Realm) NewNodeThread(a *agent.Agent, node Node) *Realm {
	rn := r.runtimeOf(a)
	rn.engine.KeepSharedIn(r.engine)
	return rn.newNodeRealm(node)
}

func (rn *runtime) newNodeRealm(node Node) *Realm {
	r := rn.newRealm(rn.newContext(), rn.agent.Global, idl.InWorker)
	r.process = node
	return r
}

// Engine returns the realm's script engine.
func (r *Realm) Engine() *engine.Context { return r.rt }

// NewPerformance returns a new performance object.
func (r *Realm) NewPerformance() engine.Value { return r.ToJS(&performance{}) }

// Grew tells the memory limit that the process holds more bytes, where a measurement finds them.
func (r *Realm) Grew(bytes int) {
	r.memory.Expect(bytes)
	r.rt.CheckMemory()
}
