package nodeloop

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// messagesPerPoll bounds what a port takes in one poll phase, unless more were already waiting.
const messagesPerPoll = 1000

// ports hold the messages that wait, by the age of their port. Each port is a handle of libuv's.
type ports struct {
	inboxes []*inbox
	serving *inbox
	states  map[int32]any // what the listeners of a lane carry, if anything
}

type inbox struct {
	lane  int32
	tasks eventloop.Ring[tasksources.Task]
}

func (p *ports) find(lane int32) (int, bool) {
	return slices.BinarySearchFunc(p.inboxes, lane, func(b *inbox, lane int32) int { return cmp.Compare(b.lane, lane) })
}

// Delivering reports whether a lane is in the middle of its batch of messages.
func (l *Loop) Delivering(lane int32) bool { return l.serving != nil && l.serving.lane == lane }

// CarryInLane gives a state to the listeners of a lane's messages.
func (l *Loop) CarryInLane(lane int32, state any) {
	if l.states == nil {
		l.states = map[int32]any{}
	}
	if state != nil {
		l.states[lane] = state
	}
}

func (l *Loop) collectMessages() {
	if chooser := l.Chooser; l.family.Started > 0 {
		// Messages are sorted by port, so choices here would only multiply the threads' own.
		l.Chooser = nil
		defer func() { l.Chooser = chooser }()
	}
	for task, _, ok := l.Web.Tasks.Next(); ok; task, _, ok = l.Web.Tasks.Next() {
		i, found := l.find(task.Lane)
		if !found {
			l.inboxes = slices.Insert(l.inboxes, i, &inbox{lane: task.Lane})
		}
		l.inboxes[i].tasks.Push(task)
	}
}

// runPorts serves each port that is older than a lane once, oldest first. A message
// to a port that has had its turn, or that is newer, waits for the next poll phase.
func (l *Loop) runPorts(before int32) {
	l.collectMessages()
	for i := 0; i < len(l.inboxes) && l.inboxes[i].lane < before && l.Err() == nil; {
		box := l.inboxes[i]
		l.serving = box
		for left := max(box.tasks.Len(), messagesPerPoll); left > 0 && box.tasks.Len() > 0; left-- {
			if t := box.tasks.Pop(); t.Cancelled == nil || !*t.Cancelled {
				message := callback{name: t.Name, run: t.Run, site: t.Site, cause: t.Cause, since: t.Queued()}
				message.state = l.states[box.lane]
				l.callAndDrain(Poll, message)
				l.collectMessages()
			}
		}
		i, _ = l.find(box.lane + 1)
	}
	l.serving = nil
	l.inboxes = slices.DeleteFunc(l.inboxes, func(b *inbox) bool { return b.tasks.Len() == 0 })
}
