package engine

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/trace"
)

// For a stepper, compiled code is given marks. Each reads a property of an exotic object, which it finds as a hidden
// property of "". Unlike a probe's getter that takes no step, and a function is priced as it was without its marks.
// So the page's time stays the same.

// A Mark is a kind of place in a function.
type Mark uint8

// The marks. Each but the first comes just before what it names.
const (
	EnterMark Mark = iota
	StatementMark
	AwaitMark
	YieldMark
	ReturnMark
)

// indexAtom makes an atom of an integer.
const indexAtom = 1 << 31

func (m Mark) code() []byte {
	code := slices.Concat([]byte{lib.EOP_push_empty_string}, onHiddenKey(lib.EOP_get_field), []byte{lib.EOP_get_field})
	return append(binary.NativeEndian.AppendUint32(code, indexAtom|uint32(m)), lib.EOP_drop)
}

// OnMarks makes the page's scripts call reached at each mark. It must come before the first context.
// reached may call [Runtime.Frames], and nothing else of the engine.
func (r *Runtime) OnMarks(reached func(Mark)) {
	r.reached = reached
	methods := r.alloc(int(unsafe.Sizeof(lib.TJSClassExoticMethods{})))
	at[lib.TJSClassExoticMethods](methods).Fget_property = pointerTo(onReached)
	name := r.alloc(16)
	copy(bytesAt(name, 16), "Object\x00")
	*at[lib.TJSClassDef](r.scratch) = lib.TJSClassDef{Fclass_name: name, Fexotic: methods}
	lib.XJS_NewClass(r.tls, r.rt, markClass, r.scratch)
}

func (r *Context) defineMarks() {
	if r.reached != nil {
		target := r.own(lib.XJS_NewObjectProtoClass(r.tls, r.ctx(), r.Null().raw, markClass))
		Value{r, valueAt(r.context().Fclass_proto, lib.EJS_CLASS_STRING)}.hide(target)
	}
}

func onReached(_ *libc.TLS, ctx uintptr, _ lib.TJSValue, atom lib.TJSAtom, _ lib.TJSValue) lib.TJSValue {
	r := contextAt(ctx)
	mark := Mark(atom &^ indexAtom)
	if function := compiledAt(codeOf(r.frame())); mark == EnterMark {
		if function.isScript() || r.lineTable(function.address()).internal {
			return undefined
		}
	}
	r.announceJobsUntilImport()
	r.reached(mark)
	return undefined
}

// isScript reports whether the code is that of a script or a module, and not of a function in one.
func (c compiled) isScript() bool { return c.Ffunc_name == lib.EJS_ATOM__eval_ }

// announceJobsUntilImport tells the host of new jobs sooner than it would hear of them. That changes nothing, except
// for an import(), which would start its fetch.
func (r *Runtime) announceJobsUntilImport() {
	for link := nextLink(r.lastJob); link != r.jobList(); link = nextLink(link) {
		if isImport(argumentsOfJob(link)) {
			return
		}
	}
	r.announceJobs()
}

// Frames returns the places in the running scripts, innermost first, up to a limit.
func (r *Runtime) Frames(limit int) (sites []*trace.Site) {
	for frame := r.frame(); frame != nil && len(sites) < limit; frame = frameAt(frame.Fprev_frame) {
		if site := r.frameSite(frame); site != nil {
			sites = append(sites, site)
		}
	}
	return sites
}

// header returns what comes between a function's prologue and its own code.
func (r *Runtime) header() []byte {
	if r.reached == nil {
		return r.counterCode()
	}
	return slices.Concat(r.counterCode(), EnterMark.code())
}

// statementsOf returns where each statement of a new function starts, and each further line of one.
// It is nil for the platform's own code.
func (r *Runtime) statementsOf(function compiled) (starts map[int]bool) {
	table := r.lineTable(function.address())
	recordOf(function.address()).lines = nil // the code is about to move
	if table.internal {
		return nil
	}
	starts = map[int]bool{}
	flow := newFlow(function)
	header := len(r.header())
	line := 0
	for _, entry := range table.entries {
		pc := entry.pc - header
		stack := flow.before[pc]
		if stack == nil {
			continue
		}
		if stack.depth == 0 || entry.line != line && !flow.containing(pc-1).isReadWithNext() {
			starts[pc] = true
			line = entry.line
		}
	}
	return starts
}

// isReadWithNext reports whether other parts of this package look at the instruction together with its successor.
func (in instruction) isReadWithNext() bool {
	switch in.op() {
	case lib.EOP_fclosure, lib.EOP_fclosure8, lib.EOP_to_object, lib.EOP_dup, lib.EOP_object, lib.EOP_swap:
		return true
	}
	return false
}

// plainCalls are the forms of the tail calls after which a mark can come.
var plainCalls = [256]byte{lib.EOP_tail_call: lib.EOP_call, lib.EOP_tail_call_method: lib.EOP_call_method}

// withMarks returns a function's code, which probes may have moved, with its marks.
func (r *Runtime) withMarks(function compiled, code []byte, moved relocation) ([]byte, relocation) {
	statements := r.statementsOf(function)
	if statements == nil {
		return code, moved
	}
	recordOf(function.address()).unmarked = new(bulkOf(code))
	starts := map[int]bool{}
	for pc := range statements {
		starts[moved.of(pc)] = true
	}
	code = slices.Clone(code)
	marked, movedAgain := splice(code, func(in instruction) (before, after []byte) {
		if starts[in.pc] {
			before = StatementMark.code()
		}
		switch in.op() {
		case lib.EOP_await:
			before = append(before, AwaitMark.code()...)
		case lib.EOP_yield:
			before = append(before, YieldMark.code()...)
		case lib.EOP_return, lib.EOP_return_undef, lib.EOP_return_async:
			if !function.isScript() {
				before = append(before, ReturnMark.code()...)
			}
		case lib.EOP_tail_call, lib.EOP_tail_call_method:
			code[in.pc] = plainCalls[in.op()]
			after = append(ReturnMark.code(), lib.EOP_return)
		}
		return before, after
	})
	return marked, moved.then(movedAgain)
}
