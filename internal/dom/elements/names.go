package elements

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
)

// exposure counts the elements that are named properties of a document, so that no search is made for a name in vain.
type exposure struct {
	names   map[string]int
	changed func(name string, present bool)
}

// exposedAs holds the names that an element is counted under.
var exposedAs dom.Key[[]string]

// WatchNames calls changed whenever a document gains or loses a named property.
func WatchNames(d *dom.Document, changed func(name string, present bool)) {
	page := PageOf(d)
	page.changed = changed
	for e := range d.Descendants() {
		for _, name := range documentNames(e) {
			changed(name, true)
		}
	}
}

// https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem-filter
func documentNames(e *dom.Node) (names []string) {
	if !isOneOf(e, "embed", "form", "iframe", "img", "object") {
		return nil
	}
	name := e.Attr("name")
	if name != "" {
		names = append(names, name)
	}
	if id := e.Attr("id"); id != "" && (e.Is("object") || e.Is("img") && name != "") {
		names = append(names, id)
	}
	return names
}

// expose counts an element under the names that it has now.
func expose(e *dom.Node) {
	names := documentNames(e)
	if names == nil && exposedAs.Peek(e) == nil {
		return
	}
	if e.Root() != e.Document().Node {
		names = nil
	}
	page := PageOf(e.Document())
	before := exposedAs.Of(e)
	page.count(names, 1)
	page.count(*before, -1)
	*before = names
}

func (x *exposure) count(names []string, change int) {
	if x.names == nil {
		x.names = map[string]int{}
	}
	for _, name := range names {
		wasPresent := x.names[name] > 0
		x.names[name] += change
		present := x.names[name] > 0
		if !present {
			delete(x.names, name)
		}
		if present != wasPresent && x.changed != nil {
			x.changed(name, present)
		}
	}
}

func (x *exposure) dropDisconnectedNames(removed *dom.Node) {
	for e := removed; e != nil && len(x.names) > 0; e = e.Following(removed) {
		expose(e)
	}
}

func named(d *dom.Document, list string, match func(*dom.Node) bool) *live.Collection {
	return live.Shared(d.Node, list, live.Elements(d.Node, match, "id", "name"))
}

// DocumentNamed returns a live list of the elements that a named property of a document stands for.
func DocumentNamed(d *dom.Document, name string) *live.Collection {
	return named(d, "document."+name, func(e *dom.Node) bool { return slices.Contains(documentNames(e), name) })
}

// WindowNamed returns the one element that a named property of a window stands for, or else a live list of them.
// Both are nil if there is none.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-window-nameditem-filter
func WindowNamed(d *dom.Document, name string) (*dom.Node, *live.Collection) {
	if PageOf(d).names[name] == 0 && d.CountID(name) < 2 {
		return d.ElementByID(name), nil
	}
	return nil, named(d, "window."+name, func(e *dom.Node) bool {
		return e.Attr("id") == name || e.Attr("name") == name && isOneOf(e, "embed", "form", "img", "object")
	})
}

// AllNamed is [DocumentNamed] for document.all.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#concept-get-all-named
func AllNamed(d *dom.Document, name string) *live.Collection {
	return named(d, "all."+name, func(e *dom.Node) bool {
		hasName := e.Attr("name") == name && isOneOf(e, "a", "button", "embed", "form", "frame", "frameset", "iframe",
			"img", "input", "map", "meta", "object", "select", "textarea")
		return name != "" && (e.Attr("id") == name || hasName)
	})
}

// FormNamed returns a live list of the controls of a form that have a name, or else of its images, or nil.
//
// NOT MODELLED: the past names map, by which a control keeps the name that it was once found under.
//
// https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
func FormNamed(form *dom.Node, name string) *live.Collection {
	hasName := func(e *dom.Node) bool { return name != "" && (e.Attr("id") == name || e.Attr("name") == name) }
	if dom.Find(Controls(form).All(), hasName) != nil {
		return ControlsNamed(form, name)
	}
	if dom.Find(live.ByTagName(form, "img").All(), hasName) != nil {
		return live.Elements(form, func(e *dom.Node) bool { return e.Is("img") && hasName(e) }, "id", "name")
	}
	return nil
}
