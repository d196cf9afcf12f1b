package bindings

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/node/resolve"
)

// processFiles are the files that a process sees: its root, and what it has written.
type processFiles struct{ *process }

func (p processFiles) Kind(name string) resolve.Kind {
	switch file, err := p.files.Get(name); {
	case err != nil:
		return resolve.Missing
	case file.IsFolder:
		return resolve.Folder
	default:
		return resolve.File
	}
}

func (p processFiles) Text(name string) string { return p.text(name) }

func (p processFiles) Link(name string) (string, bool) {
	target, err := fs.ReadLink(p.files.Root, name[1:])
	if err != nil || !filepath.IsAbs(target) {
		return filepath.ToSlash(target), err == nil
	}
	// An absolute target is one of the host's paths, and means nothing in the root unless it leads there.
	root := p.rootOnHost()
	rest, inside := strings.CutPrefix(filepath.ToSlash(target), root+"/")
	return "/" + rest, inside && root != ""
}

// rootOnHost returns the real path of the root, or "" if that is no folder of the host's.
func (p *process) rootOnHost() string {
	folder, err := p.files.Root.Open(".")
	if err != nil {
		return ""
	}
	defer folder.Close()
	file, ok := folder.(*os.File)
	if !ok {
		return ""
	}
	name, _ := filepath.Abs(file.Name())
	name, _ = filepath.EvalSymlinks(name)
	return filepath.ToSlash(strings.TrimPrefix(name, filepath.VolumeName(name)))
}

// hostFiles are the files that Node itself would see. They serve only to tell the user that the root is too
// narrow: no script is loaded from them, and no script can see the answer.
type hostFiles struct{}

func (hostFiles) Kind(name string) resolve.Kind {
	switch info, err := os.Stat(name); {
	case err != nil:
		return resolve.Missing
	case info.IsDir():
		return resolve.Folder
	default:
		return resolve.File
	}
}

func (hostFiles) Text(name string) string {
	data, _ := network.ReadFile(os.DirFS(path.Dir(name)), path.Base(name))
	text, _ := network.Decode(data, unicode.UTF8)
	return text
}

func (hostFiles) Link(name string) (string, bool) {
	target, err := os.Readlink(name)
	return filepath.ToSlash(target), err == nil
}

// checkAboveRoot reports a gap if Node would have found a module that is missing here. A script that catches the
// error then still gets no clean report. find repeats the search on the host, where paths start with root.
func (p *process) checkAboveRoot(specifier string, find func(host *resolve.Resolver, root string) string) {
	root := p.rootOnHost()
	if root == "" || path.IsAbs(specifier) {
		return
	}
	if file := find(resolve.New(hostFiles{}, p.loop.Profile().OldLanguage), root); file != "" {
		const format = "Node finds '%s' through a folder outside the root: give --root the project's own folder"
		p.agent.Gap("root", fmt.Sprintf(format, specifier))
	}
}

// checkTypeAboveRoot reports a gap if the main script is about to run as CommonJS only because
// its package.json is out of sight. Its ticks and promise jobs would come in the wrong order.
func (p *process) checkTypeAboveRoot() {
	root := p.rootOnHost()
	if format, _ := p.resolver.FormatOf(p.main); root == "" || format != resolve.Ambiguous {
		return
	}
	if (hostFiles{}).Kind(root+p.main) != resolve.File {
		return // it came from standard input
	}
	if format, _ := resolve.New(hostFiles{}, false).FormatOf(root + p.main); format == resolve.Module {
		const text = "a package.json above the root makes %s an ES module: give --root the project's own folder"
		p.agent.Gap("root", fmt.Sprintf(text, p.main[1:]))
	}
}
