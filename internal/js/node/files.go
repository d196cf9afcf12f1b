package node

import (
	"errors"
	"time"

	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/node/vfs"
)

// standardError is the last of the descriptors that a process starts with.
const standardError = 2

// notModelled reports a gap, so that a script cannot hide it by catching the error, and throws.
func (p *process) notModelled(name, text string) {
	p.loop.Gap("api:"+name, text)
	p.rt.Throw(p.nodeError("Error", "ERR_NOT_MODELLED", text))
}

func fileStatus(s vfs.Status) dict {
	// Whole microseconds since 1970 fit a number exactly.
	stamp := func(t time.Duration) float64 { return float64(web.Epoch.Add(t).UnixMicro()) }
	return dict{
		{"ino", s.Inode}, {"mode", s.Mode}, {"nlink", s.Links}, {"size", s.Size},
		{"born", stamp(s.Born)}, {"modified", stamp(s.Modified)}, {"changed", stamp(s.Changed)},
	}
}

// defineSystemCalls defines the calls that fs is written on: see SystemCalls in builtins/host.d.ts.
func (p *process) defineSystemCalls(h primitives) {
	files := p.files
	files.Now = p.loop.Now
	files.Forbidden = func(name string) {
		p.loop.Gap("api:fs permissions", "the mode of "+name+" forbids a call to all but the superuser")
	}
	define := func(name string, f func(call) (any, error)) {
		h.define(name, func(a call) any {
			result, err := f(a)
			if code, ok := errors.AsType[vfs.Errno](err); ok {
				return string(code)
			}
			if err != nil {
				p.notModelled("fs", err.Error())
			}
			return result
		})
	}
	action := func(name string, f func(call) error) {
		define(name, func(a call) (any, error) { return webidl.Undefined, f(a) })
	}
	name := func(a call) string { return a.Arg(0).String() }

	action("access", func(a call) error { return files.Access(name(a), a.Arg(1).Int()) })
	action("mkdir", func(a call) error { return files.Mkdir(name(a), a.Arg(1).Int()) })
	action("rmdir", func(a call) error { return files.Rmdir(name(a)) })
	action("unlink", func(a call) error { return files.Unlink(name(a)) })
	action("rename", func(a call) error { return files.Rename(name(a), a.Arg(1).String()) })
	action("copyfile", func(a call) error { return files.Copy(name(a), a.Arg(1).String(), a.Arg(2).Bool()) })
	define("scandir", func(a call) (any, error) { return files.List(name(a)) })
	for _, stat := range []string{"stat", "lstat"} {
		define(stat, func(a call) (any, error) {
			status, err := files.Stat(name(a), stat == "stat")
			return fileStatus(status), err
		})
	}

	// Only fs sees descriptors, and it uses none that is not open.
	open := map[int]*vfs.Descriptor{}
	last := standardError
	define("open", func(a call) (any, error) {
		descriptor, err := files.Open(name(a), a.Arg(1).Int(), a.Arg(2).Int())
		if err != nil {
			return nil, err
		}
		last++
		open[last] = descriptor
		return last, nil
	})
	define("fstat", func(a call) (any, error) { return fileStatus(open[a.Arg(0).Int()].Stat()), nil })
	define("read", func(a call) (any, error) {
		data, err := open[a.Arg(0).Int()].Read(a.Arg(1).Int())
		return p.rt.Uint8Array(data), err
	})
	action("write", func(a call) error { return open[a.Arg(0).Int()].Write(a.Arg(1).Bytes()) })
	action("close", func(a call) error {
		delete(open, a.Arg(0).Int())
		return nil
	})
}
