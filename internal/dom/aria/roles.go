// Package aria tells what an element is to a screen reader: its role, its name and its states.
//
// Where the standards leave room, it answers as Playwright does, since journeys are written with Playwright's habits.
package aria

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/infra"
)

// https://w3c.github.io/aria/#role_definitions
const roles = ` alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
 combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid
 gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
 menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
 region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
 superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`

// IsRole reports whether an element can have a role of that name.
func IsRole(name string) bool { return among(name, roles) }

// among reports whether a word is in a list that white space separates.
func among(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

// Role returns the role of an element, or "".
func Role(e *dom.Node) string {
	explicit := explicitRole(e)
	if explicit == "" || isPresentational(explicit) && insists(e) {
		return inheritedRole(e)
	}
	return explicit
}

func explicitRole(e *dom.Node) string {
	for name := range strings.FieldsSeq(infra.Lower(e.Attr("role"))) {
		if IsRole(name) {
			return name
		}
	}
	return ""
}

func isPresentational(role string) bool { return role == "none" || role == "presentation" }

// insists reports whether an element matters too much to be only for show.
//
// https://w3c.github.io/aria/#conflict_resolution_presentation_none
func insists(e *dom.Node) bool {
	const global = `aria-atomic aria-busy aria-controls aria-current aria-describedby aria-details aria-dropeffect
		aria-flowto aria-grabbed aria-hidden aria-keyshortcuts aria-label aria-labelledby aria-live aria-owns
		aria-relevant aria-roledescription`
	if slices.ContainsFunc(strings.Fields(global), e.HasAttr) {
		return true
	}
	_, hasTabIndex := reflection.ParseInteger(e.Attr("tabindex"))
	isFocusable := hasTabIndex || is(e, "button details input select textarea") || is(e, "a area") && e.HasAttr("href")
	return isFocusable && !elements.Disabled(e)
}

func is(e *dom.Node, tags string) bool { return e.IsElement() && among(e.Name().Local, tags) }

// inheritedRole is the implicit one, unless the element is a part of a list or a table that is only for show.
//
// https://w3c.github.io/aria/#presentational-role-inheritance
func inheritedRole(e *dom.Node) string {
	role := implicitRole(e)
	for part := e; role != "" && is(part.Parent(), wholesOf(part)); part = part.Parent() {
		if outer := explicitRole(part.Parent()); isPresentational(outer) && !insists(part.Parent()) {
			return outer
		}
	}
	return role
}

func wholesOf(part *dom.Node) string {
	switch part.Name().Local {
	case "li":
		return "ol ul"
	case "div":
		return "dl"
	case "dd", "dt":
		return "dl div"
	case "td", "th":
		return "tr"
	case "tr", "thead", "tbody", "tfoot":
		return "table thead tbody tfoot"
	}
	return ""
}

// https://w3c.github.io/html-aam/#html-element-role-mappings
func implicitRole(e *dom.Node) string {
	isNamed := e.HasAttr("aria-label") || e.HasAttr("aria-labelledby")
	switch tag := e.Name().Local; tag {
	case "a", "area":
		return pick(e.HasAttr("href"), "link", "")
	case "form":
		return pick(isNamed, "form", "")
	case "section":
		return pick(isNamed, "region", "")
	case "header":
		return pick(around(e, isSection) == nil, "banner", "")
	case "footer":
		return pick(around(e, isSection) == nil, "contentinfo", "")
	case "img":
		isDecor := e.HasAttr("alt") && e.Attr("alt") == "" && e.Attr("title") == "" && !insists(e)
		return pick(isDecor, "presentation", "img")
	case "input":
		return inputRole(e)
	case "select":
		size, _ := reflection.ParseInteger(e.Attr("size"))
		return pick(e.HasAttr("multiple") || size > 1, "listbox", "combobox")
	case "td":
		table := around(e, func(n *dom.Node) bool { return n.Is("table") })
		return pick(table != nil && among(explicitRole(table), "grid treegrid"), "gridcell", "cell")
	case "th":
		return headerRole(e)
	default:
		return tagRoles[tag]
	}
}

var tagRoles = map[string]string{
	"article": "article", "aside": "complementary", "blockquote": "blockquote", "button": "button",
	"caption": "caption", "code": "code", "datalist": "listbox", "dd": "definition", "del": "deletion",
	"details": "group", "dfn": "term", "dialog": "dialog", "dt": "term", "em": "emphasis", "fieldset": "group",
	"figure": "figure", "h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading",
	"h6": "heading", "hr": "separator", "html": "document", "ins": "insertion", "li": "listitem", "main": "main",
	"mark": "mark", "math": "math", "menu": "list", "meter": "meter", "nav": "navigation", "ol": "list",
	"optgroup": "group", "option": "option", "output": "status", "p": "paragraph", "progress": "progressbar",
	"search": "search", "strong": "strong", "sub": "subscript", "sup": "superscript", "svg": "img", "table": "table",
	"tbody": "rowgroup", "textarea": "textbox", "tfoot": "rowgroup", "thead": "rowgroup", "time": "time", "tr": "row",
	"ul": "list",
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// around returns the nearest of an element and those around it that passes a test, or nil.
func around(e *dom.Node, test func(*dom.Node) bool) *dom.Node {
	for ; e != nil; e = e.ParentOrHost() {
		if e.IsElement() && test(e) {
			return e
		}
	}
	return nil
}

func isSection(e *dom.Node) bool {
	if e.HasAttr("role") {
		return among(e.Attr("role"), "article complementary main navigation region")
	}
	return is(e, "article aside main nav section")
}

func inputRole(e *dom.Node) string {
	switch kind := elements.Type(e); kind {
	case "hidden":
		return ""
	case "button", "file", "image", "reset", "submit":
		return "button"
	case "checkbox", "radio":
		return kind
	case "number":
		return "spinbutton"
	case "range":
		return "slider"
	case "email", "search", "tel", "text", "url":
		return pick(elements.Suggestions(e) != nil, "combobox", pick(kind == "search", "searchbox", "textbox"))
	}
	return "textbox"
}

// headerRole goes by the scope of a th, or else by whether there is data beside it.
func headerRole(e *dom.Node) string {
	if scope := strings.TrimSuffix(e.Attr("scope"), "group"); scope == "row" || scope == "col" {
		return pick(scope == "row", "rowheader", "columnheader")
	}
	before := sibling(e, (*dom.Node).PreviousSibling)
	after := sibling(e, (*dom.Node).NextSibling)
	if before == nil && after == nil {
		table := around(e, func(n *dom.Node) bool { return n.Is("table") })
		isAlone := table != nil && elements.Rows(table).Len() <= 1
		return pick(isAlone, "", "columnheader")
	}
	return pick(hasData(before) || hasData(after), "rowheader", "columnheader")
}

func sibling(e *dom.Node, step func(*dom.Node) *dom.Node) *dom.Node {
	for e = step(e); e != nil && !e.IsElement(); {
		e = step(e)
	}
	return e
}

func hasData(cell *dom.Node) bool {
	return is(cell, "td") && (!isBlank(cell.TextContent()) || dom.Find(cell.Children(), (*dom.Node).IsElement) != nil)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
