package vfs

import (
	"fmt"
	"strings"
)

// vacancy is walk for a path that is to name something new.
func (f *Files) vacancy(name string) (place, error) {
	at, err := f.walk(name, false)
	if at.file != nil {
		err = errExists
	}
	return at, err
}

// Link gives a file a further name.
func (f *Files) Link(oldName, newName string) error {
	from, err := f.existing(oldName, false)
	if err != nil {
		return err
	}
	to, err := f.vacancy(newName)
	if err != nil {
		return err
	}
	if from.file.IsFolder {
		return errPermission
	}
	f.link(to, from.file)
	from.file.changed = f.now()
	return nil
}

// Symlink makes a symbolic link. An absolute target starts at the root, like any path of the process.
func (f *Files) Symlink(target, name string) error {
	if target == "" {
		return errNoEntry
	}
	at, err := f.vacancy(name)
	if err != nil {
		return err
	}
	link := f.create(at, false, 0)
	link.target = target
	link.permissions = 0o777
	return nil
}

// Readlink returns the target of a symbolic link.
func (f *Files) Readlink(name string) (string, error) {
	at, err := f.existing(name, false)
	switch {
	case err != nil:
		return "", err
	case at.file.target == "":
		return "", errInvalid
	case f.leavesRoot(at.file):
		return "", linkError(at.file)
	}
	return at.file.target, nil
}

func linkError(link *File) error {
	return fmt.Errorf("the link %s is absolute, or leads out of the root folder", link.origin)
}

// Realpath returns the absolute path of a file, with no links in it.
func (f *Files) Realpath(name string) (string, error) {
	at, err := f.existing(name, true)
	return "/" + strings.Join(at.path, "/"), err
}

// Mkdtemp makes a folder whose name is a prefix and six characters. Those are the same in every run.
func (f *Files) Mkdtemp(prefix string) (string, error) {
	for {
		f.temporaries++
		name := fmt.Sprintf("%s%06d", prefix, f.temporaries)
		if err := f.Mkdir(name, 0o700); err != errExists { //nolint:errorlint // Mkdir wraps nothing
			return name, err
		}
	}
}

const temporaryFolder = "tmp"

// provideTemporary makes /tmp when something is first put there. Until then a listing of the root is the project's.
func (f *Files) provideTemporary(name string) {
	if f.hadTemporary || !strings.HasPrefix(name, "/"+temporaryFolder+"/") || len(segments(name)) < 2 {
		return
	}
	if at, err := f.vacancy("/" + temporaryFolder); err == nil {
		f.create(at, true, 0o777)
	}
}
