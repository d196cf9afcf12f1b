package user

import (
	"cmp"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/locator"
)

// WaitLimit is how long a [input.Wait] action waits before it fails.
const WaitLimit = 30 * time.Second

type wait struct {
	input.Action
	begun    bool
	searched map[*dom.Document]uint64 // the versions of those that the last search went through
	timeout  eventloop.Alarm
}

func (u *User) wait(action input.Action) {
	w := &wait{Action: action}
	u.blocked = w
	w.timeout = eventloop.Alarm{Name: action.String(), Ring: func() {
		u.blocked = nil
		u.waiting = nil
		found := u.root.search(action.Selector)
		const outcome = "%v, so the input after it was not sent"
		if action.Verb == input.Until {
			u.root.fail(action, fmt.Sprintf("it waited for "+outcome+": %s", WaitLimit, found.checkCount(action)))
		} else {
			u.root.fail(action, fmt.Sprintf("no element matched within "+outcome, WaitLimit)+found.Hints())
		}
	}}
	u.add(&step{name: action.String(), route: u.toMatch(action), follows: operates, run: func(s *seat) {
		w.begun = true
		u.root.Loop.SetAlarm(&w.timeout, s.Now()+WaitLimit)
	}})
}

// isStale reports whether a search could find something new.
func (w *wait) isStale() bool {
	for d, version := range w.searched {
		if d.Version() != version || !windowOf(d).frame.Active() {
			return true
		}
	}
	return w.searched == nil
}

// checkWait lets the user go on once the page shows what is waited for.
func (s *seat) checkWait() {
	u := s.user
	w := u.blocked
	if w == nil || !w.begun || !w.isStale() {
		return
	}
	found := s.search(w.Selector)
	if !w.isMet(found) {
		if found.volatile {
			return
		}
		w.searched = map[*dom.Document]uint64{}
		for _, d := range found.Visited {
			w.searched[d] = d.Version()
		}
		return
	}
	// What another agent has made so far counts when its task is over.
	if s.canUpdate(cmp.Or(found.window(), u.root.top)) {
		u.root.Loop.CancelAlarm(&w.timeout)
		u.last = s.Now()
		u.blocked = nil
		u.proceed(s.Now())
	}
}

func (w *wait) isMet(found search) bool {
	if w.Verb == input.Until {
		return found.hasCount(w.Action)
	}
	return found.First() != nil
}

func (s search) hasCount(action input.Action) bool {
	return len(s.Found) >= action.Count && len(s.Found) <= max(action.Count, action.UpTo)
}

func (u *User) expect(action input.Action) {
	u.add(&step{name: action.String(), route: u.toMatch(action), follows: operates, run: func(s *seat) {
		check := search.checkCount
		if action.Text != "" {
			check = search.checkText
		}
		if problem := check(s.search(action.Selector), action); problem != "" {
			s.fail(action, problem)
		}
	}})
}

func (s search) checkCount(action input.Action) (problem string) {
	switch count := len(s.Found); {
	case s.hasCount(action):
		return ""
	case action.UpTo <= action.Count:
		problem = fmt.Sprintf("%d elements match, not %d", count, action.Count)
	case count < action.Count:
		problem = fmt.Sprintf("%d elements match, not at least %d", count, action.Count)
	default:
		problem = fmt.Sprintf("%d elements match, not at most %d", count, action.UpTo)
	}
	if s.First() == nil {
		problem += s.Hints()
	}
	return problem
}

func (s search) checkText(action input.Action) (problem string) {
	pattern, err := locator.ParsePattern(action.Text)
	switch {
	case err != nil:
		return err.Error()
	case s.First() == nil:
		return s.miss()
	}
	if text := s.Text(s.First()); !pattern.Matches(text) {
		return fmt.Sprintf("the text of %s is %s", s.First().Describe(), locator.Quote(locator.Normalize(text)))
	}
	return ""
}
