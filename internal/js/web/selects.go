package web

import (
	"slices"

	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// An optionsCollection is the options of a select, which a script can also set by index.
type optionsCollection struct {
	htmlCollection
	owner node
}

func (*optionsCollection) InterfaceName() string { return "HTMLOptionsCollection" }

func (o *optionsCollection) SetProperty(key engine.Key, v value) bool {
	if key.Index >= 0 {
		o.r.reacting(func() { o.r.Check(elements.SetOption(o.owner, key.Index, o.r.nodeOrNull(v))) })
	}
	return key.Index >= 0
}

func (*optionsCollection) DeleteProperty(engine.Key) {}

// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
func declareSelects(s *webidl.Set) {
	declare(s, "HTMLOptionsCollection", func(c class[*optionsCollection]) {
		defineOptionList(c, func(o *optionsCollection) node { return o.owner })
		c.Action("remove", func(o *optionsCollection, a call) {
			c.Check(elements.SetOption(o.owner, a.Arg(0).Uint(), nil))
		})
	})
	extend(s, "HTMLSelectElement", func(c class[node]) {
		defineOptionList(c, sequences.Itself)
		c.Same("options", func(e node) any {
			return &optionsCollection{*c.ownedCollection(live.ByTagName(e, "option")), e}
		}, nil)
		c.Method("item", func(e node, a call) any { return fixedNodes(elements.Options(e)).Item(a.Arg(0).Uint()) })
		c.Get("selectedOptions", func(e node) any {
			unselected := func(option node) bool { return !elements.Selected(option) }
			return c.collection(e, fixedNodes(slices.DeleteFunc(slices.Clone(elements.Options(e)), unselected)))
		})
		c.Action("remove", func(e node, a call) {
			if len(a.Args) == 0 {
				e.Remove()
			} else {
				c.Check(elements.SetOption(e, a.Arg(0).Uint(), nil))
			}
		})
	})
}

// defineOptionList defines the members that a select shares with its options collection.
func defineOptionList[T any](c class[T], owner func(T) node) {
	c.Attribute("length",
		func(self T) any { return len(elements.Options(owner(self))) },
		func(self T, v value) { elements.SetOptionCount(owner(self), v.Uint()) },
	)
	c.Attribute("selectedIndex",
		func(self T) any { return elements.SelectedIndex(owner(self)) },
		func(self T, v value) { elements.SetSelectedIndex(owner(self), v.Int()) },
	)
	c.Action("add", func(self T, a call) {
		before, isNode := c.Native(a.Arg(1)).(node)
		if !isNode && !a.Arg(1).IsNullish() {
			before = fixedNodes(elements.Options(owner(self))).Item(a.Arg(1).Uint())
		}
		c.Check(elements.AddOption(owner(self), c.element(a.Arg(0)), before))
	})
}
