package chrome

import (
	"fmt"

	"github.com/loopsim/loopsim/trace"
)

const userTimings = "blink.user_timing"

func (t *thread) userTiming(e trace.Event, timing trace.UserTiming) {
	if !timing.Measure {
		t.instant(timing.Start, userTimings, timing.Name, t.args(e.Document, object{}))
		return
	}
	pair := event{Name: timing.Name, Category: userTimings, Phase: "b", ID: fmt.Sprint("measure-", t.file.count)}
	t.write(min(timing.Start, timing.End), pair)
	pair.Phase = "e"
	t.write(max(timing.Start, timing.End), pair)
}
