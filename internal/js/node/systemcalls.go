package node

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/footprint"
	"github.com/loopsim/loopsim/internal/node/vfs"
)

func fileStatus(s vfs.Status) dict {
	// Whole microseconds since 1970 fit a number exactly.
	stamp := func(t time.Duration) float64 { return float64(web.Epoch.Add(t).UnixMicro()) }
	return dict{
		{"ino", s.Inode}, {"mode", s.Mode}, {"nlink", s.Links}, {"size", s.Size}, {"born", stamp(s.Born)},
		{"accessed", stamp(s.Accessed)}, {"modified", stamp(s.Modified)}, {"changed", stamp(s.Changed)},
	}
}

// action is a system call that has no result.
func action(touches func() footprint.Footprint, do func() error) systemCall {
	return systemCall{touches: touches, make: func() (any, error) { return webidl.Undefined, do() }}
}

// systemCall reads the arguments of one of SystemCalls in builtins/_fs.d.ts.
func (p *process) systemCall(name string, list value) systemCall {
	args := webidl.Items(list)
	switch name {
	case "stat", "lstat", "fstat", "chmod", "fchmod", "utime", "lutime", "futime", "fsync", "fdatasync",
		"chown", "lchown", "fchown":
		return p.callOnStatus(name, args)
	case "read", "write", "ftruncate", "close":
		return p.callOnDescriptor(name, args[0].Int(), args[1:])
	case "rename", "link", "symlink", "copyfile":
		return p.callOnTwoPaths(name, args[0].String(), args[1].String(), args[2:])
	default:
		return p.callOnPath(name, args[0].String(), args[1:])
	}
}

func (p *process) callOnPath(name, path string, args []value) systemCall {
	files := p.files
	looks := func() footprint.Footprint { return files.OfFile(path, footprint.Looks) }
	names := func() footprint.Footprint { return files.OfName(path) }
	var numbers [2]int
	for i, arg := range args {
		numbers[i] = arg.Int()
	}
	switch name {
	case "access":
		return action(looks, func() error { return files.Access(path, numbers[0]) })
	case "mkdir":
		return action(names, func() error { return files.Mkdir(path, numbers[0]) })
	case "rmdir":
		return action(names, func() error { return files.Rmdir(path) })
	case "unlink":
		return action(names, func() error { return files.Unlink(path) })
	case "mkdtemp":
		return systemCall{touches: names, make: func() (any, error) { return files.Mkdtemp(path) }}
	case "readlink":
		return systemCall{touches: looks, make: func() (any, error) { return files.Readlink(path) }}
	case "realpath":
		return systemCall{touches: looks, make: func() (any, error) { return files.Realpath(path) }}
	case "scandir":
		return systemCall{touches: looks, make: func() (any, error) {
			entries, err := files.List(path)
			list := make([]any, len(entries))
			for i, entry := range entries {
				list[i] = dict{{"name", entry.Name}, {"mode", entry.Mode}}
			}
			return list, err
		}}
	default:
		return systemCall{
			touches: func() footprint.Footprint { return files.OfOpen(path, numbers[0]) },
			make:    func() (any, error) { return files.Open(path, numbers[0], numbers[1]) },
		}
	}
}

func (p *process) callOnTwoPaths(name, from, to string, args []value) systemCall {
	files := p.files
	both := func() footprint.Footprint { return slices.Concat(files.OfName(from), files.OfName(to)) }
	switch name {
	case "rename":
		return action(both, func() error { return files.Rename(from, to) })
	case "link":
		return action(both, func() error { return files.Link(from, to) })
	case "symlink":
		touches := func() footprint.Footprint { return files.OfName(to) }
		return action(touches, func() error { return files.Symlink(from, to) })
	default:
		exclusive := args[0].Bool()
		touches := func() footprint.Footprint {
			source := files.OfFile(from, footprint.Looks)
			return slices.Concat(source, files.OfName(to), files.OfFile(to, footprint.Changes))
		}
		return action(touches, func() error { return files.Copy(from, to, exclusive) })
	}
}

