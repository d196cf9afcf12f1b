package indexeddb

import (
	"iter"

	"github.com/tidwall/btree"

	"github.com/loopsim/loopsim/internal/web/structured"
)

// A Record is one of an object store, whose two keys are the same, or of an index.
type Record struct {
	Key, PrimaryKey Key
	Value           structured.Value // nothing changes it once it is stored
}

func compareRecords(a, b Record) int {
	if order := Compare(a.Key, b.Key); order != 0 {
		return order
	}
	return Compare(a.PrimaryKey, b.PrimaryKey)
}

// A Direction is an order in which records are visited.
//
// https://w3c.github.io/IndexedDB/#cursor-direction
type Direction string

// The directions. The unique ones visit only the first record of each key.
const (
	Next       Direction = "next"
	NextUnique Direction = "nextunique"
	Prev       Direction = "prev"
	PrevUnique Direction = "prevunique"
)

func (d Direction) backward() bool { return d == Prev || d == PrevUnique }
func (d Direction) unique() bool   { return d == NextUnique || d == PrevUnique }

// follows reports whether a comes after b.
func (d Direction) follows(a, b Record) bool {
	if d.backward() {
		return compareRecords(a, b) < 0
	}
	return compareRecords(a, b) > 0
}

// before returns a place that comes just before the records of a key.
func (d Direction) before(k Key) Record {
	if d.backward() {
		return Record{Key: k, PrimaryKey: highest{}}
	}
	return Record{Key: k}
}

// after returns a place that comes just after the records of a key.
func (d Direction) after(k Key) Record {
	if d.backward() {
		return Record{Key: k}
	}
	return Record{Key: k, PrimaryKey: highest{}}
}

// start returns a place that comes just before the records of a range.
func (d Direction) start(r Range) Record {
	bound, open := r.Lower, r.LowerOpen
	if d.backward() {
		bound, open = r.Upper, r.UpperOpen
	}
	switch {
	case bound == nil && d.backward():
		return Record{Key: highest{}}
	case open:
		return d.after(bound)
	}
	return d.before(bound)
}

// A table is records in order. Copying one takes constant time, which is how changes are undone.
type table struct{ *btree.BTreeG[Record] }

func newTable() table {
	less := func(a, b Record) bool { return compareRecords(a, b) < 0 }
	return table{btree.NewBTreeGOptions(less, btree.Options{NoLocks: true})}
}

func (t table) clone() table { return table{t.Copy()} }

// walk visits the records of a range.
func (t table) walk(r Range, d Direction) iter.Seq[Record] { return t.walkFrom(d.start(r), r, d) }

// walkFrom visits the records of a range from a place on, which must not come before the range.
func (t table) walkFrom(from Record, r Range, d Direction) iter.Seq[Record] {
	seek := t.Ascend
	if d.backward() {
		seek = t.Descend
	}
	return func(yield func(Record) bool) {
		if !d.unique() {
			seek(from, func(record Record) bool { return r.Includes(record.Key) && yield(record) })
			return
		}
		for {
			var key Key
			seek(from, func(record Record) bool {
				key = record.Key
				return false
			})
			if key == nil || !r.Includes(key) {
				return
			}
			if record, _ := t.first(Only(key)); !yield(record) {
				return
			}
			from = d.after(key)
		}
	}
}

func (t table) first(r Range) (Record, bool) {
	for record := range t.walk(r, Next) {
		return record, true
	}
	return Record{}, false
}

// https://w3c.github.io/IndexedDB/#count-the-records-in-a-range
func (t table) count(r Range) (n int) {
	if r.Lower == nil && r.Upper == nil {
		return t.Len()
	}
	for range t.walk(r, Next) {
		n++
	}
	return n
}
