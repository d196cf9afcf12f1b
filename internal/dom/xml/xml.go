// Package xml parses XML into a document.
package xml

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/infra"
)

// maxDepth is the HTML parser's limit too.
const maxDepth = 512

// A source is a decoder with its text, which alone tells a CDATA section from other characters.
type source struct {
	*xml.Decoder
	text string
}

// Parse fills an empty document from some XML, or with a parsererror element. A DTD is ignored.
//
// https://html.spec.whatwg.org/multipage/xhtml.html#xml-parser
func Parse(d *dom.Document, markup string) (wellFormed bool) {
	d.XML = true
	decoder := &source{xml.NewDecoder(strings.NewReader(markup)), markup}
	// it is decoded already
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	if err := readChildren(decoder, d.Node, 0); err != nil || d.DocumentElement() == nil {
		failure := d.CreateElementNS(dom.Name{
			Namespace: "http://www.mozilla.org/newlayout/xml/parsererror.xml",
			Local:     "parsererror",
		})
		failure.SetTextContent(cmp.Or(err, io.ErrUnexpectedEOF).Error())
		// Neither fails on an empty document.
		_ = d.ReplaceChildren(nil)
		_ = d.AppendChild(failure)
		return false
	}
	return true
}

// IsType reports whether a MIME type is one of XML.
//
// https://mimesniff.spec.whatwg.org/#xml-mime-type
func IsType(mimeType string) bool {
	essence, _, _ := strings.Cut(mimeType, ";")
	return strings.HasSuffix(essence, "+xml") || essence == "text/xml" || essence == "application/xml"
}

func readChildren(decoder *source, parent *dom.Node, depth int) error {
	for d := parent.Document(); depth <= maxDepth; {
		rest := decoder.text[decoder.InputOffset():]
		token, err := decoder.RawToken() // Token would lose the prefixes
		switch t := token.(type) {
		case xml.StartElement:
			err = readElement(decoder, parent, t, depth+1)
		case xml.EndElement:
			if name := parent.Name(); name.Prefix != t.Name.Space || name.Local != t.Name.Local {
				return errors.New("the end tag " + t.Name.Local + " closes nothing")
			}
			return nil
		case xml.CharData:
			if strings.HasPrefix(rest, "<![CDATA[") {
				err = parent.AppendChild(d.CreateCDATA(string(t)))
			} else if depth > 0 || strings.Trim(string(t), infra.Whitespace) != "" {
				err = parent.AppendChild(d.CreateText(string(t)))
			}
		case xml.ProcInst:
			if t.Target != "xml" {
				err = parent.AppendChild(d.CreateProcessingInstruction(t.Target, string(t.Inst)))
			}
		case xml.Directive:
			if doctype := newDoctype(d, string(t)); doctype != nil {
				err = parent.AppendChild(doctype)
			}
		case xml.Comment:
			err = parent.AppendChild(d.CreateComment(string(t)))
		}
		if errors.Is(err, io.EOF) && depth == 0 && token == nil {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return errors.New("the elements nest too deeply")
}

func readElement(decoder *source, parent *dom.Node, tag xml.StartElement, depth int) error {
	e := newElement(parent, tag)
	if e.Name().Local == "script" {
		// It runs as it is inserted, so it needs its text first.
		return cmp.Or(readChildren(decoder, e, depth), parent.AppendChild(e))
	}
	if err := parent.AppendChild(e); err != nil {
		return err
	}
	return readChildren(decoder, e, depth)
}

func newElement(parent *dom.Node, tag xml.StartElement) *dom.Node {
	namespaceOf := func(prefix string) string {
		declaration := strings.TrimSuffix("xmlns:"+prefix, ":")
		for _, a := range tag.Attr {
			if strings.TrimPrefix(a.Name.Space+":"+a.Name.Local, ":") == declaration {
				return a.Value
			}
		}
		for e := parent; e.IsElement(); e = e.Parent() {
			if i := naming.IndexAttr(e, declaration); i >= 0 {
				return e.Attrs()[i].Value
			}
		}
		return map[string]string{"xml": infra.XMLNamespace, "xmlns": infra.XMLNSNamespace}[prefix]
	}
	e := parent.Document().CreateElementNS(dom.Name{
		Namespace: namespaceOf(tag.Name.Space),
		Prefix:    tag.Name.Space,
		Local:     tag.Name.Local,
	})
	for _, a := range tag.Attr {
		name := dom.Name{Prefix: a.Name.Space, Local: a.Name.Local}
		if name.Prefix != "" {
			name.Namespace = namespaceOf(name.Prefix)
		} else if name.Local == "xmlns" {
			name.Namespace = infra.XMLNSNamespace
		}
		e.SetAttrNS(name, a.Value)
	}
	return e
}

// newDoctype returns the node for a directive, or nil if it is of another kind. HTML spells a doctype alike.
func newDoctype(d *dom.Document, directive string) *dom.Node {
	declaration, _, _ := strings.Cut(directive, "[")
	words := infra.Fields(declaration)
	parsed, err := dom.Parse(nil, "<!"+declaration+">")
	if err != nil || len(words) < 2 || words[0] != "DOCTYPE" {
		return nil
	}
	return d.CreateDoctype(words[1], parsed.FirstChild().Attr("public"), parsed.FirstChild().Attr("system"))
}
