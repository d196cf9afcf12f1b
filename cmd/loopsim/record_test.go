package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/browser"
)

func shop() *httptest.Server {
	mux := http.NewServeMux()
	serve := func(pattern, contentType, body string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			w.Header().Set("Set-Cookie", "session=hush")
			_, _ = io.WriteString(w, body)
		})
	}
	mux.Handle("/{$}", http.RedirectHandler("/shop", http.StatusFound))
	serve("/shop", "text/html", `<!doctype html><button>Load</button><ul></ul><script src="app.js"></script>`)
	serve("POST /orders", "application/json", `["Café", "Tea"]`)
	serve("/app.js", "text/javascript", `document.querySelector('button').onclick = async () => {
		const headers = { Authorization: 'Bearer hu' + 'sh' };
		const orders = await (await fetch('/orders', { method: 'POST', headers, body: 'all' })).json();
		document.querySelector('ul').innerHTML = orders.map((name) => '<li>' + name).join('');
		console.log(document.querySelector('ul').outerHTML);
	};`)
	return httptest.NewServer(mux)
}

func TestRecordedSitePlaysWithoutItsServer(t *testing.T) {
	if _, err := browser.Find(""); err != nil || testing.Short() {
		t.Skip("it needs Chrome")
	}
	folder := t.TempDir()
	archive, trace := filepath.Join(folder, "shop.har"), filepath.Join(folder, "shop.json")
	// The name is short, since Chrome puts a socket there.
	scratch, err := os.MkdirTemp("", "t") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", scratch)
	command := func(args ...string) string {
		args = append(args, "--input", `+0ms click role=button[name="Load"]`, "--input", "+0ms wait text=Café")
		var out strings.Builder
		if status := execute(t.Context(), args, nil, &out, &out); status != 0 {
			t.Fatalf("%s ended with status %d:\n%s", args[0], status, &out)
		}
		return out.String()
	}
	server := shop()
	defer server.Close()
	command("record", server.URL, "--save-har", archive, "--trace", trace)
	server.Close()

	if saved, _ := os.ReadFile(archive); strings.Contains(string(saved), "hush") {
		t.Error("the HAR file has a credential")
	}
	saved, _ := os.ReadFile(trace)
	if !json.Valid(saved) || !strings.Contains(string(saved), `"EventDispatch"`) ||
		strings.Contains(string(saved), "hush") {
		t.Error("the trace is broken, lacks the click or has a credential")
	}
	if got := command("run", archive); got != "<ul><li>Café</li><li>Tea</li></ul>\n" {
		t.Errorf("from its HAR file, the page printed %q", got)
	}
	command("verify", archive)
	if err := os.Remove(scratch); err != nil {
		t.Errorf("Chrome left files behind: %v", err)
	}
}
