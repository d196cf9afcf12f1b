package xhr

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// Response returns the answer so far, whose status is 0 if there is none. Each sending has its own.
func (x *Request) Response() *network.Response { return x.response }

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
	x.mimeType = mimeType
	return nil
}

// Headers returns those of the response.
func (x *Request) Headers() *fetch.Headers {
	if x.response.Status == 0 {
		return &fetch.Headers{}
	}
	return fetch.HeadersOf(x.response)
}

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
	// The override's charset comes first, then the response's.
	typed := network.Response{Type: x.response.Type, Body: x.body()}
	if strings.Contains(infra.Lower(x.mimeType), "charset=") {
		typed.Type = x.mimeType
	}
	text, _ := fetch.Text(&typed, unicode.UTF8)
	return text, nil
}

// Content returns the body, and whether all of it has arrived.
//
// https://xhr.spec.whatwg.org/#the-response-attribute
func (x *Request) Content() (fetch.Content, bool) {
	content := fetch.Content{Data: x.body(), Type: cmp.Or(x.mimeType, x.response.Type)}
	return content, x.state == Done && x.response.Status != 0
}

func (x *Request) body() []byte {
	if !fetch.HasBody(x.request.Method, x.response.Status) {
		return nil
	}
	return x.response.Body
}
