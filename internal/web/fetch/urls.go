package fetch

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/mimetype"
)

// Resolve returns ref as an absolute URL.
//
// https://url.spec.whatwg.org/#concept-url-parser
func Resolve(base, ref string) (string, error) {
	if isPlainData(ref) {
		return ref, nil
	}
	u, err := whatwg.ParseRef(base, ref)
	if err != nil {
		return "", fmt.Errorf("%q is not a valid URL", ref)
	}
	return u.Href(false), nil
}

// isPlainData reports whether the parser would leave a data: URL as it is. It is slow on an inlined font or image.
//
// https://url.spec.whatwg.org/#cannot-be-a-base-url-path-state
func isPlainData(ref string) bool {
	path, ok := strings.CutPrefix(ref, "data:")
	isSpecial := func(r rune) bool { return r <= ' ' || r > '~' || r == '?' || r == '#' }
	return ok && !strings.HasPrefix(path, "/") && !strings.ContainsFunc(path, isSpecial)
}

// https://fetch.spec.whatwg.org/#data-url-processor
func fromDataURL(data string) network.Response {
	mediaType, encoded, ok := strings.Cut(data, ",")
	if !ok {
		return network.Response{Err: errors.New("the data: URL has no comma")}
	}
	body := []byte(PercentDecode(encoded))
	mediaType = strings.TrimFunc(mediaType, infra.IsSpace)
	if at := strings.LastIndexByte(mediaType, ';'); at >= 0 && isBase64Mark(mediaType[at+1:]) {
		var err error
		if body, err = DecodeBase64(string(body)); err != nil {
			return network.Response{Err: err}
		}
		mediaType = mediaType[:at]
	}
	if strings.HasPrefix(mediaType, ";") {
		mediaType = "text/plain" + mediaType
	}
	response := network.Response{Status: 200, Type: "text/plain;charset=US-ASCII", Body: body}
	if t, ok := mimetype.Parse(mediaType); ok {
		response.Type = t.String()
	}
	return response
}

func isBase64Mark(parameter string) bool {
	return infra.Lower(strings.TrimLeft(parameter, " ")) == "base64"
}

// DecodeBase64 decodes with optional padding and white space.
//
// https://infra.spec.whatwg.org/#forgiving-base64-decode
func DecodeBase64(text string) ([]byte, error) {
	text = strings.Join(strings.Fields(text), "")
	if len(text)%4 == 0 {
		return base64.StdEncoding.DecodeString(text)
	}
	return base64.RawStdEncoding.DecodeString(text)
}

// PercentDecode leaves a malformed escape as it is, where package url refuses the whole.
//
// https://url.spec.whatwg.org/#percent-decode
func PercentDecode(s string) string {
	pieces := strings.Split(s, "%")
	for i, piece := range pieces[1:] {
		pieces[i+1] = "%" + piece
		if decoded, err := url.PathUnescape(pieces[i+1]); err == nil {
			pieces[i+1] = decoded
		}
	}
	return strings.Join(pieces, "")
}

// CreateObjectURL returns a new blob: URL that answers with body.
//
// https://w3c.github.io/FileAPI/#dfn-createObjectURL
func (n *Network) CreateObjectURL(mediaType string, body []byte) string {
	if n.blobs == nil {
		n.blobs = map[string]network.Response{}
	}
	n.blobCount++
	u := fmt.Sprintf("blob:%s/00000000-0000-4000-8000-%012d", n.PageOrigin(), n.blobCount)
	n.blobs[u] = network.Response{Status: 200, Type: mediaType, Body: body}
	return u
}

// RevokeObjectURL forgets a blob: URL.
func (n *Network) RevokeObjectURL(u string) { delete(n.blobs, u) }

// Short returns a URL as it is shown to people: a path for a file of the root, and cut if it is long.
func Short(u string) string {
	if name, ok := strings.CutPrefix(u, Origin+"/"); ok && name != "" {
		return PercentDecode(name)
	}
	if strings.HasPrefix(u, "data:") && len(u) > 40 {
		return u[:40] + "..."
	}
	return u
}

// WithoutQuery returns a URL up to the end of its path.
func WithoutQuery(u string) string {
	if end := strings.IndexAny(u, "?#"); end >= 0 {
		return u[:end]
	}
	return u
}

func isSocket(u string) bool { return strings.HasPrefix(u, "ws:") || strings.HasPrefix(u, "wss:") }
func isHTTP(u string) bool   { return strings.HasPrefix(u, "http:") || strings.HasPrefix(u, "https:") }
func isRemote(u string) bool { return isHTTP(u) || isSocket(u) }

// asHTTP returns the URL that a WebSocket's handshake goes to. It leaves any other as it is.
func asHTTP(u string) string {
	if isSocket(u) {
		return "http" + u[len("ws"):]
	}
	return u
}

// OriginOf returns the origin of an HTTP URL, serialized.
func OriginOf(u string) string {
	parsed, err := whatwg.Parse(u)
	if err != nil {
		return ""
	}
	return parsed.Protocol() + "//" + parsed.Host()
}
