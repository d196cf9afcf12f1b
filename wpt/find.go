package wpt

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A Test is one page to load. A file can make several: one for each global object and variant.
type Test struct {
	ID string // the page's path and query, such as "/dom/x.any.worker.html?a"
}

// Find returns the tests in files and folders of a checkout, or in all of it if none is given.
// A path may also be the ID of a test.
func Find(root fs.FS, paths ...string) ([]Test, error) {
	if _, err := fs.Stat(root, "resources/testharness.js"); err != nil {
		return nil, fmt.Errorf("the root is not a WPT checkout: it has no resources/testharness.js")
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var tests []Test
	seen := map[Test]bool{}
	for _, given := range paths {
		found, err := find(root, given)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", given, err)
		}
		for _, test := range found {
			if !seen[test] {
				seen[test] = true
				tests = append(tests, test)
			}
		}
	}
	return tests, nil
}

// fixtureFolders hold no tests.
var fixtureFolders = []string{"resources", "support", "tools", "common", "node_modules", ".git"}

func find(root fs.FS, given string) (tests []Test, err error) {
	name, query, hasQuery := strings.Cut(given, "?")
	name = path.Clean("./" + strings.TrimPrefix(name, "/"))
	info, err := fs.Stat(server{root}, name)
	switch {
	case err != nil:
		return nil, fs.ErrNotExist
	case hasQuery:
		return []Test{{"/" + name + "?" + query}}, nil
	case !info.IsDir():
		tests = testsIn(root, name)
	default:
		err = fs.WalkDir(root, name, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && file != name && slices.Contains(fixtureFolders, entry.Name()) {
				return fs.SkipDir
			}
			if err == nil && !entry.IsDir() && !strings.Contains(entry.Name(), "-manual.") {
				tests = append(tests, testsIn(root, file)...)
			}
			return err
		})
	}
	if err == nil && tests == nil {
		err = fmt.Errorf("it has no testharness test for a window or a dedicated worker")
	}
	return tests, err
}

var htmlVariant = lazy.Regexp(`<meta\s+name=["']?variant["']?\s+content=["']([^"']*)["']`)

// https://web-platform-tests.org/writing-tests/testharness.html
func testsIn(root fs.FS, file string) (tests []Test) {
	var pages, variants []string
	isHTML := fetch.TypeOf(file) == "text/html"
	if !isHTML && path.Ext(file) != ".js" {
		return nil
	}
	source, _ := fetch.ReadFile(server{root}, file)
	meta := metadataOf(source)
	stem := strings.TrimSuffix(file, ".js")
	variants = meta["variant"]
	switch {
	case isHTML && bytes.Contains(source, []byte("testharness.js")):
		pages = []string{file}
		for _, m := range htmlVariant().FindAllSubmatch(source, -1) {
			variants = append(variants, string(m[1]))
		}
	case strings.HasSuffix(stem, ".window") || strings.HasSuffix(stem, ".worker"):
		pages = []string{stem + ".html"}
	case strings.HasSuffix(stem, ".any"):
		globals := strings.Split(strings.ReplaceAll(strings.Join(meta["global"], ","), " ", ""), ",")
		has := func(names ...string) bool {
			return slices.ContainsFunc(append(names, "", "default"), func(name string) bool {
				return slices.Contains(globals, name)
			})
		}
		if has("window") {
			pages = append(pages, stem+".html")
		}
		if has("worker", "dedicatedworker") {
			pages = append(pages, stem+".worker.html")
		}
	}
	if variants == nil {
		variants = []string{""}
	}
	for _, page := range pages {
		for _, variant := range variants {
			tests = append(tests, Test{"/" + page + variant})
		}
	}
	return tests
}

var metaLine = lazy.Regexp(`^//\s*META:\s*(\w+)=(.*)`)

// metadataOf reads the "// META:" lines that start a script.
func metadataOf(source []byte) map[string][]string {
	meta := map[string][]string{}
	for line := range strings.Lines(strings.TrimPrefix(string(source), "\uFEFF")) {
		m := metaLine().FindStringSubmatch(line)
		if m == nil {
			break
		}
		meta[m[1]] = append(meta[m[1]], strings.TrimSpace(m[2]))
	}
	return meta
}
