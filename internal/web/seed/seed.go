// Package seed fills a page's storage before the page starts, so that a run can begin signed in.
package seed

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/storage"
)

// A Seed is what is stored when a page starts. The root package documents the fields.
type Seed struct {
	State          []byte
	Origin         string
	Cookies        []string
	Local, Session map[string]string
}

// A planting is a seed on its way into a shed.
type planting struct {
	shed   *storage.Shed
	origin string // the page's
	host   string
	now    time.Time
}

// Plant returns new storage for a page of an origin, at a date. It does not change the seed, which many runs may share.
func (s Seed) Plant(origin string, now time.Time) (*storage.Shed, error) {
	if s.State == nil && s.Origin == "" && len(s.Cookies)+len(s.Local)+len(s.Session) == 0 {
		return &storage.Shed{}, nil
	}
	p := planting{&storage.Shed{}, origin, cookies.ForRequest(origin).Host, now}
	switch {
	case s.State != nil:
		if err := p.restore(s.State, s.Origin); err != nil {
			return nil, &StateError{err}
		}
	case s.Origin != "":
		return nil, errors.New("a storage origin needs a storage state")
	}
	for _, line := range s.Cookies {
		if err := p.setCookies(line); err != nil {
			return nil, err
		}
	}
	shelf, err := p.shed.Shelf(origin)
	if err != nil {
		return nil, err
	}
	return p.shed, errors.Join(fill(&shelf.Local, s.Local), fill(&shelf.Session, s.Session))
}

// A StateError is a fault in [Seed.State].
type StateError struct{ Reason error }

func (e *StateError) Error() string { return "the storage state: " + e.Reason.Error() }
func (e *StateError) Unwrap() error { return e.Reason }

// setCookies stores them as a response of the page's server would, or of the domain's that one names.
func (p planting) setCookies(line string) error {
	for _, text := range cookies.Split(line) {
		c := cookies.Parse(text, p.now)
		server := cookies.Access{Host: p.host, Path: "/", Secure: true, HTTP: true}
		if c.Domain != "" {
			server.Host = c.Domain
		}
		switch {
		case c.Name == "":
			return errors.New("a cookie must be written as NAME=VALUE")
		case !p.shed.Cookies.Set(server, c, p.now):
			return fmt.Errorf("a browser would refuse the cookie %q: it is over 4096 bytes, has a control character, "+
				"or lacks an attribute that its prefix, SameSite=None or Partitioned needs, such as Secure", c.Name)
		}
	}
	return nil
}

func fill(area *storage.Area, items map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(items)) {
		if _, err := area.Set(key, items[key]); err != nil {
			return fmt.Errorf("the item %q does not fit in the 5 MiB of web storage", key)
		}
	}
	return nil
}
