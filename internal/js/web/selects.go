package web

import (
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// An optionsCollection is the options of a select, which a script can also set by index.
type optionsCollection struct {
	htmlCollection
	owner node
}

func (r *Realm) optionsOf(e node) *optionsCollection {
	return &optionsCollection{*r.ownedCollection(elements.OptionList(e)), e}
}

func (*optionsCollection) InterfaceName() string { return "HTMLOptionsCollection" }

func (o *optionsCollection) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	option, flags, found := o.htmlCollection.Property(self, key)
	if key.Index >= 0 {
		flags |= engine.Writable
	}
	return option, flags, found
}

func (o *optionsCollection) SetProperty(key engine.Key, v value) bool {
	if key.Index < 0 {
		return false
	}
	option := o.r.nodeOrNull(v)
	if option != nil && !option.Is("option") {
		o.r.rt.ThrowTypeError("the value is not of type 'HTMLOptionElement'")
	}
	o.r.reacting(func() { o.r.Check(elements.SetOption(o.owner, key.Index, option)) })
	return true
}

func (*optionsCollection) DeleteProperty(engine.Key) {}

// selectProperties shows a select's options by index alone.
type selectProperties struct{ *optionsCollection }

func (p selectProperties) Keys(self value) []string { return p.nodeList.Keys(self) }

func (p selectProperties) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 {
		return value{}, 0, false
	}
	return p.optionsCollection.Property(self, key)
}

// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
func declareSelects(s *webidl.Set) {
	declare(s, "HTMLOptionsCollection", func(c class[*optionsCollection]) {
		defineOptionList(c, func(o *optionsCollection) node { return o.owner })
		c.Action("remove", func(o *optionsCollection, a call) {
			c.r.Check(elements.SetOption(o.owner, a.Arg(0).Uint(), nil))
		})
	})
	extend(s, "HTMLSelectElement", defineSelect)
	extend(s, "HTMLDataListElement", func(c class[node]) {
		c.Same("options", func(e node) any { return c.r.ownedCollection(elements.OptionList(e)) }, nil)
	})
	extend(s, "HTMLOptionElement", func(c class[node]) {
		defineText(c, "text", elements.OptionText)
		reflectOnSetting(c, "label", func(e node) any {
			return either(e.HasAttr("label"), e.Attr("label"), elements.OptionText(e))
		})
		c.Get("index", func(e node) any { return elements.OptionIndex(e) })
		c.Attribute("selected",
			func(e node) any { return elements.Selected(e) },
			func(e node, v value) { elements.SetSelected(e, v.Bool()) },
		)
	})
	extend(s, "Window", func(c class[global]) {
		c.r.legacyFactory("Option", "option", func(e node, a call) {
			e.SetTextContent(webidl.StringOr(a.Arg(0), ""))
			if !a.Arg(1).IsUndefined() {
				e.SetAttr("value", a.Arg(1).String())
			}
			reflection.SetFlag(e, "selected", a.Arg(2).Bool())
			if a.Arg(2).Bool() != a.Arg(3).Bool() {
				elements.SetSelected(e, a.Arg(3).Bool())
			}
		})
	})
}

func defineSelect(c class[node]) {
	defineOptionList(c, sequences.Itself)
	c.Same("options", func(e node) any { return c.r.optionsOf(e) }, nil)
	c.Method("item", func(e node, a call) any { return elements.OptionList(e).Item(a.Arg(0).Uint()) })
	c.Method("namedItem", func(e node, a call) any { return c.r.optionsOf(e).named(a.Arg(0).String()) })
	c.Same("selectedOptions", func(e node) any {
		return c.r.ownedCollection(computedNodes(func() []node { return elements.SelectedOptions(e) }))
	}, nil)
	c.Action("remove", func(e node, a call) {
		if len(a.Args) == 0 {
			e.Remove()
		} else {
			c.r.Check(elements.SetOption(e, a.Arg(0).Uint(), nil))
		}
	})
}

// defineOptionList defines the members that a select shares with its options collection.
func defineOptionList[T any](c class[T], owner func(T) node) {
	c.Attribute("length",
		func(self T) any { return elements.OptionList(owner(self)).Len() },
		func(self T, v value) { elements.SetOptionCount(owner(self), v.Uint()) },
	)
	c.Attribute("selectedIndex",
		func(self T) any { return elements.SelectedIndex(owner(self)) },
		func(self T, v value) { elements.SetSelectedIndex(owner(self), v.Int()) },
	)
	c.Action("add", func(self T, a call) {
		before, isNode := c.r.Native(a.Arg(1)).(node)
		if !isNode && !a.Arg(1).IsNull() {
			before = elements.OptionList(owner(self)).Item(a.Arg(1).Int())
		}
		c.r.Check(elements.AddOption(owner(self), c.r.node(a.Arg(0)), before))
	})
}
