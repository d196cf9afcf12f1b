package indexeddb

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/structured"
)

func TestKeysAreOrdered(t *testing.T) {
	keys := []Key{
		math.Inf(-1), 0.0, structured.Date(-1), "", "a", "😀", "\uFFFF", Binary(""), Binary("\xFF"),
		[]Key{}, []Key{1.0}, []Key{1.0, 0.0}, []Key{"a"},
	}
	for i, a := range keys {
		for j, b := range keys {
			if got := Compare(a, b); got != cmp.Compare(i, j) {
				t.Errorf("%v against %v gives %d", a, b, got)
			}
		}
	}
}

func TestWalks(t *testing.T) {
	records := newTable()
	for i, key := range []string{"a", "b", "b", "c", "c", "d"} {
		records.Set(Record{Key: key, PrimaryKey: float64(i)})
	}
	for direction, want := range map[Direction]string{
		Next: "b1 b2 c3 c4 ", NextUnique: "b1 c3 ", Prev: "c4 c3 b2 b1 ", PrevUnique: "c3 b1 ",
	} {
		var got strings.Builder
		for r := range records.walk(Range{Lower: "a", LowerOpen: true, Upper: "c"}, direction) {
			fmt.Fprintf(&got, "%v%v ", r.Key, r.PrimaryKey)
		}
		if got.String() != want {
			t.Errorf("%s: got %q, want %q", direction, got.String(), want)
		}
	}
}

func TestASnapshotRestoresRecordsIndexesAndTheGenerator(t *testing.T) {
	s, _ := newStore("s", StoreOptions{AutoIncrement: true})
	_ = s.addIndex("self", IndexOptions{KeyPath: &KeyPath{Paths: []string{""}}, Unique: true})
	_, _ = s.put(nil, "kept", false)
	restore := s.snapshot()
	s.clear()
	_, _ = s.put(50.0, "undone", false)
	restore()
	if _, err := s.put(nil, "kept", false); err == nil {
		t.Error("the index has lost a record")
	}
	if key, err := s.put(nil, "undone", false); key != 2.0 || s.records.Len() != 2 {
		t.Errorf("got the key %v and %d records: %v", key, s.records.Len(), err)
	}
}

// connect opens a database with the empty stores a and b.
func connect(t *testing.T) (*agent.Agent, *Connection) {
	t.Helper()
	var all Databases
	a := agent.New(agent.Options{})
	err := all.Restore(Info{"d", 1}, []SavedStore{{Name: "a"}, {Name: "b"}})
	request := all.NewFactory(a.Global).Open("d", 0)
	if err := cmp.Or(err, a.Run()); err != nil {
		t.Fatal(err)
	}
	result, _, _ := request.Outcome()
	return a, result.(*Connection)
}

func TestAWriterWaitsForThoseBeforeIt(t *testing.T) {
	a, c := connect(t)
	var started []bool
	a.Loop.Call(func() {
		for _, wanted := range []struct {
			stores string
			mode   Mode
		}{{"a", ReadOnly}, {"a", ReadOnly}, {"a b", ReadWrite}, {"b", ReadOnly}} {
			transaction, _ := c.Transaction(strings.Fields(wanted.stores), wanted.mode, "")
			started = append(started, transaction.started)
		}
	})
	if err := a.Run(); err != nil || len(c.live) > 0 || !slices.Equal(started, []bool{true, true, false, false}) {
		t.Errorf("started %v, and %d never ended: %v", started, len(c.live), err)
	}
}

func TestATransactionIsActiveUntilTheCheckpointEnds(t *testing.T) {
	a, c := connect(t)
	var transaction *Transaction
	var log []string
	note := func(when string) { log = append(log, fmt.Sprint(when, " ", transaction.checkActive() == nil)) }
	a.Loop.Call(func() {
		transaction, _ = c.Transaction([]string{"a"}, ReadOnly, "")
		transaction.On("complete", func(*dom.Event) { note("complete") })
		store, _ := transaction.ObjectStore("a")
		a.Loop.QueueMicrotask(func() {
			note("microtask")
			request, _ := store.Count(func() Range { return Range{} })
			request.On("success", func(*dom.Event) { note("success") })
		})
	})
	note("after")
	want := []string{"microtask true", "after false", "success true", "complete false"}
	if err := a.Run(); err != nil || !slices.Equal(log, want) {
		t.Errorf("got %q: %v", log, err)
	}
}
