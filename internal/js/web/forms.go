package web

import (
	"slices"

	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// https://html.spec.whatwg.org/multipage/forms.html#category-listed
const listedElements = `HTMLButtonElement HTMLFieldSetElement HTMLInputElement HTMLObjectElement HTMLOutputElement
	HTMLSelectElement HTMLTextAreaElement`

// https://html.spec.whatwg.org/multipage/forms.html
func declareForms(s *webidl.Set) {
	extend(s, "HTMLFormElement", defineForm)
	extend(s, listedElements, func(c class[node]) { c.Get("form", func(e node) any { return elements.Form(e) }) })
	extend(s, "HTMLLabelElement HTMLLegendElement HTMLOptionElement", func(c class[node]) {
		c.Get("form", func(e node) any { return elements.FormThrough(e) })
	})
	extend(s, "HTMLFieldSetElement", func(c class[node]) {
		c.Same("elements", func(e node) any { return c.r.ownedCollection(elements.Controls(e)) }, nil)
	})
	extend(s, "HTMLLabelElement", func(c class[node]) {
		c.Get("control", func(e node) any { return elements.Labelled(e) })
	})
	const labelable = `HTMLButtonElement HTMLInputElement HTMLMeterElement HTMLOutputElement HTMLProgressElement
		HTMLSelectElement HTMLTextAreaElement`
	extend(s, labelable, func(c class[node]) {
		c.Stored("labels", func(e node, o *engine.Object) any {
			if elements.Type(e) == "hidden" {
				return nil
			}
			return o.SlotOr("labels", func() value { return c.r.ToJS(c.r.labelsOf(e)) })
		}, nil)
	})

	// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmlformcontrolscollection-interface
	declare(s, "HTMLFormControlsCollection", func(c class[*formControls]) {
		c.Method("namedItem", func(l *formControls, a call) any { return l.controlsNamed(a.Arg(0).String()) })
	})
	declare(s, "RadioNodeList", func(c class[*radioNodeList]) {
		c.Attribute("value",
			func(l *radioNodeList) any { return elements.RadioValue(l.nodes.All()) },
			func(l *radioNodeList, v value) { elements.SetRadioValue(l.nodes.All(), v.String()) },
		)
	})
}

func (r *Realm) labelsOf(e node) *nodeList { return &nodeList{r, elements.Labels(e), []node{e}} }

func defineForm(c class[node]) {
	c.Same("elements", func(e node) any { return c.r.controlsOf(e) }, nil)
	c.Get("length", func(e node) any { return elements.Controls(e).Len() })
	c.Action("submit", func(e node, _ call) { elements.Send(c.r.window.Host(), e, nil) })
	c.Action("requestSubmit", func(e node, a call) {
		submitter := c.r.nodeOrNull(a.Arg(0))
		c.r.Check(elements.CheckSubmitter(e, submitter))
		elements.Submit(c.r.window.Host(), e, submitter)
	})
	c.Action("reset", func(e node, _ call) { elements.Reset(c.r.window.Host(), e) })
}

type radioNodeList struct{ nodeList }

func (*radioNodeList) InterfaceName() string { return "RadioNodeList" }

type formControls struct {
	htmlCollection
	form node
}

func (r *Realm) controlsOf(form node) *formControls {
	return &formControls{*r.ownedCollection(elements.Controls(form)), form}
}

func (*formControls) InterfaceName() string { return "HTMLFormControlsCollection" }

// controlsNamed returns the one control that has a name, a list of several, or nil.
func (l *formControls) controlsNamed(name string) any {
	if l.named(name) == nil {
		return nil
	}
	return l.oneOrList(elements.ControlsNamed(l.form, name))
}

func (l *formControls) oneOrList(named nodeSequence) any {
	if named.Len() == 1 {
		return named.Item(0)
	}
	return &radioNodeList{nodeList{l.r, named, []node{l.form}}}
}

func (l *formControls) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index >= 0 || !visible(self, key.String()) {
		return l.nodeList.Property(self, key)
	}
	found := l.controlsNamed(key.String())
	return l.r.ToJS(found), engine.Configurable, found != nil
}

// formProperties shows a form's controls by index and by name, and its images by name.
//
// https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
type formProperties struct{ *formControls }

func (r *Realm) formProperties(form node) engine.Exotic { return formProperties{r.controlsOf(form)} }

func (p formProperties) Keys(_ value) []string {
	keys := indices(p.nodes.Len())
	for _, names := range sequences.Map(slices.Collect(p.nodes.All()), namesOf) {
		for _, name := range names {
			if name != "" && !slices.Contains(keys, name) {
				keys = append(keys, name)
			}
		}
	}
	return keys
}

func (p formProperties) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	name := key.String()
	// NOT MODELLED: a control that hides a member of Element other than id. To look for one would make each call of
	// form.appendChild search the tree again.
	if key.Index >= 0 || name != "id" && p.r.Interface("Element").Prototype.Has(p.r.rt.String(name)) {
		return p.nodeList.Property(self, key)
	}
	named := elements.FormNamed(p.form, name)
	if named == nil {
		return value{}, 0, false
	}
	return p.r.ToJS(p.oneOrList(named)), engine.Configurable, true
}
