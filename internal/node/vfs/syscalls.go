package vfs

import (
	"bytes"
	"errors"
	"slices"
	"time"
)

// The system calls follow Linux: https://man7.org/linux/man-pages/dir_section_2.html

// The flags of open, as fs.constants has them.
const (
	openAccess    = 0o3
	openReadOnly  = 0o0
	openWriteOnly = 0o1
	openCreate    = 0o100
	openExclusive = 0o200
	openTruncate  = 0o1000
	openAppend    = 0o2000
	openFolder    = 0o200000
	openNoFollow  = 0o400000
)

// The bits of a mode.
const (
	mayExecute = 0o1
	mayWrite   = 0o2
	mayRead    = 0o4
	umask      = 0o022
	typeFolder = 0o040000
	typeFile   = 0o100000
	typeLink   = 0o120000
)

const folderSize = 4096

// need tells of a use that the owner's permissions forbid.
func (f *Files) need(file *File, access int, name string) {
	if file.permissions>>6&access != access && f.Forbidden != nil {
		f.Forbidden(name)
	}
}

func (f *Files) touch(file *File) {
	file.modified = f.now()
	file.changed = file.modified
}

// link gives a name to a file, or with nil frees the name.
func (f *Files) link(at place, file *File) {
	f.need(at.folder(), mayWrite|mayExecute, at.name)
	if old := at.folder().entries[at.name]; old != nil {
		old.links--
	}
	if file != nil {
		file.links++
	}
	at.folder().entries[at.name] = file
	f.hadTemporary = f.hadTemporary || at.folder() == f.top && at.name == temporaryFolder
	f.touch(at.folder())
}

func (f *Files) create(at place, isFolder bool, mode int) *File {
	file := f.newFile(isFolder, mode&0o7777&^umask)
	f.touch(file)
	file.born = file.modified
	file.accessed = file.modified
	f.link(at, file)
	return file
}

// A Status is what stat tells of a file. Its times are on the loop's clock.
type Status struct {
	Inode, Mode, Links, Size          int
	Born, Accessed, Modified, Changed time.Duration
}

// Status tells of the file.
func (file *File) Status() Status {
	s := Status{
		Inode: file.inode, Mode: file.permissions, Links: file.links, Size: len(file.Data),
		Born: file.born, Accessed: file.accessed, Modified: file.modified, Changed: file.changed,
	}
	switch {
	case file.IsFolder:
		s.Mode |= typeFolder
		s.Size = folderSize
		s.Links = 2
	case file.target != "":
		s.Mode |= typeLink
		s.Size = len(file.target)
	case file.unread:
		s.Mode |= typeFile
		s.Size = file.size
	default:
		s.Mode |= typeFile
	}
	return s
}

// Stat is stat, or lstat if it does not follow a link.
func (f *Files) Stat(name string, follow bool) (Status, error) {
	at, err := f.existing(name, follow)
	if err != nil {
		return Status{}, err
	}
	return at.file.Status(), nil
}

// Find returns the file at a path, without reading it.
func (f *Files) Find(name string, follow bool) (*File, error) {
	at, err := f.existing(name, follow)
	return at.file, err
}

// Chmod sets the permissions of a file.
func (f *Files) Chmod(file *File, mode int) {
	file.permissions = mode & 0o7777
	file.changed = f.now()
}

// SetTimes is utimes.
func (f *Files) SetTimes(file *File, accessed, modified time.Duration) {
	file.accessed = accessed
	file.modified = modified
	file.changed = f.now()
}

// Access checks that a file is there, and can be used in the ways that a mode names.
func (f *Files) Access(name string, mode int) error {
	at, err := f.existing(name, true)
	if err != nil {
		return err
	}
	if mode&mayExecute != 0 && !at.file.IsFolder && at.file.permissions&0o111 == 0 {
		return errAccess
	}
	f.need(at.file, mode, name)
	return nil
}

// Mkdir makes a folder.
func (f *Files) Mkdir(name string, mode int) error {
	f.provideTemporary(name)
	at, err := f.vacancy(name)
	if err == nil {
		f.create(at, true, mode&0o1777)
	}
	return err
}

// Rmdir removes an empty folder.
func (f *Files) Rmdir(name string) error {
	at, err := f.existing(name, false)
	switch {
	case err != nil:
		return err
	case !at.file.IsFolder:
		return errNotFolder
	case at.name == ".":
		return errInvalid
	case at.name == ".." || len(f.names(at.file)) > 0:
		return errNotEmpty
	}
	f.link(at, nil)
	return nil
}

// Unlink removes the name of a file or of a link.
func (f *Files) Unlink(name string) error {
	at, err := f.existing(name, false)
	if err != nil {
		return err
	}
	if at.file.IsFolder {
		return errIsFolder
	}
	f.link(at, nil)
	return nil
}

// Rename moves a file or a folder, in place of one of the same kind.
func (f *Files) Rename(oldName, newName string) error {
	from, err := f.existing(oldName, false)
	if err != nil {
		return err
	}
	to, err := f.walk(newName, false)
	switch {
	case err != nil:
		return err
	case from.isDots() || to.isDots():
		return errBusy
	case to.slash && !from.file.IsFolder:
		return errNotFolder
	case from.file == to.file:
		return nil
	case slices.Contains(to.folders, from.file):
		return errInvalid
	case slices.Contains(from.folders, to.file):
		return errNotEmpty
	case to.file == nil:
	case to.file.IsFolder && !from.file.IsFolder:
		return errIsFolder
	case from.file.IsFolder && !to.file.IsFolder:
		return errNotFolder
	case to.file.IsFolder && len(f.names(to.file)) > 0:
		return errNotEmpty
	}
	f.link(from, nil)
	f.link(to, from.file)
	from.file.changed = f.now()
	return nil
}

// Copy gives a file the content and the permissions of another. If it is exclusive, the file must be new.
func (f *Files) Copy(source, destination string, exclusive bool) error {
	from, err := f.open(source, openReadOnly, 0)
	if err != nil {
		return err
	}
	flags := openWriteOnly | openCreate
	if exclusive {
		flags |= openExclusive
	}
	to, err := f.open(destination, flags, 0o666)
	if err != nil {
		return err
	}
	if from.IsFolder {
		return errors.Join(errIsFolder, f.Unlink(destination)) // libuv removes what it could not fill
	}
	if to != from {
		f.growth += len(from.Data)
		to.Data = bytes.Clone(from.Data)
		to.permissions = from.permissions
		f.touch(to)
	}
	return nil
}
