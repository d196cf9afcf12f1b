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
	"sync"

	"github.com/spf13/cobra"
)

// outputFlags are the flags that name a file to write, in whichever command has them.
var outputFlags = []string{"trace", "html", "log-wptreport", "markdown", "junit", "save-har"}

// outputFiles are the files that a command writes. Which files a page reads is
// known only when it has run, so none is touched until [outputFiles.commit].
type outputFiles struct {
	files []*outputFile

	mutex   sync.Mutex // pages that run at a time share the rest
	refusal error
}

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

// planOutputs refuses, before a long run, an output that could not be written after it.
func planOutputs(cmd *cobra.Command) (*outputFiles, error) {
	o := &outputFiles{}
	if info := infoOf(cmd.OutOrStdout()); info != nil && info.Mode().IsRegular() {
		o.files = append(o.files, &outputFile{label: "standard output", old: info})
	}
	for _, flag := range outputFlags {
		name, _ := cmd.Flags().GetString(flag)
		if name == "" {
			continue
		}
		file := &outputFile{label: "--" + flag + " " + name, name: name}
		if err := file.locate(); err != nil {
			return nil, fmt.Errorf("%s: %w", name, cause(err))
		}
		for _, other := range o.files {
			if !file.isStream && (file.path == other.path || os.SameFile(file.old, other.old)) {
				return nil, fmt.Errorf("%s is the same file as %s", file.label, other.label)
			}
		}
		o.files = append(o.files, file)
	}
	return o, nil
}

// infoOf describes a stream that is an open file, or returns nil.
func infoOf(stream any) fs.FileInfo {
	file, ok := stream.(fs.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat()
	return info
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

// endangers reports whether some output is a file that exists, and so might be an input.
func (o *outputFiles) endangers() bool {
	for _, file := range o.files {
		if file.old != nil && file.old.Mode().IsRegular() {
			return true
		}
	}
	return false
}

// protect notes an input. If that is also an output, nothing will be written.
func (o *outputFiles) protect(name string, input fs.FileInfo) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for _, file := range o.files {
		if o.refusal == nil && os.SameFile(file.old, input) && input.Mode().IsRegular() {
			o.refusal = fmt.Errorf("%s would overwrite %s, which is an input; name another file", file.label, name)
		}
	}
}

// protectPaths notes inputs by their paths. One that does not exist needs no care.
func (o *outputFiles) protectPaths(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			o.protect(path, info)
		}
	}
}

// err returns why nothing may be written, as far as is known.
func (o *outputFiles) err() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.refusal
}

// stage makes the content of a planned output. It does nothing if name is "".
func (o *outputFiles) stage(name string, write func(io.Writer) error) error {
	for _, file := range o.files {
		if name != "" && file.name == name && file.spool == nil {
			return file.explain(file.fillSpool(write))
		}
	}
	return nil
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

// commit ends a command. Unless that met a fault, it puts every staged output
// in its place: all are written in full before the first replaces a file.
func (o *outputFiles) commit(outcome error) error {
	var staged []*outputFile
	for _, file := range o.files {
		if file.spool != nil {
			staged = append(staged, file)
			defer file.cleanUp()
		}
	}
	if err := o.err(); err != nil {
		return err
	}
	if _, isStatus := errors.AsType[exitStatus](outcome); outcome != nil && !isStatus {
		return outcome
	}
	for _, step := range []func(*outputFile) error{(*outputFile).write, (*outputFile).replace} {
		for _, file := range staged {
			if err := step(file); err != nil {
				return file.explain(err)
			}
		}
	}
	return outcome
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
