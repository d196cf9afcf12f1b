package dom

import (
	"fmt"
	"time"
)

// A Host connects documents and event targets to an event loop.
type Host interface {
	// Now returns the time stamp for a new event.
	Now() time.Duration
	// Call runs a listener, and cleans up after it.
	Call(callback func())
	// Changed is told of each change, just after it is made.
	Changed(*Change)
	Behaviour
}

// A Behaviour is what elements do besides being nodes.
type Behaviour interface {
	// Activation returns what a click on element does, or nil.
	Activation(element *Node) *Activation
	// InState reports whether element matches a pseudo-class of state, such as "checked".
	// An argument follows a space, as in "dir rtl".
	InState(element *Node, pseudoClass string) bool
}

// ChangeKind says what a [Change] is.
type ChangeKind uint8

// The first three kinds are what mutation observers see. The others are the
// standard's hooks for other specifications.
const (
	ChildList     ChangeKind = iota // Added and Removed children of Target, between Previous and Next
	Attributes                      // Attribute of Target had OldValue, unless it was Absent
	CharacterData                   // Target had OldValue, of which Splice was replaced

	Inserted     // Target was inserted with its subtree. No script may run yet.
	Removed      // Target was removed from Parent, after Previous
	Settled      // Target's children changed and script may run: the post-connection steps of Added
	Adopted      // Target and its subtree moved here from the document Parent
	Created      // Target is a new element made by the parser, or a clone of Previous
	StateChanged // Target entered or left a state that a pseudo-class tests
	SlotChanged  // the nodes assigned to the slot Target changed
	TextSplit    // Target's data from Splice.Offset on is now in Next, and is about to be cut off
	TextJoined   // the data of Next, which is about to be removed, is now in Target from Splice.Offset on

	ChangeKinds // how many there are
)

// A Change describes one change to a tree. Those who are told of it must not modify it, and must copy it to keep it.
type Change struct {
	Kind                   ChangeKind
	Target                 *Node
	Added, Removed         []*Node
	Parent, Previous, Next *Node
	Attribute              Name
	OldValue               string
	Absent                 bool
	// Moving marks the two halves of [Node.MoveBefore], Removed and Inserted, through which Target keeps its state.
	Moving bool
	Splice Splice
}

// A Splice says which code units of some data were replaced, and by how many.
type Splice struct{ Offset, Removed, Added int32 }

// StateChanged tells the host that a pseudo-class such as :hover may now match n differently.
func (n *Node) StateChanged() { n.doc.host.Changed(&Change{Kind: StateChanged, Target: n}) }

// An Exception is a DOMException.
//
// https://webidl.spec.whatwg.org/#idl-DOMException-error-names
type Exception struct{ Name, Message string }

func (e *Exception) Error() string { return e.Name + ": " + e.Message }

// Errorf returns an [Exception] with the given name.
func Errorf(name, format string, args ...any) error {
	return &Exception{name, fmt.Sprintf(format, args...)}
}

// noHost serves a document that belongs to no event loop.
type noHost struct{}

func (noHost) Now() time.Duration           { return 0 }
func (noHost) Call(callback func())         { callback() }
func (noHost) Changed(*Change)              {}
func (noHost) Activation(*Node) *Activation { return nil }
func (noHost) InState(*Node, string) bool   { return false }
