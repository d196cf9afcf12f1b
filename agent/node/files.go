package node

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/network"
)

// FileTrip is how long the thread pool takes for one system call on a file.
const FileTrip = 5 * time.Microsecond

// An Errno is the code of a failed system call, such as "ENOENT".
type Errno string

func (e Errno) Error() string { return string(e) }

// Files are a process's file system: a folder that it can read, and changes that stay in memory.
// Paths start at that folder, which is also the working directory.
type Files struct {
	Root fs.FS

	changed map[string]*File // nil for one that was removed
}

// A File is a file's content, or a folder.
type File struct {
	Data     []byte
	IsFolder bool
}

func inside(name string) string { return path.Clean("." + path.Clean("/"+name)) }

// Get returns a file or a folder.
func (f *Files) Get(name string) (*File, error) {
	name = inside(name)
	file, changed := f.changed[name]
	if info, err := fs.Stat(f.Root, name); !changed && err == nil && info.IsDir() {
		file = &File{IsFolder: true}
	} else if !changed && err == nil {
		if data, err := network.ReadFile(f.Root, name); err == nil {
			file = &File{Data: data}
		}
	}
	if file == nil {
		return nil, Errno("ENOENT")
	}
	return file, nil
}

// Put replaces a file, or makes a folder. A nil file removes it.
func (f *Files) Put(name string, file *File) error {
	name = inside(name)
	if parent, err := f.Get(path.Dir(name)); err != nil {
		return err
	} else if !parent.IsFolder {
		return Errno("ENOTDIR")
	} else if f.changed == nil {
		f.changed = map[string]*File{}
	}
	f.changed[name] = file
	return nil
}

// List returns the names in a folder, in order.
func (f *Files) List(folder string) ([]string, error) {
	folder = inside(folder)
	if file, err := f.Get(folder); err != nil {
		return nil, err
	} else if !file.IsFolder {
		return nil, Errno("ENOTDIR")
	}
	present := map[string]bool{}
	entries, _ := fs.ReadDir(f.Root, folder) // it may exist only in memory
	for _, entry := range entries {
		present[entry.Name()] = true
	}
	for name, file := range f.changed {
		if path.Dir(name) == folder {
			present[path.Base(name)] = file != nil
		}
	}
	maps.DeleteFunc(present, func(_ string, is bool) bool { return !is })
	return slices.Sorted(maps.Keys(present)), nil
}
