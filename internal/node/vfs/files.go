// Package vfs is the file system that a Node process sees: a root that is only read, with changes kept in memory.
package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/web/fetch"
)

// FileTrip is how long the thread pool takes for one system call on a file.
const FileTrip = 5 * time.Microsecond

// TimeOf returns how long it takes for a call that moves a number of bytes, to or from the kernel's cache.
func TimeOf(size int) time.Duration {
	const bytesPerNanosecond = 4
	return FileTrip + time.Duration(size/bytesPerNanosecond).Truncate(FileTrip)
}

// An Errno is the code of a failed system call, such as "ENOENT". Any other error is a limit of the model.
type Errno string

func (e Errno) Error() string { return string(e) }

const (
	errAccess      Errno = "EACCES"
	errDescriptor  Errno = "EBADF"
	errBusy        Errno = "EBUSY"
	errExists      Errno = "EEXIST"
	errInvalid     Errno = "EINVAL"
	errIsFolder    Errno = "EISDIR"
	errLoop        Errno = "ELOOP"
	errNameTooLong Errno = "ENAMETOOLONG"
	errNoEntry     Errno = "ENOENT"
	errNotFolder   Errno = "ENOTDIR"
	errPermission  Errno = "EPERM"
	errNotEmpty    Errno = "ENOTEMPTY"
)

// Linux's limits on a path.
const (
	maxName  = 255
	maxPath  = 4095
	maxLinks = 40
)

// Files are a process's file system: a folder that it can read, and changes that stay in memory.
// Paths start at that folder, which is also the working directory.
type Files struct {
	Root fs.FS
	// Now, if set, is the clock that stamps changes. The files of Root date from time 0.
	Now func() time.Duration
	// Forbidden, if set, is told of a call that only the superuser could make. The call goes ahead.
	Forbidden func(name string)

	top          *File
	inodes       int
	descriptors  map[int]*descriptor
	lowestFree   int // no descriptor below it is free
	growth       int // bytes that have been taken since [Files.TakeGrowth]
	temporaries  int
	hadTemporary bool
	lookedUp     func(folder *File, name string) // set while a footprint is taken
}

// A File is a file, a folder or a symbolic link. It outlives its name for whoever has it open.
type File struct {
	Data     []byte
	IsFolder bool

	inode, links      int
	permissions       int
	born, accessed    time.Duration
	modified, changed time.Duration
	target            string           // of a link
	entries           map[string]*File // those of a folder that were looked up, and nil for a name that is free
	origin            string           // its path in Root, if it came from there
	size              int              // the length of Data, while that is unread
	unread            bool
}

// TakeGrowth returns about how much memory has been taken since it was last called. What was freed is not taken off.
func (f *Files) TakeGrowth() int {
	growth := f.growth
	f.growth = 0
	return growth
}

func (f *Files) now() time.Duration {
	if f.Now == nil {
		return 0
	}
	return f.Now()
}

func (f *Files) newFile(isFolder bool, permissions int) *File {
	const emptySize = 256
	f.growth += emptySize
	f.inodes++
	file := &File{IsFolder: isFolder, inode: f.inodes, permissions: permissions}
	if isFolder {
		file.entries = map[string]*File{}
	}
	return file
}

// fromRoot returns what Root has under a name, or nil. Times and permissions are not taken over, since they differ
// between two checkouts of a project.
func (f *Files) fromRoot(name string) *File {
	info, err := fs.Lstat(f.Root, name)
	if err != nil {
		return nil
	}
	file := f.newFile(info.IsDir(), 0o644)
	file.origin = name
	file.links = 1
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		file.permissions = 0o777
		file.target, _ = fs.ReadLink(f.Root, name) // the link is there, and fetch reports one that cannot be read
	case info.IsDir() || info.Mode()&0o100 != 0:
		file.permissions = 0o755
	}
	file.size = int(info.Size())
	file.unread = !info.IsDir() && file.target == ""
	return file
}

// fetch reads a file's content from Root, the first time that it is needed.
func (f *Files) fetch(file *File) error {
	if !file.unread {
		return nil
	}
	data, err := fetch.ReadFile(f.Root, file.origin)
	if err != nil {
		return fmt.Errorf("%s cannot be read: %w", file.origin, err)
	}
	f.growth += len(data)
	file.Data = data
	file.unread = false
	return nil
}

func (f *Files) entry(folder *File, name string) *File {
	file, known := folder.entries[name]
	if !known && folder.origin != "" {
		file = f.fromRoot(path.Join(folder.origin, name))
		folder.entries[name] = file
	}
	return file
}

func (f *Files) names(folder *File) []string {
	if folder.origin != "" {
		entries, _ := fs.ReadDir(f.Root, folder.origin) // a folder that cannot be listed shows what was found in it
		for _, entry := range entries {
			f.entry(folder, entry.Name())
		}
	}
	names := slices.Sorted(maps.Keys(folder.entries))
	return slices.DeleteFunc(names, func(name string) bool { return folder.entries[name] == nil })
}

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

// Get returns a file with its content, or a folder.
func (f *Files) Get(name string) (*File, error) {
	at, err := f.existing(path.Clean("/"+name), true)
	if err == nil {
		err = f.fetch(at.file)
	}
	if errors.Is(err, errNotFolder) {
		err = errNoEntry
	}
	if err != nil {
		return nil, err
	}
	return at.file, nil
}

// An Entry is a name in a folder, with the mode of its file.
type Entry struct {
	Name string
	Mode int
}

// List returns what a folder holds, in the order of the names.
func (f *Files) List(folder string) ([]Entry, error) {
	at, err := f.existing(folder, true)
	if err != nil {
		return nil, err
	}
	if !at.file.IsFolder {
		return nil, errNotFolder
	}
	f.need(at.file, mayRead, folder)
	var entries []Entry
	for _, name := range f.names(at.file) {
		entries = append(entries, Entry{name, at.file.entries[name].Status().Mode})
	}
	return entries, nil
}
