package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

var returnValues dom.Key[string]

func elementInterface(e node) string {
	switch name := e.Name(); {
	case name.Namespace == infra.SVGNamespace:
		return cmp.Or(idl.InterfaceOf(idl.SVGElements, name.Local), "SVGElement")
	case name.Namespace == infra.MathMLNamespace:
		return "MathMLElement"
	case name.Namespace != infra.HTMLNamespace:
		return "Element"
	case markup.IsCustomName(name.Local):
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
		c.Same("dataset", func(e node) any { return dataset{c.Realm, e} }, nil)
		reflectOnSetting(c, "tabIndex", func(e node) any {
			index, _ := elements.TabIndex(e)
			return index
		})
	})
	extend(s, "HTMLBodyElement HTMLFrameSetElement", defineBodyHandlers)
	defineComputedReflections(s)
	extend(s, "HTMLScriptElement HTMLTitleElement HTMLAnchorElement HTMLOptionElement", func(c class[node]) {
		c.Attribute("text",
			func(e node) any { return e.TextContent() },
			func(e node, v value) { e.SetTextContent(v.String()) },
		)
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
	extend(s, "HTMLSlotElement", func(c class[node]) {
		assigned := func(slot node, a call) []node {
			return assignedNodes(slot, webidl.Option(a.Arg(0), "flatten").Bool())
		}
		c.Method("assignedNodes", func(e node, a call) any { return webidl.List(c.Realm, assigned(e, a)) })
		c.Method("assignedElements", func(e node, a call) any {
			return webidl.List(c.Realm, slices.DeleteFunc(assigned(e, a), func(n node) bool { return !n.IsElement() }))
		})
	})
	extend(s, "HTMLDialogElement", func(c class[node]) {
		c.Action("show", func(e node, _ call) { e.SetAttr("open", "") })
		c.Action("showModal", func(e node, _ call) { e.SetAttr("open", "") })
		c.Attribute("returnValue",
			func(e node) any { return *returnValues.Of(e) },
			func(e node, v value) { *returnValues.Of(e) = v.String() },
		)
		c.Action("close", func(e node, a call) {
			if e.HasAttr("open") {
				*returnValues.Of(e) = webidl.StringOr(a.Arg(0), *returnValues.Of(e))
			}
			elements.CloseDialog(c.window.Host(), e)
		})
	})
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
	reflectOnSetting(c, "autocapitalize", func(e node) any { return infra.Lower(e.Attr("autocapitalize")) })
	for name, otherwise := range (sortedMap[bool]{"draggable": false, "spellcheck": true}).all() {
		c.Attribute(name, func(e node) any { return e.Attr(name) == "true" || otherwise && e.Attr(name) != "false" },
			func(e node, v value) { e.SetAttr(name, strconv.FormatBool(v.Bool())) })
	}
	c.Action("showPopover", func(e node, _ call) { c.Check(elements.SetShowing(c.window.Host(), e, true)) })
	c.Action("hidePopover", func(e node, _ call) { c.Check(elements.SetShowing(c.window.Host(), e, false)) })
	c.Method("togglePopover", func(e node, a call) any {
		show := a.Arg(0).Bool() || a.Arg(0).IsUndefined() && !elements.IsShowing(e)
		c.Check(elements.SetShowing(c.window.Host(), e, show))
		return elements.IsShowing(e)
	})
	c.Action("click", func(e node, _ call) { elements.Click(c.window.Host(), e, false) })
	c.Attribute("contentEditable", func(e node) any {
		if !e.HasAttr("contenteditable") {
			return "inherit"
		}
		return cmp.Or(e.Attr("contenteditable"), "true")
	}, func(e node, v value) { e.SetAttr("contenteditable", v.String()) })
	c.Get("isContentEditable", func(e node) any { return !elements.IsTextField(e) && elements.Editable(e) })
	c.Attribute("innerText", func(e node) any { return c.window.View.InnerText(e) }, func(e node, v value) {
		fragment := e.Document().CreateFragment()
		for i, line := range strings.Split(webidl.NullAsEmpty(v), "\n") {
			if i > 0 {
				c.Check(fragment.AppendChild(e.Document().CreateElement("br")))
			}
			if line != "" {
				c.Check(fragment.AppendChild(e.Document().CreateText(line)))
			}
		}
		c.Check(e.ReplaceChildren(fragment))
	})
}

// https://dom.spec.whatwg.org/#find-flattened-slotables
func assignedNodes(slot node, flatten bool) (nodes []node) {
	assigned := slot.AssignedNodes()
	if !flatten || slot.Root().Shadow() == nil {
		return assigned
	}
	if len(assigned) == 0 {
		assigned = slices.Collect(slot.Children())
	}
	for _, n := range assigned {
		if n.Is("slot") && n.Root().Shadow() != nil {
			nodes = append(nodes, assignedNodes(n, true)...)
		} else if n.IsElement() || n.Type() == dom.TextNode {
			nodes = append(nodes, n)
		}
	}
	return nodes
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
	extend(s, "HTMLImageElement", func(c class[node]) {
		for _, name := range []string{"width", "height"} {
			reflectOnSetting(c, name, func(e node) any { return reflection.Integer{}.Of(e.Attr(name)) })
		}
	})
	extend(s, "HTMLOptionElement", func(c class[node]) {
		reflectOnSetting(c, "label", func(e node) any {
			return cmp.Or(e.Attr("label"), strings.Join(infra.Fields(e.TextContent()), " "))
		})
	})
	extend(s, "HTMLProgressElement", func(c class[node]) {
		reflectOnSetting(c, "value", func(e node) any {
			n, _ := reflection.ParseFloat(e.Attr("value"))
			return min(max(n, 0), reflected(e, c.Member("max", false)).(float64))
		})
	})
}
