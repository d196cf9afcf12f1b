package vfs

import (
	"io/fs"
	"path"
	"strings"
)

// A place is where a path leads.
type place struct {
	folders []*File  // from the top down to the one that holds the name
	path    []string // the names from the top down to the file
	name    string
	file    *File // nil if the name is free
	slash   bool  // the path ends in a slash, so it can only name a folder
}

func (p place) folder() *File { return p.folders[len(p.folders)-1] }

func (p place) isDots() bool { return p.name == "." || p.name == ".." }

func segments(name string) []string {
	return strings.FieldsFunc(name, func(c rune) bool { return c == '/' })
}

// walk follows a path. A link at its end is followed only on request.
//
// https://man7.org/linux/man-pages/man7/path_resolution.7.html
func (f *Files) walk(name string, follow bool) (place, error) {
	switch {
	case name == "":
		return place{}, errNoEntry
	case len(name) > maxPath:
		return place{}, errNameTooLong
	case f.top == nil:
		f.top = f.newFile(true, 0o755)
		f.top.origin = "."
	}
	at := place{folders: []*File{f.top}, name: ".", file: f.top, slash: strings.HasSuffix(name, "/")}
	links := 0
	for rest := segments(name); len(rest) > 0; {
		if err := f.step(&at, rest[0]); err != nil {
			return place{}, err
		}
		rest = rest[1:]
		if at.file == nil || at.file.target == "" || len(rest) == 0 && !follow {
			continue
		}
		links++
		if links > maxLinks {
			return place{}, errLoop
		}
		if f.leavesRoot(at.file) {
			return place{}, linkError(at.file)
		}
		rest = append(segments(at.file.target), rest...)
		at.path = at.path[:len(at.path)-1]
		if path.IsAbs(at.file.target) {
			at.folders = at.folders[:1]
			at.path = nil
		}
		at.name = "."
		at.file = at.folder()
	}
	if at.slash && at.file != nil && !at.file.IsFolder {
		return at, errNotFolder
	}
	return at, nil
}

func (f *Files) leavesRoot(link *File) bool {
	if link.origin == "" {
		return false // the process made it, and knows nothing above the root
	}
	return path.IsAbs(link.target) || !fs.ValidPath(path.Join(path.Dir(link.origin), link.target))
}

// step moves on by one segment of a path.
func (f *Files) step(at *place, name string) error {
	switch {
	case at.file == nil:
		return errNoEntry
	case !at.file.IsFolder:
		return errNotFolder
	case len(name) > maxName:
		return errNameTooLong
	}
	if at.file != at.folder() {
		at.folders = append(at.folders, at.file)
	}
	if name == ".." && len(at.folders) > 1 {
		at.folders = at.folders[:len(at.folders)-1]
		at.path = at.path[:len(at.path)-1]
	}
	at.name = name
	at.file = at.folder()
	if at.isDots() {
		return nil
	}
	if f.lookedUp != nil {
		f.lookedUp(at.folder(), name)
	}
	at.file = f.entry(at.folder(), name)
	at.path = append(at.path, name)
	return nil
}

// existing is walk for a path that must lead to something.
func (f *Files) existing(name string, follow bool) (place, error) {
	at, err := f.walk(name, follow)
	if err == nil && at.file == nil {
		err = errNoEntry
	}
	return at, err
}
