package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// A sketch has what is due in a document that has no style sheets and that no script has measured. Its work can be
// counted from the attributes alone, so its styles need not be computed.
type sketch struct {
	nodes []*dom.Node
	dues  map[*dom.Node]due
}

func (s *sketch) add(n *dom.Node, d due) {
	if s.dues == nil {
		s.dues = map[*dom.Node]due{}
	}
	known, isKnown := s.dues[n]
	if !isKnown {
		s.nodes = append(s.nodes, n)
	}
	if d.level > known.level {
		s.dues[n] = d
	}
}

func (s *sketch) clear() {
	clear(s.nodes)
	clear(s.dues)
	s.nodes = s.nodes[:0]
}

// Count makes the engine count its work exactly from the next update on. Until then the work is sketched, whether or
// not styles are computed.
func (en *Engine) Count() {
	if en.counting {
		return
	}
	en.counting = true
	en.catchingUp = true
	en.start()
	en.invalidate(en.doc.Node, true)
	for _, n := range en.sketch.nodes {
		if n.IsConnected() && n.Document() == en.doc {
			en.owe(n, en.sketch.dues[n])
		}
	}
	en.sketch = sketch{}
}

func (en *Engine) sketchChange(c *dom.Change) {
	n := c.Target
	switch name := c.Attribute.Local; {
	case c.Kind == dom.ChildList:
		for _, added := range c.Added {
			if added.IsElement() {
				en.sketch.add(added, due{rematchesSubtree, en.because(Insertion, "", n)})
			}
		}
	case c.Kind != dom.Attributes:
	case name == "style":
		d := due{levelOfEdit(c), en.because(styleChange, "", n)}
		if d.level == rematches && reachesInside(Former(n, c.OldValue), Inline(n)) {
			d.level = rematchesSubtree
		}
		en.sketch.add(n, d)
	case name == "hidden" || name == "open" || restylesSubtree(name):
		en.sketch.add(n, due{rematchesSubtree, en.because("attribute", name, n)})
	}
}

// reachesInside reports whether a change of declarations shows an element's contents, or changes what they inherit.
func reachesInside(before, after Declarations) bool {
	isInherited := func(name string) bool {
		p := property.Lookup(name)
		return p != nil && p.Inherited
	}
	differs := func(d Declaration) bool {
		return before.Get(d.Property) != after.Get(d.Property) &&
			(property.IsCustom(d.Property) || slices.ContainsFunc(property.LonghandsOf(d.Property), isInherited))
	}
	return before.Get("display").Value == "none" && after.Get("display").Value != "none" ||
		slices.ContainsFunc(before, differs) || slices.ContainsFunc(after, differs)
}

// isNew reports whether an element has come since the work was last taken.
func (s *sketch) isNew(e *dom.Node) bool { return s.dues[e].isInsertion() }

func (en *Engine) countSketch() {
	s := &en.sketch
	// isLeftOut reports whether the children of a node are hidden, or counted with it. Siblings come in runs.
	var lastParent *dom.Node
	var lastAnswer bool
	isLeftOut := func(parent *dom.Node) bool {
		if parent != lastParent {
			lastParent = parent
			for parent != nil && s.dues[parent].level != rematchesSubtree && !hidesContents(parent) {
				parent = parent.ParentOrHost()
			}
			lastAnswer = parent != nil
		}
		return lastAnswer
	}
	for _, n := range s.nodes {
		if n.IsConnected() && n.Document() == en.doc && !isLeftOut(n.ParentOrHost()) {
			d := s.dues[n]
			en.ledger.of(d.cause).addSketched(n, d.level, d.isInsertion())
		}
	}
	s.clear()
}

func (e *Entry) addSketched(n *dom.Node, l level, isNew bool) {
	e.add(cost.Style, 1)
	if isNew {
		e.add(cost.FirstStyle, 1)
	}
	if l != adjusts && isEdited(n) {
		e.add(cost.Cascade, 1)
		e.addDeclarations(Inline(n))
	}
	if l != rematchesSubtree || hidesContents(n) {
		return
	}
	for child := range traversal.FlatChildren(n) {
		if child.IsElement() {
			e.addSketched(child, l, isNew)
		}
	}
}

// hidesContents reports whether an element is not displayed, if only the browser has rules.
func hidesContents(e *dom.Node) bool {
	if !e.IsElement() {
		return false
	}
	if strings.Contains(e.Attr("style"), "display") && Inline(e).Get("display").Value != "" {
		return Inline(e).Get("display").Value == "none"
	}
	switch e.Name().Local {
	case "head", "datalist", "noscript", "template":
		return true
	case "dialog", "details":
		return !e.HasAttr("open")
	}
	return e.HasAttr("hidden") || e.HasAttr("popover") && !e.Document().Host().InState(e, "popover-open")
}
