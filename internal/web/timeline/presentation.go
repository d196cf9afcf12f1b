package timeline

import (
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// A heldEntry waits until its frame is on the screen.
type heldEntry struct {
	*Entry
	until time.Duration
}

// AddAt is [Timeline.Add] at a later time, which is not before that of the last call.
func (t *Timeline) AddAt(at time.Duration, e *Entry) {
	t.held = append(t.held, heldEntry{e, at})
	t.release()
}

// release adds the entries that are due. The loop is woken for the next only if an observer may want it.
func (t *Timeline) release() {
	loop := t.global.Loop
	for len(t.held) > 0 && t.held[0].until <= loop.Now() {
		e := t.held[0].Entry
		t.held = t.held[1:]
		t.Add(e)
	}
	if len(t.held) > 0 && len(t.observers) > 0 && !t.presentation.IsSet() {
		t.presentation = eventloop.Alarm{Name: "frame on the screen", Ring: t.release}
		loop.SetAlarm(&t.presentation, t.held[0].until)
	}
}
