package resolve_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/node/resolve"
)

// A tree has the text of each file. One that starts with "-> " is a link.
type tree map[string]string

func (t tree) Text(name string) string         { return t[name] }
func (t tree) Link(name string) (string, bool) { return strings.CutPrefix(t[name], "-> ") }

func (t tree) Kind(name string) resolve.Kind {
	if _, isLink := t.Link(name); isLink {
		return resolve.Missing // the resolver has followed every link that leads anywhere
	}
	for file := range t {
		if file == name {
			return resolve.File
		}
		if strings.HasPrefix(file, strings.TrimSuffix(name, "/")+"/") {
			return resolve.Folder
		}
	}
	return resolve.Missing
}

func project() tree {
	t := tree{
		"/package.json": `{"name": "app", "type": "module", "exports": {"./a": "./a.js"},
			"imports": {"#a": "./a.js", "#p/*": "plain/*.js", "#up": "../a.js", "#gone": "gone"}}`,
		"/boxed/package.json":  `{"main": "lib", "Type": "module"}`,
		"/stale/package.json":  `{"main": "gone.js", "type": "commonjs"}`,
		"/empty/package.json":  `{"main": "gone.js"}`,
		"/broken/package.json": `{`,
		"/node_modules/@s/dual/package.json": `{"main": "m.js",
			"exports": {"browser": "./x.js", "node": {"import": "./i.js", "require": "./r.js"}, "default": "./x.js"}}`,
		"/node_modules/mixed/package.json":   `{"exports": {".": "./a.js", "import": "./a.js"}}`,
		"/node_modules/numeric/package.json": `{"exports": {"0": "./a.js"}}`,
		"/node_modules/e/package.json": `{"exports": {
			"./*": "./lib/*.js", "./*.js": "./lib/*.js", "./deep/*": "./deep/*/*.js", "./deep/no/*": null,
			"./sync": {"module-sync": "./lib/a.js", "default": "./lib/b.js"},
			"./nested": {"node": {"deno": "./lib/a.js"}, "default": "./lib/b.js"},
			"./null": {"node": null, "default": "./lib/b.js"},
			"./list": ["bad", {"deno": "./lib/a.js"}, "./lib/b.js"],
			"./first": ["./gone.js", "./lib/b.js"],
			"./out": "./lib/%2e%2e/../plain/x.js", "./inner": "./NODE_MODULES/x.js", "./number": 1}}`,
		"/node_modules/linked":                          "-> .pnpm/linked@1/node_modules/linked",
		"/node_modules/.pnpm/linked@1/node_modules/dep": "-> ../../dep@2/node_modules/dep",
		"/node_modules/outside":                         "-> ../../boxed",
		"/loop":                                         "-> loop",
	}
	for file := range strings.FieldsSeq(`a.js a/index.js data.json data/index.js é#.js boxed/lib/index.js
		stale/index.js broken/index.js node_modules/plain/index.js node_modules/plain/x.js
		node_modules/@s/dual/i.js node_modules/@s/dual/r.js node_modules/@s/dual/m.js
		node_modules/e/lib/a.js node_modules/e/lib/b.js node_modules/e/deep/k/k.js
		node_modules/.pnpm/linked@1/node_modules/linked/index.js node_modules/.pnpm/dep@2/node_modules/dep/index.js`) {
		t["/"+file] = ""
	}
	return t
}

const (
	same        = ""
	notFound    = "MODULE_NOT_FOUND"
	noModule    = "ERR_MODULE_NOT_FOUND"
	isFolder    = "ERR_UNSUPPORTED_DIR_IMPORT"
	notExported = "ERR_PACKAGE_PATH_NOT_EXPORTED"
	badTarget   = "ERR_INVALID_PACKAGE_TARGET"
	badConfig   = "ERR_INVALID_PACKAGE_CONFIG"
	badName     = "ERR_INVALID_MODULE_SPECIFIER"
	linked      = "/node_modules/.pnpm/linked@1/node_modules/linked/index.js"
)

func required(r *resolve.Resolver, specifier, from string) string {
	file, err := r.Require(specifier, resolve.SearchFrom(from, specifier))
	if err != nil {
		return err.Code
	}
	return cmp.Or(file, notFound)
}

func imported(r *resolve.Resolver, specifier, from string) string {
	location, err := r.Import(specifier, resolve.Location{Path: from})
	if err != nil {
		return err.Code
	}
	return location.Path + location.Suffix + location.Other
}

