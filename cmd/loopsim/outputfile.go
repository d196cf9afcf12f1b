package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// An outputFile is written whole or not at all.
type outputFile struct {
	label string      // such as "--html out.html"
	name  string      // as the user gave it; "" for standard output
	path  string      // absolute, with links followed
	old   fs.FileInfo // what is there now, or nil
	// A stream, such as a pipe or a device, is written to and not replaced.
	isStream bool

	spool   *os.File // its content, once that is whole
	draft   string   // a copy of the spool beside the path
	drafted bool     // whether that exists
}

// locate finds where the file goes, and tries whether it can be written there.
func (f *outputFile) locate() (err error) {
	f.old, _ = os.Stat(f.name)
	if f.old != nil {
		if f.old.IsDir() {
			return errors.New("it is a folder")
		}
		f.isStream = !f.old.Mode().IsRegular() || f.name == "/dev/stdout" || f.name == "/dev/stderr"
		if f.isStream {
			return nil
		}
		if f.old.Mode().Perm()&0o222 == 0 {
			return errors.New("it is read-only")
		}
	}
	f.path, err = realPath(f.name)
	if err != nil {
		return err
	}
	draft, err := f.createDraft()
	if err != nil {
		return err
	}
	return cmp.Or(draft.Close(), os.Remove(f.draft))
}

// realPath follows the links in a name, even to a file that does not exist yet.
func realPath(name string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		// Cleaning the name first would take "link/.." for the link's own folder.
		folder, base := filepath.Split(name)
		if !filepath.IsAbs(folder) {
			current, err := os.Getwd()
			if err != nil {
				return "", err
			}
			folder = current + string(filepath.Separator) + folder
		}
		folder, err := filepath.EvalSymlinks(folder)
		if err != nil {
			return "", err
		}
		path := filepath.Join(folder, base)
		name, _ = os.Readlink(path)
		if name == "" {
			return path, nil
		}
		if !filepath.IsAbs(name) {
			name = folder + string(filepath.Separator) + name
		}
	}
	return "", errors.New("too many links")
}

func (f *outputFile) createDraft() (*os.File, error) {
	// The name is short, since the file's own may be as long as a name can be.
	for i := 0; ; i++ {
		f.draft = filepath.Join(filepath.Dir(f.path), ".loopsim-"+strconv.Itoa(i)+".tmp")
		file, err := os.OpenFile(f.draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

func (f *outputFile) fillSpool(write func(io.Writer) error) error {
	folder, _ := filepath.Split(f.path) // for a stream, the system's own
	spool, err := os.CreateTemp(folder, ".loopsim")
	if err != nil {
		return err
	}
	// Where an open file can lose its name, a process that is killed leaves nothing behind.
	_ = os.Remove(spool.Name())
	f.spool = spool
	buffer := bufio.NewWriter(spool)
	return cmp.Or(write(buffer), buffer.Flush())
}

// write copies the spool to the stream, or else to a draft.
func (f *outputFile) write() error {
	if _, err := f.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	open := f.createDraft
	if f.isStream {
		open = func() (*os.File, error) { return os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0) }
	}
	file, err := open()
	if err != nil {
		return err
	}
	f.drafted = !f.isStream
	_, err = io.Copy(file, f.spool)
	if f.drafted && f.old != nil {
		_ = file.Chmod(f.old.Mode().Perm()) // not every file system has modes
	}
	return cmp.Or(err, file.Close())
}

func (f *outputFile) replace() error {
	if !f.drafted {
		return nil
	}
	err := os.Rename(f.draft, f.path)
	f.drafted = err != nil
	return err
}

func (f *outputFile) cleanUp() {
	_ = f.spool.Close()
	_ = os.Remove(f.spool.Name())
	if f.drafted {
		_ = os.Remove(f.draft)
	}
}

func (f *outputFile) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.name, cause(err))
}
