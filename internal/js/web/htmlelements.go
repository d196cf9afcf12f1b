package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/custom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

func elementInterface(e node) string {
	switch name := e.Name(); {
	case name.Namespace == infra.SVGNamespace:
		return cmp.Or(idl.InterfaceOf(idl.SVGElements, name.Local), "SVGElement")
	case name.Namespace == infra.MathMLNamespace:
		return "MathMLElement"
	case name.Namespace != infra.HTMLNamespace:
		return "Element"
	case markup.IsCustomName(name.Local) && !custom.IsStandIn(e):
		return "HTMLElement"
	default:
		return cmp.Or(idl.InterfaceOf(idl.HTMLElements, name.Local), "HTMLUnknownElement")
	}
}

// declareTags declares the interfaces of a list of elements, and their ancestors up to a base that is declared apart.
func declareTags(s *webidl.Set, elements []idl.Element, namespace, base string, members func(class[node])) {
	tags := map[string]*[]string{}
	for _, element := range elements {
		for name := element.Interface; name != base; name = s.Lookup(name).Parent {
			if tags[name] == nil {
				own := new([]string)
				tags[name] = own
				declareNode(s, name, func(e node) bool {
					return e.IsElement() && e.Name().Namespace == namespace && slices.Contains(*own, e.Name().Local)
				}, members)
			}
			*tags[name] = append(*tags[name], element.Tag)
		}
	}
}

func declareHTMLElements(s *webidl.Set) {
	declareTags(s, idl.HTMLElements, infra.HTMLNamespace, "HTMLElement", func(c class[node]) {
		if c.Definition.Constructor != nil {
			defineHTMLConstructor(c)
		}
	})
	declareNode(s, "HTMLElement", node.IsHTML, defineHTMLElement)
	declareNode(s, "MathMLElement", node.IsElement, nil)

	// https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement
	extend(s, "HTMLElement SVGElement MathMLElement", func(c class[node]) {
		c.Same("dataset", func(e node) any { return dataset{c.r, e} }, nil)
		reflectOnSetting(c, "tabIndex", func(e node) any { return elements.TabIndex(e) })
	})
	extend(s, "HTMLBodyElement HTMLFrameSetElement", defineBodyHandlers)
	defineComputedReflections(s)
	extend(s, "HTMLScriptElement HTMLTitleElement", func(c class[node]) { defineText(c, "text", chardata.OfChildren) })
	extend(s, "HTMLAnchorElement", func(c class[node]) { defineText(c, "text", node.TextContent) })
	extend(s, "HTMLMapElement", func(c class[node]) {
		c.Same("areas", func(e node) any { return c.r.ownedCollection(live.ByTagName(e, "area")) }, nil)
	})
	extend(s, "HTMLScriptElement", func(c class[node]) {
		c.Attribute("async",
			func(e node) any { return scripting.Async(e) },
			func(e node, v value) { scripting.SetAsync(e, v.Bool()) },
		)
		c.Static("supports", func(a call) any {
			return slices.Contains([]string{"classic", "module", "importmap"}, a.Arg(0).String())
		})
	})
	extend(s, "HTMLTemplateElement", func(c class[node]) { c.Get("content", func(e node) any { return e.Content() }) })
}

// defineText defines an attribute that is set as textContent is.
func defineText(c class[node], name string, get func(node) string) {
	c.Attribute(name, func(e node) any { return get(e) }, func(e node, v value) { e.SetTextContent(v.String()) })
}

// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
func defineHTMLElement(c class[node]) {
	c.Attribute("hidden", func(e node) any {
		if infra.Lower(e.Attr("hidden")) == "until-found" {
			return "until-found"
		}
		return e.HasAttr("hidden")
	}, func(e node, v value) {
		if v.IsString() && infra.Lower(v.String()) == "until-found" {
			e.SetAttr("hidden", "until-found")
		} else {
			reflection.SetFlag(e, "hidden", v.Bool())
		}
	})
	reflectOnSetting(c, "autocapitalize", func(e node) any { return elements.Autocapitalize(e) })
	defineSwitch(c, "autocorrect", "on", "off", elements.Autocorrects)
	defineSwitch(c, "draggable", "true", "false", elements.Draggable)
	defineSwitch(c, "spellcheck", "true", "false", elements.ChecksSpelling)
	defineSwitch(c, "translate", "yes", "no", elements.Translates)
	reflectOnSetting(c, "writingSuggestions", func(e node) any { return strconv.FormatBool(elements.Suggests(e)) })
	c.Action("click", func(e node, _ call) { elements.Click(c.r.window.Host(), e, false) })
	c.Attribute("contentEditable",
		func(e node) any { return elements.ContentEditable(e) },
		func(e node, v value) { c.r.Check(elements.SetContentEditable(e, v.String())) },
	)
	c.Get("isContentEditable", func(e node) any { return elements.EditingHost(e) != nil })
	rendered := func(e node) any { return c.r.window.View.InnerText(e) }
	c.Attribute("innerText", rendered, func(e node, v value) { c.r.Check(elements.SetInnerText(e, v.String())) })
	c.Attribute("outerText", rendered, func(e node, v value) { c.r.Check(elements.SetOuterText(e, v.String())) })
}

// defineSwitch defines a boolean that sets the content attribute of its name to one of two keywords.
func defineSwitch(c class[node], name, on, off string, get func(node) bool) {
	c.Attribute(name, func(e node) any { return get(e) }, func(e node, v value) {
		if v.Bool() {
			e.SetAttr(name, on)
		} else {
			e.SetAttr(name, off)
		}
	})
}

// defineComputedReflections defines the attributes that reflect when they are set, but have more to do when read.
func defineComputedReflections(s *webidl.Set) {
	extend(s, "HTMLAnchorElement HTMLAreaElement", func(c class[node]) {
		reflectOnSetting(c, "href", func(e node) any { return urlAttribute(e, "href") })
	})
	for holders, name := range (sortedMap[string]{
		"HTMLFormElement":                    "action",
		"HTMLButtonElement HTMLInputElement": "formAction",
	}).all() {
		extend(s, holders, func(c class[node]) {
			reflectOnSetting(c, name, func(e node) any {
				if e.Attr(infra.Lower(name)) == "" {
					return e.Document().URL
				}
				return urlAttribute(e, infra.Lower(name))
			})
		})
	}
	extend(s, "HTMLInputElement HTMLSelectElement HTMLTextAreaElement", func(c class[node]) {
		reflectOnSetting(c, "autocomplete", func(e node) any { return infra.Lower(e.Attr("autocomplete")) })
	})
}

// https://webidl.spec.whatwg.org/#LegacyFactoryFunction
func (r *Realm) legacyFactory(name, tag string, initialize func(node, call)) {
	r.DefineLazily(name, 0, func() value {
		own := r.Interface(idl.InterfaceOf(idl.HTMLElements, tag))
		factory := r.rt.Constructor(name, 0, own.Prototype, func(a call) value {
			if !a.New {
				r.rt.ThrowTypeError(name + " must be called with new")
			}
			e := r.global.Document.CreateElement(tag)
			initialize(e, a)
			return r.attach(r.prototypeFor(a.This, own), e).Value()
		})
		own.Prototype.Define("constructor", own.Function, engine.Writable|engine.Configurable)
		return factory
	})
}

// https://webidl.spec.whatwg.org/#internally-create-a-new-object-implementing-the-interface
func (r *Realm) prototypeFor(newTarget value, i *webidl.Interface) value {
	if prototype := newTarget.Get("prototype"); prototype.IsObject() {
		return prototype
	}
	return r.realmOf(newTarget.Realm()).Interface(i.Name).Prototype
}
