package wpt

import (
	"embed"
	"fmt"
	"html"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// resources are the scripts that WPT leaves to whoever runs it.
//
//go:embed resources
var resources embed.FS

func isOwnScript(url string) bool {
	_, err := fs.Stat(resources, strings.TrimPrefix(url, fetch.Origin+"/"))
	return err == nil
}

// A server is a checkout as WPT's own server shows it: with the runner's scripts, and a page around each .js test.
type server struct{ root fs.FS }

func (s server) Open(name string) (fs.File, error)     { return s.holder(name).Open(name) }
func (s server) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.holder(name), name) }

func (s server) holder(name string) fs.FS {
	if info, err := fs.Stat(resources, name); err == nil && !info.IsDir() {
		return resources
	}
	if strings.HasPrefix(name, "resources/testdriver-") {
		return fstest.MapFS{name: {}}
	}
	for _, w := range wrappers {
		if stem, ok := strings.CutSuffix(name, w.suffix); ok {
			if source, err := fetch.ReadFile(s.root, stem+w.source); err == nil {
				return fstest.MapFS{name: {Data: []byte(w.wrap(path.Base(stem+w.source), metadataOf(source)))}}
			}
		}
	}
	return s.root
}

var wrappers = []struct {
	suffix, source string
	wrap           func(file string, meta map[string][]string) string
}{
	{".any.html", ".any.js", windowPage},
	{".window.html", ".window.js", windowPage},
	{".any.worker.html", ".any.js", workerPage},
	{".worker.html", ".worker.js", workerPage},
	{".any.worker.js", ".any.js", workerScript},
}

const describeGlobal = `self.GLOBAL = {isWindow: () => %t, isWorker: () => %t, isShadowRealm: () => false};`

func scriptTag(src string) string {
	return `<script src="` + html.EscapeString(src) + `"></script>` + "\n"
}

func pageStart(meta map[string][]string) string {
	page := "<!doctype html>\n<meta charset=utf-8>\n"
	for _, timeout := range meta["timeout"] {
		page += `<meta name=timeout content="` + html.EscapeString(timeout) + `">`
	}
	for _, title := range meta["title"] {
		page += "<title>" + html.EscapeString(title) + "</title>"
	}
	return page + scriptTag("/resources/testharness.js") + scriptTag("/resources/testharnessreport.js")
}

func windowPage(file string, meta map[string][]string) string {
	page := pageStart(meta)
	if strings.HasSuffix(file, ".any.js") {
		page += "<script>" + fmt.Sprintf(describeGlobal, true, false) + "</script>"
	}
	for _, script := range meta["script"] {
		page += scriptTag(script)
	}
	return page + "<div id=log></div>\n" + scriptTag(file)
}

func workerPage(file string, meta map[string][]string) string {
	script := strconv.Quote(strings.Replace(file, ".any.js", ".any.worker.js", 1))
	return pageStart(meta) + "<div id=log></div><script>fetch_tests_from_worker(new Worker(" + script +
		" + location.search))</script>"
}

func workerScript(file string, meta map[string][]string) string {
	script := fmt.Sprintf(describeGlobal, false, true) + "\n"
	for _, title := range meta["title"] {
		script += "self.META_TITLE = " + strconv.Quote(title) + ";\n"
	}
	for _, url := range append(append([]string{"/resources/testharness.js"}, meta["script"]...), file) {
		script += "importScripts(" + strconv.Quote(url) + ");\n"
	}
	return script + "done();\n"
}

var trickleDelay = lazy.Regexp(`[?&]pipe=trickle\((?:\d+:)?d([\d.]+)`)

// delays answers the requests that ask WPT's server for a slow response.
//
// https://web-platform-tests.org/writing-tests/server-pipes.html#trickle
func delays(root fs.FS) func(network.Request) *network.Response {
	return func(request network.Request) *network.Response {
		m := trickleDelay().FindStringSubmatch(request.URL)
		if m == nil {
			return nil
		}
		response := (&fetch.Network{Root: server{root}}).Get(request)
		response.Delay, _ = time.ParseDuration(m[1] + "s")
		return response
	}
}

// About how long WebDriver takes to deliver input, and to answer afterwards. The input has had its frame by then.
const driverRequest, driverReply = 2 * time.Millisecond, 20 * time.Millisecond

// drive gives a page the input that testdriver.js asks for, and tells it when that is done.
func drive(page *loopsim.Page, actions []string) {
	a := page.Agent()
	outcome := "testdriver-done"
	at := a.Now() + driverRequest
	for _, action := range actions {
		if page.Input(fmt.Sprintf("%dns %s", at, action)) != nil {
			outcome = "testdriver-failed"
		}
	}
	reply := tasksources.Task{Name: "testdriver", Run: func() { a.Global.Fire(a.Global, &dom.Event{Type: outcome}) }}
	a.Global.QueueAt(at, tasksources.UserInteraction, tasksources.Task{Name: "testdriver", Run: func() {
		a.Global.QueueAt(a.Now()+driverReply, tasksources.Networking, reply)
	}})
}