// callOnStatus is for the calls that name a file by its path or by a descriptor, and leave its content alone.
func (p *process) callOnStatus(name string, args []value) systemCall {
	files := p.files
	use := footprint.Looks
	do := func(*vfs.File) any { return webidl.Undefined }
	switch name {
	case "stat", "lstat", "fstat":
		do = func(file *vfs.File) any { return fileStatus(file.Status()) }
	case "chmod", "fchmod":
		mode := args[1].Int()
		use = footprint.Changes
		do = func(file *vfs.File) any {
			files.Chmod(file, mode)
			return webidl.Undefined
		}
	case "utime", "lutime", "futime":
		accessed := time.UnixMicro(int64(args[1].Float())).Sub(web.Epoch)
		modified := time.UnixMicro(int64(args[2].Float())).Sub(web.Epoch)
		use = footprint.Changes
		do = func(file *vfs.File) any {
			files.SetTimes(file, accessed, modified)
			return webidl.Undefined
		}
	}
	var find func() (*vfs.File, error)
	var touches func() footprint.Footprint
	if args[0].IsString() {
		path := args[0].String()
		find = func() (*vfs.File, error) { return files.Find(path, !strings.HasPrefix(name, "l")) }
		touches = func() footprint.Footprint { return files.OfFile(path, use) }
	} else {
		fd := args[0].Int()
		find = func() (*vfs.File, error) { return files.Opened(fd) }
		touches = func() footprint.Footprint { return files.OfDescriptor(fd, footprint.Looks, use) }
	}
	return systemCall{touches: touches, make: func() (any, error) {
		file, err := find()
		if err != nil {
			return nil, err
		}
		return do(file), nil
	}}
}

func (p *process) callOnDescriptor(name string, fd int, args []value) systemCall {
	files := p.files
	touches := func(offset int, file footprint.Use) func() footprint.Footprint {
		own := footprint.Looks
		if offset == vfs.AtPosition {
			own = footprint.Changes
		}
		return func() footprint.Footprint { return files.OfDescriptor(fd, own, file) }
	}
	switch name {
	case "read":
		length := args[0].Int()
		offset := int(args[1].Float())
		read := func() (any, error) { return files.Read(fd, length, offset) }
		return systemCall{touches(offset, footprint.Looks), read, min(length, files.SizeOf(fd))}
	case "write":
		data := p.bytesToWrite(args[0])
		offset := int(args[1].Float())
		c := action(touches(offset, footprint.Changes), func() error { return p.writeTo(fd, data(), offset) })
		c.size = len(args[0].Bytes())
		return c
	case "ftruncate":
		length := int(args[0].Float())
		return action(touches(0, footprint.Changes), func() error { return files.Truncate(fd, length) })
	default:
		return action(func() footprint.Footprint { return vfs.OfClose(fd) }, func() error { return files.Close(fd) })
	}
}

// bytesToWrite returns the function by which a thread reads a buffer. A script that reuses it too soon races with that.
func (p *process) bytesToWrite(buffer value) func() []byte {
	before := buffer.CopyBytes()
	ref := buffer.Ref()
	return func() []byte {
		after := before
		p.rt.Try(func() { after = ref.Value().Bytes() }) // a buffer that was detached keeps what it had
		defer ref.Release()
		if bytes.Equal(before, after) || len(before) != len(after) || p.loop.Choose(core.LateResult, []core.Candidate{
			{Label: "a write reads its buffer after the script has changed it"},
			{Label: "a write reads its buffer before the script changes it"},
		}) == 1 {
			return before
		}
		return bytes.Clone(after)
	}
}

func (p *process) writeTo(fd int, data []byte, offset int) error {
	const standardOutput, standardError = 1, 2
	if fd == standardOutput || fd == standardError {
		p.write(fd-standardOutput, string(data))
		return nil
	}
	return p.files.Write(fd, data, offset)
}
