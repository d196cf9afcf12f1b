package engine

import (
	"unsafe"

	"github.com/loopsim/loopsim/trace"
)

// A functionRecord is what is known of a function's bytecode. Its context has it by address, and does not keep the
// code alive: the record is dropped when other code is compiled at that address.
type functionRecord struct {
	eager    bool // whether V8 compiles it with its script
	steps    int
	mix      mix
	unmarked *bulk      // nil unless it has marks
	moved    relocation // nil unless it has probes
	columns  columnMap  // nil unless they need correcting
	lines    *lineTable // nil until a site is wanted
	loops    *loopTable // nil until the function has stalled
	waits    map[*trace.Site]bool
}

// A recordTable is opaque to [Budget.Measure], since the allocator decides which records outlive their code.
type recordTable struct{ table unsafe.Pointer }

func newRecordTable() recordTable { return recordTable{unsafe.Pointer(&map[uintptr]*functionRecord{})} }

func (t recordTable) byCode() map[uintptr]*functionRecord {
	return *(*map[uintptr]*functionRecord)(t.table)
}

func contextOfCode(code uintptr) *Context { return contextAt(compiledAt(code).Frealm) }

func recordOf(code uintptr) *functionRecord {
	records := contextOfCode(code).records.byCode()
	record := records[code]
	if record == nil {
		record = &functionRecord{}
		records[code] = record
	}
	return record
}

// resetRecord is told of each function that is compiled.
func (r *Context) resetRecord(function compiled, columns columnMap) {
	code := function.address()
	delete(r.records.byCode(), code)
	if r.lastCode == code {
		r.lastCode = 0
	}
	if r.stall.code == code {
		r.stall.code = 0
	}
	if len(columns) > 0 {
		recordOf(code).columns = columns
	}
}

// forgetPrologue drops what an error in the prologue had worked out, since the code has now moved.
func (f *functionRecord) forgetPrologue() {
	if f.lines != nil {
		f.lines.flow = nil
		f.lines.byPC = nil
	}
}
