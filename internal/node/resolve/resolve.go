// Package resolve finds the file that a specifier names, as Node's require and import do.
// It runs no JavaScript. All its paths are absolute, and have forward slashes.
package resolve

import (
	"fmt"
	"iter"
	"path"
	"strings"
)

// A Kind is what a path leads to.
type Kind int

// The kinds of path.
const (
	Missing Kind = iota
	File
	Folder
)

// Files are a file system, as resolution needs it.
type Files interface {
	// Kind follows links.
	Kind(name string) Kind
	Text(name string) string
	// Link returns the target of a symbolic link.
	Link(name string) (target string, isLink bool)
}

// A Resolver resolves the specifiers of one process. Like Node, it reads each package.json and each link once.
type Resolver struct {
	files     Files
	old       bool
	manifests map[string]*manifest // by folder
	realPaths map[string]string
}

// New returns a resolver with the rules of Node 24, or if old is set those of Node 10,
// which knows no "exports", "imports", "type" or "node:".
func New(files Files, old bool) *Resolver {
	return &Resolver{files: files, old: old, manifests: map[string]*manifest{}, realPaths: map[string]string{}}
}

// An Error is a failure as Node reports it.
type Error struct {
	Type    string // the constructor, such as "TypeError"
	Code    string
	Message string
	URL     string // of the module, where that is known although it cannot be loaded
}

func (e *Error) Error() string { return e.Message }

func failure(errorType, code, format string, args ...any) *Error {
	return &Error{Type: errorType, Code: code, Message: fmt.Sprintf(format, args...)}
}

// maxLinks is how many links Linux follows for one path.
const maxLinks = 40

// RealPath returns a path without its symbolic links. A link that leads out of the file system is left as it is.
func (r *Resolver) RealPath(name string) string {
	links := maxLinks
	return r.realPath(path.Join("/", name), &links)
}

func (r *Resolver) realPath(name string, links *int) string {
	if name == "/" {
		return name
	}
	if known, ok := r.realPaths[name]; ok {
		return known
	}
	folder := r.realPath(path.Dir(name), links)
	result := path.Join(folder, path.Base(name))
	if target, isLink := r.files.Link(result); isLink && *links > 0 {
		*links--
		if target, inside := join(folder, target); inside {
			result = r.realPath(target, links)
		}
	}
	r.realPaths[name] = result
	return result
}

// maxPath is the length of the longest path that Linux accepts.
const maxPath = 4096

func (r *Resolver) kind(name string) Kind {
	if len(name) > maxPath {
		return Missing
	}
	return r.files.Kind(r.RealPath(name))
}

// join resolves a path against a folder. The root stands for a folder that has a parent,
// so a path that climbs above it is not inside, and must not be taken for the namesake that is.
func join(folder, name string) (joined string, inside bool) {
	if path.IsAbs(name) {
		return path.Clean(name), true
	}
	relative := path.Join(".", folder, name)
	if relative == ".." || strings.HasPrefix(relative, "../") {
		return "/" + relative, false
	}
	return path.Join("/", relative), true
}

// ancestors yields a folder and those above it.
func ancestors(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != path.Dir(folder) {
			folder = path.Dir(folder)
		}
	}
}

// IsRelative reports whether a specifier starts at the folder of its module.
func IsRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}
