package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/dom/live"
)

func (r *Realm) chargeForChange(c *dom.Change) {
	if c.Kind == dom.Created {
		r.loop.Work(cost.ParsedNode, 1)
	} else {
		r.loop.Work(cost.Mutation, max(len(c.Added)+len(c.Removed), 1))
	}
}

// chargeForParsing charges for starting a parser and for its input. Its elements are charged as they are made.
func (r *Realm) chargeForParsing(markup string) {
	const setUp = 4
	r.loop.Work(cost.RuntimeCall, setUp)
	r.loop.Work(cost.JSONByte, len(markup))
}

// chargeForSearches charges for the nodes that queries have looked at since it last did.
func (r *Realm) chargeForSearches() {
	d := r.global.Document
	if d == nil {
		return
	}
	s := &r.searches
	if s.byLists == nil {
		s.byLists = live.Searched(d)
	}
	if searched := d.Searched() + *s.byLists; searched != s.charged {
		r.loop.Work(cost.SearchedNode, int(searched-s.charged))
		s.charged = searched
	}
}

// searches count the nodes of a realm's document that have been looked at.
type searches struct {
	byLists *uint64 // kept at hand, since it is read around each host call
	charged uint64
}
