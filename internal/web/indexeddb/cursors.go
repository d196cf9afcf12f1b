package indexeddb

import (
	"cmp"
	"errors"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// A Cursor goes through the records of a range, one for each outcome of its request.
//
// https://w3c.github.io/IndexedDB/#cursor-construct
type Cursor struct {
	Source    *Source
	Request   *Request
	Direction Direction
	KeyOnly   bool
	// Record is where it is. Each step makes a new one, which past the last is empty.
	Record *Record

	within   Range
	gotValue bool
}

// Chromium fetches records ahead for a cursor that has taken a few plain steps in a row, a batch at a time.
const (
	fetchAheadAfter = 2
	fetchAheadBatch = 100
)

// A cursorStep is where a cursor will be when the outcome of its request arrives.
type cursorStep struct {
	cursor *Cursor
	to     *Record
}

// take moves the cursor, and returns the request's result.
func (s cursorStep) take() any {
	s.cursor.Record = s.to
	if s.to.Key == nil {
		return Exhausted{}
	}
	s.cursor.gotValue = true
	return s.cursor
}

// OpenCursor asks for a cursor at the first record of a range.
//
// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-opencursor
func (s *Source) OpenCursor(query Argument[Range], direction Direction, keyOnly bool) (_ *Request, err error) {
	c := &Cursor{Source: s, Direction: direction, KeyOnly: keyOnly}
	method := "openCursor"
	if keyOnly {
		method = "openKeyCursor"
	}
	c.Request, err = read(s, method, query, func(r Range) any {
		c.within = r
		return c.iterate(direction.start(r), 1)
	})
	return c.Request, err
}

// iterate finds the count-th record from a place on, not counting the one that the cursor is at.
//
// https://w3c.github.io/IndexedDB/#iterate-a-cursor
func (c *Cursor) iterate(from Record, count int) cursorStep {
	for record := range c.Source.records().walkFrom(from, c.within, c.Direction) {
		if c.Record == nil || c.Direction.follows(record, *c.Record) {
			count--
		}
		if count == 0 {
			return cursorStep{c, &record}
		}
	}
	return cursorStep{c, &Record{}}
}

// here returns the place from which a plain step searches.
func (c *Cursor) here() Record {
	if c.Direction.unique() {
		return c.Direction.after(c.Record.Key)
	}
	return *c.Record
}

func (c *Cursor) checkUsable() error {
	return cmp.Or(c.Source.Transaction.checkActive(), c.Source.checkExists())
}

func (c *Cursor) checkGotValue() error {
	if !c.gotValue {
		return dom.Errorf("InvalidStateError", "the cursor is moving, or is past its last record")
	}
	return nil
}

func (c *Cursor) checkMovable() error { return cmp.Or(c.checkUsable(), c.checkGotValue()) }

// move uses the cursor's request again. A plain move has no key to go to.
func (c *Cursor) move(name string, from Record, count int, plain bool) {
	t := c.Source.Transaction
	t.steps++
	if !plain {
		t.steps = 0
	}
	c.gotValue = false
	t.request(nil, &operation{
		name:    name,
		request: c.Request,
		takes:   readTime,
		ahead:   t.steps > fetchAheadAfter && t.steps%fetchAheadBatch != 0,
		perform: func() (any, error) { return c.iterate(from, count), nil },
	})
}

// Advance moves the cursor by some records.
//
// https://w3c.github.io/IndexedDB/#dom-idbcursor-advance
func (c *Cursor) Advance(count int) error {
	if count == 0 {
		return errors.New("a cursor cannot advance by 0")
	}
	if err := c.checkMovable(); err != nil {
		return err
	}
	c.move("IDBCursor.advance", c.here(), count, false)
	return nil
}

var errBehind error = &dom.Exception{Name: "DataError", Message: "the key is not ahead of the cursor"}

// Continue moves the cursor to a key, or by one record if key is nil.
//
// https://w3c.github.io/IndexedDB/#dom-idbcursor-continue
func (c *Cursor) Continue(key Argument[Key]) error {
	if key == nil {
		key = func() Key { return nil }
	}
	k, err := convertIf(c.checkMovable, key)
	switch {
	case err != nil:
		return err
	case k == nil:
		c.move("IDBCursor.continue", c.here(), 1, true)
	case c.Direction.follows(c.Direction.before(k), *c.Record):
		c.move("IDBCursor.continue", c.Direction.before(k), 1, false)
	default:
		return errBehind
	}
	return nil
}

// ContinuePrimaryKey moves the cursor of an index to a key and a primary key.
//
// https://w3c.github.io/IndexedDB/#dom-idbcursor-continueprimarykey
func (c *Cursor) ContinuePrimaryKey(key, primaryKey Argument[Key]) error {
	if err := c.checkUsable(); err != nil {
		return err
	}
	if c.Source.index == nil || c.Direction.unique() {
		return dom.Errorf("InvalidAccessError", `the cursor must be of an index, with the direction "next" or "prev"`)
	}
	to, err := convertIf(c.checkMovable, func() Record { return Record{Key: key(), PrimaryKey: primaryKey()} })
	if err != nil {
		return err
	}
	if !c.Direction.follows(to, *c.Record) {
		return errBehind
	}
	c.move("IDBCursor.continuePrimaryKey", to, 1, false)
	return nil
}

func (c *Cursor) checkWritable() error {
	t := c.Source.Transaction
	err := cmp.Or(t.checkActive(), t.checkWritable(), c.checkMovable())
	if err == nil && c.KeyOnly {
		return dom.Errorf("InvalidStateError", "the cursor has only keys")
	}
	return err
}

// Update replaces the value of the record that the cursor is at.
//
// https://w3c.github.io/IndexedDB/#dom-idbcursor-update
func (c *Cursor) Update(value Argument[structured.Value]) (*Request, error) {
	if err := c.checkWritable(); err != nil {
		return nil, err
	}
	clone, err := c.Source.Transaction.clone(value)
	if err != nil {
		return nil, err
	}
	if path := c.Source.store.KeyPath; path != nil {
		if key, _ := path.extract(clone); Compare(key, c.Record.PrimaryKey) != 0 {
			return nil, dom.Errorf("DataError", "the value's key is not the one that the cursor is at")
		}
	}
	return c.Source.put(c, "IDBCursor.update", c.Record.PrimaryKey, clone, true), nil
}

// Delete removes the record that the cursor is at.
//
// https://w3c.github.io/IndexedDB/#dom-idbcursor-delete
func (c *Cursor) Delete() (*Request, error) {
	if err := c.checkWritable(); err != nil {
		return nil, err
	}
	return c.Source.delete(c, "IDBCursor.delete", Only(c.Record.PrimaryKey)), nil
}
