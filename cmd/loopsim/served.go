package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/sourcemap"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// openFolder returns the files of a folder, from which neither ".." nor a link
// leads out. Each file that is opened is protected from the outputs.
func (o *outputFiles) openFolder(folder string) (fs.FS, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, cause(err))
	}
	if !o.endangers() {
		return root.FS(), nil
	}
	return &protectedFolder{files: root.FS(), folder: folder, outputs: o}, nil
}

type protectedFolder struct {
	files   fs.FS
	folder  string
	outputs *outputFiles
	seen    sync.Map // of names
}

func (p *protectedFolder) Open(name string) (fs.File, error) {
	file, err := p.files.Open(name)
	if err != nil {
		return nil, err
	}
	if _, seen := p.seen.LoadOrStore(name, true); !seen {
		p.protect(name)
		p.protectSourceMap(name)
	}
	return file, nil
}

func (p *protectedFolder) protect(name string) { p.outputs.protectPaths(filepath.Join(p.folder, name)) }

// protectSourceMap counts a script's map as an input, whether or not this run needs it.
func (p *protectedFolder) protectSourceMap(name string) {
	if fetch.TypeOf(name) != "text/javascript" {
		return
	}
	file, _ := fetch.ReadFile(p.files, name)
	script, _ := fetch.Decode(file, unicode.UTF8)
	link, _ := sourcemap.Link(script)
	if link == "" || strings.HasPrefix(link, "data:") {
		return
	}
	link, _, _ = strings.Cut(link, "?")
	link = fetch.PercentDecode(link)
	if !path.IsAbs(link) {
		link = path.Join(path.Dir(name), link)
	}
	p.protect(link)
}

func (p *protectedFolder) Stat(name string) (fs.FileInfo, error)  { return fs.Stat(p.files, name) }
func (p *protectedFolder) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(p.files, name) }
func (p *protectedFolder) ReadLink(name string) (string, error)   { return fs.ReadLink(p.files, name) }
