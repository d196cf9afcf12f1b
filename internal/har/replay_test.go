package har

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim/agent/network"
)

const site = "https://shop.example"

// entry returns one in JSON. Its request is "METHOD PATH BODY", and response has the members of its response.
func entry(request, response string, more ...string) string {
	parts := append(strings.SplitN(request, " ", 3), "")
	const form = `{"time": 20, "request": {"method": %q, "url": %q, "postData": {"text": %q}}, "response": {%s}%s}`
	return fmt.Sprintf(form, parts[0], site+parts[1], parts[2], response, strings.Join(more, ""))
}

func ok(text string) string { return fmt.Sprintf(`"status": 200, "content": {"text": %q}`, text) }

func logOf(entries ...string) string {
	return `{"log": {"entries": [` + strings.Join(entries, ",") + `]}}`
}

func read(file string) (*Archive, error) {
	return Read(fstest.MapFS{"a.har": {Data: []byte(file)}}, "a.har")
}

func archiveOf(t *testing.T, entries ...string) *Archive {
	t.Helper()
	a, err := read(logOf(entries...))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// ask returns the body of an answer or its error, with "?" after it if it is doubted.
func ask(r *Replay, request string) string {
	parts := append(strings.SplitN(request, " ", 3), "")
	var mark string
	q := network.Request{Method: parts[0], URL: "http://localhost" + parts[1], Body: []byte(parts[2])}
	response, err := r.Answer(q, func(string) { mark = "?" })
	if err != nil {
		return "miss: " + err.Error()
	}
	if err := response.Failure(); err != nil {
		return err.Error()
	}
	return string(response.Body) + mark
}

func TestRequestsFindTheirAnswers(t *testing.T) {
	const lost = `"status": 200, "content": {"size": 9}`
	r := archiveOf(t,
		entry("GET /n", ok("1")), entry("GET /n", ok("2")),
		entry("GET /q?a=1&b=2&_=1700000000000", ok("q")),
		entry("GET /since?from=1700000000000", ok("since")),
		entry(`POST /graphql {"a":1,"b":2}`, ok("ab")),
		entry("GET /tag", ok("kept")), entry("GET /tag", `"status": 304`),
		entry("GET /disk", ok("disk")), entry("GET /disk", lost, `, "_fromCache": "disk"`),
		entry("GET /lost", lost),
		entry("GET /ad", `"status": 0, "_error": "net::ERR_BLOCKED_BY_CLIENT"`),
		entry("GET /slow", `"status": 0, "_error": "net::ERR_ABORTED"`),
		entry("OPTIONS /q", `"status": 204`, `, "_resourceType": "preflight"`),
		entry("GET /bytes", `"status": 200, "content": {"text": "/w==", "encoding": "base64"}`),
		entry("GET /csv", `"status": 200, "content": {"text": "é", "mimeType": "text/csv; charset=latin1"}`),
		entry("GET /cut", `"status": 200, "content": {"size": 2000000, "text": "`+strings.Repeat("x", 1<<20)+`"}`),
		entry("GET /out", `"status": 200, "content": {"_file": "../secret"}`),
	).Replay("http://localhost")
	for _, c := range [][2]string{
		{"GET /n", "1"}, {"GET /n", "2"}, {"GET /n", "2?"},
		{"GET /q?b=2&a=1&_=5", "q"}, {"GET /q?b=2&a=1&_=6", "q"},
		{"GET /q?a=2&b=2", "miss: the HAR file has that path, but as " + site + "/q?a=1&b=2&_=1700000000000"},
		{"GET /since?from=1735689600000", "since?"},
		{`POST /graphql {"b": 2, "a": 1}`, "ab"},
		{`POST /graphql {"a":2}`, "miss: the HAR file has that URL, but with another body or range"},
		{"GET /tag", "kept"}, {"GET /tag", "kept"}, {"GET /tag", "kept"},
		{"GET /disk", "disk"}, {"GET /disk", "disk"},
		{"GET /lost", "miss: " + errNoBody.Error()},
		{"GET /ad", "net::ERR_BLOCKED_BY_CLIENT, as it was recorded"},
		{"GET /slow", "miss: the HAR file has the request, but it was given up before its response came"},
		{"OPTIONS /q", "miss: it is not in the HAR file"},
		{"GET /bytes", "\xff"}, {"GET /csv", "\xe9"},
		{"GET /cut", "miss: its body in the HAR file is cut, at 1048576 of 2000000 bytes"},
		{"GET /out", `miss: the HAR file's attachment "../secret" cannot be read`},
	} {
		if got := ask(r, c[0]); got != c[1] {
			t.Errorf("%s: got %.100q, want %q", c[0], got, c[1])
		}
	}
}

func TestALaterPageGetsItsOwnAnswers(t *testing.T) {
	const page = `"status": 200, "content": {"text": "<p>", "mimeType": "text/html"}`
	a := archiveOf(t,
		entry("GET /", page, `, "pageref": "1"`), entry("GET /app.js", ok("app")), entry("GET /n", ok("1")),
		entry("GET /cart", page, `, "pageref": "2"`), entry("GET /n", ok("2")),
	)
	visit, err := a.Visit("/cart#top")
	if err != nil || visit.Address != site+"/cart#top" {
		t.Fatal(visit, err)
	}
	r := visit.Replay()
	r.own = "http://localhost"
	if got := ask(r, "GET /n") + ask(r, "GET /app.js"); got != "2app" {
		t.Errorf("got %q", got)
	}
	if _, err := a.Visit("/other"); err == nil || !strings.HasSuffix(err.Error(), site+"/, "+site+"/cart") {
		t.Errorf("a page that was not recorded: %v", err)
	}
}

func TestASocketKeepsItsTurnsAndIntervals(t *testing.T) {
	a := archiveOf(t, entry("GET /ws", `"status": 101`, `, "_webSocketMessages": [
		{"type": "send", "time": 1700000000, "opcode": 1, "data": "ping"},
		{"type": "receive", "time": 1700000000.25, "opcode": 2, "data": "/w=="}]`))
	var doubts int
	r := a.socket(a.exchanges[0], func(string) { doubts++ })
	if m, ok := r.Next(); ok {
		t.Fatalf("%v came before the page's message", m)
	}
	r.Reply(network.Message{Data: []byte("other")})
	if m, _ := r.Next(); string(m.Data) != "\xff" || !m.Binary || m.Delay != 250*time.Millisecond || doubts != 1 {
		t.Errorf("got %+v with %d doubts", m, doubts)
	}
}

func TestEventsWithNoTimesAreSpread(t *testing.T) {
	const events = `"status": 200, "content": {"text": "data: a\n\ndata: b\n\n", "mimeType": "text/event-stream"}`
	a := archiveOf(t, entry("GET /e", events, `, "timings": {"wait": 4, "receive": 16}`))
	var doubted bool
	r, _ := a.Replay(site).Answer(network.Request{Method: "GET", URL: site + "/e"}, func(string) { doubted = true })
	m, _ := r.Next()
	if string(m.Data) != "data: a\n\n" || m.Delay != 8*time.Millisecond || r.Delay != 4*time.Millisecond || !doubted {
		t.Errorf("got %+v after %v", m, r.Delay)
	}
}

func TestDevToolsEventsNeedTheirData(t *testing.T) {
	const stream = `"status": 200, "content": {"size": 9, "mimeType": "text/event-stream"}`
	r := archiveOf(t,
		entry("GET /whole", stream, `, "_eventSourceMessages": [{"time": 1, "eventName": "a", "data": "b\nc"}]`),
		entry("GET /sanitized", stream, `, "_eventSourceMessages": [{"time": 1, "eventName": "a"}]`),
	).Replay("http://localhost")
	response, _ := r.Answer(network.Request{Method: "GET", URL: site + "/whole"}, nil)
	if m, _ := response.Next(); string(m.Data) != "event: a\nid: \ndata: b\ndata: c\n\n" {
		t.Errorf("got %q", m.Data)
	}
	if got := ask(r, "GET /sanitized"); !strings.HasPrefix(got, "miss: the HAR file was sanitized") {
		t.Errorf("got %q", got)
	}
}

func TestABodyHasItsSizeOnTheWire(t *testing.T) {
	const packed = `{"name": "Content-Encoding", "value": "br"}`
	for members, want := range map[string]int{
		`"bodySize": 3`: 10,
		`"bodySize": 3, "headers": [` + packed + `]`:                                           3,
		`"bodySize": -1, "_transferSize": 4, "headers": [` + packed + `]`:                      4,
		`"bodySize": 9, "headers": [` + packed + `, {"name": "Content-Length", "value": "5"}]`: 5,
		`"bodySize": -1, "headers": [` + packed + `]`:                                          0,
	} {
		r := archiveOf(t, entry("GET /a", ok("0123456789")+", "+members)).Replay(site)
		response, err := r.Answer(network.Request{Method: "GET", URL: site + "/a"}, nil)
		if err != nil || response.EncodedSize != want {
			t.Errorf("%s: got %+v and %v, want %d bytes", members, response, err, want)
		}
	}
}

func TestAPreflightGetsTheLeaveThatTheSiteHad(t *testing.T) {
	const preflight = `{"request": {"method": "OPTIONS", "url": "https://api.example/a?1",
		"headers": [{"name": "Access-Control-Request-Method", "value": "PUT"}]},
		"response": {"status": 204, "headers": [{"name": "Access-Control-Allow-Origin", "value": "` + site + `"}]}}`
	r := archiveOf(t, entry("GET /", ok("page")), preflight).Replay("http://localhost")
	ask := func(method string) *network.Response {
		header := network.Header{"access-control-request-method": {method}}
		return r.Preflight(network.Request{Method: "OPTIONS", URL: "https://api.example/a?2", Header: header})
	}
	if got := ask("PUT"); got == nil || got.Header.Get("access-control-allow-origin") != "http://localhost" {
		t.Errorf("PUT got %+v", got)
	}
	if got := ask("DELETE"); got != nil {
		t.Errorf("DELETE got %+v", got)
	}
}
