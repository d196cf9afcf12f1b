// Package storage keeps what a page stores: its storage areas and its cookies. All start empty and last for one run.
package storage

import (
	"maps"
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// A Shed is the storage of a page, which all its frames use. The zero value is empty.
//
// https://storage.spec.whatwg.org/#storage-shed
type Shed struct{ shelves map[string]*Shelf }

// A Shelf is the storage of one origin.
type Shelf struct {
	Local, Session Area
	Cookies        Jar
}

// Shelf returns the storage of a serialized origin. An opaque one has none.
//
// https://storage.spec.whatwg.org/#obtain-a-storage-shelf
func (s *Shed) Shelf(origin string) (*Shelf, error) {
	if origin == "null" {
		return nil, dom.Errorf("SecurityError", "a document with an opaque origin has no storage")
	}
	if s.shelves == nil {
		s.shelves = map[string]*Shelf{}
	}
	if s.shelves[origin] == nil {
		s.shelves[origin] = &Shelf{}
	}
	return s.shelves[origin], nil
}

// quota is Chromium's for each area, in characters.
const quota = 5 << 20

// An Area is the items of localStorage or sessionStorage. The zero value is empty.
//
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
type Area struct {
	items map[string]string
	keys  []string // nil if they must be sorted again
	size  int
}

// Len returns the number of items.
func (a *Area) Len() int { return len(a.items) }

// Keys returns the keys in order. The caller must not change them.
func (a *Area) Keys() []string {
	if a.keys == nil {
		a.keys = slices.Sorted(maps.Keys(a.items))
	}
	return a.keys
}

// Get returns an item, and whether there is one.
func (a *Area) Get(key string) (string, bool) {
	text, present := a.items[key]
	return text, present
}

// Set stores an item, if it fits.
func (a *Area) Set(key, text string) error {
	old, present := a.items[key]
	size := a.size + length(text) - length(old)
	if !present {
		size += length(key)
		a.keys = nil
	}
	if size > quota {
		return dom.Errorf("QuotaExceededError", "the storage is full")
	}
	if a.items == nil {
		a.items = map[string]string{}
	}
	a.items[key] = text
	a.size = size
	return nil
}

// Remove removes an item, if there is one.
func (a *Area) Remove(key string) {
	if old, present := a.items[key]; present {
		a.size -= length(key) + length(old)
		a.keys = nil
		delete(a.items, key)
	}
}

// Clear removes all items.
func (a *Area) Clear() { *a = Area{} }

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
