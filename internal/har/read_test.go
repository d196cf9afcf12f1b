package har

import (
	"archive/zip"
	"os"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent/network"
)

// zipClaiming returns a zip file whose one member says that it has a size.
func zipClaiming(t *testing.T, name string, size uint64) string {
	var file strings.Builder
	w := zip.NewWriter(&file)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestBrokenAndHugeFilesAreRefused(t *testing.T) {
	for want, file := range map[string]string{
		"line 2: unexpected end":                  "{\n\"log\": {",
		"not valid UTF-8":                         logOf(entry("GET /", `"statusText": "`+"\xe9"+`"`)),
		"it has no log.entries":                   `{"steps": []}`,
		"status cannot be a JSON string":          logOf(entry("GET /", `"status": "OK"`)),
		"entry 1 has no request":                  logOf("{}"),
		"limit of 100000 entries":                 logOf(strings.Repeat("{},", MaxEntries) + "{}"),
		"unpacks to more than the limit of 256":   zipClaiming(t, "a.har", 1<<40),
		"must hold one .har file, and this has 0": zipClaiming(t, "trace.network", 0),
		"damaged zip file":                        zipClaiming(t, "a.har", 10),
	} {
		if _, err := read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	var file strings.Builder
	e := Entry{Request: Request{Method: "GET", URL: site + "/a"}}
	e.Response = Response{Status: 200, Content: NewContent("image/png", []byte("\x89PNG"))}
	if err := Write(&file, Log{Entries: []Entry{e}}); err != nil || strings.Contains(file.String(), "null") {
		t.Fatal(err, file.String())
	}
	a, err := read("\uFEFF" + file.String())
	if err != nil {
		t.Fatal(err)
	}
	if got := ask(a.Replay("http://localhost"), "GET /a"); got != "\x89PNG" {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	packed, _ := os.ReadFile("../../testdata/har/playwright.zip")
	f.Add(string(packed))
	f.Add(logOf(
		entry("GET /", `"status": 302, "redirectURL": "/a"`, `, "_resourceType": "document"`),
		entry("GET /a", `"status": 200, "content": {"text": "é", "mimeType": "text/html"}`),
		entry("GET /a", `"status": 304`), entry("POST /b?t=1 {}", ok("b")),
		entry("GET /ws", `"status": 101`, `, "_webSocketMessages": [{"type": "receive", "time": 1, "opcode": 2}]`),
	))
	f.Fuzz(func(_ *testing.T, file string) {
		a, err := read(file)
		if err != nil {
			return
		}
		_, _ = a.Visit("")
		a.Digest()
		r := a.Replay("http://localhost")
		for _, x := range a.exchanges {
			request := network.Request{Method: x.Request.Method, URL: x.Request.URL}
			response, err := r.Answer(request, func(string) {})
			for more := err == nil && response.Next != nil; more; {
				_, more = response.Next()
			}
		}
	})
}

func TestEntriesAreOrderedByTheirDates(t *testing.T) {
	r := archiveOf(t,
		entry("GET /", ok("b"), `, "startedDateTime": "2025-01-01 00:00:00.5Z"`),
		entry("GET /", ok("a"), `, "startedDateTime": "2025-01-01T01:00:00+0100"`),
	).Replay("http://localhost")
	if got := ask(r, "GET /") + ask(r, "GET /"); got != "ab" {
		t.Errorf("got %q", got)
	}
}
