// Package vfs is the file system that a Node process sees: a root that is only read, with changes kept in memory.
package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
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
