// Package storage keeps what a page stores, for each origin, and has the rules of web storage. All lasts for one run.
//
// https://storage.spec.whatwg.org/
package storage

import (
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/indexeddb"
	"github.com/loopsim/loopsim/internal/web/locks"
	"github.com/loopsim/loopsim/internal/web/service"
	"github.com/loopsim/loopsim/tasksources"
)

// A Shed is the storage of a page, which all its frames and workers use. The zero value is empty.
//
// https://storage.spec.whatwg.org/#storage-shed
type Shed struct {
	Cookies cookies.Jar
	// SavedFrom is the origin whose saved state has become the page's, or "".
	SavedFrom string
	shelves   map[string]*Shelf
}

// A Shelf is the storage of one origin.
type Shelf struct {
	Local, Session Area
	Databases      indexeddb.Databases
	Locks          locks.Manager

	service service.Service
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

// headroom is how far above the usage Chromium puts the quota that it reports, to hide the size of the disk.
const headroom = 10 << 30

// Estimate passes the bytes that the origin uses, and may use, to a later task of g. Web storage does not count.
//
// https://storage.spec.whatwg.org/#dom-storagemanager-estimate
func (s *Shelf) Estimate(g *agent.Global, done func(usage, quota int64)) {
	s.service.Call(g)
	usage := int64(s.Databases.Usage())
	task := tasksources.Task{Name: "storage.estimate", Run: func() { done(usage, usage+headroom) }}
	s.service.Answer(g, tasksources.Storage, task)
}

// Persistence tells a later task of g whether the storage is persistent.
// BROWSERS: Chromium denies that, without asking, to a site that its user has no history with.
//
// https://storage.spec.whatwg.org/#dom-storagemanager-persist
func (s *Shelf) Persistence(g *agent.Global, done func(persistent bool)) {
	s.service.Call(g)
	s.service.Answer(g, tasksources.Storage, tasksources.Task{Name: "storage.persist", Run: func() { done(false) }})
}
