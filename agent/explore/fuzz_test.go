package explore_test

import (
	"testing"

	"github.com/loopsim/loopsim/agent/explore"
)

func FuzzSchedule(f *testing.F) {
	f.Add("timer1-timer3")
	f.Fuzz(func(_ *testing.T, schedule string) {
		if replay, err := explore.NewReplay(schedule); err == nil {
			race(4)(replay)
			_ = replay.Err()
		}
	})
}
