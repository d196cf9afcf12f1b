package engine

import (
	"encoding/binary"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/trace"
)

// Internal starts the URL of a script that is part of the platform. No site is ever inside one.
const Internal = "node:"

type lineTable struct {
	start    trace.Site
	entries  []lineEntry
	byPC     map[int]*trace.Site
	internal bool
	flow     *flow // nil until the function has failed
}

type lineEntry struct{ pc, line, column int }

// firstAfter returns the index of the first entry past pc.
func (t *lineTable) firstAfter(pc int) int {
	return sort.Search(len(t.entries), func(i int) bool { return t.entries[i].pc > pc })
}

// Site returns the place in the innermost running script, or nil if none is running.
func (r *Runtime) Site() *trace.Site {
	site, _ := r.innermostSite()
	return site
}

func (r *Runtime) innermostSite() (*trace.Site, *lib.TJSStackFrame) {
	for frame := r.frame(); frame != nil; frame = frameAt(frame.Fprev_frame) {
		if site := r.frameSite(frame); site != nil {
			return site, frame
		}
	}
	return nil, nil
}

// Sites returns the places in the running scripts, innermost first, up to a limit. It is for a profiler:
// from its first call on, the runtime works out which loop a script is in when the engine does not say.
func (r *Runtime) Sites(limit int) (sites []*trace.Site) {
	r.stall.wanted = true
	for frame := r.frame(); frame != nil && len(sites) < limit; frame = frameAt(frame.Fprev_frame) {
		code := codeOf(frame)
		pc := storedPC(frame)
		if frame == r.frame() {
			pc = r.stall.correct(r, pc)
		}
		if site := r.siteAt(code, pc); site != nil {
			sites = append(sites, site)
		}
	}
	return sites
}

// Site returns where a function is defined, or nil if it is not from a script.
func (v Value) Site() *trace.Site {
	if code := v.bytecode(); code != 0 && !v.r.lineTable(code).internal {
		return &v.r.lineTable(code).start
	}
	return nil
}

func (v Value) bytecode() uintptr {
	switch v.class() {
	case lib.EJS_CLASS_BYTECODE_FUNCTION, lib.EJS_CLASS_GENERATOR_FUNCTION,
		lib.EJS_CLASS_ASYNC_FUNCTION, lib.EJS_CLASS_ASYNC_GENERATOR_FUNCTION:
		return v.slot()
	default:
		return 0
	}
}

// codeOf returns the bytecode that a frame runs, or 0.
func codeOf(frame *lib.TJSStackFrame) uintptr { return Value{raw: frame.Fcur_func}.bytecode() }

// noPC is the position of a function that has yet to store one.
const noPC = -1

// storedPC returns an offset in the instruction that a frame last stored. The engine stores one only at calls and
// where it may throw, and leaves the field as it finds it until then.
func storedPC(frame *lib.TJSStackFrame) int {
	code := codeOf(frame)
	if code == 0 {
		return noPC
	}
	function := compiledAt(code)
	pc := int(frame.Fcur_pc-function.Fbyte_code_buf) - 1
	if pc < 0 || pc >= int(function.Fbyte_code_len) {
		return noPC
	}
	return pc
}

func (r *Runtime) frameSite(frame *lib.TJSStackFrame) *trace.Site {
	return r.siteAt(codeOf(frame), storedPC(frame))
}

func (r *Runtime) siteAt(code uintptr, pc int) *trace.Site {
	if code == 0 {
		return nil
	}
	table := r.lineTable(code)
	if table.internal {
		return nil
	}
	if pc == noPC {
		return &table.start
	}
	site := table.byPC[pc]
	if site == nil {
		site = new(table.start)
		site.Definition = &table.start
		if i := table.firstAfter(pc); i > 0 {
			site.Line = table.entries[i-1].line
			site.Column = table.entries[i-1].column
			recordOf(code).columns.restore(site)
		}
		if table.byPC == nil {
			table.byPC = map[int]*trace.Site{}
		}
		table.byPC[pc] = site
	}
	return site
}

