package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

func isScript(n *dom.Node) bool {
	return n.IsElement() && n.Name().Local == "script" && (n.IsHTML() || n.Name().Namespace == infra.SVGNamespace)
}

const xlinkNamespace = "http://www.w3.org/1999/xlink"

// namesSource reports whether an attribute gives the URL of a script element.
//
// https://svgwg.org/svg2-draft/interact.html#ScriptElementHrefAttribute
func namesSource(element *dom.Node, attribute dom.Name) bool {
	if element.IsHTML() {
		return attribute.Local == "src" && attribute.Namespace == ""
	}
	return attribute.Local == "href" && (attribute.Namespace == "" || attribute.Namespace == xlinkNamespace)
}

// sourceOf returns the URL that a script element gives, as it is written.
func sourceOf(element *dom.Node) (ref string, given bool) {
	for _, a := range element.Attrs() {
		if namesSource(element, a.Name) && (!given || a.Namespace == "") {
			ref = a.Value
			given = true
		}
	}
	return ref, given
}

func isExternal(element *dom.Node) bool {
	_, given := sourceOf(element)
	return given
}

// https://mimesniff.spec.whatwg.org/#javascript-mime-type
var javaScriptTypes = infra.Fields(`application/ecmascript application/javascript application/x-ecmascript
	application/x-javascript text/ecmascript text/javascript text/javascript1.0 text/javascript1.1 text/javascript1.2
	text/javascript1.3 text/javascript1.4 text/javascript1.5 text/jscript text/livescript text/x-ecmascript
	text/x-javascript`)

// kindOf is steps 8 to 13. It returns "" for a data block.
func kindOf(element *dom.Node) string {
	given := element.Attr("type")
	if !element.HasAttr("type") && element.Attr("language") != "" && element.IsHTML() {
		given = "text/" + element.Attr("language")
	}
	essence := infra.Lower(given)
	// BROWSERS: these two may not have spaces around them.
	if essence == "module" || essence == "importmap" {
		return essence
	}
	if element.HasAttr("type") {
		essence = strings.Trim(essence, infra.Whitespace)
	}
	if given == "" || slices.Contains(javaScriptTypes, essence) {
		return "classic"
	}
	return ""
}

// wanted is steps 19 and 21: the attributes that keep a classic script from running.
func wanted(element *dom.Node) bool {
	attr := func(name string) string { return infra.Lower(strings.Trim(element.Attr(name), infra.Whitespace)) }
	if element.HasAttr("event") && element.HasAttr("for") &&
		(attr("for") != "window" || strings.TrimSuffix(attr("event"), "()") != "onload") {
		return false
	}
	return !element.HasAttr("nomodule")
}
