// Package footprint measures the memory that Go values hold, by following their pointers.
//
// Unlike the figures of Go's own collector, the result leaves out the rest of the process, and is the same on every
// run. It misses what only a function value refers to.
package footprint

import "reflect"

// A Policy says how the values of a type are counted.
type Policy uint8

// The policies.
const (
	Follow   Policy = iota // with all that they refer to, which is counted once however often it is met
	Skip                   // without anything that they refer to, which is not even read
	Unshared               // like Follow, but a string in one of the struct's own fields counts each time
)

const (
	// minShared is the length from which a string or slice is worth remembering, so as to count it once.
	minShared = 64
	// mapSize is what a map takes apart from its entries. They take twice their size, with the room to grow.
	mapSize = 48
	// blockSize is how many addresses one entry of a set of visited values covers.
	blockSize = 512
)

// Of returns the bytes that can be reached from root. It may give up once they are over atMost.
// Nothing that it reads may change meanwhile.
func Of(root any, atMost int, policy func(reflect.Type) Policy) int {
	w := &walker{policy: policy, plans: map[reflect.Type]*plan{}, spans: map[span]bool{}}
	v := reflect.ValueOf(root)
	w.visit(v, w.planOf(v.Type()))
	for len(w.pending) > 0 && w.total <= atMost {
		next := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.visit(next.value, next.plan)
	}
	return w.total
}

type walker struct {
	policy  func(reflect.Type) Policy
	plans   map[reflect.Type]*plan
	spans   map[span]bool
	pending []item // a stack of its own, since a chain of pointers can be millions long
	total   int
}

type item struct {
	value reflect.Value
	plan  *plan
}

// A span is the content of a string, a slice or a map.
type span struct {
	plan    *plan
	address uintptr
	length  int
}

// A plan is what has been worked out about a type.
type plan struct {
	size      int
	flat      bool // there is nothing to follow
	unshared  bool
	key, elem *plan
	fields    []field
	// Each type has its own set, because a struct and its first field have the same address.
	visited map[uintptr]*[blockSize / 64]uint64
}

type field struct {
	index int
	plan  *plan
}

func (w *walker) planOf(t reflect.Type) *plan {
	if known := w.plans[t]; known != nil {
		return known
	}
	policy := w.policy(t)
	p := &plan{size: int(t.Size()), unshared: policy == Unshared, visited: map[uintptr]*[blockSize / 64]uint64{}}
	w.plans[t] = p
	switch kind := t.Kind(); {
	case policy == Skip:
		p.flat = true
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array:
		p.elem = w.planOf(t.Elem())
	case kind == reflect.Map:
		p.key = w.planOf(t.Key())
		p.elem = w.planOf(t.Elem())
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if inner := w.planOf(t.Field(i).Type); !inner.flat {
				p.fields = append(p.fields, field{i, inner})
			}
		}
		p.flat = len(p.fields) == 0
	default:
		p.flat = kind != reflect.String && kind != reflect.Interface
	}
	return p
}

// visit counts what v refers to. Its own size has been counted with whatever holds it.
func (w *walker) visit(v reflect.Value, p *plan) {
	if p.flat {
		return
	}
	switch v.Kind() {
	case reflect.String:
		if v.Len() < minShared || w.isNew(v, p) {
			w.total += v.Len()
		}
	case reflect.Pointer:
		if !v.IsNil() && p.elem.mark(v.Pointer()) {
			w.total += p.elem.size
			w.pending = append(w.pending, item{v.Elem(), p.elem})
		}
	case reflect.Interface:
		w.visitBoxed(v.Elem())
	case reflect.Struct:
		w.visitFields(v, p)
	case reflect.Array:
		w.visitElements(v, p.elem)
	case reflect.Slice:
		if v.Len() < minShared || w.isNew(v, p) {
			w.total += v.Cap() * p.elem.size
			w.visitElements(v, p.elem)
		}
	case reflect.Map:
		w.visitMap(v, p)
	default:
	}
}

func (w *walker) visitBoxed(v reflect.Value) {
	if !v.IsValid() {
		return
	}
	p := w.planOf(v.Type())
	if v.Kind() != reflect.Pointer {
		w.total += p.size
	}
	w.visit(v, p)
}

func (w *walker) visitFields(v reflect.Value, p *plan) {
	for _, f := range p.fields {
		if inner := v.Field(f.index); p.unshared && inner.Kind() == reflect.String {
			w.total += inner.Len()
		} else {
			w.visit(inner, f.plan)
		}
	}
}

func (w *walker) visitElements(v reflect.Value, elem *plan) {
	if elem.flat {
		return
	}
	for i := range v.Len() {
		w.visit(v.Index(i), elem)
	}
}

func (w *walker) visitMap(v reflect.Value, p *plan) {
	if v.IsNil() || !w.isNew(v, p) {
		return
	}
	w.total += mapSize + 2*v.Len()*(p.key.size+p.elem.size)
	if p.key.flat && p.elem.flat {
		return
	}
	for entries := v.MapRange(); entries.Next(); {
		w.visit(entries.Key(), p.key)
		w.visit(entries.Value(), p.elem)
	}
}

// isNew reports whether the content of a string, slice or map is met for the first time.
func (w *walker) isNew(v reflect.Value, p *plan) bool {
	s := span{p, v.Pointer(), v.Len()}
	known := w.spans[s]
	w.spans[s] = true
	return !known
}

// mark reports whether the value at an address is met for the first time.
func (p *plan) mark(address uintptr) bool {
	block := p.visited[address/blockSize]
	if block == nil {
		block = new([blockSize / 64]uint64)
		p.visited[address/blockSize] = block
	}
	word := &block[address%blockSize/64]
	bit := uint64(1) << (address % 64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}
