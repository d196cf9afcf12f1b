package engine

import (
	"runtime"
	"slices"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/memo"
)

// A compilation is all that the engine's compiler is given for a file.
type compilation struct {
	name, text string
	flags      int32
}

// codeCache has the bytecode of files, before any mending. Reading it is about ten times as fast as compiling.
var codeCache memo.Table[compilation, []byte]

// leastCached is the size of text below which compiling is as quick.
const leastCached = 1000

// compileNatively compiles text as the engine does. It may return an exception.
func (r *Context) compileNatively(text string, name uintptr, flags, scope int32) (code lib.TJSValue) {
	var key compilation
	var wanted bool
	if kind := flags & lib.MJS_EVAL_TYPE_MASK; len(text) >= leastCached && kind != lib.MJS_EVAL_TYPE_DIRECT {
		key = compilation{libc.GoString(name), text, flags}
		var image []byte
		var found bool
		if image, found, wanted = codeCache.Get(key); found {
			return r.readCode(image)
		}
	}
	r.withCString(text, func(p uintptr) {
		compile := *(*evalHook)(unsafe.Pointer(&r.nativeEval))
		code = compile(r.tls, r.ctx(), undefined, p, lib.Size_t(len(text)), name, flags, scope)
	})
	if wanted && code.Ftag != lib.EJS_TAG_EXCEPTION {
		r.keepCode(key, code)
	}
	return code
}

func (r *Context) keepCode(key compilation, code lib.TJSValue) {
	p := lib.XJS_WriteObject(r.tls, r.ctx(), r.scratch, code, lib.MJS_WRITE_OBJ_BYTECODE)
	if p == 0 {
		r.free(lib.XJS_GetException(r.tls, r.ctx())) // it is compiled again, then
		return
	}
	image := slices.Clone(bytesAt(p, int(*at[lib.Size_t](r.scratch))))
	lib.Xjs_free(r.tls, r.ctx(), p)
	codeCache.Put(key, image, len(image)+len(key.text))
}

func (r *Context) readCode(image []byte) lib.TJSValue {
	var pinner runtime.Pinner
	pinner.Pin(&image[0])
	defer pinner.Unpin()
	start := uintptr(unsafe.Pointer(&image[0]))
	code := lib.XJS_ReadObject(r.tls, r.ctx(), start, lib.Size_t(len(image)), lib.MJS_READ_OBJ_BYTECODE)
	if code.Ftag == lib.EJS_TAG_MODULE && lib.XJS_ResolveModule(r.tls, r.ctx(), code) < 0 {
		return exception
	}
	return code
}
