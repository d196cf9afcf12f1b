package seed

import (
	"encoding/json"
	"fmt"

	"github.com/loopsim/loopsim/internal/web/indexeddb"
	"github.com/loopsim/loopsim/internal/web/structured"
)

type savedDatabase struct {
	Name    string
	Version float64
	Stores  []savedStore
}

type savedStore struct {
	savedPath
	Name          string
	AutoIncrement bool
	Indexes       []savedIndex
	Records       []savedRecord
}

type savedIndex struct {
	savedPath
	Name               string
	Unique, MultiEntry bool
}

type savedPath struct {
	KeyPath      *string
	KeyPathArray []string
}

// A savedRecord has its key and its value as plain JSON if that can express them, and otherwise encoded.
type savedRecord struct{ Key, KeyEncoded, Value, ValueEncoded json.RawMessage }

func (db savedDatabase) restore(into *indexeddb.Databases) error {
	stores := make([]indexeddb.SavedStore, len(db.Stores))
	for i, saved := range db.Stores {
		stores[i] = saved.empty()
		for n, record := range saved.Records {
			read, err := record.read()
			if err != nil {
				return fmt.Errorf("the store %q: record %d: %w", saved.Name, n+1, err)
			}
			stores[i].Records = append(stores[i].Records, read)
		}
	}
	return into.Restore(indexeddb.Info{Name: db.Name, Version: int64(min(max(db.Version, 0), 1<<53))}, stores)
}

func (s savedStore) empty() indexeddb.SavedStore {
	indexes := map[string]indexeddb.IndexOptions{}
	for _, i := range s.Indexes {
		indexes[i.Name] = indexeddb.IndexOptions{KeyPath: i.path(), Unique: i.Unique, MultiEntry: i.MultiEntry}
	}
	options := indexeddb.StoreOptions{KeyPath: s.path(), AutoIncrement: s.AutoIncrement}
	return indexeddb.SavedStore{Name: s.Name, StoreOptions: options, Indexes: indexes}
}

func (p savedPath) path() *indexeddb.KeyPath {
	switch {
	case p.KeyPathArray != nil:
		return &indexeddb.KeyPath{Paths: p.KeyPathArray, List: true}
	case p.KeyPath != nil:
		return &indexeddb.KeyPath{Paths: []string{*p.KeyPath}}
	}
	return nil
}

func (r savedRecord) read() (indexeddb.Record, error) {
	key, err := either(r.Key, r.KeyEncoded)
	if err != nil {
		return indexeddb.Record{}, err
	}
	value, err := either(r.Value, r.ValueEncoded)
	return indexeddb.Record{Key: indexeddb.KeyOf(key), Value: value}, err
}

func either(plain, encoded json.RawMessage) (structured.Value, error) {
	switch {
	case encoded != nil:
		return decode(parseJSON(encoded))
	case plain != nil:
		return parseJSON(plain), nil
	}
	return structured.Undefined{}, nil
}
