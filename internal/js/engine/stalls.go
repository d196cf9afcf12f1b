package engine

import (
	"slices"

	lib "modernc.org/libquickjs"
)

// A stall is a run of polls that find one function with the same stored position. The engine stores none at a branch,
// so the function may be in a loop that makes no call. Its variables tell which: from one poll to the next, a loop that
// runs all the while is the only thing to change them.
type stall struct {
	wanted  bool
	polling bool // whether the running function is the one that was last polled
	code    uintptr
	pc      int
	values  []lib.TJSValue // of the watched variables at the last poll, or none if the stall began there
	changed variableSet
	known   bool // whether changed is
}

// A variableSet has a bit for each watched variable.
type variableSet uint64

const maxWatched = 64

// A loopTable has the loops of a function, in the order in which they end.
type loopTable struct {
	loops   []loop
	watched []variable
}

// A loop is the instructions from the target of a jump back to that jump.
type loop struct {
	start, end int
	assigns    variableSet
}

func (l loop) contains(pc int) bool { return l.start <= pc && pc <= l.end }

// poll notes the running function, which may be nil.
func (s *stall) poll(frame *lib.TJSStackFrame) {
	if !s.wanted || frame == nil {
		return
	}
	s.polling = true
	code := codeOf(frame)
	pc := storedPC(frame)
	if code == 0 || code != s.code || pc != s.pc {
		s.code = code
		s.pc = pc
		s.values = s.values[:0]
		s.known = false
		return
	}
	watched := loopsOf(code).watched
	s.known = len(s.values) == len(watched)
	s.values = slices.Grow(s.values[:0], len(watched))[:len(watched)]
	s.changed = 0
	for i, v := range watched {
		value := withoutAddress(v.valueIn(frame))
		if value != s.values[i] {
			s.changed |= 1 << i
		}
		s.values[i] = value
	}
}

// withoutAddress keeps a number, and only the type of anything else: the allocator decides which addresses are equal.
func withoutAddress(v lib.TJSValue) lib.TJSValue {
	switch v.Ftag {
	case lib.EJS_TAG_INT:
		return tagged(v.Ftag, uint64(uint32(pointer(v))))
	case lib.EJS_TAG_FLOAT64, lib.EJS_TAG_SHORT_BIG_INT:
		return v
	}
	return lib.TJSValue{Ftag: v.Ftag}
}

// correct returns the start of the loop that the running function is in, or else the position that it stored.
func (s *stall) correct(r *Runtime, stored int) int {
	if !s.polling || !s.known {
		return stored
	}
	suspects := loopsOf(s.code).innermostChanging(s.changed)
	if len(suspects) == 0 {
		return stored
	}
	// The stored position may be left over from an earlier call, so one before it will do if there is none after.
	next := slices.IndexFunc(suspects, func(l loop) bool { return l.end >= stored })
	running := suspects[max(next, 0)]
	if running.contains(stored) {
		return stored
	}
	// The jump's target may come before the first instruction of the loop that has a line.
	lines := r.lineTable(s.code)
	if i := lines.firstAfter(running.start - 1); i < len(lines.entries) && running.contains(lines.entries[i].pc) {
		return lines.entries[i].pc
	}
	return running.start
}

// innermostChanging returns the innermost loops that could have changed a set of variables and no others.
func (t *loopTable) innermostChanging(changed variableSet) (found []loop) {
	for _, l := range t.loops {
		explains := changed&^l.assigns == 0 && (changed != 0 || l.assigns == 0)
		isOuter := len(found) > 0 && l.contains(found[len(found)-1].start)
		if explains && !isOuter {
			found = append(found, l)
		}
	}
	return found
}

func loopsOf(code uintptr) *loopTable {
	record := recordOf(code)
	if record.loops == nil {
		record.loops = newLoopTable(compiledAt(code))
	}
	return record.loops
}

func newLoopTable(function compiled) *loopTable {
	t := &loopTable{}
	for in := range function.instructions() {
		if start, jumps := in.target(); jumps && start <= in.pc {
			// A continue statement is an earlier jump to the same start.
			t.loops = slices.DeleteFunc(t.loops, func(l loop) bool { return l.start == start })
			t.loops = append(t.loops, loop{start: start, end: in.next().pc - 1})
		}
	}
	if len(t.loops) == 0 {
		return t
	}
	for i := range t.loops {
		l := &t.loops[i]
		for in := (instruction{function.code(), l.start}); in.pc <= l.end; in = in.next() {
			l.assigns |= t.watch(in.assigned())
		}
	}
	// The other variables show when it is not one loop that runs, but the whole function, again and again.
	for i := range int(function.Farg_count) {
		t.watch(variable{argument, i})
	}
	for in := range function.instructions() {
		t.watch(in.assigned())
	}
	return t
}

// watch returns the set of one variable, which is empty if there is no room for it.
func (t *loopTable) watch(v variable) variableSet {
	if v.where == notAVariable {
		return 0
	}
	i := slices.Index(t.watched, v)
	if i < 0 {
		if len(t.watched) == maxWatched {
			return 0
		}
		i = len(t.watched)
		t.watched = append(t.watched, v)
	}
	return 1 << i
}
