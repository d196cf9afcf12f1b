package verify

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/har"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A server is all that Chrome can reach. It is Chrome's proxy, so that a page has the same URLs as in the model, and
// it answers each request as the model's network would. It passes nothing on.
type server struct {
	address string // its host and port
	page    string // the URL that the journey starts at
	close   func()

	document   network.Response
	latency    time.Duration
	compresses bool // as the model does under a limited bandwidth
	tunnels    *tunnels

	mutex   sync.Mutex // the model's network is for one caller at a time
	network *fetch.Network
}

func (j Journey) serve(page string) (s *server, err error) {
	o := j.Options
	s = &server{
		page:       page,
		latency:    cmp.Or(o.Latency, loopsim.DefaultLatency),
		compresses: o.Bandwidth > 0,
		network:    &fetch.Network{Root: j.Files, Maps: o.Maps, Intercept: o.Intercept},
	}
	har.Connect(s.network, (*har.Archive)(o.HAR), j.visit)
	s.document, err = j.document()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		cancel()
		return nil, err
	}
	s.address = listener.Addr().String()
	s.tunnels = newTunnels(ctx, listener.Addr())
	web := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	go func() { _ = web.Serve(listener) }()
	go func() { _ = web.Serve(s.tunnels) }()
	s.close = func() {
		cancel()
		_ = web.Close()
	}
	return s, nil
}

// document returns the page itself, which for a script is an empty page around it.
func (j Journey) document() (network.Response, error) {
	if j.visit != nil {
		return j.recordedDocument(), nil
	}
	_, name, err := fetch.FindPage(j.Files, j.Name, j.Options.URL)
	if err != nil {
		return network.Response{}, err
	}
	response := network.Response{Status: http.StatusOK, Type: "text/html"}
	if fetch.TypeOf(name) == "text/html" {
		response.Body, err = fetch.ReadFile(j.Files, name)
		return response, err
	}
	scriptType := ""
	if strings.HasSuffix(strings.ToLower(name), ".mjs") {
		scriptType = "module"
	}
	const page = `<!doctype html><body><script type="%s" src="%s"></script>`
	response.Body = fmt.Appendf(nil, page, scriptType, html.EscapeString(fetch.URLOf(name)))
	return response, nil
}

// recordedDocument returns the page of a HAR file, which sets the cookies that the model's starts with.
func (j Journey) recordedDocument() network.Response {
	cookies := j.visit.Got
	if j.Options.Storage.State == nil && j.Options.Storage.Cookies == nil {
		cookies = slices.Concat(j.visit.Had, cookies)
	}
	response := *j.visit.Response
	response.Header = network.Header{}
	maps.Copy(response.Header, j.visit.Response.Header)
	response.Header["set-cookie"] = nil
	for _, c := range cookies {
		if fetch.OriginOf(c.URL) == fetch.OriginOf(j.visit.Address) {
			response.Header["set-cookie"] = append(response.Header["set-cookie"], c.Line)
		}
	}
	return response
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodConnect {
		s.tunnels.open(w)
		return
	}
	// As in the model, an answer that says nothing of CORS allows all.
	if origin := r.Header.Get("Origin"); origin != "" {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		w.Header().Set("Access-Control-Allow-Credentials", "true")
	}
	response := s.answer(r)
	if method := r.Header.Get(fetch.RequestMethod); method != "" && response.Header.Values(fetch.AllowOrigin) == nil {
		w.Header().Set("Access-Control-Allow-Methods", method)
		w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	}
	if !sleep(r.Context(), s.latency+response.Delay) || response.Err != nil {
		panic(http.ErrAbortHandler) // which is how a handler breaks its connection
	}
	if isUpgrade(r) && (response.Status == http.StatusSwitchingProtocols || response.Status == http.StatusOK) {
		s.playSocket(w, r, response)
		return
	}
	body := response.Body
	if s.compresses {
		if packed := fetch.Gzipped(response); packed != nil {
			body = packed
			w.Header().Set("Content-Encoding", "gzip")
		}
	}
	writeHead(w, response)
	_, _ = w.Write(body)
	if response.Next != nil || r.Header.Get("Accept") == "text/event-stream" {
		s.stream(w, r, response)
	}
}

func isUpgrade(r *http.Request) bool { return strings.EqualFold(r.Header.Get("Upgrade"), "websocket") }

// isNavigation reports whether a request is for a top-level page. Chrome says so outright only to a secure origin.
func isNavigation(r *http.Request) bool {
	destination := r.Header.Get("Sec-Fetch-Dest")
	return destination == "document" || destination == "" && strings.HasPrefix(r.Header.Get("Accept"), "text/html")
}

func (s *server) answer(r *http.Request) *network.Response {
	scheme := "http"
	if isUpgrade(r) {
		scheme = "ws"
	}
	if r.TLS != nil {
		scheme += "s"
	}
	request := network.Request{Method: r.Method, URL: r.RequestURI, Header: network.Header{}}
	if !r.URL.IsAbs() {
		request.URL = scheme + "://" + r.Host + r.RequestURI
	}
	for name, values := range r.Header {
		request.Header[strings.ToLower(name)] = values
	}
	request.Body, _ = fetch.ReadAll(r.Body)
	page, _, _ := strings.Cut(s.page, "#")
	if request.URL == page && r.Method == http.MethodGet && isNavigation(r) {
		return &s.document
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r.Header.Get(fetch.RequestMethod) != "" {
		return s.network.AnswerPreflight(request)
	}
	return s.network.Answer(request)
}

func writeHead(w http.ResponseWriter, response *network.Response) {
	header := w.Header()
	allowsAll := response.Header.Values(fetch.AllowOrigin) == nil
	if !allowsAll {
		header.Del("Access-Control-Allow-Credentials")
	}
	for name, values := range response.Header {
		switch lower := strings.ToLower(name); {
		case lower == "content-length", lower == "content-encoding", lower == "transfer-encoding":
		case !allowsAll:
			header[http.CanonicalHeaderKey(name)] = values
		case !strings.HasPrefix(lower, "access-control-"):
			header[http.CanonicalHeaderKey(name)] = values
			header.Add("Access-Control-Expose-Headers", name)
		}
	}
	contentType := cmp.Or(response.Type, response.Header.Get("content-type"))
	// The model takes a page for UTF-8, where Chrome would guess.
	if contentType == "text/html" && utf8.Valid(response.Body) {
		contentType += "; charset=utf-8"
	}
	header["Content-Type"] = nil // which is otherwise sniffed
	if contentType != "" {
		header.Set("Content-Type", contentType)
	}
	status := response.Status
	if status < http.StatusOK || status > 999 {
		status = http.StatusOK
	}
	w.WriteHeader(status)
}

// stream sends the chunks of a feed. After the last, an EventSource stays open.
func (s *server) stream(w http.ResponseWriter, r *http.Request, response *network.Response) {
	for due := time.Now(); http.NewResponseController(w).Flush() == nil; {
		chunk, ok := s.next(response)
		if !ok {
			if r.Header.Get("Accept") == "text/event-stream" && response.Next != nil {
				<-r.Context().Done()
			}
			return
		}
		due = due.Add(chunk.Delay)
		if !sleep(r.Context(), time.Until(due)) || chunk.Err != nil {
			panic(http.ErrAbortHandler)
		}
		if chunk.Close {
			return
		}
		_, _ = w.Write(chunk.Data)
	}
}

func (s *server) next(response *network.Response) (network.Message, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if response.Next == nil {
		return network.Message{}, false
	}
	return response.Next()
}

// sleep reports whether the time has passed before the context has ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
