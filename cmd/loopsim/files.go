package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/har"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A target is the FILE of a command, within the folder that is served.
type target struct {
	files     fs.FS
	name      string
	isFolder  bool
	recording *loopsim.HAR // nil unless FILE is a HAR file
	visit     *har.Visit   // to its page
	report.Files
}

// stdinName is the name that a script from standard input is served under.
const stdinName = "(stdin).js"

func openTarget(file, root string, stdin io.Reader, outputs *outputFiles) (t target, err error) {
	if file == "-" {
		outputs.protect("standard input", infoOf(stdin))
		script, err := fetch.ReadAll(stdin)
		if err != nil {
			return t, fmt.Errorf("standard input: %w", err)
		}
		t = target{name: stdinName, Files: report.Files{Root: cmp.Or(root, ".")}}
		folder, err := outputs.openFolder(t.Root)
		t.files = withStdin{folder, fstest.MapFS{stdinName: {Data: script}}}
		return t, err
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		t.isFolder = true
		file = filepath.Join(file, "index.html")
	}
	info, err := os.Lstat(file)
	if err != nil && isURL(file) {
		const advice = "save the site with \"loopsim record %s\", and give the HAR file"
		return t, fmt.Errorf("a run opens no URL; "+advice, file)
	}
	if err != nil {
		return t, fmt.Errorf("%s: %w", file, cause(err))
	}
	if har.IsName(file) && root != "" {
		return t, errors.New("--root does not go with a HAR file as FILE; use --map to serve a folder in its place")
	}
	if root == "" && info.Mode()&fs.ModeSymlink != 0 {
		// The user named this file, so it is followed; links inside the root may not leave it.
		if resolved, err := filepath.EvalSymlinks(file); err == nil {
			file = resolved
		}
	}
	t.Root = cmp.Or(root, filepath.Dir(file))
	t.name, err = relativeTo(t.Root, file)
	if err != nil {
		return t, err
	}
	outputs.protectPaths(file)
	t.files, err = outputs.openFolder(t.Root)
	return t, err
}

func isURL(file string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(strings.ToLower(file), prefix) }
	return slices.ContainsFunc([]string{"http://", "https://", "localhost:", "127.0.0.1:", "www."}, hasPrefix)
}

// isPage reports whether FILE is a page, and not a script.
func (t *target) isPage() bool { return t.recording != nil || fetch.TypeOf(t.name) == "text/html" }

// locate finds the page that a route leads to, and returns the route as the library takes it. A folder is opened as a
// visitor would open it, without "index.html", which a router would not know.
func (t *target) locate(route string) string {
	if t.isFolder && fetch.WithoutQuery(route) == "" {
		route = "./" + route
	}
	t.Address, t.Page, _ = fetch.FindPage(t.files, t.name, route) // loading reports a route that is wrong
	return route
}

func relativeTo(root, file string) (string, error) {
	absoluteRoot, _ := filepath.Abs(root)
	absoluteFile, _ := filepath.Abs(file)
	name, err := filepath.Rel(absoluteRoot, absoluteFile)
	if err != nil || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%s is not inside --root %s", file, root)
	}
	return filepath.ToSlash(name), nil
}

type withStdin struct{ folder, stdin fs.FS }

func (w withStdin) holder(name string) fs.FS {
	if name == stdinName {
		return w.stdin
	}
	return w.folder
}

func (w withStdin) Open(name string) (fs.File, error)      { return w.holder(name).Open(name) }
func (w withStdin) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(w.holder(name), name) }
func (w withStdin) ReadLink(name string) (string, error)   { return fs.ReadLink(w.holder(name), name) }
func (w withStdin) Stat(name string) (fs.FileInfo, error)  { return fs.Stat(w.holder(name), name) }
