package replay

import (
	"fmt"
	"time"
)

// Doubts returns what a replay cannot know about the workload, a sentence each.
func (w *Workload) Doubts() (doubts []string) {
	ms := func(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }
	if len(w.recording.Samples) == 0 {
		doubts = append(doubts, "The trace has no samples, so only the functions that the loop calls are known by name")
	}
	if w.interactions == 0 {
		doubts = append(doubts, "The trace has no interaction, so there is no INP")
	}
	if w.inferred >= 10*time.Millisecond {
		const text = "The trace does not say what queued %d ms of scripts, so that is inferred from their order"
		doubts = append(doubts, fmt.Sprintf(text, ms(w.inferred)))
	}
	recorded, simulated := w.unchangedFigures()
	differs := func(a, b time.Duration) bool { return (a - b).Abs() > max(a/5, 24*time.Millisecond) }
	if differs(recorded.INP, simulated.INP) || differs(recorded.TotalBlocking, simulated.TotalBlocking) {
		const text = "Predictions are rough here: with nothing changed the model gives an INP of %d ms and %d ms of " +
			"blocking, against the recorded %d and %d"
		doubts = append(doubts, fmt.Sprintf(text,
			ms(simulated.INP), ms(simulated.TotalBlocking), ms(recorded.INP), ms(recorded.TotalBlocking)))
	}
	return append(doubts, "Each task does the work that it did: one that stops at a deadline, or waits for the clock, "+
		"would not really grow or shrink with the device")
}
