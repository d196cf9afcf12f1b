package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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

// writeFile commits one output that no flag names.
func writeFile(name string, content []byte) error {
	file := &outputFile{name: name}
	if err := file.locate(); err != nil {
		return file.explain(err)
	}
	o := &outputFiles{files: []*outputFile{file}}
	return o.commit(o.stage(name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}))
}
