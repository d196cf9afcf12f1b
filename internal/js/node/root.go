package node

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// processFiles are the files that a process sees: its root, and what it has written.
type processFiles struct{ *process }

func (p processFiles) Kind(name string) resolve.Kind {
	const typeBits, folderType = 0o170000, 0o040000 // S_IFMT and S_IFDIR
	switch status, err := p.files.Stat(name, true); {
	case err != nil:
		return resolve.Missing
	case status.Mode&typeBits == folderType:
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
	data, _ := fetch.ReadFile(os.DirFS(path.Dir(name)), path.Base(name))
	text, _ := fetch.Decode(data, unicode.UTF8)
	return text
}

func (hostFiles) Link(name string) (string, bool) {
	target, err := os.Readlink(name)
	return filepath.ToSlash(target), err == nil
}

// A hostSearch repeats a search among [hostFiles], where the root has the path root. It returns a file, or "".
type hostSearch func(host *resolve.Resolver, root, specifier string) string

// checkAboveRoot reports a gap if Node would have found a module that is missing here.
// A script that catches the error then still gets no clean report.
func (p *process) checkAboveRoot(specifier string, find hostSearch) {
	root := p.rootOnHost()
	if root == "" {
		return
	}
	candidates := []string{specifier}
	if name := strings.TrimPrefix(specifier, "file://"); path.IsAbs(name) {
		// path.join(__dirname, '..', name) stops at the root, where on the host it would have gone on.
		candidates = nil
		for folder := root; path.Dir(folder) != folder; folder = path.Dir(folder) {
			candidates = append(candidates, path.Join(folder, path.Clean(name)))
		}
	}
	host := resolve.New(hostFiles{}, p.loop.Profile().OldLanguage)
	for _, candidate := range candidates {
		file := find(host, root, candidate)
		rest, inside := strings.CutPrefix(file, root+"/")
		removed := inside && processFiles{p}.Kind("/"+rest) == resolve.Missing // by the script, in memory
		if file != "" && !removed {
			const format = "Node finds '%s' through a folder outside the root: give --root the project's own folder"
			p.loop.Gap("root", fmt.Sprintf(format, specifier))
			return
		}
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
		p.loop.Gap("root", fmt.Sprintf(text, p.main[1:]))
	}
}
