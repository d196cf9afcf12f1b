package indexeddb

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// StoreOptions are what an object store is made with.
type StoreOptions struct {
	KeyPath       *KeyPath
	AutoIncrement bool
}

// IndexOptions are what an index is made with.
type IndexOptions struct {
	KeyPath            *KeyPath
	Unique, MultiEntry bool
}

// https://w3c.github.io/IndexedDB/#object-store-construct
type store struct {
	StoreOptions
	name    string
	deleted bool
	indexes map[string]*index

	records   table
	generated float64 // the highest number that the key generator has given or passed
	bytes     int

	// Transactions get the store in the order that they were made: many readers at once, or one writer.
	waiting eventloop.Ring[*Transaction]
	users   int
	written bool // whether the user is a writer
}

// https://w3c.github.io/IndexedDB/#index-construct
type index struct {
	IndexOptions
	name    string
	deleted bool
	records table
}

// maxGenerated is the last key that a key generator gives.
const maxGenerated = 1 << 53

func newStore(name string, options StoreOptions) (*store, error) {
	if p := options.KeyPath; options.AutoIncrement && p != nil && (p.List || p.Paths[0] == "") {
		return nil, dom.Errorf("InvalidAccessError", "a key generator needs a key path that names one property")
	}
	return &store{StoreOptions: options, name: name, indexes: map[string]*index{}, records: newTable()}, nil
}

// snapshot returns what puts the store and its indexes back as they are now.
func (s *store) snapshot() (restore func()) {
	was := *s
	was.records = s.records.clone()
	indexes := map[*index]index{}
	for _, i := range s.indexes {
		indexes[i] = index{i.IndexOptions, i.name, false, i.records.clone()}
	}
	return func() {
		s.name = was.name
		s.deleted = false
		s.records = was.records
		s.generated = was.generated
		s.bytes = was.bytes
		for _, i := range s.indexes {
			i.deleted = true
		}
		clear(s.indexes)
		for i, was := range indexes {
			*i = was
			s.indexes[i.name] = i
		}
	}
}

// put takes a nil key to mean a generated one. If it fails, it has changed nothing.
//
// https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
func (s *store) put(key Key, value structured.Value, overwrite bool) (Key, error) {
	// 1. Generate a key.
	if key == nil {
		if s.generated >= maxGenerated {
			return nil, dom.Errorf("ConstraintError", "the key generator has run out of keys")
		}
		key = s.generated + 1
		if s.KeyPath != nil {
			s.KeyPath.inject(value, s.generated+1)
		}
	}
	// 2, 5.3-5.4. Check the constraints.
	record := Record{key, key, value}
	old, exists := s.records.Get(record)
	if exists && !overwrite {
		return nil, dom.Errorf("ConstraintError", "the key is already in the object store %q", s.name)
	}
	if err := s.checkUnique(record); err != nil {
		return nil, err
	}
	// 3-5. Store the record in place of any other.
	if exists {
		s.remove(old)
	}
	s.records.Set(record)
	s.bytes += size(record)
	for _, i := range s.indexes {
		i.add(record)
	}
	// https://w3c.github.io/IndexedDB/#possibly-update-the-key-generator
	if number, ok := key.(float64); ok && s.AutoIncrement {
		s.generated = max(s.generated, math.Floor(min(number, maxGenerated)))
	}
	return key, nil
}

func (s *store) checkUnique(record Record) error {
	for _, name := range sortedNames(s.indexes) {
		if err := s.indexes[name].check(record); err != nil {
			return err
		}
	}
	return nil
}

func (s *store) remove(record Record) {
	s.records.Delete(record)
	s.bytes -= size(record)
	for _, i := range s.indexes {
		for _, key := range i.keysOf(record) {
			i.records.Delete(Record{Key: key, PrimaryKey: record.Key})
		}
	}
}

// https://w3c.github.io/IndexedDB/#delete-records-from-an-object-store
func (s *store) delete(r Range) {
	for _, record := range slices.Collect(s.records.walk(r, Next)) {
		s.remove(record)
	}
}

// https://w3c.github.io/IndexedDB/#clear-an-object-store
func (s *store) clear() {
	s.records = newTable()
	s.bytes = 0
	for _, i := range s.indexes {
		i.records = newTable()
	}
}

// addIndex adds an index of the records that there are. It is left unfinished if they break its constraint.
func (s *store) addIndex(name string, options IndexOptions) error {
	i := &index{IndexOptions: options, name: name, records: newTable()}
	s.indexes[name] = i
	for record := range s.records.walk(Range{}, Next) {
		if err := i.check(record); err != nil {
			return err
		}
		i.add(record)
	}
	return nil
}

// size returns about how many bytes a record takes on a disk.
func size(record Record) int {
	const overhead = 16
	_, key := structured.Measure(record.Key)
	_, value := structured.Measure(record.Value)
	return overhead + key + value
}

// keysOf returns the keys under which the index lists a record of its store.
func (i *index) keysOf(record Record) []Key {
	if i.MultiEntry {
		return i.KeyPath.extractEach(record.Value)
	}
	if key, _ := i.KeyPath.extract(record.Value); key != nil {
		return []Key{key}
	}
	return nil
}

func (i *index) check(record Record) error {
	if !i.Unique {
		return nil
	}
	for _, key := range i.keysOf(record) {
		if other, taken := i.records.first(Only(key)); taken && Compare(other.PrimaryKey, record.Key) != 0 {
			return dom.Errorf("ConstraintError", "the key is already in the unique index %q", i.name)
		}
	}
	return nil
}

func (i *index) add(record Record) {
	for _, key := range i.keysOf(record) {
		i.records.Set(Record{key, record.Key, record.Value})
	}
}
