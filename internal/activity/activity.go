// Package activity is how the model tells a script engine what it must keep.
//
// An object is kept while a script can reach it or it has pending activity: while the model may yet fire an event at
// it, or hand it to a script, without being asked. Reach includes the references that only the model has, which a value
// declares through [Reacher] and [Dependent]. Nothing of a discarded window has pending activity.
//
// When an engine looks is up to the engine, so nothing here may change virtual time or the order of tasks.
package activity

import "github.com/loopsim/loopsim/dom"

// A Source knows whether it has pending activity. A target that is no Source is kept for as long as its window is.
type Source interface{ HasPendingActivity() bool }

// A Reacher leads to targets: a script that has it can get them, or have events fired at them.
type Reacher interface{ Reaches(visit func(dom.Target)) }

// A Dependent is reached from targets that do not know of it.
type Dependent interface{ ReachedFrom(visit func(dom.Target)) }

// A Dropper is told when no script will have it again, and takes itself off the model's lists.
type Dropper interface{ Dropped() }

// A Count is a [Source] that has pending activity while it is retained. The zero value has none.
type Count struct{ retained int }

// Retain gives pending activity until release is called.
func (c *Count) Retain() (release func()) {
	c.retained++
	return func() { c.retained-- }
}

// HasPendingActivity implements [Source].
func (c *Count) HasPendingActivity() bool { return c.retained > 0 }

var counts dom.Key[Count]

// Retain is [Count.Retain] for a node, whose whole tree is kept with it.
func Retain(n *dom.Node) (release func()) { return counts.Of(n).Retain() }

// OfTree reports whether the tree under a root has pending activity, as the document of an active window always has.
func OfTree(root *dom.Node) bool {
	if d := root.Document(); root == d.Node && d.FullyActive() {
		return true
	}
	for n := range root.ShadowIncluding() {
		if c := counts.Peek(n); c != nil && c.HasPendingActivity() {
			return true
		}
	}
	return false
}
