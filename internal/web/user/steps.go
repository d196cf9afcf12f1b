package user

import (
	"slices"
	"sort"
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// A step is a part of an action that takes one task, such as a key going down.
//
// Which agent takes it is decided when its time comes, by whichever agent first reaches that time. So a busy page
// does not hold up the input of a cross-origin frame.
type step struct {
	name  string
	route func(by *seat) *seat // where it would go now; nil for the page's agent
	run   func(*seat)
	// onTime, if set, runs when the step's time comes, however busy its agent is.
	onTime func(by *seat)

	// follows, if set, says which earlier steps must be over first, whatever their agent.
	follows  func(earlier *step) bool
	operates bool // it is part of a click or a key press, and so may move the focus
	isMove   bool // it takes no task of its own
	isNews   bool // it only tells one agent of input that another has taken

	at     time.Duration
	number int // in the order of scheduling
	state  state
	seat   *seat // that has it, or that it is held back from
	alarm  *eventloop.Alarm
}

type state int

const (
	coming state = iota // its time has not come
	held                // behind an earlier step
	sent                // to its agent
	running
)

func operates(s *step) bool { return s.operates }

// before reports whether the user made s before other.
func (s *step) before(other *step) bool {
	return s.at < other.at || s.at == other.at && s.number < other.number
}

// add schedules a step for the time of the action being scheduled.
func (u *User) add(s *step) {
	u.scheduled++
	s.number = u.scheduled
	s.at = u.last
	place := sort.Search(len(u.coming), func(i int) bool { return s.before(u.coming[i]) })
	u.coming = slices.Insert(u.coming, place, s)

	// Most input is the page's, so it is expected there, where a chooser can see it coming.
	u.root.expect(s, s.at)
	alarm := s.alarm
	ring := alarm.Ring
	alarm.Ring = func() {
		u.root.admitUntil(s)
		if s.alarm == alarm {
			ring()
		}
	}
	if place == 0 {
		u.postLookouts()
	}
}

// tell has another agent run steps as a part of its input.
func (s *seat) tell(to *seat, name string, at time.Duration, steps func()) {
	s.addDue(newsFor(to, name, at, steps))
}

// handOver has another agent complete the running step, ahead of the input that came after that.
func (s *seat) handOver(to *seat, name string, steps func()) {
	u := s.user
	rest := newsFor(to, name, s.step.at, steps)
	rest.number = s.step.number
	rest.operates = s.step.operates
	u.due = slices.Insert(u.due, slices.Index(u.due, s.step)+1, rest)
	s.direct(rest)
}

func newsFor(to *seat, name string, at time.Duration, steps func()) *step {
	news := &step{name: name, isNews: true, at: at}
	news.route = func(*seat) *seat { return to }
	news.run = func(*seat) { steps() }
	return news
}

// addDue adds a step whose time has come.
func (s *seat) addDue(st *step) {
	s.user.due = append(s.user.due, st)
	s.direct(st)
}

// expect makes the seat take a step at a time.
func (s *seat) expect(st *step, at time.Duration) {
	st.seat = s
	take := func() { s.take(st) }
	if st.isMove {
		st.alarm = &eventloop.Alarm{Name: st.name, Ring: take}
		s.Loop.SetAlarm(st.alarm, at)
		return
	}
	st.alarm = s.Tasks.Queue(tasksources.UserInteraction).PushAt(at, tasksources.Task{Name: st.name, Run: take})
}

// postLookouts makes the agents of frames notice the next step, in case the page is busy then.
func (u *User) postLookouts() {
	for _, s := range u.seats[1:] {
		if len(u.coming) > 0 {
			s.Loop.SetAlarm(&s.lookout, u.coming[0].at)
		} else {
			s.Loop.CancelAlarm(&s.lookout)
		}
	}
}

func (s *seat) lookOut() { s.admitUntil(s.user.coming[0]) }

// admitUntil directs the steps up to last, whose time has come.
func (s *seat) admitUntil(last *step) {
	u := s.user
	for last.state == coming {
		st := u.coming[0]
		u.coming = u.coming[1:]
		u.arrived = max(u.arrived, st.at)
		s.addDue(st)
		if st.onTime != nil {
			st.onTime(s)
		}
	}
	u.postLookouts()
}

// destination returns the seat that a step would go to now.
func (s *seat) destination(st *step) *seat {
	u := s.user
	if st.route != nil && len(u.seats) > 1 {
		if to := st.route(s); slices.Contains(u.seats, to) {
			return to
		}
	}
	return u.root
}

// direct sends a step to its agent, or holds it back.
func (s *seat) direct(st *step) {
	to := s.destination(st)
	blocked := s.user.blocks(st, to)
	if st.alarm != nil && st.seat == to && !blocked {
		st.state = sent
		return
	}
	st.withdraw()
	st.seat = to
	if !blocked {
		to.receive(st, s.Now())
	}
}

// receive gives the seat a step that is due. It goes behind those from agents whose clocks were further on.
func (s *seat) receive(st *step, now time.Duration) {
	st.state = sent
	s.received = max(s.received, st.at, now)
	s.expect(st, s.received)
}

func (s *step) withdraw() {
	if s.alarm != nil {
		s.seat.Loop.CancelAlarm(s.alarm)
	}
	s.alarm = nil
	s.state = held
}

// blocks reports whether a step that went to a seat now could overtake one that must come first.
func (u *User) blocks(st *step, to *seat) bool {
	if !u.mayHold {
		return false
	}
	for _, earlier := range u.due {
		if earlier == st {
			break
		}
		inLine := earlier.seat == to && earlier.state != held
		if !inLine && (earlier.seat == to || st.follows != nil && st.follows(earlier)) {
			return true
		}
	}
	return false
}

// take runs a step, unless what has happened since it was sent makes it another agent's.
func (s *seat) take(st *step) {
	u := s.user
	if !st.isMove {
		s.flushMoves()
	}
	if u.mayHold && (s.destination(st) != s || u.blocks(st, s) || s.hasEarlier(st)) {
		st.withdraw()
		s.release()
		return
	}
	st.state = running
	if !st.isMove {
		s.step = st
	}
	st.run(s)
	u.forget(st)
	s.release()
}

// hasEarlier reports whether a step has overtaken one that came back from another agent.
func (s *seat) hasEarlier(st *step) bool {
	earlier := s.user.due[:slices.Index(s.user.due, st)]
	return !st.isMove && slices.ContainsFunc(earlier, func(other *step) bool { return other.seat == s })
}

func (u *User) forget(st *step) {
	if i := slices.Index(u.due, st); i == 0 {
		u.due = u.due[1:]
	} else {
		u.due = slices.Delete(u.due, i, i+1)
	}
}

// release sends on the steps that nothing holds back any more.
func (s *seat) release() {
	u := s.user
	if !u.mayHold {
		return
	}
	for _, st := range u.due {
		if st.state == held && !u.blocks(st, st.seat) {
			s.direct(st)
		}
	}
}

// close hands the input of an agent that has ended to the page's, which finds out what has become of its target.
func (s *seat) close() {
	u := s.user
	u.seats = slices.DeleteFunc(u.seats, func(other *seat) bool { return other == s })
	s.Loop.CancelAlarm(&s.lookout)
	for _, st := range slices.Clone(u.due) {
		if st.seat != s || st.state == running {
			continue
		}
		st.withdraw()
		if st.isNews {
			u.forget(st)
		} else {
			u.root.receive(st, u.root.Now())
		}
	}
	s.release()
}
