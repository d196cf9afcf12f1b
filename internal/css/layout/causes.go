package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/trace"
)

// causes are the first changes since the last layout. They are kept only for a reader of the trace.
type causes struct {
	edits   []edit
	isKnown bool // one of them needs layout for sure, so later ones do not matter
	// restyled is the first element whose new style needs layout, and property says why.
	restyled *dom.Node
	property string
}

type edit struct {
	node *dom.Node
	what string // or "" for a change that can matter only through style
	site *trace.Site
}

// maxEdits bounds the changes that are kept, since finding the script's place takes real time.
const maxEdits = 8

func (v *View) noteEdit(c *dom.Change) {
	if !v.window.Traced || len(v.causes.edits) == maxEdits || v.causes.isKnown {
		return
	}
	e := edit{node: c.Target}
	switch {
	case c.Kind == dom.ChildList:
		e.what = "children"
	case c.Kind == dom.CharacterData:
		e = edit{node: c.Target.Parent(), what: "text"}
	case isStyleAttribute(c) && !v.counting:
		e.what = "style"
	case c.Kind != dom.Attributes && c.Kind != dom.StateChanged:
		return
	}
	if !slices.ContainsFunc(v.causes.edits, func(old edit) bool { return old.node == e.node && old.what == e.what }) {
		e.site = v.window.Loop.Site()
		v.causes.edits = append(v.causes.edits, e)
		v.causes.isKnown = e.what != "" && v.isDisplayed(e.node)
	}
}

func (v *View) noteRestyle(e *dom.Node, before, after *style.Computed) {
	if !v.window.Traced || v.causes.restyled != nil || before == nil || after == nil || before.LaysOutLike(after) {
		return
	}
	names := before.Differences(after)
	v.causes.restyled, _ = style.Origin(e)
	v.causes.property = "style"
	if slices.Contains(names, "display") {
		v.causes.property = "display"
	} else if i := slices.IndexFunc(names, style.AffectsLayout); i >= 0 {
		v.causes.property = names[i]
	}
}

// takeCause names a change that has made a layout necessary, and the script that made it. It may know neither.
func (v *View) takeCause() (cause string, site *trace.Site) {
	c := v.causes
	v.causes = causes{}
	for _, e := range c.edits {
		switch {
		case e.what != "" && v.isDisplayed(e.node):
			return e.what + " of " + e.node.Describe(), e.site
		case e.what == "" && c.restyled != nil && traversal.FlatContains(e.node, c.restyled):
			return c.property + " of " + c.restyled.Describe(), e.site
		}
	}
	if c.restyled != nil {
		return c.property + " of " + c.restyled.Describe(), nil
	}
	return "", nil
}

func (v *View) isDisplayed(n *dom.Node) bool {
	if v.counting {
		return style.IsDisplayed(style.Of(n))
	}
	return n.IsElement() && !isUnshown(n) && !isUnshown(n.Parent())
}
