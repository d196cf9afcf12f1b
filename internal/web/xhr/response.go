package xhr

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/xml"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/mimetype"
)

// Response returns the answer so far, whose status is 0 if there is none. Each sending has its own.
func (x *Request) Response() *network.Response { return x.response }

func (x *Request) forgetResponse() {
	x.response = &network.Response{}
	x.responseHeaders = &fetch.Headers{}
}

// takeHead makes an answer the response, so far without its body.
func (x *Request) takeHead(answer *network.Response) {
	x.response = &network.Response{URL: answer.URL, Status: answer.Status, Type: answer.Type}
	x.responseHeaders = fetch.HeadersOf(answer)
}

// ResponseType returns the form in which a script wants the body.
func (x *Request) ResponseType() string { return x.responseType }

// SetResponseType ignores a type that the global object does not have.
//
// https://xhr.spec.whatwg.org/#the-responsetype-attribute
func (x *Request) SetResponseType(name string) error {
	known := slices.Contains([]string{"", "arraybuffer", "blob", "json", "text"}, name)
	if !known && (name != "document" || x.global.Window == nil) {
		return nil
	}
	if err := x.checkNotLoading(); err != nil {
		return err
	}
	if x.blocksWindow() {
		return errSynchronous()
	}
	x.responseType = name
	return nil
}

// OverrideMIMEType makes the body count as of a type, whatever the response says.
//
// https://xhr.spec.whatwg.org/#the-overridemimetype()-method
func (x *Request) OverrideMIMEType(mimeType string) error {
	if err := x.checkNotLoading(); err != nil {
		return err
	}
	x.override, _ = mimetype.Parse(mimeType)
	x.override.Essence = cmp.Or(x.override.Essence, "application/octet-stream")
	return nil
}

// Headers returns those of the response.
func (x *Request) Headers() *fetch.Headers { return x.responseHeaders }

// AllHeaders returns those of the response, one on each line.
//
// https://xhr.spec.whatwg.org/#the-getallresponseheaders()-method
func (x *Request) AllHeaders() string {
	var lines strings.Builder
	for _, header := range x.Headers().Sorted() {
		lines.WriteString(header[0] + ": " + header[1] + "\r\n")
	}
	return lines.String()
}

// WantsText reports whether the response is to be read with [Request.Text].
func (x *Request) WantsText() bool { return x.responseType == "" || x.responseType == "text" }

// Text returns what has arrived of the body.
//
// https://xhr.spec.whatwg.org/#the-responsetext-attribute
func (x *Request) Text() (string, error) {
	if !x.WantsText() {
		return "", dom.Errorf("InvalidStateError", "responseText needs a responseType of text")
	}
	if x.state < Loading {
		return "", nil
	}
	if x.responseType == "" && xml.IsType(x.finalType()) {
		return x.decode(declaredInXML(x.response.Body)), nil
	}
	return x.decode(unicode.UTF8), nil
}

// Content returns the body, and whether all of it has arrived.
//
// https://xhr.spec.whatwg.org/#the-response-attribute
func (x *Request) Content() (fetch.Content, bool) {
	return fetch.Content{Data: x.response.Body, Type: x.finalType()}, x.state == Done && x.response.Status != 0
}

// Markup returns the text to parse as a document, and whether the response is one.
//
// https://xhr.spec.whatwg.org/#document-response
func (x *Request) Markup() (markup string, ok bool) {
	switch mimeType := x.finalType(); {
	case xml.IsType(mimeType):
		return x.decode(declaredInXML(x.response.Body)), true
	case mimeType == "text/html" && x.responseType == "document":
		return x.decode(fetch.Encoding(x.response.Body)), true
	}
	return "", false
}
