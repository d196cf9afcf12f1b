package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

// htmlInterfaces lists each interface, without "HTML" and "Element", with its tags and what it reflects.
//
// https://html.spec.whatwg.org/multipage/indices.html#element-interfaces
var htmlInterfaces = [][3]string{
	{"Anchor", "a", "href@ target download rel hreflang type name referrerPolicy"},
	{"Area", "area", "href@ target alt rel"},
	{"Base", "base", "href@ target"},
	{"Body", "body"},
	{"BR", "br"},
	{"Button", "button", "name disabled? formNoValidate?"},
	{"Canvas", "canvas", "width#300 height#150"},
	{"Data", "data", "value"},
	{"DataList", "datalist"},
	{"Details", "details", "open? name"},
	{"Dialog", "dialog", "open?"},
	{"Directory", "dir"},
	{"Div", "div", "align"},
	{"DList", "dl"},
	{"Embed", "embed", "src@ type"},
	{"FieldSet", "fieldset", "name disabled?"},
	{"Font", "font"},
	{"Form", "form", "name action@ method target enctype autocomplete noValidate?"},
	{"Frame", "frame", "src@ name"},
	{"FrameSet", "frameset"},
	{"Head", "head"},
	{"Heading", "h1 h2 h3 h4 h5 h6"},
	{"HR", "hr"},
	{"Html", "html"},
	{
		"IFrame", "iframe",
		"src@ srcdoc name width height allow allowFullscreen? loading referrerPolicy frameBorder scrolling",
	},
	{
		"Image", "img",
		`src@ srcset sizes alt name loading decoding crossOrigin! referrerPolicy fetchPriority width#0
		height#0`,
	},
	{
		"Input", "input",
		`name disabled? required? readOnly? multiple? placeholder pattern min max step accept alt src@
		autocomplete maxLength#-1 minLength#-1 size#20 defaultValue=value defaultChecked=checked?
		formNoValidate?`,
	},
	{"Label", "label", "htmlFor=for"},
	{"Legend", "legend"},
	{"LI", "li", "value#0"},
	{
		"Link", "link",
		"href@ rel as type media hreflang integrity crossOrigin! referrerPolicy fetchPriority disabled?",
	},
	{"Map", "map", "name"},
	{"Marquee", "marquee"},
	{"Menu", "menu"},
	{"Meta", "meta", "name content media httpEquiv=http-equiv"},
	{"Meter", "meter", "value#0 min#0 max#1"},
	{"Mod", "ins del", "cite@ dateTime"},
	{"Object", "object", "data@ type name"},
	{"OList", "ol", "start#1 reversed? type"},
	{"OptGroup", "optgroup", "label disabled?"},
	{"Option", "option", "label disabled? defaultSelected=selected?"},
	{"Output", "output", "name"},
	{"Paragraph", "p"},
	{"Param", "param"},
	{"Picture", "picture"},
	{"Pre", "pre listing xmp"},
	{"Progress", "progress", "value#0 max#1"},
	{"Quote", "blockquote q", "cite@"},
	{
		"Script", "script",
		`src@ type defer? noModule? charset integrity crossOrigin! referrerPolicy fetchPriority event
		htmlFor=for`,
	},
	{"Select", "select", "name disabled? required? multiple? size#0"},
	{"Slot", "slot", "name"},
	{"Source", "source", "src@ srcset type media"},
	{"Span", "span"},
	{"Style", "style", "media type"},
	{"Table", "table"},
	{"TableCaption", "caption"},
	{"TableCell", "td th", "colSpan#1 rowSpan#1 headers scope"},
	{"TableCol", "col colgroup", "span#1"},
	{"TableRow", "tr"},
	{"TableSection", "thead tbody tfoot"},
	{"Template", "template"},
	{
		"TextArea", "textarea",
		`name disabled? required? readOnly? placeholder autocomplete wrap maxLength#-1 minLength#-1 rows#2
		cols#20`,
	},
	{"Time", "time", "dateTime"},
	{"Title", "title"},
	{"Track", "track"},
	{"UList", "ul"},
	{"Media", "", "src@ autoplay? controls? loop? preload"},
	{"Audio : Media", "audio"},
	{"Video : Media", "video", "poster@ width#0 height#0"},
	{"Unknown"},
}

// plainTags have no interface of their own.
const plainTags = `abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em
	figcaption figure footer header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc
	ruby s samp search section small strike strong sub summary sup tt u var wbr`

var returnValues dom.Key[string]

var interfaceOfTag = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for tag := range strings.FieldsSeq(plainTags) {
		names[tag] = "HTMLElement"
	}
	for _, row := range htmlInterfaces {
		name, _, _ := strings.Cut(row[0], " : ")
		for tag := range strings.FieldsSeq(row[1]) {
			names[tag] = "HTML" + name + "Element"
		}
	}
	return names
})

