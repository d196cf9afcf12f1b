// Package memo keeps what takes long to work out from a text, for the further runs of a page that one process makes.
//
// A run must be the same whether or not it finds a value here, and must not change one.
package memo

import (
	"hash/maphash"
	"sync"
)

// A Table keeps a value from the second time that its key is missed, so that a single run pays for nothing. It forgets
// all when it is full. The zero value is ready to use, from any number of goroutines.
type Table[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
	missed map[uint64]bool
	size   int
}

// capacity bounds a table, in bytes.
const capacity = 128 << 20

// missSize is what a table holds for a key that has been missed.
const missSize = 64

var seed = maphash.MakeSeed()

// Get returns the value of a key. If there is none, wanted says whether to call [Table.Put].
func (t *Table[K, V]) Get(key K) (value V, found, wanted bool) {
	hash := maphash.Comparable(seed, key)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	wanted = t.missed[hash]
	if !wanted {
		t.makeRoom(missSize)
		t.missed[hash] = true
		return value, false, false
	}
	value, found = t.values[key]
	return value, found, !found
}

// Put keeps a value, which with its key takes about so many bytes.
func (t *Table[K, V]) Put(key K, value V, size int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if size <= capacity {
		t.makeRoom(size)
		t.values[key] = value
	}
}

func (t *Table[K, V]) makeRoom(size int) {
	if t.values == nil || t.size+size > capacity {
		t.values = map[K]V{}
		t.missed = map[uint64]bool{}
		t.size = 0
	}
	t.size += size
}
