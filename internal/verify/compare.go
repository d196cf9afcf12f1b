package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/browser"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A comparison is of a state of the model with one of Chrome.
type comparison struct {
	first     *Difference // nil if they did the same work
	excused   int         // how many texts differ only by time or chance
	reordered string      // the first line of the console that is out of order

	path []string // to the node that is being compared
}

// A variant is how a witness has some part of the page.
type variant[T any] struct {
	part     T
	byChance bool
}

func compare(model, chrome state, t testimony) *comparison {
	var documents []variant[*browser.Node]
	var consoles []variant[[]browser.Line]
	for i, s := range slices.Concat(t.chance, t.time, t.moments) {
		documents = append(documents, variant[*browser.Node]{s.document, i < len(t.chance)})
		consoles = append(consoles, variant[[]browser.Line]{s.console, i < len(t.chance)})
	}
	c := &comparison{}
	// An exception says more than the DOM that it has left unfinished.
	c.consoles(model.console, chrome.console, consoles, len(t.moments) > 0)
	inConsole := c.first
	isUncaught := func(text string) bool { return strings.HasPrefix(text, "uncaught") }
	if inConsole != nil && (isUncaught(inConsole.Model) || isUncaught(inConsole.Chrome)) {
		return c
	}
	c.first = nil
	c.nodes(model.document, chrome.document, documents)
	c.first = cmp.Or(c.first, inConsole)
	return c
}

// partsOf returns a part of each variant that has it.
func partsOf[T, P any](variants []variant[T], get func(T) (P, bool)) (parts []variant[P]) {
	for _, v := range variants {
		if part, ok := get(v.part); ok {
			parts = append(parts, variant[P]{part, v.byChance})
		}
	}
	return parts
}

func (c *comparison) differ(what, model, chrome string) {
	if c.first == nil {
		place := strings.Join(c.path[max(len(c.path)-5, 0):], " > ")
		c.first = &Difference{Place: what + " of " + cmp.Or(place, "the document"), Model: model, Chrome: chrome}
	}
}

func (c *comparison) nodes(model, chrome *browser.Node, variants []variant[*browser.Node]) {
	text := func(what string, get func(*browser.Node) (string, bool)) {
		ours, weHave := get(model)
		theirs, theyHave := get(chrome)
		switch {
		case c.first != nil || weHave == theyHave && ours == theirs:
		case weHave && theyHave && isExcused(ours, theirs, partsOf(variants, get)):
			c.excused++
		default:
			c.differ(what, quoteIf(ours, weHave), quoteIf(theirs, theyHave))
		}
	}
	text("the text", func(n *browser.Node) (string, bool) { return n.Text, true })
	if !slices.Equal(model.Attrs, chrome.Attrs) {
		for _, name := range attributeNames(model, chrome) {
			text("the attribute "+name, func(n *browser.Node) (string, bool) { return attribute(n, name) })
		}
	}
	text("the value", func(n *browser.Node) (string, bool) { return *cmp.Or(n.Value, new("")), n.Value != nil })
	text("the checkedness", func(n *browser.Node) (string, bool) { return strconv.FormatBool(n.Checked), true })
	c.children(model, chrome, variants)
}

func (c *comparison) children(model, chrome *browser.Node, variants []variant[*browser.Node]) {
	for i := 0; c.first == nil && i < max(len(model.Children), len(chrome.Children)); i++ {
		ours, theirs := childAt(model, i), childAt(chrome, i)
		if ours == nil || theirs == nil || ours.Name != theirs.Name || ours.Namespace != theirs.Namespace {
			// A frame that could not load shows an empty page in the model, and an error in Chrome.
			if theirs != nil || ours.Name != "#document" || !isBlank(ours) {
				c.differ(fmt.Sprintf("child %d", i+1), outline(ours), outline(theirs))
			}
			return
		}
		depth := len(c.path)
		if ours.Name != "#text" {
			c.path = append(c.path, label(ours))
		}
		c.nodes(ours, theirs, partsOf(variants, func(n *browser.Node) (*browser.Node, bool) {
			child := childAt(n, i)
			return child, child != nil && child.Name == ours.Name
		}))
		c.path = c.path[:depth]
	}
}

func childAt(n *browser.Node, i int) *browser.Node {
	if i < len(n.Children) {
		return n.Children[i]
	}
	return nil
}

func isBlank(n *browser.Node) bool {
	isFrame := slices.Contains([]string{"#document", "html", "head", "body"}, n.Name)
	return isFrame && !slices.ContainsFunc(n.Children, func(child *browser.Node) bool { return !isBlank(child) })
}

// attributeNames sorts them, since Chrome adds a style attribute only when something reads it.
func attributeNames(a, b *browser.Node) []string {
	names := sequences.Map(slices.Concat(a.Attrs, b.Attrs), func(attr browser.Attr) string { return attr.Name })
	slices.Sort(names)
	return slices.Compact(names)
}

func attribute(n *browser.Node, name string) (string, bool) {
	if i := slices.IndexFunc(n.Attrs, func(a browser.Attr) bool { return a.Name == name }); i >= 0 {
		return n.Attrs[i].Value, true
	}
	return "", false
}

// label names a node in a path.
func label(n *browser.Node) string {
	if id, _ := attribute(n, "id"); id != "" {
		return n.Name + "#" + id
	}
	class, _ := attribute(n, "class")
	for first := range strings.FieldsSeq(class) {
		return n.Name + "." + first
	}
	return n.Name
}

const absent = "nothing"

func quoteIf(text string, exists bool) string {
	if !exists {
		return absent
	}
	return `"` + text + `"`
}

// outline shows a node by its start tag and its first text.
func outline(n *browser.Node) string {
	switch {
	case n == nil:
		return absent
	case n.Name == "#text":
		return quoteIf(n.Text, true)
	case n.Name == "#comment":
		return "<!--" + n.Text + "-->"
	}
	words := []string{n.Name}
	for _, attr := range n.Attrs {
		words = append(words, attr.Name+"="+quoteIf(attr.Value, true))
	}
	for len(n.Children) > 0 {
		n = n.Children[0]
	}
	return "<" + strings.Join(words, " ") + ">" + n.Text
}
