package har

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// response returns what a page got for an exchange, or why that is not known. A revalidation is the cache's business,
// unless the page has asked for one itself.
func (a *Archive) response(x *exchange, isConditional bool) (*network.Response, error) {
	r := &network.Response{URL: x.Request.URL, Status: x.Response.Status, Header: maps.Clone(x.header)}
	r.Delay = duration(x.Time)
	if reason := x.failure(); reason != "" {
		return &network.Response{Err: errors.New(reason + ", as it was recorded"), Delay: r.Delay}, nil
	}
	source := x
	_, saved := a.saved(x)
	if x.earlier != nil && (r.Status == 304 || !saved && x.isCopyOf(x.earlier)) {
		source = x.earlier
		r.Header = maps.Clone(source.header)
		delete(r.Header, "set-cookie")
		maps.Copy(r.Header, x.header)
		delete(r.Header, "content-length")
	}
	if r.Status == 304 && !isConditional {
		r.Status = 200
	}
	r.Type = source.contentType()
	if !fetch.HasBody(x.Request.Method, r.Status) || x.isRedirect() {
		return r, nil
	}
	err := a.fill(r, source)
	r.EncodedSize = source.encodedSize(len(r.Body))
	return r, err
}

// encodedSize returns how many bytes a body of a size took on the wire, or 0 if it was compressed to an unknown size.
func (x *exchange) encodedSize(size int) int {
	if x.header["content-encoding"] == nil {
		return size
	}
	if length, err := strconv.Atoi(x.header.Get("content-length")); err == nil && length > 0 {
		return min(length, size)
	}
	if x.FromCache != "" {
		return 0
	}
	// Over HTTP/2, Chromium knows only the size with the headers.
	return int(min(cmp.Or(max(x.Response.BodySize, 0), max(x.Response.TransferSize, 0)), int64(size)))
}

func (x *exchange) contentType() string {
	if x.Response.Content.MIMEType == "x-unknown" {
		return x.header.Get("content-type")
	}
	return cmp.Or(x.header.Get("content-type"), x.Response.Content.MIMEType)
}

func (x *exchange) isRedirect() bool {
	return slices.Contains([]int{301, 302, 303, 307, 308}, x.Response.Status) && x.header["location"] != nil
}

func (x *exchange) isCopyOf(earlier *exchange) bool {
	tag := x.header.Get("etag")
	return x.FromCache != "" || tag != "" && tag == earlier.header.Get("etag")
}

// saved returns the size of a body as the file has it, and whether it has it.
func (a *Archive) saved(x *exchange) (size int, ok bool) {
	switch c := x.Response.Content; {
	case c.File != "":
		return len(a.attached[c.File]), a.attached[c.File] != nil
	case c.Text != nil && *c.Text != "":
		return len(*c.Text), true
	case x.Response.Status == 304:
		return 0, false
	case x.header["content-length"] != nil:
		return 0, x.header.Get("content-length") == "0" || c.Text != nil && c.Size == 0
	default:
		return 0, c.Size == 0 && x.Response.Error == "" || c.Size < 0 && c.Text != nil
	}
}

// firefoxLimit is where Firefox cuts a body, unless devtools.netmonitor.responseBodyLimit is raised.
const firefoxLimit = 1 << 20

var errNoBody = errors.New("the HAR file has the request, but not the body of its response")

// fill gives a response the body of an exchange.
func (a *Archive) fill(r *network.Response, x *exchange) (err error) {
	c := x.Response.Content
	switch size, saved := a.saved(x); {
	case !saved && c.File != "":
		return fmt.Errorf("the HAR file's attachment %q cannot be read", c.File)
	case !saved:
		return errNoBody
	case size == 0:
	case c.File != "":
		r.Body = a.attached[c.File]
		if isDecodedByBrowser(r.Essence()) && utf8.Valid(r.Body) {
			encode(r)
		}
	case strings.EqualFold(c.Encoding, "base64"):
		r.Body, err = fetch.DecodeBase64(*c.Text)
		if err != nil {
			return errors.New("its body in the HAR file is not valid base64")
		}
	default:
		r.Body = []byte(*c.Text)
		encode(r)
	}
	const byteOrderMark = 3
	if len(r.Body) >= firefoxLimit && int64(len(r.Body))+byteOrderMark < c.Size {
		return fmt.Errorf("its body in the HAR file is cut, at %d of %d bytes", len(r.Body), c.Size)
	}
	return nil
}

func isDecodedByBrowser(essence string) bool {
	return strings.HasPrefix(essence, "text/") || strings.HasSuffix(essence, "script")
}

// encode makes a response's charset and its body agree again, after the recorder has turned the body into UTF-8.
func encode(r *network.Response) {
	if !slices.ContainsFunc(r.Body, func(b byte) bool { return b >= utf8.RuneSelf }) {
		if !strings.Contains(strings.ToLower(r.Type), "utf-16") {
			return
		}
	}
	_, parameters, _ := mime.ParseMediaType(r.Type)
	declared, name := charset.Lookup(parameters["charset"])
	essence := r.Essence()
	switch {
	case name == "utf-8":
	case essence == "text/html" || essence == "text/css" || strings.HasSuffix(essence, "script"):
		r.Type = essence + "; charset=utf-8" // which outranks what the page or the file declares
	case declared != nil:
		if original, err := declared.NewEncoder().Bytes(r.Body); err == nil {
			r.Body = original
		}
	}
}
