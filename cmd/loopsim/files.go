package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing/fstest"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/report"
)

// A target is the FILE of a command, within the folder that is served.
type target struct {
	files fs.FS
	name  string
	report.Files
}

// stdinName is the name that a script from standard input is served under.
const stdinName = "(stdin).js"

func openTarget(file, root string, stdin io.Reader) (t target, err error) {
	if file == "-" {
		script, err := network.ReadAll(stdin)
		if err != nil {
			return t, fmt.Errorf("standard input: %w", err)
		}
		t = target{name: stdinName, Files: report.Files{Root: cmp.Or(root, ".")}}
		folder, err := openFolder(t.Root)
		t.files = withStdin{folder, fstest.MapFS{stdinName: {Data: script}}}
		return t, err
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		file = filepath.Join(file, "index.html")
	}
	info, err := os.Lstat(file)
	if err != nil {
		return t, fmt.Errorf("%s: %w", file, cause(err))
	}
	if root == "" && info.Mode()&fs.ModeSymlink != 0 {
		// The user named this file, so it is followed; links inside the root may not leave it.
		if resolved, err := filepath.EvalSymlinks(file); err == nil {
			file = resolved
		}
	}
	t.Root = cmp.Or(root, filepath.Dir(file))
	if t.name, err = relativeTo(t.Root, file); err != nil {
		return t, err
	}
	t.files, err = openFolder(t.Root)
	return t, err
}

func relativeTo(root, file string) (string, error) {
	absoluteRoot, _ := filepath.Abs(root)
	absoluteFile, _ := filepath.Abs(file)
	name, err := filepath.Rel(absoluteRoot, absoluteFile)
	if err != nil || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%s is not inside --root %s", file, root)
	}
	return filepath.ToSlash(name), nil
}

// openFolder returns the files of a folder, from which neither ".." nor a link leads out.
func openFolder(folder string) (fs.FS, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, cause(err))
	}
	return root.FS(), nil
}

type withStdin struct{ folder, stdin fs.FS }

func (w withStdin) holder(name string) fs.FS {
	if name == stdinName {
		return w.stdin
	}
	return w.folder
}

func (w withStdin) Open(name string) (fs.File, error)     { return w.holder(name).Open(name) }
func (w withStdin) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.holder(name), name) }

// checkWritable refuses, before a long run, a file that could not be written after it.
func checkWritable(name string) error {
	if name == "" {
		return nil
	} else if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("%s: it is a folder", name)
	} else if _, err := os.Stat(filepath.Dir(name)); err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	return nil
}

// writeFile replaces a file only with a whole one. It does nothing if name is "".
func writeFile(name string, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	path := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		path = resolved
	}
	draft := path + "." + strconv.Itoa(os.Getpid()) + ".tmp"
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		draft = path // a device or a pipe cannot be replaced
	}
	file, err := os.Create(draft)
	if err == nil {
		buffer := bufio.NewWriter(file)
		err = cmp.Or(write(buffer), buffer.Flush(), file.Close())
	}
	if draft != path {
		if err == nil {
			err = os.Rename(draft, path)
		}
		_ = os.Remove(draft)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	return nil
}
