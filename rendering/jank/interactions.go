package jank

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// A thread follows an agent that takes input and has frames: the page's own, or a cross-origin iframe's.
type thread struct {
	profile
	monitor responsiveness.Monitor
	now     time.Duration
	whole   *tally        // of the page's own thread, up to its last frame
	from    time.Duration // when that starts

	presented    []responsiveness.Event // those that the monitor has just ended together
	interactions []Interaction          // by number
	begun        []beginning            // of the interactions that are measured
	latest       int                    // the number of the latest interaction
	unmeasured   int                    // and of the last before the mark
	lastInput    time.Duration
}

// A beginning is when the user began an interaction.
type beginning struct {
	number int
	at     time.Duration
}

func newThread(agent int, from sources) *thread {
	t := &thread{profile: profile{sources: from}}
	t.monitor.Agent = agent
	t.monitor.OnEvent = func(e responsiveness.Event) { t.presented = append(t.presented, e) }
	return t
}

func (t *thread) read(e trace.Event) {
	t.now = e.Time
	t.note(e)
	if data, ok := e.Data.(trace.Input); ok {
		t.lastInput = data.Acted
		if data.Interaction > t.latest {
			t.latest = data.Interaction
			t.begun = append(t.begun, beginning{data.Interaction, data.Acted})
		}
	}
	t.monitor.Read(e)
	t.interactions = t.withEvents(t.interactions, t.presented)
	t.presented = nil
	if !t.monitor.InFrame() {
		if t.whole != nil {
			t.addTo(t.whole, t.measured())
		}
		t.forget()
	}
}

// measured returns the span from the mark until now.
func (t *thread) measured() responsiveness.Span {
	return responsiveness.Span{Start: t.from, Duration: t.now - t.from}
}

// forgetUntil stops measuring the interactions that the user began at or before a time.
func (t *thread) forgetUntil(at time.Duration) {
	for len(t.begun) > 0 && t.begun[0].at <= at {
		t.unmeasured = t.begun[0].number
		t.begun = t.begun[1:]
	}
	for len(t.interactions) > 0 && t.interactions[0].number <= t.unmeasured {
		t.interactions = t.interactions[1:]
	}
}

// interactionsAt returns the interactions so far. Those that wait for a frame count with the time until now.
func (t *thread) interactionsAt(now time.Duration) []Interaction {
	return t.withEvents(slices.Clone(t.interactions), t.monitor.WaitingEvents(now))
}

// withEvents adds the events that one frame has answered to a list of interactions.
func (t *thread) withEvents(list []Interaction, events []responsiveness.Event) []Interaction {
	for _, e := range events {
		if e.Interaction <= t.unmeasured {
			continue
		}
		i, known := slices.BinarySearchFunc(list, e.Interaction, func(i Interaction, number int) int {
			return cmp.Compare(i.number, number)
		})
		if !known {
			list = slices.Insert(list, i, t.interaction(e, events))
		} else if e.Duration > list[i].Duration {
			list[i] = t.interaction(e, events)
		}
	}
	return list
}

// interaction splits an event's time into phases. As in the web-vitals
// library, the processing phase spans all the events of its frame.
func (t *thread) interaction(e responsiveness.Event, all []responsiveness.Event) Interaction {
	start := max(all[0].ProcessingStart, e.Start)
	end := min(all[len(all)-1].ProcessingEnd, e.End())
	name := "key"
	if e.Type == "click" || e.Type == "pointerdown" || e.Type == "pointerup" {
		name = "click"
	}
	return Interaction{
		Start:        e.Start,
		Duration:     e.Duration,
		Name:         name,
		Target:       e.Target,
		Document:     e.Document,
		InputDelay:   start - e.Start,
		Processing:   end - start,
		Presentation: e.End() - end,
		Hotspots:     t.hotspots(e.Span),
		Causes:       t.causes(e.Span),
		number:       e.Interaction,
	}
}
