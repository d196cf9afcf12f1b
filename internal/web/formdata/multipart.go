package formdata

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
	"github.com/loopsim/loopsim/internal/web/mimetype"
	"github.com/loopsim/loopsim/internal/web/textcodec"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

// Package mime/multipart would link a network stack into a program that opens no socket.

// Encode returns the list as a body. The boundary is made of a random number.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart/form-data-encoding-algorithm
func (l *List) Encode(random uint64) fetch.Content {
	boundary := fmt.Sprintf("----WebKitFormBoundary%016x", random)
	escape := strings.NewReplacer("\n", "%0A", "\r", "%0D", `"`, "%22").Replace
	crlf := func(text string) string { return strings.ReplaceAll(fileapi.NativeEndings(text), "\n", "\r\n") }
	var body []byte
	for _, e := range l.Entries {
		body = fmt.Appendf(body, "--%s\r\nContent-Disposition: form-data; name=\"%s\"", boundary, escape(crlf(e.Name)))
		if e.File == nil {
			body = fmt.Appendf(body, "\r\n\r\n%s\r\n", crlf(e.Text))
			continue
		}
		body = fmt.Appendf(body, "; filename=\"%s\"\r\nContent-Type: %s\r\n\r\n%s\r\n",
			escape(e.File.File.Name), cmp.Or(e.File.Type, "application/octet-stream"), e.File.Data)
	}
	body = fmt.Appendf(body, "--%s--\r\n", boundary)
	return fetch.Content{Data: body, Type: "multipart/form-data; boundary=" + boundary}
}

// Size returns about how long the encoded list is.
func (l *List) Size() (size int) {
	const partHeader = 100
	for _, e := range l.Entries {
		size += partHeader + len(e.Name) + len(e.Text)
		if e.File != nil {
			size += len(e.File.Data)
		}
	}
	return size
}

var errMalformed = errors.New("the body is not a form")

// Decode returns the entries of a body in either of a form's encodings. Its files are new as of now.
//
// https://fetch.spec.whatwg.org/#dom-body-formdata
func Decode(body fetch.Content, now float64) (*List, error) {
	t, _ := mimetype.Parse(body.Type)
	switch boundary := t.Parameter("boundary"); {
	case t.Essence == "application/x-www-form-urlencoded":
		return Of(weburl.ParseQuery(string(body.Data))), nil
	case t.Essence == "multipart/form-data" && boundary != "":
		return decodeParts(body.Data, []byte("\r\n--"+boundary), now)
	}
	return nil, errMalformed
}

// https://www.rfc-editor.org/rfc/rfc2046#section-5.1.1
func decodeParts(data, delimiter []byte, now float64) (*List, error) {
	rest, found := bytes.CutPrefix(data, delimiter[len("\r\n"):])
	if !found {
		_, rest, _ = bytes.Cut(data, delimiter) // after a preamble
	}
	l := &List{}
	for !bytes.HasPrefix(rest, []byte("--")) {
		var part []byte
		part, rest, found = bytes.Cut(bytes.TrimLeft(rest, " \t"), delimiter)
		head, content, headed := bytes.Cut(part, []byte("\r\n\r\n"))
		if !found || !headed || !bytes.HasPrefix(head, []byte("\r\n")) {
			return nil, errMalformed
		}
		e := decodePart(textcodec.UTF8WithBOM(head), content, now)
		if e == nil {
			return nil, errMalformed
		}
		l.Append(e)
	}
	if after := bytes.TrimLeft(rest[len("--"):], " \t"); len(after) > 0 && !bytes.HasPrefix(after, []byte("\r\n")) {
		return nil, errMalformed
	}
	return l, nil
}

// decodePart returns nil for a part that has no name.
//
// https://www.rfc-editor.org/rfc/rfc7578#section-4.2
func decodePart(head string, content []byte, now float64) *Entry {
	headers := map[string]string{}
	for line := range strings.SplitSeq(head, "\r\n") {
		name, value, _ := strings.Cut(line, ":")
		headers[infra.Lower(name)] = strings.TrimSpace(value)
	}
	kind, rest, _ := strings.Cut(headers["content-disposition"], ";")
	parameters := parseParameters(rest)
	name, named := parameters["name"]
	if !named || infra.Lower(strings.TrimSpace(kind)) != "form-data" {
		return nil
	}
	if filename, isFile := parameters["filename"]; isFile {
		b := fileapi.NewBlob(bytes.Clone(content), cmp.Or(headers["content-type"], "text/plain"))
		return FileEntry(name, b, &filename, now)
	}
	return &Entry{Name: name, Text: textcodec.UTF8WithBOM(content)}
}

// parseParameters reads values as a form writes them: any text but a quotation mark.
// BROWSERS: the escapes that a form puts in are not taken out.
func parseParameters(text string) map[string]string {
	parameters := map[string]string{}
	for text != "" {
		name, rest, _ := strings.Cut(text, "=")
		var value string
		if quoted, ok := strings.CutPrefix(rest, `"`); ok {
			value, rest, _ = strings.Cut(quoted, `"`)
			_, text, _ = strings.Cut(rest, ";")
		} else {
			value, text, _ = strings.Cut(rest, ";")
		}
		parameters[infra.Lower(strings.TrimSpace(name))] = value
	}
	return parameters
}
