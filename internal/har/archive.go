package har

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// An Archive is a log that is ready to be replayed. It never changes, so pages that run side by side can share it.
type Archive struct {
	exchanges []*exchange // in the order of their starts
	attached  map[string][]byte
	// matches has the exchanges by the keys of their requests, for each strictness.
	matches    [strictnesses]map[string][]*exchange
	paths      map[string]*exchange // the first of each method and path
	preflights map[string]*Entry    // the last of each method that was asked for and path
}

// An exchange is an entry that a page could ask for.
type exchange struct {
	*Entry

	number int
	header network.Header // of the response
	// earlier is the latest exchange of the same URL that has the body, which a cache would have kept.
	earlier *exchange
}

func newArchive(entries []*Entry, attached map[string][]byte) (*Archive, error) {
	a := &Archive{attached: attached, paths: map[string]*exchange{}, preflights: map[string]*Entry{}}
	for i, e := range entries {
		if e.Request.URL == "" || e.Request.Method == "" {
			return nil, fmt.Errorf("it is not a HAR file: entry %d has no request with a method and a URL", i+1)
		}
		e.Request.Method = strings.ToUpper(e.Request.Method)
		e.Request.URL = normalize(e.Request.URL)
		switch {
		case e.Request.URL == "":
		case !e.isPreflight():
			a.exchanges = append(a.exchanges, &exchange{Entry: e, header: e.Response.header()})
		case e.Response.Status > 0:
			a.preflights[valueOf(e.Request.Headers, fetch.RequestMethod)+" "+fetch.WithoutQuery(e.Request.URL)] = e
		}
	}
	slices.SortStableFunc(a.exchanges, func(x, y *exchange) int { return x.Started.Compare(y.Started) })
	a.index()
	return a, nil
}

func (a *Archive) index() {
	for level := range a.matches {
		a.matches[level] = map[string][]*exchange{}
	}
	cache := map[string]*exchange{}
	attachedKeys := map[[2]string][strictnesses]string{} // many requests may share a large attachment
	for i, x := range a.exchanges {
		x.number = i
		request := &x.Request
		x.earlier = cache[request.URL]
		if _, saved := a.saved(x); saved && request.Method == "GET" && x.Response.Status == 200 {
			cache[request.URL] = x
		}
		if x.isUnfinished() {
			continue
		}
		sent := request.postData()
		id := [2]string{sent.File, boundaryOf(sent.MIMEType)}
		bodies, known := attachedKeys[id]
		switch {
		case sent.File == "":
			bodies = bodyKeys(sent.MIMEType, []byte(sent.Text))
		case !known:
			bodies = bodyKeys(sent.MIMEType, a.attached[sent.File])
			attachedKeys[id] = bodies
		}
		if request.lacksBody() {
			bodies = unknownBody()
		}
		for level, key := range keysOf(request.Method, request.URL, valueOf(request.Headers, "range"), bodies) {
			a.matches[level][key] = append(a.matches[level][key], x)
		}
	}
	for _, x := range slices.Backward(a.exchanges) {
		a.paths[x.Request.Method+" "+fetch.WithoutQuery(x.Request.URL)] = x
	}
}

// Digest tells archives apart by what they answer and how fast, however they were saved.
func (a *Archive) Digest() string {
	sums := map[string][sha256.Size]byte{}
	for name, data := range a.attached {
		sums[name] = sha256.Sum256(data)
	}
	all := sha256.New()
	for _, x := range a.exchanges {
		content, sent := x.Response.Content, x.Request.postData()
		text := cmp.Or(content.Text, new(""))
		// A hash takes all that is written to it.
		_, _ = fmt.Fprintln(all, x.Request.Method, x.Request.URL, sent.Text, sums[sent.File], x.Time, x.Response.Status,
			x.header, *text, sums[content.File], x.Messages)
		_ = json.NewEncoder(all).Encode(x.Events)
	}
	return fmt.Sprintf("%d entries, %x", len(a.exchanges), all.Sum(nil)[:6])
}

// normalize returns a URL as a request has it, or "" if it is not one that goes to a server.
func normalize(url string) string {
	scheme, _, _ := strings.Cut(url, "://")
	if !slices.Contains([]string{"http", "https", "ws", "wss"}, strings.ToLower(scheme)) {
		return ""
	}
	url, _ = fetch.Resolve(fetch.Origin, url)
	url, _, _ = strings.Cut(url, "#")
	return url
}

func valueOf(pairs []Pair, name string) string {
	if i := slices.IndexFunc(pairs, func(p Pair) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return pairs[i].Value
	}
	return ""
}

func (r *Request) postData() PostData { return *cmp.Or(r.PostData, &PostData{}) }

// lacksBody reports whether a request had a body that was not saved, as happens to files and blobs.
func (r *Request) lacksBody() bool {
	sent := r.postData()
	hadOne := r.BodySize > 0 || cmp.Or(valueOf(r.Headers, "content-length"), "0") != "0" || sent.MIMEType != ""
	return sent.Text == "" && sent.File == "" && hadOne && r.Method != "GET"
}

// header returns the headers as a page would get them, without HTTP/2's pseudo-headers.
func (r *Response) header() network.Header {
	header := network.Header{}
	for _, p := range r.Headers {
		if name := strings.ToLower(p.Name); !strings.HasPrefix(name, ":") {
			header[name] = append(header[name], strings.Split(p.Value, "\n")...)
		}
	}
	if header["location"] == nil && r.RedirectURL != "" {
		header["location"] = []string{r.RedirectURL}
	}
	return header
}

// isPreflight reports whether the browser made the request of its own accord, for CORS.
func (e *Entry) isPreflight() bool {
	asks := valueOf(e.Request.Headers, fetch.RequestMethod) != ""
	return e.Request.Method == "OPTIONS" && (asks || e.ResourceType == "preflight")
}

// failure returns why the request failed, or "". One that the page or the user gave up did not fail.
func (e *Entry) failure() string {
	if reason := cmp.Or(e.Response.Error, e.Response.FailureText); !strings.Contains(reason, "ABORTED") {
		return reason
	}
	return ""
}

// isUnfinished reports whether the recording does not say what the server would have answered.
func (e *Entry) isUnfinished() bool { return e.Response.Status <= 0 && e.failure() == "" }

// duration converts a time in milliseconds, which is negative if it is not known.
func duration(ms float64) time.Duration {
	const longest = 24 * time.Hour
	return time.Duration(min(max(ms, 0)*float64(time.Millisecond), float64(longest)))
}
