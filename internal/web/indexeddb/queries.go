package indexeddb

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
)

// A Source is what the handles of object stores and of indexes have in common: records that can be read.
type Source struct {
	Transaction *Transaction
	// Wrapper belongs to a script engine, for its own object.
	Wrapper any

	handle any // the one that embeds it
	store  *store
	index  *index // nil for an object store
}

// Readable returns s. A handle is a source through this method.
func (s *Source) Readable() *Source { return s }

// Handle returns the [*ObjectStore] or [*Index] that s is a part of.
func (s *Source) Handle() any { return s.handle }

func (s *Source) records() table {
	if s.index != nil {
		return s.index.records
	}
	return s.store.records
}

func (s *Source) checkExists() error {
	if s.store.deleted || s.index != nil && s.index.deleted {
		return dom.Errorf("InvalidStateError", "the object store or the index has been deleted")
	}
	return nil
}

func (s *Source) checkReadable() error { return cmp.Or(s.checkExists(), s.Transaction.checkActive()) }

// read places a request. The method is named in the trace.
func read[T any](s *Source, method string, argument Argument[T], perform func(T) any) (*Request, error) {
	converted, err := convertIf(s.checkReadable, argument)
	if err != nil {
		return nil, err
	}
	op := &operation{name: "IDBObjectStore." + method, takes: readTime}
	if s.index != nil {
		op.name = "IDBIndex." + method
	}
	op.perform = func() (any, error) { return perform(converted), nil }
	s.Transaction.steps = 0
	return s.Transaction.request(s.handle, op), nil
}

// Get asks for a part of the first record in a range.
//
// https://w3c.github.io/IndexedDB/#object-store-retrieval-operation
func (s *Source) Get(part Part, query Argument[Range]) (*Request, error) {
	method := [...]string{ValuePart: "get", KeyPart: "getKey"}[part]
	return read(s, method, query, func(r Range) any {
		if record, found := s.records().first(r); found {
			return &One{record, part}
		}
		return nil
	})
}

// A Selection is some records of a range.
//
// https://w3c.github.io/IndexedDB/#dictdef-idbgetalloptions
type Selection struct {
	Range     Range
	Count     int // at most; 0 for all
	Direction Direction
}

// GetAll asks for a part of each of some records.
//
// https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
func (s *Source) GetAll(part Part, selection Argument[Selection]) (*Request, error) {
	method := [...]string{ValuePart: "getAll", KeyPart: "getAllKeys", WholeRecord: "getAllRecords"}[part]
	return read(s, method, selection, func(selected Selection) any {
		many := &Many{Part: part}
		for record := range s.records().walk(selected.Range, selected.Direction) {
			many.Records = append(many.Records, record)
			if len(many.Records) == selected.Count {
				break
			}
		}
		return many
	})
}

// Count asks for the number of records in a range.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-count
func (s *Source) Count(query Argument[Range]) (*Request, error) {
	return read(s, "count", query, func(r Range) any { return s.records().count(r) })
}
