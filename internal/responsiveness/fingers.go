package responsiveness

import (
	"slices"

	"github.com/loopsim/loopsim/trace"
)

// A finger that has come down is no interaction if it goes on to scroll. So its entries wait until that is known.
//
// https://w3c.github.io/event-timing/#sec-computing-interactionid
type finger struct {
	interaction int     // 0 while none is down
	held        []Event // those of the frame that has answered its coming down
}

func (f *finger) began(e Event) bool { return f.interaction > 0 && e.Interaction == f.interaction }

// followFinger is told of each input event before that is added.
func (m *Monitor) followFinger(input trace.Input) {
	switch input.Type {
	case "touchstart":
		m.releaseFinger()
		for _, e := range m.events {
			if e.Type == "pointerdown" && e.Acted == input.Acted {
				m.finger.interaction = e.Interaction
			}
		}
	case "pointercancel":
		for _, events := range [][]Event{m.finger.held, m.events} {
			if i := slices.IndexFunc(events, m.finger.began); i >= 0 {
				events[i].Interaction = 0
			}
		}
		m.releaseFinger()
	case "pointerup":
		m.releaseFinger()
	}
}

func (m *Monitor) releaseFinger() {
	held := m.finger.held
	m.finger = finger{}
	for _, event := range held {
		m.OnEvent(event)
	}
}
