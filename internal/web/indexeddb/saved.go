package indexeddb

import (
	"cmp"
	"errors"
	"fmt"
)

// A SavedStore is an object store from before the run.
type SavedStore struct {
	StoreOptions
	Name    string
	Indexes map[string]IndexOptions
	Records []Record // a Key of nil is taken from the value, or generated
}

// Restore makes a database from saved stores.
func (d *Databases) Restore(info Info, saved []SavedStore) error {
	if info.Version < 1 {
		return errors.New("its version must be 1 or more")
	}
	db := d.database(info.Name)
	db.version = info.Version
	db.stores = map[string]*store{}
	for _, from := range saved {
		s, err := from.restore()
		if err != nil {
			return fmt.Errorf("the store %q: %w", from.Name, err)
		}
		db.stores[s.name] = s
	}
	return nil
}

func (from SavedStore) restore() (*store, error) {
	if err := from.KeyPath.check(); err != nil {
		return nil, err
	}
	s, err := newStore(from.Name, from.StoreOptions)
	if err != nil {
		return nil, err
	}
	for _, name := range sortedNames(from.Indexes) {
		options := from.Indexes[name]
		if options.KeyPath == nil {
			return nil, fmt.Errorf("the index %q has no key path", name)
		}
		if err := cmp.Or(options.KeyPath.check(), s.addIndex(name, options)); err != nil {
			return nil, err
		}
	}
	for i, record := range from.Records {
		key := record.Key
		if s.KeyPath != nil {
			key, err = s.inlineKey(record.Value)
		} else if key == nil && !s.AutoIncrement {
			err = ErrInvalidKey
		}
		if err == nil {
			_, err = s.put(key, record.Value, false)
		}
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", i+1, err)
		}
	}
	return s, nil
}