// lineTable decodes a function's pc2line buffer.
func (r *Runtime) lineTable(code uintptr) *lineTable {
	record := recordOf(code)
	if record.lines != nil {
		return record.lines
	}
	b := at[lib.TJSFunctionBytecode](code)
	data := bytesAt(b.Fdebug.Fpc2line_buf, int(b.Fdebug.Fpc2line_len))
	unsigned := func() int {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return int(n)
	}
	signed := func() int {
		n := unsigned()
		return n>>1 ^ -(n & 1)
	}

	header := len(r.header())
	e := lineEntry{line: unsigned() + 1, column: unsigned() + 1}
	table := &lineTable{
		start: trace.Site{
			URL:      r.atomText(b.Fdebug.Ffilename),
			Line:     e.line,
			Column:   e.column,
			Function: r.atomText(b.Ffunc_name),
		},
	}
	table.entries = make([]lineEntry, 0, len(data)/2)
	for len(data) > 0 {
		op := int(data[0]) - lib.MPC2LINE_OP_FIRST
		data = data[1:]
		if op < 0 {
			e.pc += unsigned()
			e.line += signed()
		} else {
			e.pc += op / lib.MPC2LINE_RANGE
			e.line += op%lib.MPC2LINE_RANGE + lib.MPC2LINE_BASE
		}
		e.column += signed()
		table.entries = append(table.entries, lineEntry{header + record.moved.of(e.pc), e.line, e.column})
	}
	if table.start.Function == "<eval>" {
		// A script's own code starts with its first statement, not with the padding.
		table.start.Function = ""
		if len(table.entries) > 0 {
			table.start.Line = table.entries[0].line
			table.start.Column = table.entries[0].column
		}
	}
	record.columns.restore(&table.start)
	table.internal = strings.HasPrefix(table.start.URL, Internal)
	record.lines = table
	return table
}

// atomText never throws, since a site is also wanted when memory has run out.
func (r *Runtime) atomText(atom lib.TJSAtom) string {
	if atom == 0 || r.heap.excess() > grace/2 {
		return ""
	}
	p := lib.XJS_AtomToCStringLen(r.tls, r.first.address, r.scratch+32, atom)
	if p == 0 {
		return ""
	}
	defer lib.XJS_FreeCString(r.tls, r.first.address, p)
	return string(bytesAt(p, int(*at[lib.Size_t](r.scratch + 32))))
}

func (r *Context) sourceAt(site *trace.Site) (found Source, ok bool) {
	if site == nil {
		return found, false
	}
	for _, s := range r.sources[site.URL] {
		first := max(s.Line, 1)
		started := first < site.Line || first == site.Line && s.Column <= site.Column
		if started && site.Line <= first+strings.Count(s.Text, "\n") {
			found = s
			ok = true
		}
	}
	return found, ok
}

// site returns the place of an offset in the text.
func (s Source) site(offset int) *trace.Site {
	before := s.Text[:offset]
	site := &trace.Site{URL: s.URL, Line: max(s.Line, 1) + strings.Count(before, "\n"), Column: 1}
	if !strings.Contains(before, "\n") {
		site.Column = max(s.Column, 1)
	}
	site.Column += units(before[strings.LastIndexByte(before, '\n')+1:])
	return site
}

// offset is the inverse of site.
func (s Source) offset(site *trace.Site) int {
	offset := 0
	column := max(s.Column, 1)
	for range site.Line - max(s.Line, 1) {
		offset = offset + strings.IndexByte(s.Text[offset:], '\n') + 1
		column = 1
	}
	for column < site.Column && offset < len(s.Text) {
		character, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
		column += utf16.RuneLen(character)
	}
	return offset
}

// Offset returns how many UTF-16 units of its script precede a site.
// It is -1 unless this context or the first ran the script.
func (r *Context) Offset(site *trace.Site) int {
	source, ok := r.sourceAt(site)
	if !ok {
		source, ok = r.first.sourceAt(site)
	}
	if !ok {
		return -1
	}
	return units(source.Text[:source.offset(site)])
}
