package live

import "github.com/loopsim/loopsim/dom"

// A Follower is kept up to date with the DOM, as a range is. It changes only itself.
type Follower interface{ Changed(*dom.Change) }

// Followers are told of each change once, however many hold them. The zero value has none.
type Followers struct {
	// Told counts each time that one of them is told. Its reader may reset it.
	Told int

	holds map[Follower]int
}

// Hold keeps f up to date until release is called.
func (all *Followers) Hold(f Follower) (release func()) {
	if all.holds == nil {
		all.holds = map[Follower]int{}
	}
	all.holds[f]++
	return func() {
		all.holds[f]--
		if all.holds[f] == 0 {
			delete(all.holds, f)
		}
	}
}

// Len returns how many there are.
func (all *Followers) Len() int { return len(all.holds) }

// Changed passes a change on. No follower sees another, so the order does not show.
func (all *Followers) Changed(c *dom.Change) {
	all.Told += len(all.holds)
	for f := range all.holds {
		f.Changed(c)
	}
}
