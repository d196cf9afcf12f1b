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

// A siteCache turns positions in bytecode into places in source, once for each function.
type siteCache struct {
	functions map[uintptr]*lineTable
	byPC      map[uintptr]*trace.Site
	sources   map[string][]Source
	columns   map[uintptr]columnMap // of the functions whose columns need correcting
}

type lineTable struct {
	start    trace.Site
	entries  []lineEntry
	internal bool
	flow     *flow // nil until the function has failed
}

type lineEntry struct{ pc, line, column int }

func newSiteCache() siteCache {
	return siteCache{
		functions: map[uintptr]*lineTable{},
		byPC:      map[uintptr]*trace.Site{},
		sources:   map[string][]Source{},
		columns:   map[uintptr]columnMap{},
	}
}

func (c *siteCache) setColumns(function compiled, columns columnMap) {
	if len(columns) == 0 {
		delete(c.columns, function.address()) // a function that was freed may have had this address
	} else {
		c.columns[function.address()] = columns
	}
}

func (c *siteCache) remember(source Source) {
	c.sources[source.URL] = append(c.sources[source.URL], source)
}

// Site returns the place in the innermost running script, or nil if none is running.
func (r *Runtime) Site() *trace.Site {
	for frame := r.state().Fcurrent_stack_frame; frame != 0; frame = at[lib.TJSStackFrame](frame).Fprev_frame {
		if site := r.frameSite(at[lib.TJSStackFrame](frame)); site != nil {
			return site
		}
	}
	return nil
}

// Sites returns the places in the running scripts, innermost first, up to a limit.
func (r *Runtime) Sites(limit int) (sites []*trace.Site) {
	for frame := r.state().Fcurrent_stack_frame; frame != 0 &&
		len(sites) < limit; frame = at[lib.TJSStackFrame](frame).Fprev_frame {
		if site := r.frameSite(at[lib.TJSStackFrame](frame)); site != nil {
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

func (r *Runtime) frameSite(frame *lib.TJSStackFrame) *trace.Site {
	code := Value{r, frame.Fcur_func}.bytecode()
	if code == 0 || r.lineTable(code).internal {
		return nil
	}
	// The engine stores the position only at calls and where it may throw; until then it is stale.
	b := at[lib.TJSFunctionBytecode](code)
	pc := int(frame.Fcur_pc-b.Fbyte_code_buf) - 1
	if pc < 0 || pc >= int(b.Fbyte_code_len) {
		return &r.lineTable(code).start
	}
	site := r.sites.byPC[frame.Fcur_pc]
	if site == nil {
		table := r.lineTable(code)
		site = new(table.start)
		site.Definition = &table.start
		if i := sort.Search(len(table.entries), func(i int) bool { return table.entries[i].pc > pc }); i > 0 {
			site.Line = table.entries[i-1].line
			site.Column = table.entries[i-1].column
			r.sites.columns[code].restore(site)
		}
		r.sites.byPC[frame.Fcur_pc] = site
	}
	return site
}

// lineTable decodes a function's pc2line buffer.
func (r *Runtime) lineTable(code uintptr) *lineTable {
	if table := r.sites.functions[code]; table != nil {
		return table
	}
	// The cache is keyed by address, so the code must never be freed.
	dup(tagged(lib.EJS_TAG_FUNCTION_BYTECODE, uint64(code)))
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

	e := lineEntry{line: unsigned() + 1, column: unsigned() + 1}
	table := &lineTable{
		start: trace.Site{
			URL:      r.atomText(b.Fdebug.Ffilename),
			Line:     e.line,
			Column:   e.column,
			Function: r.atomText(b.Ffunc_name),
		},
	}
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
		table.entries = append(table.entries, e)
	}
	if table.start.Function == "<eval>" {
		// A script's own code starts with its first statement, not with the padding.
		table.start.Function = ""
		if len(table.entries) > 0 {
			table.start.Line = table.entries[0].line
			table.start.Column = table.entries[0].column
		}
	}
	r.sites.columns[code].restore(&table.start)
	table.internal = strings.HasPrefix(table.start.URL, Internal)
	r.sites.functions[code] = table
	return table
}

// atomText never throws, since a site is also wanted when memory has run out.
func (r *Runtime) atomText(atom lib.TJSAtom) string {
	if atom == 0 || r.heap.excess() > grace/2 {
		return ""
	}
	p := lib.XJS_AtomToCStringLen(r.tls, r.ctx, r.scratch+32, atom)
	if p == 0 {
		return ""
	}
	defer lib.XJS_FreeCString(r.tls, r.ctx, p)
	return string(bytesAt(p, int(*at[lib.Size_t](r.scratch + 32))))
}

func (r *Runtime) sourceAt(site *trace.Site) (found Source, ok bool) {
	if site == nil {
		return found, false
	}
	for _, s := range r.sites.sources[site.URL] {
		first := max(s.Line, 1)
		if (first < site.Line || first == site.Line && s.Column <= site.Column) &&
			site.Line <= first+strings.Count(s.Text, "\n") {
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

// Offset returns how many UTF-16 units of its script precede a site, or -1.
func (r *Runtime) Offset(site *trace.Site) int {
	source, ok := r.sourceAt(site)
	if !ok {
		return -1
	}
	return units(source.Text[:source.offset(site)])
}
