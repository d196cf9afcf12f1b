package parser

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/loopsim/loopsim/dom"
)

// Ahead yields a likeness of each element in the rest of the source that can fetch or gives the base URL. Each is in
// an inert document, and has no parent but a picture element. Those in templates and foreign content are left out.
//
// https://html.spec.whatwg.org/multipage/parsing.html#speculative-html-parsing
func (p *Parser) Ahead() iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) {
		inert := dom.NewDocument(nil)
		var picture *dom.Node
		skipping := 0
		tokens := html.NewTokenizer(strings.NewReader(p.rest))
		for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			skips := tag == atom.Template || tag == atom.Svg
			switch {
			case skips && kind == html.StartTagToken:
				skipping++
			case skips && kind == html.EndTagToken:
				skipping = max(skipping-1, 0)
			case skipping > 0:
			case tag == atom.Picture && kind == html.EndTagToken:
				picture = nil
			case tag == atom.Picture:
				picture = inert.CreateElement("picture")
			case kind != html.EndTagToken && slices.Contains(fetching, tag):
				e := likeness(inert, tag, tokens)
				if picture != nil {
					_ = picture.AppendChild(e) // a new element fits
				}
				if !yield(e) {
					return
				}
			}
		}
	}
}

var fetching = []atom.Atom{atom.Base, atom.Img, atom.Link, atom.Script, atom.Source}

func likeness(d *dom.Document, tag atom.Atom, tokens *html.Tokenizer) *dom.Node {
	const maxAttributes = 64
	e := d.CreateElement(tag.String())
	for range maxAttributes {
		name, value, more := tokens.TagAttr()
		if name != nil && !e.HasAttr(string(name)) {
			e.SetAttr(string(name), string(value))
		}
		if !more {
			break
		}
	}
	return e
}
