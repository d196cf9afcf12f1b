package xhr

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/mimetype"
)

// BROWSERS: the standard keeps the type's parameters.
//
// https://xhr.spec.whatwg.org/#final-mime-type
func (x *Request) finalType() string {
	return cmp.Or(x.override.Essence, x.responseMIMEType().Essence, "text/xml")
}

// https://xhr.spec.whatwg.org/#response-mime-type
func (x *Request) responseMIMEType() mimetype.Type {
	t, _ := mimetype.Parse(mimetype.Extract(x.response.Type))
	return t
}

// decode returns the body as text. The override's charset comes first, then the response's, then the fallback.
//
// https://xhr.spec.whatwg.org/#final-charset
func (x *Request) decode(fallback encoding.Encoding) string {
	final, _ := charset.Lookup(cmp.Or(x.override.Parameter("charset"), x.responseMIMEType().Parameter("charset")))
	text, _ := fetch.Decode(x.response.Body, cmp.Or(final, fallback))
	return text
}

var xmlDeclaration = lazy.Regexp(`^<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]+)`)

// declaredInXML returns the encoding that a document names at its start, or UTF-8.
func declaredInXML(body []byte) encoding.Encoding {
	if match := xmlDeclaration().FindSubmatch(body); match != nil {
		// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
		if declared, name := charset.Lookup(string(match[1])); declared != nil && !strings.HasPrefix(name, "utf-") {
			return declared
		}
	}
	return unicode.UTF8
}
