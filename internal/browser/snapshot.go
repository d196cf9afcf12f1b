package browser

import (
	"encoding/json"
	"slices"
)

// A Node is a part of a snapshot of the DOM.
type Node struct {
	Name      string // an element's local name, "#text", "#comment", "#shadow-root" or "#document"
	Namespace string
	Text      string
	URL       string // of a document in Chrome
	Attrs     []Attr
	Value     *string // of an input or a textarea
	Checked   bool    // of an input, or whether an option is selected
	// Children start with the shadow root. Those of a template are its content, and a frame's last is its document.
	Children []*Node

	// These are read only for a selector that depends on them.
	Display, Visibility string
	Shown, HasArea      bool
	States              []string // the pseudo-classes that it matches

	document handle
	index    int // among the nodes of that document
}

// An Attr is an attribute, by its qualified name.
type Attr struct{ Name, Value string }

// wanted is what a snapshot has beyond the trees.
type wanted struct {
	Styles bool     `json:"styles"`
	States []string `json:"states"`
}

// Snapshot returns the page's document, with its shadow trees and its frames.
func (t *Tab) Snapshot() (*Node, error) { return t.snapshot(wanted{}) }

func (t *Tab) snapshot(w wanted) (root *Node, err error) {
	if err := t.send("Runtime.releaseObjectGroup", object{"objectGroup": handles}); err != nil {
		return nil, err
	}
	err = t.retrying(func(document handle) error {
		root, err = t.snapshotOf(document, w)
		return err
	})
	return root, err
}

func (t *Tab) snapshotOf(document handle, w wanted) (*Node, error) {
	var text string
	if err := t.probe(document, "snapshot", w, &text); err != nil {
		return nil, err
	}
	var records []struct {
		Node

		Parent int
	}
	if err := json.Unmarshal([]byte(text), &records); err != nil {
		return nil, err
	}
	for i := range records {
		n := &records[i].Node
		n.document = document
		n.index = i
		if at := records[i].Parent; at >= 0 && at < i {
			records[at].Children = append(records[at].Children, n)
		}
	}
	for i := range records {
		if n := &records[i].Node; slices.Contains([]string{"iframe", "frame"}, n.Name) {
			// A frame that is between documents, or shows the browser's page of error, has no content.
			if content, err := t.contentOf(n, w); err == nil {
				n.Children = append(n.Children, content)
			}
		}
	}
	if len(records) == 0 {
		return &Node{Name: "#document"}, nil
	}
	return &records[0].Node, nil
}

func (t *Tab) handleOf(n *Node) (element handle, err error) {
	err = t.probe(n.document, "node", n.index, &element)
	return element, err
}

// contentOf goes through the protocol, which unlike a script can enter a frame of another origin.
func (t *Tab) contentOf(frame *Node, w wanted) (*Node, error) {
	element, err := t.handleOf(frame)
	if err != nil {
		return nil, err
	}
	var described struct {
		Node struct{ ContentDocument struct{ BackendNodeID int } }
	}
	if err := t.call("DOM.describeNode", object{"objectId": element, "depth": 0}, &described); err != nil {
		return nil, err
	}
	var resolved struct{ Object remoteObject }
	content := object{"backendNodeId": described.Node.ContentDocument.BackendNodeID, "objectGroup": handles}
	if err := t.call("DOM.resolveNode", content, &resolved); err != nil {
		return nil, err
	}
	return t.snapshotOf(resolved.Object.ObjectID, w)
}
