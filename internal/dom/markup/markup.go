// Package markup reads HTML into the trees of package html, and mends what that package gets wrong.
package markup

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/loopsim/loopsim/internal/infra"
)

// A Token is a piece of markup as it was written.
type Token struct {
	Kind   html.TokenType
	Name   string // of a tag, in lower case
	Raw    string
	Offset int
	// InForeignContent is set where it is certain that the parser takes a tag for SVG or MathML.
	InForeignContent bool

	foreign bool // whether an svg or math element is open around it
}

// Starts reports whether the token is a start tag.
func (t Token) Starts() bool {
	return t.Kind == html.StartTagToken || t.Kind == html.SelfClosingTagToken
}

// AfterName returns what follows a tag's name: its attributes and its end.
func (t Token) AfterName() string {
	return t.Raw[1+strings.IndexAny(t.Raw[1:], infra.Whitespace+"/>"):]
}

// Tokenize splits source, which starts inside that many foreign elements, without building a tree.
func Tokenize(source string, foreign int) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		tokens := html.NewTokenizer(strings.NewReader(source))
		offset := 0
		var open openElements
		for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
			t := Token{
				Kind:    kind,
				Raw:     source[offset : offset+len(tokens.Raw())],
				Offset:  offset,
				foreign: foreign > 0,
			}
			name, _ := tokens.TagName()
			t.Name = string(name)
			t.InForeignContent = open.isForeign()
			open.update(t)
			if t.foreign && t.Starts() && (t.Name != "script" || t.InForeignContent) {
				tokens.NextIsNotRawText()
			}
			if t.Name == "svg" || t.Name == "math" {
				foreign = t.DepthAfter(foreign)
			}
			tokens.AllowCDATA(foreign > 0)
			offset += len(t.Raw)
			if !yield(t) {
				return
			}
		}
	}
}

// DepthAfter returns how many elements of a kind are open after one of its tags.
func (t Token) DepthAfter(depth int) int {
	switch t.Kind {
	case html.StartTagToken:
		return depth + 1
	case html.EndTagToken:
		return max(depth-1, 0)
	default:
		return depth
	}
}

// Parse parses a document, or the content of a context element, and returns a parent of what it made.
//
// Package html drops the rest of its input at an HTML template inside SVG or MathML. A template's content does not
// depend on what surrounds it, so each such template is cut out, parsed apart and put back.
func Parse(source string, context *html.Node) (*html.Node, error) { return parse(source, context, 0) }

func parse(source string, context *html.Node, depth int) (*html.Node, error) {
	if depth > maxCutDepth {
		return nil, errors.New("too many templates inside foreign content")
	}
	source, contents := cutTemplates(source, context != nil && context.Namespace != "")
	tree, err := parseWhole(source, context)
	if err != nil {
		return nil, err
	}
	restoreAttributeOrder(tree, source)
	if len(contents) == 0 {
		return tree, nil
	}
	for _, n := range slices.Collect(tree.Descendants()) {
		i := TakeMarker(n, cutMarker, len(contents))
		if i < 0 {
			continue
		}
		n.Data = "template"
		n.DataAtom = atom.Template
		inside := &html.Node{Type: html.ElementNode, Data: n.Data, DataAtom: n.DataAtom}
		if n.Namespace != "" {
			inside = &html.Node{Type: html.ElementNode, Data: "foreign", Namespace: n.Namespace}
		}
		content, err := parse(contents[i], inside, depth+1)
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
var integrationPoints = infra.Fields("foreignobject desc title annotation-xml mi mo mn ms mtext")

// cutTemplates replaces each template inside an integration point with an empty script, which the parser
// puts in the same place. It returns the templates' contents, which the scripts name by index.
func cutTemplates(source string, inForeign bool) (string, []string) {
	if !strings.Contains(infra.Lower(source), "<template") {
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
	for t := range Tokenize(source, foreign) {
		switch {
		case templates > 0:
			if t.Name == "template" {
				templates = t.DepthAfter(templates)
			}
			if templates == 0 {
				contents[len(contents)-1] = source[start:t.Offset]
			}
		case points > 0 && t.Name == "template" && t.Starts():
			kept.WriteString("<script" + MarkerAttribute(cutMarker, len(contents)) + t.AfterName() + "</script>")
			start = t.Offset + len(t.Raw)
			contents = append(contents, "")
			templates = t.DepthAfter(0)
			if templates > 0 {
				contents[len(contents)-1] = source[start:] // unless it is closed
			}
		default:
			if t.foreign && slices.Contains(integrationPoints, t.Name) {
				points = t.DepthAfter(points)
			}
			kept.WriteString(t.Raw)
		}
	}
	if len(contents) == 0 {
		return source, nil
	}
	return kept.String(), contents
}

// MarkerAttribute returns an attribute that carries an index through package html.
func MarkerAttribute(name string, index int) string {
	return " " + name + `="` + strconv.Itoa(index) + `"`
}

// TakeMarker removes a marker from a parsed node and returns its index, or -1 if it has none below limit.
func TakeMarker(parsed *html.Node, name string, limit int) int {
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
