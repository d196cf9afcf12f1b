package dom

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A markupToken is a piece of markup as it was written.
type markupToken struct {
	kind    html.TokenType
	name    string // of a tag, in lower case
	raw     string
	offset  int
	foreign bool // whether an svg or math element is open around it
}

func (t markupToken) starts() bool {
	return t.kind == html.StartTagToken || t.kind == html.SelfClosingTagToken
}

// afterName returns what follows a tag's name: its attributes and its end.
func (t markupToken) afterName() string {
	return t.raw[1+strings.IndexAny(t.raw[1:], Whitespace+"/>"):]
}

// tokenize splits source, which starts inside that many foreign elements, without building a tree.
func tokenize(source string, foreign int) iter.Seq[markupToken] {
	return func(yield func(markupToken) bool) {
		tokens := html.NewTokenizer(strings.NewReader(source))
		offset := 0
		for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
			t := markupToken{
				kind:    kind,
				raw:     source[offset : offset+len(tokens.Raw())],
				offset:  offset,
				foreign: foreign > 0,
			}
			name, _ := tokens.TagName()
			t.name = string(name)
			if t.foreign && t.starts() && t.name != "script" {
				tokens.NextIsNotRawText()
			}
			if t.name == "svg" || t.name == "math" {
				foreign = t.depthAfter(foreign)
			}
			tokens.AllowCDATA(foreign > 0)
			offset += len(t.raw)
			if !yield(t) {
				return
			}
		}
	}
}

// depthAfter returns how many elements of a kind are open after one of its tags.
func (t markupToken) depthAfter(depth int) int {
	switch t.kind {
	case html.StartTagToken:
		return depth + 1
	case html.EndTagToken:
		return max(depth-1, 0)
	default:
		return depth
	}
}

// parseMarkup parses a document, or the content of a context element, and returns a parent of what it made.
//
// Package html drops the rest of its input at an HTML template inside SVG or MathML. A template's content does not
// depend on what surrounds it, so each such template is cut out, parsed apart and put back.
func parseMarkup(source string, context *html.Node, depth int) (*html.Node, error) {
	if depth > maxCutDepth {
		return nil, errors.New("too many templates inside foreign content")
	}
	source, contents := cutTemplates(source, context != nil && context.Namespace != "")
	tree, err := parseWhole(source, context)
	if err != nil || len(contents) == 0 {
		return tree, err
	}
	for _, n := range slices.Collect(tree.Descendants()) {
		i := takeMarker(n, cutMarker, len(contents))
		if i < 0 {
			continue
		}
		n.Data = "template"
		n.DataAtom = atom.Template
		inside := &html.Node{Type: html.ElementNode, Data: n.Data, DataAtom: n.DataAtom}
		if n.Namespace != "" {
			inside = &html.Node{Type: html.ElementNode, Data: "foreign", Namespace: n.Namespace}
		}
		content, err := parseMarkup(contents[i], inside, depth+1)
		if err != nil {
			return nil, err
		}
		for _, child := range slices.Collect(content.ChildNodes()) {
			content.RemoveChild(child)
			n.AppendChild(child)
		}
	}
	return tree, nil
}

func parseWhole(source string, context *html.Node) (*html.Node, error) {
	if context == nil {
		return html.Parse(strings.NewReader(source))
	}
	nodes, err := html.ParseFragment(strings.NewReader(source), context)
	parent := &html.Node{Type: html.DocumentNode}
	for _, n := range nodes {
		parent.AppendChild(n)
	}
	return parent, err
}

const (
	cutMarker   = "loopsim:template"
	maxCutDepth = 32 // each level reads its content again
)

// https://html.spec.whatwg.org/multipage/parsing.html#html-integration-point
var integrationPoints = Fields("foreignobject desc title annotation-xml mi mo mn ms mtext")

// cutTemplates replaces each template inside an integration point with an empty script, which the parser
// puts in the same place. It returns the templates' contents, which the scripts name by index.
func cutTemplates(source string, inForeign bool) (string, []string) {
	if !strings.Contains(Lower(source), "<template") {
		return source, nil
	}
	var (
		kept      strings.Builder
		contents  []string
		foreign   int
		points    int // open integration points
		templates int // open templates, from the one that is being cut
		start     int // of its content
	)
	if inForeign {
		foreign = 1
	}
	for t := range tokenize(source, foreign) {
		switch {
		case templates > 0:
			if t.name == "template" {
				templates = t.depthAfter(templates)
			}
			if templates == 0 {
				contents[len(contents)-1] = source[start:t.offset]
			}
		case points > 0 && t.name == "template" && t.starts():
			kept.WriteString("<script" + markerAttribute(cutMarker, len(contents)) + t.afterName() + "</script>")
			start = t.offset + len(t.raw)
			contents = append(contents, "")
			templates = t.depthAfter(0)
			if templates > 0 {
				contents[len(contents)-1] = source[start:] // unless it is closed
			}
		default:
			if t.foreign && slices.Contains(integrationPoints, t.name) {
				points = t.depthAfter(points)
			}
			kept.WriteString(t.raw)
		}
	}
	if len(contents) == 0 {
		return source, nil
	}
	return kept.String(), contents
}

// markerAttribute returns an attribute that carries an index through package html.
func markerAttribute(name string, index int) string {
	return " " + name + `="` + strconv.Itoa(index) + `"`
}

// takeMarker removes a marker from a parsed node and returns its index, or -1 if it has none below limit.
func takeMarker(parsed *html.Node, name string, limit int) int {
	at := slices.IndexFunc(parsed.Attr, func(a html.Attribute) bool { return a.Key == name })
	if at < 0 {
		return -1
	}
	i, err := strconv.Atoi(parsed.Attr[at].Val)
	parsed.Attr = slices.Delete(slices.Clone(parsed.Attr), at, at+1)
	if err != nil || i < 0 || i >= limit {
		return -1
	}
	return i
}
