package web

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

// maxXMLDepth is the HTML parser's limit too.
const maxXMLDepth = 512

// parseXML returns the document of some XML, or one that holds a parsererror element. CDATA becomes text, and a DTD is
// ignored.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-domparser-parsefromstring
func (r *Realm) parseXML(markup, contentType string) *dom.Document {
	d := r.newXMLDocument(contentType)
	decoder := xml.NewDecoder(strings.NewReader(markup))
	// it is decoded already
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	if err := readXMLChildren(decoder, d.Node, 0); err != nil || d.DocumentElement() == nil {
		failure := d.CreateElementNS(dom.Name{
			Namespace: "http://www.mozilla.org/newlayout/xml/parsererror.xml",
			Local:     "parsererror",
		})
		failure.SetTextContent(cmp.Or(err, io.ErrUnexpectedEOF).Error())
		r.Check(cmp.Or(d.ReplaceChildren(nil), d.AppendChild(failure)))
	}
	return d
}

func readXMLChildren(decoder *xml.Decoder, parent node, depth int) error {
	for d := parent.Document(); depth <= maxXMLDepth; {
		token, err := decoder.RawToken() // Token would lose the prefixes
		switch t := token.(type) {
		case xml.StartElement:
			e := newXMLElement(parent, t)
			err = parent.AppendChild(e)
			if err == nil {
				err = readXMLChildren(decoder, e, depth+1)
			}
		case xml.EndElement:
			if name := parent.Name(); name.Prefix != t.Name.Space || name.Local != t.Name.Local {
				return errors.New("the end tag " + t.Name.Local + " closes nothing")
			}
			return nil
		case xml.CharData:
			if depth > 0 || strings.Trim(string(t), infra.Whitespace) != "" {
				err = parent.AppendChild(d.CreateText(string(t)))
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

func newXMLElement(parent node, tag xml.StartElement) node {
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
