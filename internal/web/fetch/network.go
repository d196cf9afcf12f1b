// Package fetch answers a page's requests from files. It opens no socket.
//
// Time never moves here. A response arrives as a task on the networking task
// source, a fixed latency after its request.
package fetch

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"time"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// Origin is where the root is served.
const Origin = "http://localhost"

// MaxFileSize is the size of the largest file that is served.
const MaxFileSize = 64 << 20

// A Network is all that a page can reach. The zero value has nothing in it.
type Network struct {
	Root    fs.FS            // served at [Origin]
	Maps    map[string]fs.FS // stand-ins, by the prefix of the URLs that they answer
	Latency time.Duration
	// Intercept, if set, is asked first. It returns nil to pass. A failure that it returns is no gap.
	Intercept func(network.Request) *network.Response

	// MaxRequests, if positive, stops an agent that has more in flight.
	MaxRequests int

	inFlight  int
	blobs     map[string]network.Response
	blobCount int
}

// Resolve returns ref as an absolute URL.
//
// https://url.spec.whatwg.org/#concept-url-parser
func Resolve(base, ref string) (string, error) {
	u, err := whatwg.ParseRef(base, ref)
	if err != nil {
		return "", fmt.Errorf("%q is not a valid URL", ref)
	}
	return u.Href(false), nil
}

// Fetch passes the response to done in a later task of g. Calling cancel before then withdraws it.
//
// https://fetch.spec.whatwg.org/#concept-fetch
func (n *Network) Fetch(g *agent.Global, request network.Request, done func(*network.Response)) (cancel func()) {
	if g.Discarded() {
		return func() {}
	}
	response, wait := n.start(g, request)
	n.inFlight++
	if n.MaxRequests > 0 && n.inFlight > n.MaxRequests {
		g.Loop.Exceed(requestLimit, n.MaxRequests, g.Loop.Site())
	}
	var over bool
	var withdraw, forget func()
	end := func() {
		if !over {
			over = true
			n.inFlight--
			withdraw()
			forget()
		}
	}
	task := tasksources.Task{
		Name:      "response from " + Short(request.URL),
		Unordered: true,
		Cancelled: &over,
	}
	task.Run = func() {
		end()
		done(response)
	}
	withdraw = g.QueueAt(eventloop.Add(g.Loop.Now(), wait), tasksources.Networking, task)
	forget = g.OnDiscard(end)
	return end
}

const requestLimit core.Limit = "too many requests: over %v are in flight"

// Wait returns the response after blocking g for as long as it takes.
func (n *Network) Wait(g *agent.Global, request network.Request) *network.Response {
	response, wait := n.start(g, request)
	g.Loop.Charge(wait)
	return response
}

func (n *Network) start(g *agent.Global, request network.Request) (response *network.Response, wait time.Duration) {
	response, intercepted := n.get(request)
	if err := response.Failure(); err != nil && !request.Quiet && !intercepted {
		name := Short(response.URL)
		g.Loop.Gap("request:"+name, cmp.Or(request.Method, "GET")+" "+name+" failed: "+err.Error())
	}
	if strings.HasPrefix(request.URL, "http") {
		wait = n.Latency
	}
	return response, eventloop.Add(wait, response.Delay)
}

// Get returns the response at once.
func (n *Network) Get(request network.Request) *network.Response {
	response, _ := n.get(request)
	return response
}

func (n *Network) get(request network.Request) (response *network.Response, intercepted bool) {
	request.Method = cmp.Or(request.Method, "GET")
	request.URL, _, _ = strings.Cut(request.URL, "#")
	if n.Intercept != nil {
		response = n.Intercept(request)
	}
	intercepted = response != nil
	if intercepted {
		response = new(*response) // it is the program's, which may give it again
	} else {
		response = new(n.answer(request))
	}
	response.URL = request.URL
	return response, intercepted
}

func (n *Network) answer(request network.Request) network.Response {
	if data, ok := strings.CutPrefix(request.URL, "data:"); ok {
		return fromDataURL(data)
	} else if blob, ok := n.blobs[request.URL]; ok {
		return blob
	}
	prefix := ""
	files := fs.FS(nil)
	if strings.HasPrefix(request.URL, Origin+"/") {
		prefix = Origin + "/"
		files = n.Root
	}
	for candidate, mapped := range n.Maps {
		if strings.HasPrefix(request.URL, candidate) && len(candidate) > len(prefix) {
			prefix = candidate
			files = mapped
		}
	}
	switch {
	case files == nil:
		return network.Response{Err: errors.New("it is outside the page's root, and no map stands in for it")}
	case request.Method != "GET" && request.Method != "HEAD":
		return network.Response{Status: 405}
	}
	name, _, _ := strings.Cut(request.URL[len(prefix):], "?")
	return fromFile(files, name)
}

func fromFile(files fs.FS, escaped string) network.Response {
	name := PercentDecode(escaped)
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	body, err := ReadFile(files, path.Clean("/" + name)[1:])
	if errors.Is(err, errTooLarge) {
		return network.Response{Err: err}
	}
	if err != nil {
		return network.Response{Status: 404, Type: "text/plain"}
	}
	return network.Response{Status: 200, Type: TypeOf(name), Body: body}
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

// ReadFile reads a regular file of at most [MaxFileSize].
func ReadFile(files fs.FS, name string) ([]byte, error) {
	// Opening a pipe or a device could block for ever.
	if info, err := fs.Stat(files, name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file)
}

// ReadAll reads at most [MaxFileSize] bytes.
func ReadAll(r io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if len(body) > MaxFileSize {
		return nil, errTooLarge
	}
	return body, err
}

// Package mime would add the host's own tables, which differ between machines.
var types = map[string]string{
	".html": "text/html", ".htm": "text/html", ".js": "text/javascript", ".mjs": "text/javascript",
	".cjs":  "text/javascript",
	".json": "application/json", ".map": "application/json", ".css": "text/css", ".txt": "text/plain",
	".csv": "text/csv",
	".xml": "application/xml", ".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg",
	".jpeg": "image/jpeg",
	".gif":  "image/gif", ".webp": "image/webp", ".wasm": "application/wasm",
}

// TypeOf returns the MIME type that a file is served with.
func TypeOf(name string) string {
	return cmp.Or(types[strings.ToLower(path.Ext(name))], "application/octet-stream")
}

// https://fetch.spec.whatwg.org/#data-url-processor
func fromDataURL(data string) network.Response {
	mediaType, encoded, ok := strings.Cut(data, ",")
	if !ok {
		return network.Response{Err: errors.New("the data: URL has no comma")}
	}
	body := []byte(PercentDecode(encoded))
	mediaType, isBase64 := strings.CutSuffix(strings.TrimSpace(mediaType), ";base64")
	if isBase64 {
		var err error
		body, err = DecodeBase64(string(body))
		if err != nil {
			return network.Response{Err: err}
		}
	}
	return network.Response{Status: 200, Type: cmp.Or(mediaType, "text/plain;charset=US-ASCII"), Body: body}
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
	u := fmt.Sprintf("blob:%s/00000000-0000-4000-8000-%012d", Origin, n.blobCount)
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