func elementInterface(e node) string {
	switch name := e.Name(); {
	case name.Namespace == infra.SVGNamespace:
		return interfaceOfSVGTag(name.Local)
	case name.Namespace == infra.MathMLNamespace:
		return "MathMLElement"
	case name.Namespace != infra.HTMLNamespace:
		return "Element"
	case markup.IsCustomName(name.Local):
		return "HTMLElement"
	default:
		return cmp.Or(interfaceOfTag()[name.Local], "HTMLUnknownElement")
	}
}

func declareHTMLElements(s *webidl.Set) {
	for _, row := range htmlInterfaces {
		name, parent, _ := strings.Cut(row[0], " : ")
		name = "HTML" + name + "Element"
		tags := strings.Fields(row[1])
		declareNode(s, name+" : HTML"+parent+"Element", func(e node) bool {
			return e.IsHTML() && (len(tags) == 0 || slices.Contains(tags, e.Name().Local))
		}, func(c class[node]) {
			defineHTMLConstructor(c)
			reflect(c, row[2])
		})
	}
	declareNode(s, "HTMLElement : Element", node.IsHTML, defineHTMLElement)
	declareNode(s, "MathMLElement : Element", node.IsElement, nil)

	// https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement
	extend(s, "HTMLElement SVGElement MathMLElement", func(c class[node]) {
		c.handlers(globalHandlers)
		reflect(c, "nonce autofocus?")
		c.Same("dataset", func(e node) any { return dataset{c.Realm, e} }, nil)
		c.Attribute("tabIndex", func(e node) any {
			index, _ := elements.TabIndex(e)
			return index
		}, func(e node, v value) { e.SetAttr("tabindex", strconv.Itoa(v.Int())) })
	})
	extend(s, "HTMLBodyElement HTMLFrameSetElement", func(c class[node]) {
		c.handlersOf(bodyHandlers, func(e node) dom.Target { return e.Document().Window })
	})
	extend(s, "HTMLScriptElement HTMLTitleElement HTMLAnchorElement HTMLOptionElement", func(c class[node]) {
		c.Attribute("text",
			func(e node) any { return e.TextContent() },
			func(e node, v value) { e.SetTextContent(v.String()) },
		)
	})
	extend(s, "HTMLAnchorElement HTMLLinkElement", func(c class[node]) { reflectTokens(c, "relList", "rel") })
	extend(s, "HTMLScriptElement", func(c class[node]) {
		c.Attribute("async",
			func(e node) any { return scripting.Async(e) },
			func(e node, v value) { scripting.SetAsync(e, v.Bool()) },
		)
		c.Static("supports", 1, func(a call) any {
			return slices.Contains([]string{"classic", "module", "importmap"}, a.Arg(0).String())
		})
	})
	extend(s, "HTMLTemplateElement", func(c class[node]) { c.Get("content", func(e node) any { return e.Content() }) })
	extend(s, "HTMLSlotElement", func(c class[node]) {
		assigned := func(slot node, a call) []node {
			return assignedNodes(slot, webidl.Option(a.Arg(0), "flatten").Bool())
		}
		c.Method("assignedNodes", 0, func(e node, a call) any { return webidl.List(c.Realm, assigned(e, a)) })
		c.Method("assignedElements", 0, func(e node, a call) any {
			return webidl.List(c.Realm, slices.DeleteFunc(assigned(e, a), func(n node) bool { return !n.IsElement() }))
		})
	})
	extend(s, "HTMLDialogElement", func(c class[node]) {
		c.Action("show", 0, func(e node, _ call) { e.SetAttr("open", "") })
		c.Action("showModal", 0, func(e node, _ call) { e.SetAttr("open", "") })
		c.Attribute("returnValue",
			func(e node) any { return *returnValues.Of(e) },
			func(e node, v value) { *returnValues.Of(e) = v.String() },
		)
		c.Action("close", 0, func(e node, a call) {
			if e.HasAttr("open") {
				*returnValues.Of(e) = webidl.StringOr(a.Arg(0), *returnValues.Of(e))
			}
			elements.CloseDialog(c.window.Host(), e)
		})
	})
}

// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
func defineHTMLElement(c class[node]) {
	reflect(c, "title lang dir accessKey inputMode enterKeyHint autocapitalize popover! hidden? inert?")
	for name, otherwise := range (sortedMap[bool]{"draggable": false, "spellcheck": true}).all() {
		c.Attribute(name, func(e node) any { return e.Attr(name) == "true" || otherwise && e.Attr(name) != "false" },
			func(e node, v value) { e.SetAttr(name, strconv.FormatBool(v.Bool())) })
	}
	c.Action("showPopover", 0, func(e node, _ call) { c.Check(elements.SetShowing(c.window.Host(), e, true)) })
	c.Action("hidePopover", 0, func(e node, _ call) { c.Check(elements.SetShowing(c.window.Host(), e, false)) })
	c.Method("togglePopover", 0, func(e node, a call) any {
		show := a.Arg(0).Bool() || a.Arg(0).IsUndefined() && !elements.IsShowing(e)
		c.Check(elements.SetShowing(c.window.Host(), e, show))
		return elements.IsShowing(e)
	})
	c.Action("click", 0, func(e node, _ call) { elements.Click(c.window.Host(), e, false) })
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
