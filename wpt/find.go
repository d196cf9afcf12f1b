package wpt

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"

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
	name, variant := cutVariant(given)
	name = path.Clean("./" + strings.TrimPrefix(name, "/"))
	info, err := fs.Stat(server{root: root}, name)
	switch {
	case err != nil:
		return nil, fs.ErrNotExist
	case variant != "":
		return []Test{{"/" + name + variant}}, nil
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

// cutVariant splits the ID of a test where its query or fragment begins.
func cutVariant(id string) (name, variant string) {
	if i := strings.IndexAny(id, "?#"); i >= 0 {
		return id[:i], id[i:]
	}
	return id, ""
}

// https://web-platform-tests.org/writing-tests/testharness.html
func testsIn(root fs.FS, file string) (tests []Test) {
	isHTML := fetch.TypeOf(file) == "text/html"
	if !isHTML && path.Ext(file) != ".js" {
		return nil
	}
	source, _ := fetch.ReadFile(server{root: root}, file)
	meta := metadataOf(source)
	stem := strings.TrimSuffix(file, ".js")
	variants := meta["variant"]
	var pages []string
	switch {
	case isHTML && strings.Contains(textOf(source), "testharness.js"):
		pages = []string{file}
		variants = variantsOf(source)
	case strings.HasSuffix(stem, ".window") || strings.HasSuffix(stem, ".worker"):
		pages = []string{stem + ".html"}
	case strings.HasSuffix(stem, ".any"):
		pages = meta.pages(stem)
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

// textOf is lenient, since tests of encodings are wrong on purpose.
func textOf(file []byte) string {
	text, _ := fetch.Decode(file, unicode.UTF8)
	return text
}

// variantsOf reads the <meta name=variant> elements of a page.
func variantsOf(page []byte) (variants []string) {
	tokens := html.NewTokenizer(strings.NewReader(textOf(page)))
	for tokens.Next() != html.ErrorToken {
		tag := tokens.Token()
		attributes := map[string]string{}
		for _, a := range tag.Attr {
			attributes[a.Key] = a.Val
		}
		if tag.Data == "meta" && attributes["name"] == "variant" {
			variants = append(variants, attributes["content"])
		}
	}
	return variants
}

// metadata has the values of the "// META:" lines that start a script, by their keys.
type metadata map[string][]string

var metaLine = lazy.Regexp(`^//\s*META:\s*(\w+)\s*=(.*)`)

func metadataOf(source []byte) metadata {
	meta := metadata{}
	for line := range strings.Lines(textOf(source)) {
		m := metaLine().FindStringSubmatch(line)
		if m == nil {
			break
		}
		key, value := m[1], strings.TrimSpace(m[2])
		if key == "variant" {
			value = strings.Trim(value, `"'`)
		}
		meta[key] = append(meta[key], value)
	}
	return meta
}

// globals are the pages of an .any.js test that can run here, each with the keywords that ask for it.
var globals = []struct {
	suffix   string
	keywords []string
}{
	{".html", []string{"window", "default"}},
	{".window-module.html", []string{"window-module"}},
	{".worker.html", []string{"dedicatedworker", "worker", "default"}},
	{".worker-module.html", []string{"dedicatedworker-module", "worker-module"}},
}

// https://web-platform-tests.org/writing-tests/testharness.html#tests-for-other-or-multiple-globals-any-js
func (meta metadata) pages(stem string) (pages []string) {
	list := cmp.Or(strings.Join(meta["global"], ","), "default")
	asked := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	for _, g := range globals {
		if slices.ContainsFunc(g.keywords, func(keyword string) bool { return slices.Contains(asked, keyword) }) {
			pages = append(pages, stem+g.suffix)
		}
	}
	return pages
}
