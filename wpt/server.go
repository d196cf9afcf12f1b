package wpt

import (
	"embed"
	"fmt"
	"html"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/loopsim/loopsim/internal/web/fetch"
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
type server struct {
	root fs.FS
	made fstest.MapFS // stands before the root
}

func (s server) Open(name string) (fs.File, error)     { return s.holder(name).Open(name) }
func (s server) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.holder(name), name) }

func (s server) holder(name string) fs.FS {
	if s.made[name] != nil {
		return s.made
	}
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

// wrappers are the files that WPT's server makes from a .js test. The first that fits is taken.
var wrappers = []struct {
	suffix, source string
	wrap           func(file string, meta metadata) string
}{
	{".any.html", ".any.js", windowPage("")},
	{".any.window-module.html", ".any.js", windowPage("module")},
	{".window.html", ".window.js", windowPage("")},
	{".any.worker.html", ".any.js", workerPage(".any.worker.js", "classic")},
	{".any.worker-module.html", ".any.js", workerPage(".any.worker-module.js", "module")},
	{".worker.html", ".worker.js", workerPage("", "classic")},
	{".any.worker.js", ".any.js", workerScript("importScripts(%q);\n")},
	{".any.worker-module.js", ".any.js", workerScript("import %q;\n")},
}

const describeGlobal = `self.GLOBAL = {isWindow: () => %t, isWorker: () => %t, isShadowRealm: () => false};`

func scriptTag(src, scriptType string) string {
	if scriptType != "" {
		scriptType = " type=" + scriptType
	}
	return `<script` + scriptType + ` src="` + html.EscapeString(src) + `"></script>` + "\n"
}

func pageStart(meta metadata) string {
	page := "<!doctype html>\n<meta charset=utf-8>\n"
	for _, timeout := range meta["timeout"] {
		page += `<meta name=timeout content="` + html.EscapeString(timeout) + `">`
	}
	for _, title := range meta["title"] {
		page += "<title>" + html.EscapeString(title) + "</title>"
	}
	return page + scriptTag("/resources/testharness.js", "") + scriptTag("/resources/testharnessreport.js", "")
}

func windowPage(scriptType string) func(string, metadata) string {
	return func(file string, meta metadata) string {
		page := pageStart(meta)
		if strings.HasSuffix(file, ".any.js") {
			page += "<script>" + fmt.Sprintf(describeGlobal, true, false) + "</script>"
		}
		for _, script := range meta["script"] {
			page += scriptTag(script, "")
		}
		return page + "<div id=log></div>\n" + scriptTag(file, scriptType)
	}
}

// workerPage starts the wrapper of an .any.js test that has the suffix, or a .worker.js test itself.
func workerPage(suffix, workerType string) func(string, metadata) string {
	return func(file string, meta metadata) string {
		if stem, ok := strings.CutSuffix(file, ".any.js"); ok {
			file = stem + suffix
		}
		const start = "<script>fetch_tests_from_worker(new Worker(%q + location.search, {type: %q}))</script>"
		return pageStart(meta) + "<div id=log></div>" + fmt.Sprintf(start, file, workerType)
	}
}

// workerScript loads the harness, the test's scripts and the test, each with the statement.
func workerScript(statement string) func(string, metadata) string {
	return func(file string, meta metadata) string {
		script := fmt.Sprintf(describeGlobal, false, true) + "\n"
		for _, title := range meta["title"] {
			script += "self.META_TITLE = " + strconv.Quote(title) + ";\n"
		}
		scripts := slices.Concat([]string{"/resources/testharness.js"}, meta["script"], []string{"./" + file})
		for _, url := range scripts {
			script += fmt.Sprintf(statement, url)
		}
		return script + "done();\n"
	}
}
