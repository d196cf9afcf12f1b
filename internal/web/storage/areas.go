package storage

import (
	"github.com/tidwall/btree"

	"github.com/loopsim/loopsim/dom"
)

// quota is Chromium's for each area, in characters.
const quota = 5 << 20

// An Area is the items of localStorage or sessionStorage, in the order of their keys. The zero value is empty.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
type Area struct {
	items btree.Map[string, string]
	size  int
}

// A Change is what the other windows of the origin are told. Each field is a string, or nil for null.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#concept-storage-broadcast
type Change struct{ Key, OldValue, NewValue any }

// Size returns the bytes of the new value.
func (c *Change) Size() int {
	text, _ := c.NewValue.(string)
	return len(text)
}

// Len returns the number of items.
func (a *Area) Len() int { return a.items.Len() }

// Keys returns the keys in order.
func (a *Area) Keys() []string { return a.items.Keys() }

// Key returns the key at a place in that order, and whether there is one.
func (a *Area) Key(i int) (string, bool) {
	key, _, present := a.items.GetAt(i)
	return key, present
}

// Get returns an item, and whether there is one.
func (a *Area) Get(key string) (string, bool) { return a.items.Get(key) }

// Set stores an item, if it fits. Like Remove and Clear, it returns nil if it has changed nothing.
func (a *Area) Set(key, text string) (*Change, error) {
	change := &Change{Key: key, NewValue: text}
	size := a.size + length(key) + length(text)
	if old, present := a.items.Get(key); present {
		change.OldValue = old
		size -= length(key) + length(old)
	}
	switch {
	case change.OldValue == change.NewValue:
		return nil, nil
	case size > quota:
		return nil, dom.Errorf("QuotaExceededError", "the storage is full")
	}
	a.items.Set(key, text)
	a.size = size
	return change, nil
}

// Remove removes an item.
func (a *Area) Remove(key string) *Change {
	old, present := a.items.Delete(key)
	if !present {
		return nil
	}
	a.size -= length(key) + length(old)
	return &Change{Key: key, OldValue: old}
}

// Clear removes all items.
func (a *Area) Clear() *Change {
	if a.Len() == 0 {
		return nil
	}
	*a = Area{}
	return &Change{}
}

// length counts UTF-16 code units: one for each first byte, and another if that starts four.
func length(s string) (units int) {
	for i := range len(s) {
		if s[i]&0xC0 != 0x80 {
			units++
		}
		if s[i] >= 0xF0 {
			units++
		}
	}
	return units
}