func TestResolution(t *testing.T) {
	for _, c := range []struct{ specifier, byRequire, byImport string }{
		{"./a.js", "/a.js", same},
		{"./a", "/a.js", isFolder},
		{"./a/", "/a/index.js", isFolder},
		{"./a/.", "/a/index.js", isFolder},
		{"./data", "/data.json", isFolder},
		{"./boxed", "/boxed/lib/index.js", isFolder},
		{"./stale", "/stale/index.js", isFolder},
		{"./empty", notFound, isFolder},
		{"./broken", badConfig, isFolder},
		{"../a.js", notFound, noModule},
		{"./loop", notFound, noModule},
		{"./a.js?v=1#x", notFound, "/a.js?v=1#x"},
		{"./%C3%A9%23.js", notFound, "/é#.js"},
		{"./a%2Findex.js", notFound, badName},
		{"file:///a.js", notFound, "/a.js"},
		{"plain", "/node_modules/plain/index.js", same},
		{"plain/x", "/node_modules/plain/x.js", noModule},
		{"@s", notFound, badName},
		{"@s/dual", "/node_modules/@s/dual/r.js", "/node_modules/@s/dual/i.js"},
		{"@s/dual/m.js", notExported, same},
		{"mixed", badConfig, same},
		{"numeric", badConfig, same},
		{"e", notExported, same},
		{"e/a", "/node_modules/e/lib/a.js", same},
		{"e/a.js", "/node_modules/e/lib/a.js", same},
		{"e/gone", notFound, noModule},
		{"e/deep/k", "/node_modules/e/deep/k/k.js", same},
		{"e/deep/no/k", notExported, same},
		{"e/x/../a", badName, same},
		{"e/sync", "/node_modules/e/lib/a.js", same},
		{"e/nested", "/node_modules/e/lib/b.js", same},
		{"e/null", notExported, same},
		{"e/list", "/node_modules/e/lib/b.js", same},
		{"e/first", notFound, noModule},
		{"e/out", badTarget, same},
		{"e/inner", badTarget, same},
		{"e/number", badTarget, same},
		{"app/a", "/a.js", same},
		{"app/b", notExported, same},
		{"#a", "/a.js", same},
		{"#p/x", "/node_modules/plain/x.js", same},
		{"#up", badTarget, same},
		{"#gone", notFound, noModule},
		{"#b", "ERR_PACKAGE_IMPORT_NOT_DEFINED", same},
		{"#", badName, same},
		{"linked", linked, same},
		{"dep", notFound, noModule},
		{"outside", notFound, noModule},
	} {
		r := resolve.New(project(), false)
		if got := required(r, c.specifier, "/main.js"); got != c.byRequire {
			t.Errorf("require(%q) = %s, want %s", c.specifier, got, c.byRequire)
		}
		if got, want := imported(r, c.specifier, "/main.js"), cmp.Or(c.byImport, c.byRequire); got != want {
			t.Errorf("import(%q) = %s, want %s", c.specifier, got, want)
		}
	}
}

func TestALinkedPackageFindsItsOwnDependencies(t *testing.T) {
	r := resolve.New(project(), false)
	const want = "/node_modules/.pnpm/dep@2/node_modules/dep/index.js"
	for _, got := range []string{required(r, "dep", linked), imported(r, "dep", linked)} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNode10KnowsOnlyMain(t *testing.T) {
	for specifier, want := range map[string]string{
		"@s/dual":      "/node_modules/@s/dual/m.js",
		"@s/dual/i.js": "/node_modules/@s/dual/i.js",
		"app/a":        notFound,
		"#a":           notFound,
		"linked":       linked,
	} {
		if got := required(resolve.New(project(), true), specifier, "/main.js"); got != want {
			t.Errorf("require(%q) = %s, want %s", specifier, got, want)
		}
	}
}

func TestFormatOf(t *testing.T) {
	for file, want := range map[string]resolve.Format{
		"/a/index.js":              resolve.Module,
		"/bin":                     resolve.Module,
		"/a.cjs":                   resolve.CommonJS,
		"/a.json":                  resolve.JSON,
		"/a.txt":                   resolve.Unknown,
		"/stale/index.js":          resolve.CommonJS,
		"/stale/index.mjs":         resolve.Module,
		"/boxed/lib/index.js":      resolve.Ambiguous,
		"/node_modules/plain/x.js": resolve.Ambiguous,
	} {
		if got, err := resolve.New(project(), false).FormatOf(file); got != want || err != nil {
			t.Errorf("%s is %s (%v), want %s", file, got, err, want)
		}
	}
}

func TestRealPath(t *testing.T) {
	for name, want := range map[string]string{
		"/node_modules/linked/index.js": linked,
		"/node_modules/outside/lib":     "/node_modules/outside/lib",
		"/loop/a":                       "/loop/a",
		"a.js":                          "/a.js",
		"":                              "/",
	} {
		if got := resolve.New(project(), false).RealPath(name); got != want {
			t.Errorf("RealPath(%q) = %s, want %s", name, got, want)
		}
	}
}

func TestURL(t *testing.T) {
	got := resolve.Location{Path: "/@s/a b/é#?%+.js", Suffix: "?v"}.URL()
	if want := "file:///@s/a%20b/%C3%A9%23%3F%25+.js?v"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
