package editing

import "github.com/loopsim/loopsim/dom"

// SetMargin sets how many leaves on each side of the selection are read at first.
func (ed *Editor) SetMargin(leaves int) { ed.margin = leaves }

// UnitsRead returns the size of the excerpt that was read last.
func (ed *Editor) UnitsRead(root *dom.Node) int { return len(ed.reread(root).units) }
